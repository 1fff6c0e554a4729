//! All code that depends on the operating system. Every system's implementation provides the items
//! that this module re-exports.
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

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

#[cfg(not(all(target_os = "linux", not(feature = "general-unix"))))]
use any_core as core;
#[cfg(unix)]
use unix as system;
#[cfg(all(target_os = "linux", not(feature = "general-unix")))]
use unix::linux::core;
#[cfg(all(target_os = "linux", not(feature = "general-unix")))]
pub use unix::linux::{OPEN_CALLS, SIGNAL_CALLS};
#[cfg(windows)]
use windows as system;

// Starting and controlling workers, and the code that runs inside them. On a system without `fork`,
// `play_in_child` exits the worker after one game.
pub use self::core::PinnedCore;
pub(crate) use self::core::copy_affinity_to;
pub(crate) use system::cpu_time::{process_cpu_time, thread_cpu_time};
pub use system::{Channel, HAS_SANDBOX, Image, play_in_child, raw_status, run_worker};
pub(crate) use system::{Connection, Group, describe_exit, open_library};
// Files, and facts about the machine and its tools.
pub use system::files;
pub use system::machine::{
    C_COMPILER, LIBRARY_MAGIC, PYTHONS, is_root, quote, raise_file_limit, take_stdout, total_memory,
};

/// Whether the Linux implementation is in use. Only there does the kernel limit a worker's memory.
pub(crate) const IS_LINUX: bool = cfg!(all(target_os = "linux", not(feature = "general-unix")));

/// The CPU time and memory that a group of processes has used so far.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    pub(crate) cpu: Duration,
    /// The resident memory of the group's largest process, in bytes. Adding up the processes would
    /// count the pages that forks share several times.
    pub(crate) resident: u64,
    /// Whether any of the group's threads is running or waiting for a core. Always false on systems
    /// other than Linux.
    pub(crate) runnable: bool,
    /// Whether any of the group's processes has several threads. Always true on systems other than
    /// Linux.
    pub(crate) has_threads: bool,
    pub(crate) processes: u32,
}

impl Usage {
    fn of_all(processes: impl Iterator<Item = Self>) -> Self {
        processes.fold(Self::default(), |all, one| Self {
            cpu: all.cpu + one.cpu,
            resident: all.resident.max(one.resident),
            runnable: all.runnable || one.runnable,
            has_threads: all.has_threads || one.has_threads,
            processes: all.processes + one.processes,
        })
    }
}

/// The result of polling a worker: which of its streams are ready to read.
pub(crate) struct Readiness {
    /// A response is ready, or the worker has closed its channel.
    pub(crate) response: bool,
    pub(crate) output: bool,
    /// Whether the judge refused one of the worker's system calls during this poll.
    pub(crate) has_refused: bool,
}

/// The number of further forks and execs that the sandbox allows a worker. Only Linux enforces it.
#[derive(Debug)]
pub(crate) struct ForkPermits(pub(crate) u16);

/// A bot's attempt to open a file. The system call is blocked until the judge has inspected it.
#[derive(Debug)]
pub(crate) struct OpenAttempt {
    /// The file's path, in a form that resolves correctly in the judge's process.
    pub(crate) path: PathBuf,
    /// Whether the file is opened write-only or truncated, so that the bot cannot read its current
    /// contents.
    pub(crate) is_write_only: bool,
}

/// The maximum size of a message between the judge and a worker, in bytes.
const MAX_MESSAGE_BYTES: usize = 1 << 16;
/// The maximum number of bytes of output to read at once. Without a limit, a bot that prints
/// endlessly would keep the judge from checking its time.
const MAX_OUTPUT_READ: u64 = 1 << 16;

/// Takes a lock that must be held while creating a process and its pipes. On macOS, a process that
/// another thread starts at the same moment could inherit the pipes and keep them open. Linux needs
/// no lock.
pub(crate) fn spawn_lock() -> Option<MutexGuard<'static, ()>> {
    static TURN: Mutex<()> = Mutex::new(());
    (!IS_LINUX).then(|| TURN.lock().unwrap_or_else(PoisonError::into_inner))
}
