//! What an illegal move costs.

use std::fmt;
use std::str::FromStr;

use reversi_rules::Game;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::text;

/// What an illegal move costs. It is written and parsed as `lose` or `pass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum IllegalRule {
    /// The game, as on square boards.
    Lose,
    /// The turn, as on hex.
    Pass,
}

impl IllegalRule {
    /// The rule that a game has unless users choose another.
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
