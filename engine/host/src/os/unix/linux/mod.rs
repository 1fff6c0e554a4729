//! The host's code that uses Linux-only system calls.

mod channel;
pub(in crate::os) mod core;
mod gate;
mod image;
mod lifeline;
mod mailbox;
mod open_attempt;
mod usage;

use std::io;

pub use channel::Channel;
pub use gate::SIGNAL_CALLS;
pub(super) use gate::answer_blocked_call;
pub use image::Image;
pub(super) use lifeline::Lifeline;
pub use open_attempt::OPEN_CALLS;
pub use usage::total_memory;
pub(super) use usage::usage;

use super::process::close_listed;

/// Whether workers can be sandboxed on this system.
pub const HAS_SANDBOX: bool = true;

/// Sets the worker's process name, and closes inherited file descriptors. The judge's own parent
/// may have left some open, and a bot must not be able to use them.
///
/// # Safety
///
/// No value in this process may own a file descriptor above 2.
pub(super) unsafe fn begin_worker() -> io::Result<()> {
    rustix::thread::set_name(c"reversi-worker")?;
    // SAFETY: the caller guarantees that no value owns a descriptor above 2.
    if unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0) } == 0 {
        return Ok(());
    }
    // Kernels before Linux 5.9 lack `close_range`, so close the descriptors one by one.
    // SAFETY: the caller guarantees that no value owns a descriptor above 2.
    unsafe { close_listed("/proc/self/fd") }
}
