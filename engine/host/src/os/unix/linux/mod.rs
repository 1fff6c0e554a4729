//! Every call that only Linux has.

mod channel;
pub(in crate::os) mod core;
mod gate;
mod image;
mod lifeline;
mod opening;
mod usage;

use std::io;

pub use channel::Channel;
pub(super) use gate::Gate;
pub use gate::SIGNAL_CALLS;
pub use image::Image;
pub(super) use lifeline::Lifeline;
pub use opening::OPEN_CALLS;
pub use usage::total_memory;
pub(super) use usage::usage;

use super::process::close_listed;

/// Whether a worker can be confined.
pub const HAS_SANDBOX: bool = true;

/// Names the process, and closes whatever the judge's own parent left open, which no bot should reach.
///
/// # Safety
///
/// Nothing may own a descriptor above 2.
pub(super) unsafe fn begin_worker() -> io::Result<()> {
    rustix::thread::set_name(c"reversi-worker")?;
    // SAFETY: nothing owns these.
    if unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0) } == 0 {
        return Ok(());
    }
    // That call came with Linux 5.9.
    // SAFETY: nothing owns them.
    unsafe { close_listed("/proc/self/fd") }
}
