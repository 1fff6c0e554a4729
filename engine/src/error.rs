//! What can go wrong.

use std::path::Path;
use std::{fmt, io};

use reversi_host::{Failure, Fault};

use crate::text;

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why work was refused, or could not be finished. A bot that loses a game is no error.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    reason: String,
    printed: String,
}

/// Whose move it is after an [`Error`].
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
    /// Whose move it is.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    fn new(kind: ErrorKind, reason: impl fmt::Display) -> Self {
        Self { kind, reason: reason.to_string(), printed: String::new() }
    }

    pub(crate) fn input(reason: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Input, reason)
    }

    pub(crate) fn bot(reason: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Bot, reason)
    }

    pub(crate) fn system(reason: impl fmt::Display) -> Self {
        Self::new(ErrorKind::System, reason)
    }

    /// The message, without what a bot had printed.
    pub(crate) fn reason(&self) -> &str {
        &self.reason
    }

    pub(crate) fn reading(path: &Path, error: &io::Error) -> Self {
        Self::input(format!("cannot read {}: {error}", path.display()))
    }

    /// A path that cannot work is the user's to fix. A full disk is not.
    pub(crate) fn writing(path: &Path, error: &io::Error) -> Self {
        use io::ErrorKind::{IsADirectory, NotADirectory, NotFound};
        let message = format!("cannot write {}: {error}", path.display());
        match error.kind() {
            NotFound | IsADirectory | NotADirectory => Self::input(message),
            _ => Self::system(message),
        }
    }

    /// Marks a bot's failure as one that came after it had loaded.
    pub(crate) fn in_play(self) -> Self {
        Self {
            kind: if self.kind == ErrorKind::Bot { ErrorKind::Forfeit } else { self.kind },
            ..self
        }
    }

    /// Says where the fault lies: a file and line, or a bot.
    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        Self { reason: format!("{place}: {}", self.reason), ..self }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        let kind = match fault {
            Fault::Crash(_) | Fault::Timeout(_) | Fault::Resigned => ErrorKind::Bot,
            Fault::Stopped => ErrorKind::Stopped,
            Fault::System(_) => ErrorKind::System,
        };
        Self::new(kind, fault)
    }
}

impl From<Failure> for Error {
    fn from(Failure { fault, printed }: Failure) -> Self {
        Self { printed, ..fault.into() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.reason, text::printed(&self.printed))
    }
}

impl std::error::Error for Error {}
