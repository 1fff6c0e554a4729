//! The clock that times moves.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// The time since it was first read.
pub fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}
