//! Every call that only Linux has.

mod channel;
mod gate;
mod image;
mod lifeline;
mod usage;

use std::fs;
use std::io;
use std::os::fd::RawFd;

pub use channel::Channel;
pub(super) use gate::Gate;
pub use gate::SIGNAL_CALLS;
pub use image::Image;
pub(super) use lifeline::Lifeline;
pub use usage::total_memory;
pub(super) use usage::usage;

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
    let open: Vec<RawFd> = fs::read_dir("/proc/self/fd")?
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
        .collect();
    for descriptor in open.into_iter().filter(|&descriptor| descriptor > 2) {
        // SAFETY: nothing owns it. The listing's own is closed already, and fails harmlessly.
        unsafe { libc::close(descriptor) };
    }
    Ok(())
}
