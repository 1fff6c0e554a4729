//! The choice of penalty for an illegal move: the bot loses the game, its turn or its choice.

use std::fmt;
use std::str::FromStr;

use reversi_rules::{Game, Move};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::line::Line;
use crate::player::{Seed, Stream};
use crate::text;

/// The penalty for an illegal move. As text, the rule is `lose`, `pass` or `random`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum IllegalRule {
    /// The bot loses the game. This is the default on square boards.
    Lose,
    /// The move counts as a pass, and the game continues. This is the default on the hex board.
    Pass,
    /// The judge plays a random legal move for the bot, and does so after an error or a crash too.
    /// A bot still loses on time, and loses a game in which it made no legal move of its own.
    Random,
}

impl IllegalRule {
    /// The default rule for a board.
    #[doc(hidden)]
    pub fn of(game: Game) -> Self {
        if game.allows_free_pass() { Self::Pass } else { Self::Lose }
    }

    /// The move that is played at the end of `line` for a bot whose failure this rule excuses.
    /// `seed` is the game's seed. Each random move has a stream of its own, so it changes no other
    /// random number.
    pub(super) fn substitute(self, line: &Line, seed: Seed) -> Move {
        if self != Self::Random {
            return Move::Pass;
        }
        let mut stream = Stream::new(seed.for_random_move(line.codes().len()));
        stream.draw(|rng| rng.pick(line.end().placements())).into()
    }
}

impl FromStr for IllegalRule {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        match word.to_lowercase().as_str() {
            "lose" => Ok(Self::Lose),
            "pass" => Ok(Self::Pass),
            "random" => Ok(Self::Random),
            _ => Err(Error::input(text::unknown("rule", word, ["lose", "pass", "random"]))),
        }
    }
}

impl fmt::Display for IllegalRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Lose => "lose",
            Self::Pass => "pass",
            Self::Random => "random",
        })
    }
}
