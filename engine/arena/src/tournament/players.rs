//! Loads the two bots of a game, plays the game, and keeps the bots loaded for the next game.

use reversi_rules::Side;

use crate::error::Result;
use crate::judge::{
    Contestant, Incident, Judge, Notation, OnMove, PlayedGame, Recovery, check_cancelled,
};
use crate::player::{End, Fault, Player};
use crate::schedule::{Fixture, Starts};
use crate::time::GameClock;

/// Loads bots on one platform: natively, or in a browser. A bot is identified by its seat, which is
/// its index in the list of bots.
pub trait Loader {
    /// A loaded bot.
    type Loaded: AsMut<dyn Player>;

    /// The bot's name in results.
    fn name(&self, seat: usize) -> &str;

    /// How the bot's author writes a move.
    fn notation(&self, seat: usize) -> Notation;

    /// The bot's clock at the start of a game.
    fn clock(&self, seat: usize) -> GameClock;

    /// Whether the bot can go on after a move that it did not make.
    fn takes_over(&self, _seat: usize) -> bool {
        true
    }

    /// Why the bot forfeits every game, if it has been withdrawn.
    fn withdrawal(&self, seat: usize) -> Option<&str>;

    /// Loads the bot. The loaded bot can play one game after another, until it fails.
    fn load(&mut self, seat: usize) -> Result<Self::Loaded, Fault>;

    /// Receives a loaded bot that is not needed for the next game. The loader may cache the bot for
    /// a later game. By default the bot is dropped.
    fn unload(&mut self, _seat: usize, _loaded: Self::Loaded) {}

    /// A hook that is called just before each game, with Black's bot and then White's.
    fn before_game(&mut self, _players: [&mut Self::Loaded; 2]) {}

    /// A hook that is called for each bot after its game. An error means that the game must not
    /// count.
    fn after_game(&self, _seat: usize, _loaded: Option<&Self::Loaded>) -> Result<()> {
        Ok(())
    }
}

/// The judge and the openings that all games of a run share.
#[derive(Clone, Copy, Debug)]
pub struct GameSetup<'a> {
    /// The template for each game's judge. Only the seed differs from game to game.
    pub judge: Judge<'a>,
    /// The source of each game's opening.
    pub starts: &'a Starts,
}

/// The bots that one thread has loaded.
pub struct Players<L: Loader> {
    /// The loader that supplies the bots.
    pub loader: L,
    /// The bots of the last game that can play again, each with its seat.
    loaded: Vec<(usize, L::Loaded)>,
}

impl<L: Loader> Players<L> {
    /// Creates an empty set of players. No bot is loaded until a game needs it.
    pub fn new(loader: L) -> Self {
        Self { loader, loaded: Vec::new() }
    }

    /// Plays one game. A bot that fails loses the game, so an error is never a bot's fault.
    pub fn play(
        &mut self,
        setup: GameSetup,
        fixture: Fixture,
        on_move: OnMove,
    ) -> Result<PlayedGame> {
        let opening = setup.starts.for_pair(fixture.pair()).with_goal(setup.judge.goal);
        let withdrawals = fixture.bots.map(|seat| self.loader.withdrawal(seat));
        let played = if let Some(reason) = withdrawals.into_iter().flatten().next() {
            let winner = Side::ALL.into_iter().find(|&side| withdrawals[side].is_none());
            // The record repeats the reason in every game of the bot, so only the first line is
            // used. Further lines would be a compiler's errors.
            let reason = reason.lines().next().unwrap_or_default().trim_end_matches(':');
            PlayedGame::new(opening).awarded(winner, End::Withdrawn, reason.to_owned())
        } else {
            let judge = Judge { seed: fixture.seed(setup.judge.seed.run), ..setup.judge };
            let played = match self.contestants(fixture.bots) {
                Ok(contestants) => judge.play(opening, contestants, on_move)?,
                Err((side, fault)) => {
                    let incident = Incident::blame(side, *opening.end(), fault)?;
                    PlayedGame::new(opening).forfeited(incident)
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
            check_cancelled(setup.judge.stop)?;
        }
        Ok(played)
    }

    /// Loads one bot for a game outside the schedule, and ends any game that the bot was in.
    ///
    /// The caller's game stays open until the next call of `alone`, `discard` or `release`. One of
    /// those must come before the next [`Self::play`].
    pub fn alone(&mut self, seat: usize) -> Result<&mut L::Loaded, Fault> {
        self.finish();
        self.unload_all_but(&[seat]);
        self.load(seat).map(|index| &mut self.loaded[index].1)
    }

    /// As [`Self::alone`], and gives the bot a fresh clock.
    pub fn lone_contestant(&mut self, seat: usize) -> Result<Contestant<'_>, Fault> {
        self.alone(seat)?;
        Ok(contestant(&self.loader, seat, &mut self.loaded[0].1))
    }

    /// Drops the loaded bots, so that the next game loads them afresh.
    pub fn discard(&mut self) {
        self.loaded.clear();
    }

    /// Ends any open game, and hands the loaded bots back to the loader for reuse.
    pub fn release(mut self) {
        self.finish();
        self.unload_all_but(&[]);
    }

    /// Loads the bots in `seats` as Black and White. An error names the side whose bot failed to
    /// load.
    fn contestants(&mut self, seats: [usize; 2]) -> Result<[Contestant<'_>; 2], (Side, Fault)> {
        self.unload_all_but(&seats);
        let mut load = |side: Side| self.load(seats[side]).map_err(|fault| (side, fault));
        let indices = [load(Side::Black)?, load(Side::White)?];
        let [(_, black), (_, white)] =
            self.loaded.get_disjoint_mut(indices).expect("no bot is paired with its own seat");
        self.loader.before_game([black, white]);
        Ok([contestant(&self.loader, seats[0], black), contestant(&self.loader, seats[1], white)])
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
    pub(crate) fn finish(&mut self) {
        self.loaded.retain_mut(|(_, loaded)| loaded.as_mut().finish());
    }

    fn unload_all_but(&mut self, seats: &[usize]) {
        for (seat, loaded) in self.loaded.extract_if(.., |(seat, _)| !seats.contains(seat)) {
            self.loader.unload(seat, loaded);
        }
    }
}

fn contestant<'a, L: Loader>(loader: &L, seat: usize, bot: &'a mut L::Loaded) -> Contestant<'a> {
    Contestant {
        player: bot.as_mut(),
        notation: loader.notation(seat),
        clock: loader.clock(seat),
        recovery: Recovery::new(loader.takes_over(seat)),
    }
}
