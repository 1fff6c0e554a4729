//! The choice of penalty for an illegal move: the bot loses either the game or its turn.

use std::fmt;
use std::str::FromStr;

use reversi_rules::Game;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::text;

/// The penalty for an illegal move. As text, the rule is `lose` or `pass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum IllegalRule {
    /// The bot loses the game. This is the default on square boards.
    Lose,
    /// The move counts as a pass, and the game continues. This is the default on the hex board.
    Pass,
}

impl IllegalRule {
    /// The default rule for a board.
    #[doc(hidden)]
    pub fn of(game: Game) -> Self {
        if game.allows_free_pass() { Self::Pass } else { Self::Lose }
    }
}

impl FromStr for IllegalRule {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        match word.to_lowercase().as_str() {
            "lose" => Ok(Self::Lose),
            "pass" => Ok(Self::Pass),
            _ => Err(Error::input(text::unknown("rule", word, ["lose", "pass"]))),
        }
    }
}

impl fmt::Display for IllegalRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Lose => "lose",
            Self::Pass => "pass",
        })
    }
}
