//! The worker's descriptors and children.

use std::fs::{self, File};
use std::os::fd::{AsFd, RawFd};
use std::{io, ptr};

use reversi_host::Channel;
use rustix::io::retry_on_intr;
use rustix::process::{Pid, WaitOptions, waitpid};

unsafe extern "C" {
    static stdout: *mut libc::FILE;
}

/// Moves the judge's channel off standard input, so that a bot may read and print freely.
pub fn take_channel() -> io::Result<Channel> {
    // SAFETY: the worker begins here, so nothing has opened a descriptor yet.
    unsafe { close_inherited() }?;
    // With no buffer, what C code prints just before a crash is not lost.
    // SAFETY: nothing has printed yet.
    unsafe { libc::setvbuf(stdout, ptr::null_mut(), libc::_IONBF, 0) };
    let channel = io::stdin().as_fd().try_clone_to_owned()?;
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    rustix::thread::set_name(c"reversi-worker")?;
    Ok(channel.into())
}

/// Closes whatever the judge's own parent left open, which no bot should reach.
///
/// # Safety
///
/// Nothing may own a descriptor above 2.
unsafe fn close_inherited() -> io::Result<()> {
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

/// Does `work` in a fork of this process, and returns its wait status.
pub fn in_child(work: impl FnOnce() -> io::Result<()>) -> io::Result<i32> {
    // SAFETY: the worker has one thread, unless a plugin has made more, against the header's advice.
    match unsafe { libc::fork() } {
        -1 => Err(io::Error::last_os_error()),
        0 => {
            let status = i32::from(work().is_err());
            // SAFETY: the child ends here, without the exit handlers that belong to its parent.
            unsafe { libc::_exit(status) }
        }
        child => {
            let ended = retry_on_intr(|| waitpid(Pid::from_raw(child), WaitOptions::empty()))?;
            Ok(ended.map_or(0, |(_, status)| status.as_raw()))
        }
    }
}
