//! A worker from within: its pipes to the judge, and its one game.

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

/// A bot's stack, in bytes: as much as on Linux, where a first thread here has 1 MiB.
const STACK: usize = 8 << 20;

unsafe extern "C" {
    /// C's `stdin`, `stdout` and `stderr`, by number.
    fn __acrt_iob_func(index: c_uint) -> *mut libc::FILE;
}

/// The worker's ends of the pipes.
#[derive(Debug)]
pub struct Channel {
    requests: File,
    responses: File,
}

impl Channel {
    /// Sends a message.
    pub fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        frames::write(&self.responses, message)
    }

    /// Waits for a message, or returns `None` if the other end is closed.
    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<Option<T>> {
        frames::read(&self.requests)
    }

    /// Where a worker finds the library of the request that it has just received.
    pub fn library(&mut self, path: OsString) -> Option<PathBuf> {
        Some(path.into())
    }
}

/// Moves the judge's pipes off standard input and output, so that a bot may read and print freely,
/// and calls `serve` with them.
///
/// # Safety
///
/// The program must begin with this.
pub unsafe fn run_worker(serve: fn(Channel) -> io::Result<()>) -> io::Result<()> {
    let requests = io::stdin().as_handle().try_clone_to_owned()?.into();
    let channel = Channel { requests, responses: take_stdout()? };
    // SAFETY: nothing has read or printed yet, and the handle is never closed.
    unsafe {
        libc::dup2(libc::open(c"NUL".as_ptr(), libc::O_RDONLY), 0);
        checked(SetStdHandle(STD_INPUT_HANDLE, File::open("NUL")?.into_raw_handle()))?;
        // With no buffer, what C code prints just before a crash is not lost.
        for stream in [1, 2] {
            libc::setvbuf(__acrt_iob_func(stream), ptr::null_mut(), libc::_IONBF, 0);
        }
        // A crash must end the process, and not wait in a dialog.
        SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    }
    let thread = thread::Builder::new().stack_size(STACK).spawn(move || serve(channel))?;
    thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
}

/// Plays a game, and then ends the worker. The judge starts another for the next.
pub fn play_apart(game: impl FnOnce() -> io::Result<()>) -> io::Result<i32> {
    process::exit(game().is_err().into())
}
