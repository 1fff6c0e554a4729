//! Code that runs inside a worker on Windows: its pipes to the judge, and playing its single game.

use std::ffi::{OsString, c_uint};
use std::fs::File;
use std::os::windows::io::{AsHandle, IntoRawHandle};
use std::path::PathBuf;
use std::{io, panic, process, ptr, thread};

use serde::Serialize;
use serde::de::DeserializeOwned;
use windows_sys::Win32::System::Console::{STD_INPUT_HANDLE, SetStdHandle};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};

use super::checked;
use super::machine::take_stdout;
use crate::os::frames;

/// The stack size of the thread that runs the bot, in bytes. It matches Linux's default, because a
/// main thread on Windows has only 1 MiB.
const STACK: usize = 8 << 20;

unsafe extern "C" {
    /// Returns the C runtime's `stdin`, `stdout` or `stderr` for the index 0, 1 or 2.
    fn __acrt_iob_func(index: c_uint) -> *mut libc::FILE;
}

/// The worker's ends of the request and response pipes.
#[derive(Debug)]
pub struct Channel {
    requests: File,
    responses: File,
}

impl Channel {
    /// Does nothing, because only on Linux does a channel have a mailbox.
    pub fn listen(&mut self) {}

    /// Sends a message.
    pub fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        frames::write(&self.responses, message)
    }

    /// Waits for a message, or returns `None` if the other end is closed.
    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<Option<T>> {
        frames::read(&self.requests)
    }

    /// The path from which a worker loads the library of the `Load` request that it has just
    /// received.
    pub fn library(&mut self, path: OsString) -> Option<PathBuf> {
        Some(path.into())
    }
}

/// Moves the pipes to the judge from stdin and stdout to private handles, and calls `serve` with
/// them. A bot can then read and print without disturbing the judge's messages.
///
/// # Safety
///
/// This must be the first call that the program makes.
pub unsafe fn run_worker(serve: fn(Channel) -> io::Result<()>) -> io::Result<()> {
    let requests = io::stdin().as_handle().try_clone_to_owned()?.into();
    let channel = Channel { requests, responses: take_stdout()? };
    // SAFETY: nothing has read or printed yet, and the handle is never closed.
    unsafe {
        libc::dup2(libc::open(c"NUL".as_ptr(), libc::O_RDONLY), 0);
        checked(SetStdHandle(STD_INPUT_HANDLE, File::open("NUL")?.into_raw_handle()))?;
        // Make C's stdout and stderr unbuffered, so that text printed before a crash is not lost.
        for stream in [1, 2] {
            libc::setvbuf(__acrt_iob_func(stream), ptr::null_mut(), libc::_IONBF, 0);
        }
        // Make a crash end the process at once, instead of opening an error dialog.
        SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    }
    let thread = thread::Builder::new().stack_size(STACK).spawn(move || serve(channel))?;
    thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
}

/// Runs `game` in this process, and then exits. Windows has no `fork`, so the judge starts a new
/// worker for the next game.
pub fn play_in_child(game: impl FnOnce() -> io::Result<()>) -> io::Result<i32> {
    process::exit(game().is_err().into())
}
