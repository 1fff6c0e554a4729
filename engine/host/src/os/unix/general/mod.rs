//! Portable replacements for the Linux-only code, used on macOS and other Unix systems.

mod channel;
mod lifeline;
mod usage;

use std::io;
use std::os::fd::OwnedFd;

pub use channel::Channel;
pub(super) use lifeline::Lifeline;
pub use usage::total_memory;
pub(super) use usage::usage;

use super::process::close_listed;
pub use crate::os::image_file::Image;
use crate::os::{ForkPermits, Group, OpenAttempt};

/// Whether workers can be sandboxed on this system.
pub const HAS_SANDBOX: bool = false;

/// A stub for answering Linux's seccomp listener. There is no sandbox here, so no system call is
/// ever refused.
pub(super) fn answer_blocked_call(
    _: &OwnedFd,
    _: &Group,
    _: &mut ForkPermits,
    _: impl FnMut(OpenAttempt),
) -> bool {
    false
}

/// Closes the file descriptors that the worker inherited from the judge. On macOS, they may include
/// the pipe whose closing kills another worker.
///
/// # Safety
///
/// No value in this process may own a file descriptor above 2.
pub(super) unsafe fn begin_worker() -> io::Result<()> {
    // SAFETY: the caller guarantees that no value owns a descriptor above 2.
    unsafe { close_listed("/dev/fd") }
}
