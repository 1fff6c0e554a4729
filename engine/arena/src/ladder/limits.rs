//! The limits under which all games of a ladder are played.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::judge::IllegalRule;
use crate::time::TimeControl;

/// The settings that can make a bot forfeit a game. The field names are the JSON keys.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Limits {
    /// The rules for each bot's time.
    #[serde(flatten)]
    pub time_control: TimeControl,
    /// The memory that a bot may use, in MB.
    pub memory: u64,
    /// Whether the time and memory limits also apply to a stock bot that a user has added.
    pub binds_stock_bots: bool,
    /// Whether bots run in the sandbox, on operating systems that support it.
    pub sandbox: bool,
    /// Whether native plugins run inside the judge's process, where no limit applies.
    pub in_process: bool,
    /// The penalty for an illegal move, if it is not the board's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub illegal: Option<IllegalRule>,
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {} MB", self.time_control, self.memory)?;
        if !self.sandbox {
            f.write_str(", no sandbox")?;
        }
        if self.in_process {
            f.write_str(", native plugins run inside reversi, with no limits")?;
        }
        if let Some(rule) = self.illegal {
            write!(f, ", --illegal {rule}")?;
        }
        Ok(())
    }
}
