//! The time for a JavaScript bot's move, which the bot reads with `time_left()`.

use std::time::Duration;

use reversi_strategy::Stopwatch;

/// The time for the current move.
#[derive(Clone, Copy)]
pub struct MoveTime {
    /// The most time that the move may take.
    pub limit: Duration,
    /// The time that is added to the bot's clock after the move.
    pub increment: Duration,
    /// A stopwatch that was started at the beginning of the move.
    pub stopwatch: Stopwatch,
}

impl MoveTime {
    pub fn left(&self) -> Duration {
        self.limit.saturating_sub(self.stopwatch.elapsed())
    }
}
