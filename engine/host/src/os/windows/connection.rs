//! The judge's connection to a worker on Windows: pipes for requests, responses and output.

use std::fs::File;
use std::io::{self, PipeWriter, Read};
use std::os::windows::io::{AsRawHandle, FromRawHandle};
use std::process::Command;
use std::ptr::{null, null_mut};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use windows_sys::Win32::System::Pipes::{CreatePipe, PeekNamedPipe};

use super::{Group, Image, checked};
use crate::os::{ForkPermits, MAX_OUTPUT_READ, OpenAttempt, Readiness, frames};
use crate::protocol::{WorkerRequest, WorkerResponse};

/// How often the worker's output is polled. On Windows, the judge cannot wait for output and for a
/// response at the same time.
const OUTPUT_CHECK: Duration = Duration::from_millis(5);

type ReadResult = io::Result<Option<WorkerResponse>>;

#[derive(Debug)]
pub(crate) struct Connection {
    requests: PipeWriter,
    /// The responses, which a background thread reads from the worker's pipe. That thread ends when
    /// this connection is dropped.
    responses: Receiver<ReadResult>,
    waiting: Option<ReadResult>,
    output: File,
}

impl Connection {
    /// Creates the pipes, and attaches their far ends to the command that will start the worker.
    pub(crate) fn attach(command: &mut Command) -> io::Result<Self> {
        let ((far_requests, requests), (near, far_responses)) = (io::pipe()?, io::pipe()?);
        let (output, far_output) = large_pipe()?;
        command.stdin(far_requests).stdout(far_responses).stderr(far_output);

        let (sender, responses) = mpsc::sync_channel(0);
        thread::Builder::new().spawn(move || while sender.send(frames::read(&near)).is_ok() {})?;
        Ok(Self { requests, responses, waiting: None, output })
    }

    pub(crate) fn send(&mut self, request: &WorkerRequest) -> io::Result<()> {
        frames::write(&self.requests, request)
    }

    /// Only Linux has a quicker way than [`Self::send`].
    pub(crate) fn send_quick(&mut self, request: &WorkerRequest) -> io::Result<()> {
        self.send(request)
    }

    pub(crate) fn send_library(&mut self, library: &Image) -> io::Result<()> {
        self.send(&WorkerRequest::Load(library.path().into()))
    }

    pub(crate) fn wait(
        &mut self,
        timeout: Duration,
        _: &Group,
        _: &mut ForkPermits,
        _: impl FnMut(OpenAttempt),
    ) -> io::Result<Readiness> {
        self.waiting = match self.responses.recv_timeout(timeout.min(OUTPUT_CHECK)) {
            Ok(heard) => Some(heard),
            Err(RecvTimeoutError::Timeout) => None,
            Err(error) => return Err(io::Error::other(error)),
        };
        Ok(Readiness { response: self.waiting.is_some(), output: true, has_refused: false })
    }

    /// Takes the response that has arrived, or returns `None` if the worker has closed its pipe.
    pub(crate) fn receive(&mut self) -> ReadResult {
        self.waiting.take().unwrap_or(Ok(None))
    }

    /// Reads the output that the worker has printed so far, without blocking.
    pub(crate) fn read_output(&mut self) -> Vec<u8> {
        let (pipe, mut available, mut bytes) = (self.output.as_raw_handle(), 0, Vec::new());
        // SAFETY: the pipe is open, and only `available` is written. A failure leaves that at 0.
        unsafe { PeekNamedPipe(pipe, null_mut(), 0, null_mut(), &raw mut available, null_mut()) };
        let _ = (&self.output).take(available.into()).read_to_end(&mut bytes);
        bytes
    }
}

/// Creates a pipe with a larger buffer than the default 4 KiB. Returns the reading end and the
/// writing end.
fn large_pipe() -> io::Result<(File, File)> {
    let (mut reader, mut writer) = (null_mut(), null_mut());
    // SAFETY: the call makes two handles, which nothing else owns.
    unsafe {
        checked(CreatePipe(&raw mut reader, &raw mut writer, null(), MAX_OUTPUT_READ as u32))?;
        Ok((File::from_raw_handle(reader), File::from_raw_handle(writer)))
    }
}
