//! What Linux and the other Unix systems have in common.

mod connection;
mod exit;
pub mod files;
mod group;
pub(super) mod machine;
mod process;

#[cfg_attr(all(target_os = "linux", not(feature = "general-unix")), path = "linux/mod.rs")]
#[cfg_attr(not(all(target_os = "linux", not(feature = "general-unix"))), path = "general/mod.rs")]
pub(super) mod kernel;

use std::path::Path;

pub(crate) use connection::Connection;
pub use exit::raw_status;
pub(crate) use exit::{describe_exit, exit_status};
pub(crate) use group::Group;
pub use kernel::{Channel, HAS_SANDBOX, Image};
use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};
pub use process::{play_apart, run_worker};

/// # Safety
///
/// The library's initialisers run in this process.
pub(crate) unsafe fn open_library(path: &Path) -> Result<libloading::Library, libloading::Error> {
    // SAFETY: the caller vouches for them.
    unsafe { Library::open(Some(path), RTLD_NOW | RTLD_LOCAL) }.map(Into::into)
}
