//! Portable replacements for the Linux-only code, used on macOS and other Unix systems.

mod channel;
mod lifeline;
mod usage;

use std::io;
use std::os::fd::{AsFd, BorrowedFd};

pub use channel::Channel;
pub(super) use lifeline::Lifeline;
pub use usage::total_memory;
pub(super) use usage::usage;

use super::process::close_listed;
use crate::os::Group;
pub use crate::os::image_file::Image;
use crate::withheld::OpenAttempt;

/// Whether workers can be sandboxed on this system.
pub const HAS_SANDBOX: bool = false;

/// A stub for Linux's seccomp listener. This type has no values, because there is no sandbox here.
#[derive(Debug)]
pub(super) enum Gate {}

impl Gate {
    pub(super) fn received(_: &mut Channel) -> Option<Self> {
        None
    }

    pub(super) fn permit(&mut self, _: u8) {
        match *self {}
    }

    pub(super) fn has_refused(&self) -> bool {
        match *self {}
    }

    pub(super) fn answer(&mut self, _: &Group, _: impl FnMut(OpenAttempt)) {
        match *self {}
    }
}

impl AsFd for Gate {
    fn as_fd(&self) -> BorrowedFd<'_> {
        match *self {}
    }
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
