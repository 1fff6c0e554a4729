//! The clocks that a plugin can read on this machine.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use reversi_arena::player::SystemClocks;

use crate::os;

/// The clocks for a plugin in a worker, where every thread belongs to the bot.
pub const IN_WORKER: SystemClocks = SystemClocks { cpu: process_seconds, wall: wall_seconds };
/// The clocks for a plugin in the judge's process, where other threads play other games.
pub const IN_JUDGE: SystemClocks = SystemClocks { cpu: thread_seconds, wall: wall_seconds };

/// The wall time since the first call of this function.
pub fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

extern "C" fn wall_seconds() -> f64 {
    now().as_secs_f64()
}

extern "C" fn process_seconds() -> f64 {
    os::process_cpu_time().as_secs_f64()
}

extern "C" fn thread_seconds() -> f64 {
    os::thread_cpu_time().as_secs_f64()
}
