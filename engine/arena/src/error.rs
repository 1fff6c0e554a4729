//! What can go wrong.

use std::{fmt, io};

use crate::hint::{Advice, Hint, NO_ADVICE};
use crate::player::{Failure, Fault};
use crate::text;

/// A result with an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why work was refused, or could not be finished. A bot that loses a game is no error.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    reason: String,
    hint: Option<Hint>,
    printed: String,
}

/// What kind of failure an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument or a file is wrong.
    Input,
    /// A bot cannot be built or loaded.
    Bot,
    /// A bot that was asked for one move failed, or gave an illegal one.
    Forfeit,
    /// The system failed, or lacks a program.
    System,
    /// The work was told to stop.
    Stopped,
}

impl Error {
    /// What kind of failure it is.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

/// For the engine's own use.
#[doc(hidden)]
impl Error {
    fn new(kind: ErrorKind, reason: impl fmt::Display) -> Self {
        Self { kind, reason: reason.to_string(), hint: None, printed: String::new() }
    }

    pub fn input(reason: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Input, reason)
    }

    pub fn bot(reason: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Bot, reason)
    }

    pub fn system(reason: impl fmt::Display) -> Self {
        Self::new(ErrorKind::System, reason)
    }

    pub fn reading(name: impl fmt::Display, error: &io::Error) -> Self {
        Self::input(format!("cannot read {name}: {error}"))
    }

    /// A path that cannot work is the user's to fix. A full disk is not.
    pub fn writing(name: impl fmt::Display, error: &io::Error) -> Self {
        use io::ErrorKind::{IsADirectory, NotADirectory, NotFound};
        let reason = format!("cannot write {name}: {error}");
        match error.kind() {
            NotFound | IsADirectory | NotADirectory => Self::input(reason),
            _ => Self::system(reason),
        }
    }

    /// A bot's failure after it had loaded.
    pub fn forfeit(failure: Failure) -> Self {
        let Failure { reason, hint, printed, .. } = failure;
        Self { kind: ErrorKind::Forfeit, reason, hint, printed }
    }

    /// Says where the fault lies: a file and line, or a bot.
    #[must_use]
    pub fn at(self, place: impl fmt::Display) -> Self {
        Self { reason: format!("{place}: {}", self.reason), ..self }
    }

    #[must_use]
    pub fn with_hint(self, hint: Hint) -> Self {
        Self { hint: Some(hint), ..self }
    }

    /// The message, without what a bot had printed.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    pub fn hint(&self) -> Option<Hint> {
        self.hint
    }

    pub fn printed(&self) -> &str {
        &self.printed
    }

    /// The whole message, with what the user can do about it.
    pub fn describe(&self, advice: Advice) -> String {
        let advice = self.hint.map(advice).unwrap_or_default();
        format!("{}{advice}{}", self.reason, text::printed(&self.printed))
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Bot(failure) => Self { kind: ErrorKind::Bot, ..Self::forfeit(*failure) },
            Fault::Stopped => Self::new(ErrorKind::Stopped, fault),
            Fault::System(_) => Self::system(fault),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(NO_ADVICE))
    }
}

impl std::error::Error for Error {}
