//! Code that runs inside a worker on Unix: setting up its file descriptors, and forking for a game.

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

/// Moves the channel to the judge from stdin to a private descriptor, and calls `serve` with the
/// channel. A bot that reads stdin then cannot consume the judge's messages.
///
/// # Safety
///
/// This must be the first call that the program makes.
pub unsafe fn run_worker(serve: fn(Channel) -> io::Result<()>) -> io::Result<()> {
    // SAFETY: nothing has opened a descriptor yet.
    unsafe { kernel::begin_worker() }?;
    // Make C's stdout unbuffered, so that text printed just before a crash is not lost.
    // SAFETY: nothing has printed yet.
    unsafe { libc::setvbuf(stdout, ptr::null_mut(), libc::_IONBF, 0) };
    let channel = io::stdin().as_fd().try_clone_to_owned()?;
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    serve(Channel::of_worker(channel)?)
}

/// Closes every file descriptor above 2 that is listed in `folder`, such as `/proc/self/fd`.
///
/// # Safety
///
/// No value in this process may own a file descriptor above 2.
pub(super) unsafe fn close_listed(folder: &str) -> io::Result<()> {
    let open: Vec<RawFd> = fs::read_dir(folder)?
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
        .collect();
    for descriptor in open.into_iter().filter(|&descriptor| descriptor > 2) {
        // SAFETY: the caller guarantees that no value owns this descriptor. The list includes the
        // directory listing's own descriptor, which is already closed, so that call just fails.
        unsafe { libc::close(descriptor) };
    }
    Ok(())
}

/// Runs `game` in a forked child process, and returns the child's wait status.
pub fn play_in_child(game: impl FnOnce() -> io::Result<()>) -> io::Result<i32> {
    // SAFETY: the worker has only one thread, unless the plugin started more in `open`, which
    // `reversi.h` warns about.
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
