//! The host's code for Windows. Windows has no `fork`, so each worker plays only one game.

mod channel;
mod connection;
pub(super) mod cpu_time;
mod exit;
pub mod files;
mod group;
pub(super) mod machine;

use std::io;
use std::path::Path;

pub use channel::{Channel, play_in_child, run_worker};
pub(crate) use connection::Connection;
pub(crate) use exit::describe_exit;
pub use exit::raw_status;
pub(crate) use group::Group;
use libloading::Library;

pub use super::image_file::Image;

/// Whether workers can be sandboxed on this system.
pub const HAS_SANDBOX: bool = false;

/// # Safety
///
/// The library's initialisers run in this process.
pub(crate) unsafe fn open_library(path: &Path) -> Result<Library, libloading::Error> {
    // SAFETY: the caller guarantees that the library's initialisers are safe to run.
    unsafe { Library::new(path) }
}

/// Converts the result of a Win32 call that returns 0 on failure into an `io::Result`.
fn checked(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
