//! What any Unix can do in place of Linux's own calls.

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
use crate::withheld::Opening;

/// Whether a worker can be confined.
pub const HAS_SANDBOX: bool = false;

/// With no sandbox, there is none.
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

    pub(super) fn answer(&mut self, _: &Group, _: impl FnMut(Opening)) {
        match *self {}
    }
}

impl AsFd for Gate {
    fn as_fd(&self) -> BorrowedFd<'_> {
        match *self {}
    }
}

/// Closes whatever the judge has left open. On macOS, that may be another worker's lifeline.
///
/// # Safety
///
/// Nothing may own a descriptor above 2.
pub(super) unsafe fn begin_worker() -> io::Result<()> {
    // SAFETY: nothing owns them.
    unsafe { close_listed("/dev/fd") }
}
