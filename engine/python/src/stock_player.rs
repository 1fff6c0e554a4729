//! Asks a stock bot for its move on many boards at once.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use reversi::ask::legal_move;
use reversi::bot::Source;
use reversi::entrant::{Entrant, LoadedPlayer};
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
/// Other threads are started only after this time, since a quick bot is done before they would be.
const TIME_ALONE: Duration = Duration::from_millis(1);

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
    pub fn moves(&self, py: Python, positions: &[Position], seed: Seed) -> PyResult<Vec<Move>> {
        let seeds = (0..).map(|pairing| Seed { pairing, ..seed });
        let mut groups = positions.chunks(GROUP).zip(seeds);
        let mut moves = Vec::with_capacity(positions.len());
        py.detach(|| {
            let (began, mut loaded) = (Instant::now(), self.entrant.load(self.game, None)?);
            while began.elapsed() < TIME_ALONE
                && let Some(group) = groups.next()
            {
                self.play_group(&mut loaded, group, &false.into(), &mut moves)?;
            }
            Ok(())
        })
        .map_err(exception)?;

        let rest: Vec<_> = groups.collect();
        if !rest.is_empty() {
            moves.extend(in_background(py, |caller| self.play_in_parallel(&rest, &caller.stop))?);
        }
        Ok(moves)
    }

    fn play_in_parallel(
        &self,
        groups: &[(&[Position], Seed)],
        stop: &AtomicBool,
    ) -> Result<Vec<Move>> {
        let played = parallel::map(groups, self.jobs, |&group| {
            let (mut loaded, mut moves) = (self.entrant.load(self.game, None)?, Vec::new());
            self.play_group(&mut loaded, group, stop, &mut moves).map(|()| moves)
        });
        Ok(played.into_iter().collect::<Result<Vec<_>>>()?.concat())
    }

    fn play_group(
        &self,
        loaded: &mut LoadedPlayer,
        (positions, seed): (&[Position], Seed),
        stop: &AtomicBool,
        moves: &mut Vec<Move>,
    ) -> Result<()> {
        let mut contestant = Contestant::new(loaded.as_mut(), &self.entrant);
        contestant.start(Side::Black, seed)?;
        for position in positions {
            check_cancelled(stop)?;
            moves.push(legal_move(&mut contestant, &Line::at(*position))?);
        }
        Ok(())
    }
}
