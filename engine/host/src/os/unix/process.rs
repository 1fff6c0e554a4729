//! A worker from within: its descriptors and its children.

use std::fs::{self, File};
use std::os::fd::{AsFd, RawFd};
use std::{io, ptr};

use rustix::io::retry_on_intr;
use rustix::process::{Pid, WaitOptions, waitpid};

use super::kernel::{self, Channel};

unsafe extern "C" {
    #[cfg_attr(any(target_vendor = "apple", target_os = "freebsd"), link_name = "__stdoutp")]
    static stdout: *mut libc::FILE;
}

/// Moves the judge's channel off standard input, so that a bot may read and print freely, and
/// calls `serve` with it.
///
/// # Safety
///
/// The program must begin with this.
pub unsafe fn run_worker(serve: fn(Channel) -> io::Result<()>) -> io::Result<()> {
    // SAFETY: nothing has opened a descriptor yet.
    unsafe { kernel::begin_worker() }?;
    // With no buffer, what C code prints just before a crash is not lost.
    // SAFETY: nothing has printed yet.
    unsafe { libc::setvbuf(stdout, ptr::null_mut(), libc::_IONBF, 0) };
    let channel = io::stdin().as_fd().try_clone_to_owned()?;
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    serve(channel.into())
}

/// Closes the descriptors above 2 that are listed in this folder.
///
/// # Safety
///
/// Nothing may own them.
pub(super) unsafe fn close_listed(folder: &str) -> io::Result<()> {
    let open: Vec<RawFd> = fs::read_dir(folder)?
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
        .collect();
    for descriptor in open.into_iter().filter(|&descriptor| descriptor > 2) {
        // SAFETY: nothing owns it. The listing's own is closed already, and fails harmlessly.
        unsafe { libc::close(descriptor) };
    }
    Ok(())
}

/// Plays a game in a fork of this process, and returns its wait status.
pub fn play_apart(game: impl FnOnce() -> io::Result<()>) -> io::Result<i32> {
    // SAFETY: the worker has one thread, unless a plugin has made more, against the header's advice.
    match unsafe { libc::fork() } {
        -1 => Err(io::Error::last_os_error()),
        0 => {
            let status = i32::from(game().is_err());
            // SAFETY: the child ends here, without the exit handlers that belong to its parent.
            unsafe { libc::_exit(status) }
        }
        child => {
            let ended = retry_on_intr(|| waitpid(Pid::from_raw(child), WaitOptions::empty()))?;
            Ok(ended.map_or(0, |(_, status)| status.as_raw()))
        }
    }
}
