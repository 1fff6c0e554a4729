//! The [`Player`] trait, through which the judge talks to a loaded bot.
//!
//! [`LocalPlayer`] implements the trait by calling a [`Plugin`] directly. The crate `reversi-host`
//! implements it for a bot that runs in a separate worker process.

mod allowance;
mod description;
mod fault;
mod local;
mod output;
mod place;
mod plugin;
mod services;
mod stream;

use std::time::Duration;

use reversi_rules::{Move, Side};
use reversi_strategy::{Thinking, abi};
use serde::{Deserialize, Serialize};

pub use allowance::{Allowance, ClockKind, Limit};
pub use description::{Description, OptionInfo, OptionKind};
pub use fault::{End, Failure, Fault};
pub use local::{LocalPlayer, SystemClocks};
pub use output::OutputTail;
pub use place::Place;
pub use plugin::Plugin;
pub use stream::{Seed, Stream};

use crate::line::Line;

/// The minimum time limit for loading a bot. A time control may allow longer.
pub const LOADING_TIME: Duration = Duration::from_secs(10);

/// A loaded bot, which plays one game at a time.
pub trait Player {
    /// Starts a new game, in which the bot plays `side` and draws its random numbers from `seed`.
    fn start(&mut self, side: Side, seed: Seed) -> Result<(), Fault>;

    /// Asks the bot for its move in the last position of `line`. The bot must be able to place a
    /// disc in that position.
    fn choose(&mut self, line: &Line, allowance: &Allowance) -> Result<Answer, Fault>;

    /// The bot's search statistics for its last move, such as its depth and score. `None` may stand
    /// for a report without figures.
    fn thinking(&mut self) -> Option<Thinking> {
        None
    }

    /// Loads the bot afresh after a failure that it did not survive. The caller then starts a game.
    fn reload(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    /// Ends the current game, if one was started. Returns whether the player can play another game.
    fn finish(&mut self) -> bool;

    /// The last part of the bot's output in the current game. Empty if output is not captured.
    fn printed(&mut self) -> String {
        String::new()
    }

    /// What the bot has printed since the last call of this method, or else since the game began.
    /// Only about the last 2,000 bytes are returned, and text that was cut begins with "…". Calling
    /// this method does not change [`Self::printed`].
    fn take_printed(&mut self) -> String {
        String::new()
    }
}

/// A bot's answer when it is asked for a move. The judge has not checked the answer yet.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer {
    code: i32,
    /// If the answer is a move, the bot's remark on the move. Otherwise, a description of what the
    /// bot returned instead. For a wrong answer, the text may begin with the answer's [`Place`].
    pub text: Option<Box<str>>,
    /// The time that the bot took, if [`Allowance::is_measured`] asked for it. A worker cannot send
    /// this time, because its bot could forge it.
    #[serde(skip)]
    pub time: Option<Duration>,
}

impl Answer {
    /// An answer that is not a move. `what` describes the answer, as in "it returned None".
    pub fn no_move(what: &str) -> Self {
        Self { code: abi::NO_MOVE, text: Some(what.into()), time: None }
    }

    /// This answer, with the bot's remark on its move.
    #[must_use]
    pub fn with_text(self, remark: Option<&str>) -> Self {
        Self { text: remark.map(Box::from), ..self }
    }

    /// The move that the bot chose, which may be illegal. `None` if the answer is not a move.
    #[inline]
    pub fn chosen(&self) -> Option<Move> {
        abi::decode_move(self.code)
    }
}

impl From<Move> for Answer {
    fn from(chosen: Move) -> Self {
        Self { code: abi::encode_move(chosen).into(), text: None, time: None }
    }
}
