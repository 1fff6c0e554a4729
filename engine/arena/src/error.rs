//! The engine's error type: a message for the user, the kind of failure, and an optional hint.

use std::{fmt, io};

use crate::hint::{self, Advice, Hint, NO_ADVICE};
use crate::player::{Failure, Fault, Place};
use crate::text;

/// A result with an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why the engine refused a request, or could not finish it. A bot that loses a game, even by
/// forfeit, does not cause an error.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    reason: String,
    /// The line of a bot's code that `reason` names.
    place: Option<Place>,
    hint: Option<Hint>,
    /// The name that the hint refers to, such as a file's. Most hints have none.
    subject: Box<str>,
    printed: String,
}

/// What kind of failure an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument or an input file is not valid.
    Input,
    /// A bot cannot be built or loaded.
    Bot,
    /// A bot that was asked for a single move failed, or gave an illegal move.
    Forfeit,
    /// The operating system reported an error, or a required program is not installed.
    System,
    /// The work was cancelled, for example by Ctrl-C.
    Stopped,
}

impl Error {
    /// The kind of failure that caused this error.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

/// These methods are for the engine's own crates, and are not part of the library's API.
#[doc(hidden)]
impl Error {
    fn new(kind: ErrorKind, reason: impl fmt::Display) -> Self {
        let (reason, subject, printed) = (reason.to_string(), Box::default(), String::new());
        Self { kind, reason, place: None, hint: None, subject, printed }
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

    /// The error for a failed write to the file `name`. A bad path is an input error, which the
    /// user can fix. Any other cause, such as a full disk, is a system error.
    pub fn writing(name: impl fmt::Display, error: &io::Error) -> Self {
        use io::ErrorKind::{IsADirectory, NotADirectory, NotFound};
        let reason = format!("cannot write {name}: {error}");
        match error.kind() {
            NotFound | IsADirectory | NotADirectory => Self::input(reason),
            _ => Self::system(reason),
        }
    }

    /// The error for a bot that loaded, but then failed to make a legal move.
    pub fn forfeit(failure: Failure) -> Self {
        let reason = failure.message();
        let Failure { place, hint, subject, printed, .. } = failure;
        Self { kind: ErrorKind::Forfeit, reason, place, hint, subject: subject.into(), printed }
    }

    /// Prefixes the message with where the error occurred: a file and line, or a bot's name. A
    /// message that already names a line in a bot's file of that name is left as it is.
    #[must_use]
    pub fn at(self, place: impl fmt::Display) -> Self {
        if self.line_in(&place.to_string()).is_some() {
            return self;
        }
        Self { reason: format!("{place}: {}", self.reason), ..self }
    }

    #[must_use]
    pub fn with_hint(self, hint: Hint) -> Self {
        Self { hint: Some(hint), ..self }
    }

    /// Adds a hint that refers to the name `subject`.
    #[must_use]
    pub fn with_hint_about(self, hint: Hint, subject: &str) -> Self {
        Self { subject: subject.into(), ..self.with_hint(hint) }
    }

    /// The message alone, without the advice and without the bot's output.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// The line of the bot's file `file_name` that the error concerns, if there is one.
    pub fn line_in(&self, file_name: &str) -> Option<u32> {
        self.place.as_ref()?.line_in(file_name)
    }

    pub fn hint(&self) -> Option<Hint> {
        self.hint
    }

    /// The end of the output of the bot that failed. Empty if the error is not a bot's.
    pub fn printed(&self) -> &str {
        &self.printed
    }

    /// The message, followed by the advice for its hint.
    pub fn advised(&self, advice: Advice) -> String {
        hint::advised(&self.reason, self.hint, &self.subject, advice)
    }

    /// The message, followed by the advice for its hint and by anything that the bot printed.
    pub fn describe(&self, advice: Advice) -> String {
        self.advised(advice) + &text::printed(&self.printed)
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

/// Lets an error pass through code that writes a file. `io::Error::downcast` gives it back.
impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        Self::other(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(NO_ADVICE))
    }
}

impl std::error::Error for Error {}
