//! Why a player gave no answer.

use std::{fmt, io};

use serde::{Deserialize, Serialize};

use crate::hint::Hint;

/// Every way that a game can end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum End {
    /// It was played to its end. All the others are forfeits.
    Finished,
    /// A bot made an illegal move.
    Illegal,
    /// A bot failed, died or took too much memory.
    Crash,
    /// A bot took too long.
    Timeout,
    /// A bot could not play at all.
    Withdrawn,
    /// A bot gave the game up.
    Resigned,
}

/// Something that a bot did wrong.
#[derive(Clone, Debug)]
pub struct Failure {
    /// How it ends the game; `Finished` for an illegal move after which the game goes on.
    pub end: End,
    /// What happened, as a record keeps it.
    pub reason: String,
    /// The limit that seems to lie behind it.
    pub hint: Option<Hint>,
    /// The end of the bot's output, where that is kept.
    pub printed: String,
}

/// Why a player gave no answer.
#[derive(Debug)]
pub enum Fault {
    /// The bot is to blame.
    Bot(Box<Failure>),
    /// Nobody is waiting for the answer any more.
    Stopped,
    /// The system refused us something, through no fault of the bot's.
    System(io::Error),
}

impl Fault {
    /// A fault of the bot's.
    pub fn new(end: End, reason: impl Into<String>, hint: Option<Hint>) -> Self {
        Self::Bot(Box::new(Failure { end, reason: reason.into(), hint, printed: String::new() }))
    }

    /// A crash that no limit explains.
    pub fn crash(reason: impl Into<String>) -> Self {
        Self::new(End::Crash, reason, None)
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::System(error)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bot(failure) => f.write_str(&failure.reason),
            Self::Stopped => f.write_str("stopped"),
            Self::System(error) if error.kind() == io::ErrorKind::StorageFull => f.write_str(
                "the disk that the bots write to is full: free some space, or set TMPDIR to a \
                 folder on another disk",
            ),
            Self::System(error) => write!(f, "cannot run a worker process: {error}"),
        }
    }
}
