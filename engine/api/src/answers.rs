//! The small types that the answers of several routes share.

use reversi_arena::error::{Error, ErrorKind};
use reversi_rules::Side;
use serde::Serialize;

/// The answer `{}`, from a route that has nothing to report.
#[derive(Serialize)]
pub struct EmptyAnswer {}

/// An answer that is the text of a file.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TextAnswer {
    pub(crate) text: String,
}

/// A side as JSON has it: 0 for Black and 1 for White.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "0 | 1"))]
pub(crate) struct SideNumber(usize);

impl From<Side> for SideNumber {
    fn from(side: Side) -> Self {
        Self(side.index())
    }
}

/// Why a request failed. The server sends this as the HTTP status, and the browser module by name.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum FailureKind {
    /// The request, or a bot that it names, is at fault. Repeating the request cannot help.
    Refused,
    /// The engine or the computer is at fault. The same request may succeed later.
    Internal,
}

impl From<&Error> for FailureKind {
    fn from(error: &Error) -> Self {
        match error.kind() {
            ErrorKind::Input | ErrorKind::Bot | ErrorKind::Forfeit => Self::Refused,
            _ => Self::Internal,
        }
    }
}
