//! The code that Linux shares with other Unix systems.

mod connection;
pub(super) mod cpu_time;
mod exit;
pub mod files;
mod group;
pub(super) mod machine;
mod process;

#[cfg(not(all(target_os = "linux", not(feature = "general-unix"))))]
mod general;
#[cfg(all(target_os = "linux", not(feature = "general-unix")))]
pub(super) mod linux;

use std::path::Path;

pub(crate) use connection::Connection;
pub(crate) use exit::describe_exit;
pub use exit::raw_status;
#[cfg(not(all(target_os = "linux", not(feature = "general-unix"))))]
use general as kernel;
pub(crate) use group::Group;
pub use kernel::{Channel, HAS_SANDBOX, Image};
use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};
#[cfg(all(target_os = "linux", not(feature = "general-unix")))]
use linux as kernel;
pub use process::{play_in_child, run_worker};

/// # Safety
///
/// The library's initialisers run in this process.
pub(crate) unsafe fn open_library(path: &Path) -> Result<libloading::Library, libloading::Error> {
    // SAFETY: the caller guarantees that the library's initialisers are safe to run.
    unsafe { Library::open(Some(path), RTLD_NOW | RTLD_LOCAL) }.map(Into::into)
}
