//! Loading the two bots of a game, playing the game, and keeping them loaded for the next game.

use reversi_rules::Side;

use crate::error::Result;
use crate::judge::{Contestant, Incident, Judge, Notation, Onlooker, Played, go_on};
use crate::player::{End, Fault, Player, Seed};
use crate::schedule::{Fixture, Starts};

/// How one platform loads bots. A bot is known by its seat, which is its index among the bots.
pub trait Loader {
    /// A loaded bot.
    type Loaded: AsMut<dyn Player>;

    /// The bot's name in results.
    fn name(&self, seat: usize) -> &str;

    /// How the bot's author writes a move.
    fn notation(&self, seat: usize) -> Notation;

    /// Why the bot forfeits every game, if it has been withdrawn.
    fn withdrawal(&self, seat: usize) -> Option<&str>;

    /// Loads the bot, for as many games as it survives.
    fn load(&mut self, seat: usize) -> Result<Self::Loaded, Fault>;

    /// Takes back a bot that could play again, but is not in the next game.
    fn unload(&mut self, _seat: usize, _loaded: Self::Loaded) {}

    /// Is called just before each game, with Black and White.
    fn before_game(&mut self, _players: [&mut Self::Loaded; 2]) {}

    /// Is called for each bot after its game. An error means that the game must not count.
    fn after_game(&self, _seat: usize, _loaded: Option<&Self::Loaded>) -> Result<()> {
        Ok(())
    }
}

/// What all the games of a run have in common.
#[derive(Clone, Copy, Debug)]
pub struct GameSetup<'a> {
    /// Each game gets this judge, with the game's own place and streams in the seed.
    pub judge: Judge<'a>,
    /// The openings.
    pub starts: &'a Starts,
}

/// The bots that one thread has loaded.
pub struct Players<L: Loader> {
    /// Where the bots come from.
    pub loader: L,
    /// The bots of the last game that can play again, each with its seat.
    loaded: Vec<(usize, L::Loaded)>,
}

impl<L: Loader> Players<L> {
    /// No bot is loaded until a game needs it.
    pub fn new(loader: L) -> Self {
        Self { loader, loaded: Vec::new() }
    }

    /// Plays one game. A bot that fails loses the game, so an error is never a bot's fault.
    pub fn play(
        &mut self,
        setup: GameSetup,
        fixture: Fixture,
        onlooker: Onlooker,
    ) -> Result<Played> {
        let opening = setup.starts.for_pair(fixture.pair());
        let withdrawals = fixture.bots.map(|seat| self.loader.withdrawal(seat));
        let played = if let Some(reason) = withdrawals.into_iter().flatten().next() {
            let winner = Side::ALL.into_iter().find(|side| withdrawals[side.index()].is_none());
            // Every game repeats the reason, so it leaves out the lines of a compiler's errors.
            let reason = reason.lines().next().unwrap_or_default().trim_end_matches(':');
            Played::new(opening).awarded(winner, End::Withdrawn, reason.to_owned())
        } else {
            let judge = Judge { seed: fixture.seed(setup.judge.seed.run), ..setup.judge };
            let played = match self.contestants(fixture.bots) {
                Ok(contestants) => judge.play(opening, contestants, onlooker)?,
                Err((side, fault)) => {
                    let incident = Incident::blame(side, *opening.end(), fault)?;
                    Played::new(opening).forfeited(incident)
                }
            };
            for seat in fixture.bots {
                let loaded = self.loaded.iter().find(|(other, _)| *other == seat);
                self.loader.after_game(seat, loaded.map(|(_, loaded)| loaded))?;
            }
            self.finish();
            played
        };
        if played.end != End::Finished {
            // The signal that stopped the run may have killed the bot too.
            go_on(setup.judge.stop)?;
        }
        Ok(played)
    }

    /// Fails unless the bot loads and can start a game. Returns the loaded bot.
    pub fn check_loads(&mut self, seat: usize) -> Result<&mut L::Loaded, Fault> {
        let loaded = self.alone(seat)?;
        loaded.as_mut().start(Side::Black, Seed::default())?;
        Ok(loaded)
    }

    /// Loads one bot for a game outside the schedule. The game that it was in before is ended.
    pub fn alone(&mut self, seat: usize) -> Result<&mut L::Loaded, Fault> {
        self.finish();
        self.unload_all_but(&[seat]);
        self.load(seat).map(|index| &mut self.loaded[index].1)
    }

    /// Ends the loaded bots, so that the next game loads them afresh.
    pub fn discard(&mut self) {
        self.loaded.clear();
    }

    /// Hands the loaded bots back to the loader.
    pub fn release(mut self) {
        self.finish();
        self.unload_all_but(&[]);
    }

    /// Black and White, or the side whose bot failed to load.
    fn contestants(&mut self, seats: [usize; 2]) -> Result<[Contestant<'_>; 2], (Side, Fault)> {
        self.unload_all_but(&seats);
        let mut load = |side: Side| self.load(seats[side.index()]).map_err(|fault| (side, fault));
        let indices = [load(Side::Black)?, load(Side::White)?];
        let [(_, black), (_, white)] =
            self.loaded.get_disjoint_mut(indices).expect("no bot is paired with its own seat");
        self.loader.before_game([black, white]);
        Ok([(black, seats[0]), (white, seats[1])].map(|(loaded, seat)| Contestant {
            player: loaded.as_mut(),
            notation: self.loader.notation(seat),
        }))
    }

    /// Loads a bot unless it is loaded already, and returns its index in `self.loaded`.
    fn load(&mut self, seat: usize) -> Result<usize, Fault> {
        if let Some(index) = self.loaded.iter().position(|(other, _)| *other == seat) {
            return Ok(index);
        }
        self.loaded.push((seat, self.loader.load(seat)?));
        Ok(self.loaded.len() - 1)
    }

    /// Ends the current game, and drops each bot that cannot play another.
    fn finish(&mut self) {
        self.loaded.retain_mut(|(_, loaded)| loaded.as_mut().finish());
    }

    fn unload_all_but(&mut self, seats: &[usize]) {
        for (seat, loaded) in self.loaded.extract_if(.., |(seat, _)| !seats.contains(seat)) {
            self.loader.unload(seat, loaded);
        }
    }
}
