//! The messages between the judge and a worker. Both come from one build, so they have no version.

use std::borrow::Cow;
use std::ffi::OsString;

use reversi_strategy::{Position, abi};
use serde::{Deserialize, Serialize};

use crate::{Answer, Description, History, Seed};

/// From the judge, in this order. Each but `Allow` gets one [`Response`].
#[derive(Debug, Serialize, Deserialize)]
pub enum Request<'a> {
    /// Lets the sandbox read a file or folder.
    Allow(OsString),
    /// Sets the limits.
    Confine {
        /// In bytes.
        memory: Option<u64>,
        /// Whether to enter the sandbox, with the current folder as its scratch folder.
        sandbox: bool,
        /// Whether the plugin will start an interpreter in the sandbox.
        interpreter: bool,
    },
    /// Loads the library whose descriptor comes with this message.
    Load,
    /// Opens the plugin.
    Open {
        /// As the ABI encodes it.
        game: u32,
        /// The value of each option.
        values: Vec<Option<String>>,
    },
    /// Forks, and starts a game in the child.
    Start {
        /// The side's index.
        side: usize,
        /// The bot's stream.
        seed: Seed,
    },
    /// Asks for a move.
    Choose(Question<'a>),
    /// Ends the game, and with it the child.
    Finish,
}

/// From the worker.
#[derive(Debug, Serialize, Deserialize)]
pub enum Response {
    /// The limits are set, but for those listed. The sandbox's gate may come with this message.
    Confined(Vec<String>),
    /// The library is loaded.
    Loaded(Description),
    /// The plugin is open, or the game has started.
    Ready,
    /// The bot's move.
    Answer(Answer),
    /// The bot gave the game up.
    Resigned,
    /// The plugin reported a failure.
    Failed(String),
    /// A game's process has ended with this wait status, asked to or not.
    Exited(i32),
    /// The system refused the worker something, with this error number.
    Refused(i32),
}

/// A position, and the game that led to it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Question<'a> {
    #[serde(with = "PositionFields")]
    position: abi::Position,
    #[serde(with = "PositionFields")]
    start: abi::Position,
    moves: Cow<'a, [i8]>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "abi::Position")]
struct PositionFields {
    mover: u64,
    opponent: u64,
    game: u32,
    side: u16,
    opponent_passed: u16,
}

impl<'a> Question<'a> {
    pub(crate) fn new(position: &Position, history: &'a History) -> Self {
        let position = abi::Position::encode(position);
        Self { position, start: history.start, moves: Cow::Borrowed(&history.moves) }
    }

    /// The arguments of [`Player::choose`](crate::Player::choose).
    #[must_use]
    pub fn unpack(self) -> Option<(Position, History)> {
        Some((
            self.position.decode()?,
            History { start: self.start, moves: self.moves.into_owned() },
        ))
    }
}
