//! A running bot, as the judge sees it.
//!
//! A [`Local`] player is a [`Plugin`] that is called directly. `reversi-host` adds one that runs in
//! a process of its own.

mod description;
mod fault;
mod local;
mod plugin;
mod services;
mod stream;

use std::time::Duration;

use reversi_rules::{Move, Side};
use reversi_strategy::{Thinking, abi};
use serde::{Deserialize, Serialize};

pub use description::{Description, OptionInfo, OptionKind};
pub use fault::{End, Failure, Fault};
pub use local::Local;
pub use plugin::Plugin;
pub use stream::{Seed, Stream};

use crate::line::Line;

/// The least time that a bot gets for loading.
pub const LOADING_TIME: Duration = Duration::from_secs(10);

/// A loaded bot, which plays one game at a time.
pub trait Player {
    /// Makes the bot for a game.
    fn start(&mut self, side: Side, seed: Seed) -> Result<(), Fault>;

    /// Asks the bot for its move at the end of the line, where it has a placement.
    fn choose(&mut self, line: &Line) -> Result<Answer, Fault>;

    /// What the bot has to say of its last move.
    fn thinking(&mut self) -> Result<Thinking, Fault> {
        Ok(Thinking::default())
    }

    /// Ends the game, if one was started. Returns whether this player can play another.
    fn finish(&mut self) -> bool;

    /// The end of what the bot has printed in this game, where that is kept.
    fn printed(&mut self) -> String {
        String::new()
    }
}

/// What a bot returned.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer {
    code: i32,
    /// What it returned if that was no move, and otherwise a remark.
    pub text: Option<Box<str>>,
}

impl Answer {
    /// Something that is no move, in words such as "it returned None".
    pub fn no_move(what: &str) -> Self {
        Self { code: abi::NO_MOVE, text: Some(what.into()) }
    }

    /// The move, legal or not, if it was one.
    #[inline]
    pub fn chosen(&self) -> Option<Move> {
        abi::decode_move(self.code)
    }
}

impl From<Move> for Answer {
    fn from(chosen: Move) -> Self {
        Self { code: abi::encode_move(chosen).into(), text: None }
    }
}
