//! The monotonic clock with which the judge times moves.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// The time since the first call of this function.
pub fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}
