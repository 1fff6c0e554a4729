//! Windows. It has no `fork`, so a worker plays one game.

mod channel;
mod connection;
mod exit;
pub mod files;
mod group;
pub(super) mod machine;

use std::io;
use std::path::Path;

pub use channel::{Channel, play_apart, run_worker};
pub(crate) use connection::Connection;
pub use exit::raw_status;
pub(crate) use exit::{describe_exit, exit_status};
pub(crate) use group::Group;
use libloading::Library;

pub use super::image_file::Image;

/// Whether a worker can be confined.
pub const HAS_SANDBOX: bool = false;

/// # Safety
///
/// The library's initialisers run in this process.
pub(crate) unsafe fn open_library(path: &Path) -> Result<Library, libloading::Error> {
    // SAFETY: the caller vouches for them.
    unsafe { Library::new(path) }
}

/// The outcome of a call that returns 0 for a failure.
fn checked(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
