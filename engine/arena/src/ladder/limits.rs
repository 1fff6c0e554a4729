//! The limits under which all games of a ladder are played.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The settings that can make a bot forfeit. The fields are the JSON's keys.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Limits {
    /// CPU time for a move, in seconds.
    pub move_time: f64,
    /// A bot's memory, in MB.
    pub memory: u64,
    /// Whether the time and the memory also bind a stock bot that a user has added.
    pub binds_stock_bots: bool,
    /// Whether bots run in the sandbox, on a system that has one.
    pub sandbox: bool,
    /// Whether native plugins run in the judge's process, under no limit.
    pub in_process: bool,
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} s a move, {} MB", self.move_time, self.memory)?;
        if !self.sandbox {
            f.write_str(", no sandbox")?;
        }
        if self.in_process {
            f.write_str(", native plugins run inside reversi, with no limits")?;
        }
        Ok(())
    }
}
