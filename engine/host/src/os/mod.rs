//! All that differs between systems. Each has the items that are listed here.
//!
//! | Folder | Is for |
//! |---|---|
//! | `unix/linux` | Linux, with its sandbox |
//! | `unix/general` | macOS and the like, and Linux with the feature `general-unix` |
//! | `windows` | Windows |

#[cfg(not(all(target_os = "linux", not(feature = "general-unix"))))]
mod any_core;
#[cfg(not(all(target_os = "linux", not(feature = "general-unix"))))]
mod frames;
#[cfg(not(all(target_os = "linux", not(feature = "general-unix"))))]
mod image_file;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

#[cfg(not(all(target_os = "linux", not(feature = "general-unix"))))]
use any_core as core;
#[cfg(unix)]
use unix as system;
#[cfg(all(target_os = "linux", not(feature = "general-unix")))]
use unix::kernel::core;
#[cfg(all(target_os = "linux", not(feature = "general-unix")))]
pub use unix::kernel::{OPEN_CALLS, SIGNAL_CALLS};
#[cfg(windows)]
use windows as system;

// A worker, from outside and from within. Where there is no `fork`, `play_apart` ends the worker.
pub use self::core::Core;
pub(crate) use self::core::bring_along;
pub use system::{Channel, HAS_SANDBOX, Image, play_apart, raw_status, run_worker};
pub(crate) use system::{Connection, Group, describe_exit, exit_status, open_library};
// The machine, and its habits.
pub use system::files;
pub use system::machine::{
    C_COMPILER, LIBRARY_MAGIC, PYTHONS, is_root, quote, raise_file_limit, take_stdout, total_memory,
};

/// Whether Linux's own calls are in use, with which the kernel also limits a worker's memory.
pub(crate) const IS_LINUX: bool = cfg!(all(target_os = "linux", not(feature = "general-unix")));

/// What a group of processes has used so far.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    pub(crate) cpu: Duration,
    /// The bytes of its largest process. A sum would count the pages that forks share many times.
    pub(crate) resident: u64,
    /// Whether one of its processes is running, or waiting for a core. Only Linux tells.
    pub(crate) runnable: bool,
}

impl Usage {
    fn of_all(processes: impl Iterator<Item = Self>) -> Self {
        processes.fold(Self::default(), |all, one| Self {
            cpu: all.cpu + one.cpu,
            resident: all.resident.max(one.resident),
            runnable: all.runnable || one.runnable,
        })
    }
}

/// What a worker has for the judge.
pub(crate) struct Waiting {
    /// A response, or the end of its channel.
    pub(crate) response: bool,
    pub(crate) output: bool,
}

/// The longest message between the judge and a worker, in bytes.
const LONGEST_MESSAGE: usize = 1 << 16;
/// The most output that is read at once, so that a bot that never stops printing is still timed.
const PIPEFUL: u64 = 1 << 16;

/// To be held while a process and its pipes are made. On macOS another thread's new process could
/// inherit those, and keep them open for as long as it lives.
pub(crate) fn turn_to_spawn() -> Option<MutexGuard<'static, ()>> {
    static TURN: Mutex<()> = Mutex::new(());
    (!IS_LINUX).then(|| TURN.lock().unwrap_or_else(PoisonError::into_inner))
}
