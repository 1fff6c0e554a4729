//! Asks a stock bot for its move on many boards at once.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use pyo3::prelude::*;
use reversi::ask::legal_move;
use reversi::bot::Source;
use reversi::entrant::Entrant;
use reversi::system::parallel;
use reversi::tournament::Lineup;
use reversi::{Manifest, Settings};
use reversi_arena::error::{Error, Result};
use reversi_arena::judge::{Contestant, check_cancelled};
use reversi_arena::line::Line;
use reversi_arena::player::Seed;
use reversi_rules::{Game, Move, Position, Side};

use crate::caller::in_background;
use crate::errors::exception;

/// The bot is started afresh for each group of this many boards. A stock bot looks only at the
/// position that it is given, so it can play a group's boards as if they were one game. The size is
/// fixed, so that the moves do not depend on the number of threads.
const GROUP: usize = 16;
/// A quick bot plays up to this many boards on the calling thread, because it is done in about the
/// time that starting other threads would take.
const QUICK_BOARDS: usize = 4096;

/// A stock bot that is ready to play on one board.
pub struct StockPlayer {
    entrant: Entrant,
    game: Game,
    jobs: usize,
}

impl StockPlayer {
    pub fn new(name: &str, game: Game, settings: &Settings) -> Result<Self> {
        let bot = Manifest::built_in().bot(name)?;
        if !matches!(bot.source, Source::Stock(_)) || bot.language().adapter().is_some() {
            return Err(Error::input(format!(
                "{name} is not a stock bot: choose one such as house or champion:level=3, or play \
                 against {name} with match()"
            )));
        }
        let lineup = Lineup::alone(&bot, &Settings { game: Some(game), ..settings.clone() })?;
        Ok(Self { entrant: lineup.entrant(0).clone(), game, jobs: settings.jobs })
    }

    /// The bot's move in each position. The move is a pass if the game is over.
    pub fn moves(
        self: &Arc<Self>,
        py: Python,
        positions: Vec<Position>,
        seed: Seed,
    ) -> PyResult<Vec<Move>> {
        // The stock bots that can search for long have options that say how far.
        let is_quick = self.entrant.description.options.is_empty();
        if is_quick && positions.len() <= QUICK_BOARDS {
            return py
                .detach(|| self.play(groups(&positions, seed), &false.into()))
                .map_err(exception);
        }
        let player = Arc::clone(self);
        in_background(py, move |caller| {
            let groups: Vec<_> = groups(&positions, seed).collect();
            let moves = parallel::map(&groups, player.jobs, |&it| player.play([it], &caller.stop));
            Ok(moves.into_iter().collect::<Result<Vec<_>>>()?.concat())
        })
    }

    fn play<'a>(
        &self,
        groups: impl IntoIterator<Item = (&'a [Position], Seed)>,
        stop: &AtomicBool,
    ) -> Result<Vec<Move>> {
        check_cancelled(stop)?;
        let (mut loaded, mut moves) = (self.entrant.load(self.game, None)?, Vec::new());
        let mut contestant = Contestant::new(loaded.as_mut(), &self.entrant);
        for (positions, seed) in groups {
            contestant.start(Side::Black, seed)?;
            for position in positions {
                check_cancelled(stop)?;
                moves.push(legal_move(&mut contestant, &Line::at(*position))?);
            }
        }
        Ok(moves)
    }
}

/// Splits the positions into groups, each with its own random stream.
fn groups(positions: &[Position], seed: Seed) -> impl Iterator<Item = (&[Position], Seed)> {
    positions.chunks(GROUP).zip((0..).map(move |pairing| Seed { pairing, ..seed }))
}
