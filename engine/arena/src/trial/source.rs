//! What the engine has to say about particular lines of a bot's source code.

use reversi_text::tokens::Syntax;
use serde::Serialize;

use super::set_order;
use crate::error::Error;
use crate::player::Failure;

/// The source code of a bot that is a script.
#[derive(Clone, Debug)]
pub struct BotSource {
    /// The file's name, without its folder.
    pub file: String,
    /// The script's language.
    pub syntax: Syntax,
    /// The script's code.
    pub text: String,
}

/// An error or a warning about one line of a bot's file. An editor marks the line.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CodeMark {
    /// The line's number, counted from 1.
    line: u32,
    severity: Severity,
    /// What is wrong. The full report of the error or warning contains this text.
    pub message: String,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
enum Severity {
    Error,
    Warning,
}

impl CodeMark {
    /// The mark for a bot's failure, if the failure is on a line of the file called `file`.
    pub fn of(failure: &Failure, file: &str) -> Option<Self> {
        Some(Self::error(failure.line_in(file)?, &failure.message()))
    }

    /// As [`Self::of`], for a failure that kept the bot from playing.
    pub fn of_error(error: &Error, file: &str) -> Option<Self> {
        Some(Self::error(error.line_in(file)?, error.reason()))
    }

    fn error(line: u32, reason: &str) -> Self {
        Self { line, severity: Severity::Error, message: reason.to_owned() }
    }
}

impl BotSource {
    /// The warnings that follow from the code alone, without playing a game.
    pub fn warnings(&self) -> Vec<CodeMark> {
        if self.syntax != Syntax::Python {
            return Vec::new();
        }
        let warning = |line| {
            let message = format!(
                "{}, line {line}: the bot chooses from a set, or from a list that was made from a \
                 set. The order of a set can differ from one Python to another, so the bot may play \
                 other games when it is marked. Sort the set first: write sorted(moves) in place \
                 of moves or list(moves).",
                self.file
            );
            CodeMark { line, severity: Severity::Warning, message }
        };
        set_order::lines_that_choose(&self.text).into_iter().map(warning).collect()
    }
}
