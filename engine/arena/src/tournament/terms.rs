//! One game of a schedule, between players that someone else has loaded.

use reversi_rules::Side;

use crate::error::Result;
use crate::judge::{Contestant, Incident, Judge, Played, Ply, go_on};
use crate::player::{End, Fault};
use crate::schedule::{Fixture, Starts};

/// Where one thread gets its players, by the numbers of their bots.
pub trait Players {
    /// Why a bot forfeits every game, if it does.
    fn withdrawal(&self, bot: usize) -> Option<&str>;

    /// The players for Black and White, or the side that failed to load.
    fn fetch(&mut self, bots: [usize; 2]) -> Result<[Contestant<'_>; 2], (Side, Fault)>;

    /// Ends their game. It fails if the game must not count.
    fn finish(&mut self, bots: [usize; 2]) -> Result<()>;
}

/// What all games of a tournament have in common.
#[derive(Clone, Copy, Debug)]
pub struct Terms<'a> {
    /// Each game gets this judge, with its own place and streams in the seed.
    pub judge: Judge<'a>,
    /// The openings.
    pub starts: &'a Starts,
}

impl Terms<'_> {
    /// Plays one game. It fails only where neither bot is at fault.
    pub fn play(
        &self,
        players: &mut dyn Players,
        fixture: Fixture,
        onlooker: impl FnMut(Ply),
    ) -> Result<Played> {
        let opening = self.starts.for_pair(fixture.pair());
        let withdrawals = fixture.bots.map(|bot| players.withdrawal(bot));
        let played = if let Some(reason) = withdrawals.into_iter().flatten().next() {
            let winner = Side::ALL.into_iter().find(|side| withdrawals[side.index()].is_none());
            // Every game repeats this, so it leaves a compiler's complaints to the warning.
            let reason = reason.lines().next().unwrap_or_default().trim_end_matches(':');
            Played::new(opening).awarded(winner, End::Withdrawn, reason.to_owned())
        } else {
            let judge = Judge { seed: fixture.seed(self.judge.seed.run), ..self.judge };
            let played = match players.fetch(fixture.bots) {
                Ok(contestants) => judge.play(opening, contestants, onlooker)?,
                Err((side, fault)) => {
                    let incident = Incident::blame(side, *opening.end(), fault)?;
                    Played::new(opening).forfeited(incident)
                }
            };
            players.finish(fixture.bots)?;
            played
        };
        if played.end != End::Finished {
            // Whatever stopped the run may have brought the bot down too.
            go_on(self.judge.stop)?;
        }
        Ok(played)
    }
}
