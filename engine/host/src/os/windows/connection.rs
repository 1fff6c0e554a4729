//! The judge's ends of a worker's pipes.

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
use crate::os::{PIPEFUL, Waiting, frames};
use crate::protocol::{Request, Response};
use crate::withheld::Opening;

/// How long output may lie unread. Nothing can wait for it and for a response at once.
const OUTPUT_CHECK: Duration = Duration::from_millis(5);

type Heard = io::Result<Option<Response>>;

#[derive(Debug)]
pub(crate) struct Connection {
    requests: PipeWriter,
    /// From the thread that reads them, which ends with the worker.
    responses: Receiver<Heard>,
    waiting: Option<Heard>,
    output: File,
}

impl Connection {
    /// Gives the other ends to a worker that is yet to be started.
    pub(crate) fn attach(command: &mut Command) -> io::Result<Self> {
        let ((far_requests, requests), (near, far_responses)) = (io::pipe()?, io::pipe()?);
        let (output, far_output) = roomy_pipe()?;
        command.stdin(far_requests).stdout(far_responses).stderr(far_output);

        let (sender, responses) = mpsc::sync_channel(0);
        thread::Builder::new().spawn(move || while sender.send(frames::read(&near)).is_ok() {})?;
        Ok(Self { requests, responses, waiting: None, output })
    }

    pub(crate) fn send(&mut self, request: &Request) -> io::Result<()> {
        frames::write(&self.requests, request)
    }

    pub(crate) fn send_library(&mut self, library: &Image) -> io::Result<()> {
        self.send(&Request::Load(library.path().into()))
    }

    pub(crate) fn wait(
        &mut self,
        timeout: Duration,
        _: &Group,
        _: impl FnMut(Opening),
    ) -> io::Result<Waiting> {
        self.waiting = match self.responses.recv_timeout(timeout.min(OUTPUT_CHECK)) {
            Ok(heard) => Some(heard),
            Err(RecvTimeoutError::Timeout) => None,
            Err(error) => return Err(io::Error::other(error)),
        };
        Ok(Waiting { response: self.waiting.is_some(), output: true })
    }

    /// The response that is waiting, or `None` if the worker has closed its pipe.
    pub(crate) fn receive(&mut self) -> Heard {
        self.waiting.take().unwrap_or(Ok(None))
    }

    /// What has been printed, without waiting for more.
    pub(crate) fn read_output(&mut self) -> Vec<u8> {
        let (pipe, mut available, mut bytes) = (self.output.as_raw_handle(), 0, Vec::new());
        // SAFETY: the pipe is open, and only `available` is written. A failure leaves that at 0.
        unsafe { PeekNamedPipe(pipe, null_mut(), 0, null_mut(), &raw mut available, null_mut()) };
        let _ = (&self.output).take(available.into()).read_to_end(&mut bytes);
        bytes
    }
}

#[expect(clippy::unused_self, reason = "with no sandbox, there is no gate")]
impl Connection {
    pub(crate) fn permit(&mut self, _: u8) {}

    pub(crate) fn has_refused(&self) -> bool {
        false
    }
}

/// The reading and the writing end. The usual pipe holds only 4 KiB.
fn roomy_pipe() -> io::Result<(File, File)> {
    let (mut reader, mut writer) = (null_mut(), null_mut());
    // SAFETY: the call makes two handles, which nothing else owns.
    unsafe {
        checked(CreatePipe(&raw mut reader, &raw mut writer, null(), PIPEFUL as u32))?;
        Ok((File::from_raw_handle(reader), File::from_raw_handle(writer)))
    }
}
