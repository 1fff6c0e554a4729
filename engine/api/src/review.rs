//! The routes `review` and `goals`, which study a bot's games as `reversi review` does.

use std::time::Duration;

use reversi_arena::course::Course;
use reversi_arena::error::{Error, Result};
use reversi_arena::hint::PAGE_ADVICE;
use reversi_arena::judge::{Notation, PlayedGame};
use reversi_arena::study::{Goals, Mistake, describe};
use reversi_rules::Side;
use serde::{Deserialize, Serialize};

use crate::exam::ScriptRequest;
use crate::line_request::LineRequest;

/// The most games that one request may ask to have measured.
const MAX_GAMES: usize = 100;

/// A game that a bot has played.
#[derive(Deserialize)]
struct BotGame {
    /// The side that the bot played: 0 for Black and 1 for White.
    side: usize,
    #[serde(flatten)]
    line: LineRequest,
}

impl BotGame {
    fn validate(&self) -> Result<(PlayedGame, Side)> {
        let side = Side::ALL
            .get(self.side)
            .ok_or_else(|| Error::input("`side` must be 0 for Black or 1 for White"))?;
        Ok((PlayedGame::saved(self.line.validate_for_analysis()?, 0), *side))
    }
}

/// A request to review a game that a bot has lost.
#[derive(Deserialize)]
pub struct ReviewRequest {
    /// The bot, whose language decides how moves are written.
    #[serde(flatten)]
    pub script: ScriptRequest,
    #[serde(flatten)]
    game: BotGame,
}

/// The answer of the route `review`.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ReviewAnswer {
    text: String,
    /// The index of the losing move among the line's moves, if such a move was found.
    at: Option<usize>,
}

impl ReviewRequest {
    /// Finds the move that lost the game, and describes it.
    pub fn review(&self, notation: Notation) -> Result<ReviewAnswer> {
        let (played, side) = self.game.validate()?;
        let mistake = Mistake::find(&played, side);
        let text = describe::mistake(mistake.as_ref(), notation, PAGE_ADVICE);
        Ok(ReviewAnswer { text, at: mistake.map(|it| it.ply - 1) })
    }
}

/// A request to measure a bot's games against the goals of its course.
#[derive(Deserialize)]
pub struct GoalsRequest {
    /// The bot that played the games.
    #[serde(flatten)]
    pub script: ScriptRequest,
    games: Vec<BotGame>,
    /// The time that the bot took for all its moves in the games, in milliseconds.
    ms: f64,
}

impl GoalsRequest {
    /// Measures the games, which a bot of `course` has played.
    pub fn measure(&self, course: &Course, notation: Notation) -> Result<Goals> {
        let games = self.games.iter().map(BotGame::validate).collect::<Result<Vec<_>>>()?;
        let games: Vec<_> = games.iter().map(|(played, side)| (played, *side)).collect();
        let board = games.first().map(|(played, _)| played.line.game());
        let fits = |&board: &_| {
            games.len() <= MAX_GAMES && games.iter().all(|(it, _)| it.line.game() == board)
        };
        let board = board
            .filter(fits)
            .ok_or_else(|| Error::input("`games` must have 1 to 100 games, all on one board"))?;
        let time = Duration::try_from_secs_f64(self.ms / 1000.0).map_err(Error::input)?;
        Ok(Goals::measure(course, (board, notation), &games, time))
    }
}
