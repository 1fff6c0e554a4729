//! Measures a bot's thinking time on the clock by which the judge counts it.

use std::time::Duration;

use crate::abi::Now;

/// A running stopwatch, from [`Turn::stopwatch`](crate::Turn::stopwatch).
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch {
    now: Now,
    began: f64,
}

impl Stopwatch {
    #[doc(hidden)]
    #[must_use]
    pub fn start(now: Now) -> Self {
        Self { now, began: now() }
    }

    /// The time since the stopwatch was started. A reading takes up to a microsecond, so a search
    /// should not take one in every position.
    #[must_use]
    pub fn elapsed(&self) -> Duration {
        Duration::try_from_secs_f64((self.now)() - self.began).unwrap_or_default()
    }
}
