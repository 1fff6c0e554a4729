//! Plays single trial games between one bot and the stock bot `random`.

use reversi_rules::{Game, Side};

use super::flaw::Flaw;
use crate::error::{Error, Result};
use crate::judge::{Contestant, Judge, Notation, OnMove, PlayedGame, Recovery};
use crate::line::Line;
use crate::player::{LocalPlayer, Plugin, Seed, SystemClocks};
use crate::schedule::Starts;
use crate::time::GameClock;
use crate::tournament::{Loader, Players};

/// The board, the judge and the opponent for trial games.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    /// The board that the trial games are played on.
    pub game: Game,
    /// The template for each trial game's judge. Only the seed differs from game to game.
    pub judge: Judge<'a>,
    /// The stock plugin `random`, which is the opponent.
    pub random: Plugin,
    /// The clocks by which the opponent is timed.
    pub clocks: SystemClocks,
}

impl Trial<'_> {
    /// Checks that the bot in `seat` loads and can start a game, and then plays its trial games.
    /// `on_loaded` sees the bot as soon as it has loaded.
    ///
    /// Returns the first of `flaws` that the bot shows with both colours, and the error that
    /// explains the flaw.
    pub fn try_out<L: Loader>(
        self,
        players: &mut Players<L>,
        seat: usize,
        flaws: &[Flaw],
        on_loaded: impl FnOnce(&L::Loaded),
    ) -> Result<Option<(Flaw, Error)>> {
        let game_time = players.loader.clock(seat).control().time;
        let loaded = players.alone(seat)?;
        let started = loaded.as_mut().start(Side::Black, Seed::default());
        on_loaded(loaded);
        let play_as = |side| self.whole_game(players, seat, side);
        let found =
            started.map_err(Error::from).and_then(|()| Flaw::find(flaws, game_time, play_as));
        players.finish();
        found
    }

    /// Plays a whole game with the bot in `seat` as `side`.
    fn whole_game<L: Loader>(
        self,
        players: &mut Players<L>,
        seat: usize,
        side: Side,
    ) -> Result<PlayedGame> {
        let opening = Starts::plain(self.game, self.judge.seed.run).for_pair(0);
        self.play((players.lone_contestant(seat)?, side), side.index() as u64, opening, None)
    }

    /// Plays a bot as `side` against `random`, with the random streams of game `place` of a match.
    pub(super) fn play(
        self,
        (Contestant { player, notation, clock, recovery }, side): (Contestant, Side),
        place: u64,
        opening: Line,
        on_move: OnMove,
    ) -> Result<PlayedGame> {
        let mut random =
            LocalPlayer::open(self.random, (self.game, self.judge.goal), &[], self.clocks)?;
        let mut contestants = [
            Contestant { player, notation, clock, recovery },
            Contestant {
                player: &mut random,
                notation: Notation::Names,
                clock: GameClock::default(),
                recovery: Recovery::new(true),
            },
        ];
        contestants.rotate_left(side.index());
        let judge = Judge { seed: Seed::of_game(self.judge.seed.run, place), ..self.judge };
        Ok(judge.play(opening, contestants, on_move)?)
    }
}
