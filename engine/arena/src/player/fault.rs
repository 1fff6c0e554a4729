//! The ways in which a game can end, and the reasons why a player can fail to answer.

use std::time::Duration;
use std::{fmt, io};

use serde::{Deserialize, Serialize};

use super::place::Place;
use crate::hint::{self, Advice, Hint};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum End {
    /// The game was played to its end. Every other variant is a forfeit.
    Finished,
    /// A bot made an illegal move.
    Illegal,
    /// A bot raised an error, exited, or used too much memory.
    Crash,
    /// A bot exceeded its time limit.
    Timeout,
    /// A bot was withdrawn before the game, for example because it could not be loaded.
    Withdrawn,
    /// A bot resigned.
    Resigned,
}

/// Something that a bot did wrong.
#[derive(Clone, Debug)]
pub struct Failure {
    /// How the failure ends the game. `Finished` stands for a failure that the rules excuse.
    pub end: End,
    /// What the bot did wrong, in the words that a record stores.
    pub reason: String,
    /// The line of the bot's code that the failure concerns, if that is known.
    pub place: Option<Place>,
    /// A hint about the likely cause, such as the time limit or the sandbox.
    pub hint: Option<Hint>,
    /// The name that the hint refers to, such as a file's. Most hints have none.
    pub subject: String,
    /// The last part of the bot's output. Empty if output is not captured.
    pub printed: String,
    /// Whether the bot is still running after an error in a move, so that it can be asked again.
    pub is_survived: bool,
    /// The time that the bot took before such an error, if that time was measured.
    pub time: Option<Duration>,
}

impl Failure {
    /// A failure that ends the game as `end`. The reason may begin with its place.
    pub fn new(end: End, reason: impl Into<String>, hint: Option<Hint>) -> Self {
        let reason = reason.into();
        let place = Place::at_start_of(&reason);
        let hint = hint.or_else(|| Hint::for_script_error(&reason).filter(|_| end == End::Crash));
        let (subject, printed) = (String::new(), String::new());
        Self { end, reason, place, hint, subject, printed, is_survived: false, time: None }
    }

    /// The line of the bot's file `file_name` that the failure concerns, if there is one.
    pub fn line_in(&self, file_name: &str) -> Option<u32> {
        self.place.as_ref()?.line_in(file_name)
    }

    /// What the bot did wrong and where, for the bot's author.
    ///
    /// The `reason` lacks the place of a timeout, which may vary between runs. It also lacks the
    /// place of an illegal cell, so that a resumed record words all its games alike.
    pub fn message(&self) -> String {
        let Self { end, reason, place, .. } = self;
        match place.as_ref().filter(|place| !reason.starts_with(&place.to_string())) {
            None => reason.clone(),
            Some(place) if *end == End::Timeout => {
                format!("{place}: {reason}, and had not got past this line")
            }
            Some(place) => format!("{place}: {reason}"),
        }
    }

    /// The message, followed by the advice for its hint.
    pub fn advised(&self, advice: Advice) -> String {
        hint::advised(&self.message(), self.hint, &self.subject, advice)
    }
}

/// Why a call to a player failed. Only [`Fault::Bot`] counts against the bot.
#[derive(Debug)]
pub enum Fault {
    /// The bot itself failed.
    Bot(Box<Failure>),
    /// The run was cancelled, for example by Ctrl-C.
    Stopped,
    /// The operating system reported an error that the bot did not cause.
    System(io::Error),
}

impl Fault {
    /// A failure of the bot itself, which ends the game as `end`.
    pub fn new(end: End, reason: impl Into<String>, hint: Option<Hint>) -> Self {
        Failure::new(end, reason, hint).into()
    }

    /// A crash of the bot, with no hint about its cause.
    pub fn crash(reason: impl Into<String>) -> Self {
        Self::new(End::Crash, reason, None)
    }
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        Self::Bot(Box::new(failure))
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
            Self::Bot(failure) => f.write_str(&failure.message()),
            Self::Stopped => f.write_str("stopped"),
            Self::System(error) if error.kind() == io::ErrorKind::StorageFull => f.write_str(
                "the disk that the bots write to is full: free some space, or set TMPDIR to a \
                 folder on another disk",
            ),
            Self::System(error) => write!(f, "cannot run the process for a bot: {error}"),
        }
    }
}
