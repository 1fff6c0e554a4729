//! The judge's connection to a worker on Unix: the message channel, the pipe for the worker's
//! output, and the seccomp listener (the gate).

use std::io::{self, PipeReader, Read};
use std::mem;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::Group;
use super::kernel::{Channel, Image, answer_blocked_call};
use crate::os::{ForkPermits, MAX_OUTPUT_READ, OpenAttempt, Readiness};
use crate::protocol::{WorkerRequest, WorkerResponse};

/// Whether the judge may wait for a response without watching the worker's output and its gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pace {
    Ordinary,
    /// The response to the current request is expected at once.
    Quick,
    /// The worker may have been held up in a quick request, by the gate or by a full output pipe.
    NeverQuick,
}

#[derive(Debug)]
pub(crate) struct Connection {
    channel: Channel,
    /// The pipe for the worker's stdout and stderr. `None` after every writer has closed the pipe.
    output: Option<PipeReader>,
    gate: Option<OwnedFd>,
    has_responded: bool,
    pace: Pace,
}

impl Connection {
    /// Creates the channel and the output pipe, and attaches their far ends to the command that
    /// will start the worker.
    pub(crate) fn attach(command: &mut Command) -> io::Result<Self> {
        let ((channel, far_end), (reader, writer)) = (Channel::pair()?, io::pipe()?);
        command.arg0("reversi-worker").stdin(far_end).stdout(writer.try_clone()?).stderr(writer);
        rustix::io::ioctl_fionbio(&reader, true)?;
        Ok(Self {
            channel,
            output: Some(reader),
            gate: None,
            has_responded: false,
            pace: Pace::Ordinary,
        })
    }

    pub(crate) fn send(&mut self, request: &WorkerRequest) -> io::Result<()> {
        self.send_at(Pace::Ordinary, request)
    }

    /// Sends a request whose response may come sooner through the channel's mailbox. The worker's
    /// output and its blocked system calls may then have to wait for some milliseconds.
    pub(crate) fn send_quick(&mut self, request: &WorkerRequest) -> io::Result<()> {
        self.send_at(Pace::Quick, request)
    }

    fn send_at(&mut self, pace: Pace, request: &WorkerRequest) -> io::Result<()> {
        if self.pace != Pace::NeverQuick {
            self.pace = pace;
        }
        if self.pace == Pace::Quick {
            self.channel.listen();
        }
        self.channel.send(request)
    }

    pub(crate) fn send_library(&mut self, library: &Image) -> io::Result<()> {
        self.channel.send_library(library)
    }

    /// Waits up to `timeout` for a response or output. If the worker is blocked in a system call
    /// that needs the judge's decision, answers that call. A fork or an exec uses up one of the
    /// `permits`, and `observe` is called for an attempt to open a file.
    pub(crate) fn wait(
        &mut self,
        timeout: Duration,
        group: &Group,
        permits: &mut ForkPermits,
        observe: impl FnMut(OpenAttempt),
    ) -> io::Result<Readiness> {
        if let Some(response) = self.channel.wait_at_mailbox(timeout) {
            return Ok(Readiness { response, output: false, has_refused: false });
        }
        let channel = self.channel.socket.as_fd();
        let sources = [
            Some(channel),
            self.output.as_ref().map(AsFd::as_fd),
            self.gate.as_ref().map(AsFd::as_fd),
        ];
        let mut polled =
            sources.map(|fd| PollFd::from_borrowed_fd(fd.unwrap_or(channel), PollFlags::IN));
        let [response, output, has_blocked_call] =
            match poll(&mut polled, Timespec::try_from(timeout).ok().as_ref()) {
                Ok(_) | Err(rustix::io::Errno::INTR) => polled.map(|fd| !fd.revents().is_empty()),
                Err(error) => return Err(error.into()),
            };
        let gate = self.gate.as_ref().filter(|_| has_blocked_call && !response);
        if (gate.is_some() || output) && self.pace == Pace::Quick {
            self.pace = Pace::NeverQuick;
        }
        let has_refused = gate.is_some_and(|it| answer_blocked_call(it, group, permits, observe));
        Ok(Readiness { response, output, has_refused })
    }

    /// Reads the response that has arrived, or returns `None` if the worker has closed its channel.
    pub(crate) fn receive(&mut self) -> io::Result<Option<WorkerResponse>> {
        let response = self.channel.receive();
        // Accept a seccomp listener only with the worker's first response. Later responses could
        // have been forged by the bot.
        let gate = self.channel.take_descriptor();
        if !mem::replace(&mut self.has_responded, true) {
            self.gate = gate;
        }
        response
    }

    /// Reads the output that the worker has printed so far, without blocking.
    pub(crate) fn read_output(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        // The read ends with a `WouldBlock` error when the pipe is empty, but `bytes` keeps all
        // that was read. `Ok(0)` means that every writer has closed the pipe.
        self.output
            .take_if(|pipe| matches!(pipe.take(MAX_OUTPUT_READ).read_to_end(&mut bytes), Ok(0)));
        bytes
    }
}
