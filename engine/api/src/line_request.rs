//! Parses and validates the line in a request: a starting position and the moves played from it.

use reversi_arena::error::{Error, Result};
use reversi_arena::judge::{IllegalRule, check_goal_is_most};
use reversi_arena::line::Line;
use reversi_arena::schedule::Starts;
use reversi_arena::text;
use reversi_rules::{Game, Goal, Position};
use serde::Deserialize;

/// A starting position and a list of moves, as a request sends them. The moves may be illegal.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct LineRequest {
    #[serde(with = "text::as_text")]
    #[cfg_attr(feature = "typescript", ts(as = "String"))]
    game: Game,
    /// Whether the most discs win, or the fewest.
    #[serde(default, with = "text::as_text")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>"))]
    pub(crate) goal: Goal,
    /// The starting position. The default is the start of the first game of a match with `seed`.
    start: Option<String>,
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>"))]
    pub(crate) seed: u64,
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>"))]
    moves: Vec<String>,
    /// With the rule `pass`, an illegal move is recorded as a pass. So `moves` may then have passes
    /// that the board's rules do not allow.
    illegal: Option<IllegalRule>,
}

impl LineRequest {
    pub(crate) fn start(&self) -> Result<Position> {
        let Some(text) = &self.start else {
            return Ok(*Starts::plain(self.game, self.seed).for_pair(0).start());
        };
        let start: Position = text.parse().map_err(Error::input)?;
        if start.game() == self.game {
            Ok(start)
        } else {
            Err(Error::input(format!("the starting position is not a position of {}", self.game)))
        }
    }

    /// Plays the moves from the starting position. Fails at the first illegal move.
    pub(crate) fn validate(&self) -> Result<Line> {
        let mut line = Line::at(self.start()?).with_goal(self.goal);
        for (number, name) in (1..).zip(&self.moves) {
            let chosen = self.game.parse_move(name).map_err(Error::input)?;
            line.replay(chosen, self.illegal == Some(IllegalRule::Pass))
                .map_err(|why| Error::input(format!("move {number}, {name}, {why}")))?;
        }
        // A forced pass at the end is added here, so that the page never has to ask for it.
        line.pass_if_forced();
        Ok(line)
    }

    /// As [`Self::validate`], for a request that judges moves. Fails if the fewest discs win.
    pub(crate) fn validate_for_analysis(&self) -> Result<Line> {
        check_goal_is_most(self.goal, "the analysis of moves")?;
        self.validate()
    }

    /// As [`Self::validate`], for a request that asks for the next move. Fails if the game is over.
    pub(crate) fn validate_unfinished(&self) -> Result<Line> {
        let line = self.validate()?;
        if line.end().is_over() {
            return Err(Error::input("the game is over, so there is no move to make"));
        }
        Ok(line)
    }
}
