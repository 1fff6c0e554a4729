//! A line as a request gives it.

use reversi_arena::error::{Error, Result};
use reversi_arena::judge::IllegalRule;
use reversi_arena::line::Line;
use reversi_arena::schedule::Starts;
use reversi_arena::text;
use reversi_rules::{Game, IllegalMove, Position};
use serde::Deserialize;

/// A start and moves, as yet unchecked.
#[derive(Deserialize)]
pub struct GivenLine {
    #[serde(with = "text::as_text")]
    game: Game,
    /// If it is left out, the start is the one that the seed draws.
    start: Option<String>,
    #[serde(default)]
    pub(crate) seed: u64,
    #[serde(default)]
    moves: Vec<String>,
    /// A record that was played with `pass` may have passes that its game forbids.
    illegal: Option<IllegalRule>,
}

impl GivenLine {
    pub(crate) fn start(&self) -> Result<Position> {
        let Some(text) = &self.start else {
            return Ok(*Starts::plain(self.game, self.seed).for_pair(0).start());
        };
        let start: Position = text.parse().map_err(Error::input)?;
        if start.game() == self.game {
            Ok(start)
        } else {
            Err(Error::input(format!("the start is not a position of {}", self.game)))
        }
    }

    pub(crate) fn check(&self) -> Result<Line> {
        let mut line = Line::at(self.start()?);
        for (number, name) in (1..).zip(&self.moves) {
            let chosen = self.game.parse_move(name).map_err(Error::input)?;
            match line.play(chosen) {
                Ok(()) => {}
                Err(IllegalMove::MustPlace) if self.illegal == Some(IllegalRule::Pass) => {
                    line.push(chosen);
                }
                Err(why) => return Err(Error::input(format!("move {number}, {name}, {why}"))),
            }
        }
        // The page never shows a line that ends where a pass is forced.
        line.pass_if_forced();
        Ok(line)
    }
}
