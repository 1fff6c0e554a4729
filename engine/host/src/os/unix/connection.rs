//! The judge's ends of a worker's channel, its output and its sandbox's gate.

use std::io::{self, PipeReader, Read};
use std::mem;
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::Group;
use super::kernel::{Channel, Gate, Image};
use crate::os::{PIPEFUL, Waiting};
use crate::protocol::{Request, Response};
use crate::withheld::Opening;

#[derive(Debug)]
pub(crate) struct Connection {
    channel: Channel,
    /// `None` once every writer has closed it.
    output: Option<PipeReader>,
    gate: Option<Gate>,
    has_responded: bool,
}

impl Connection {
    /// Gives the other ends to a worker that is yet to be started.
    pub(crate) fn attach(command: &mut Command) -> io::Result<Self> {
        let ((channel, far_end), (reader, writer)) = (Channel::pair()?, io::pipe()?);
        command.arg0("reversi-worker").stdin(far_end).stdout(writer.try_clone()?).stderr(writer);
        rustix::io::ioctl_fionbio(&reader, true)?;
        Ok(Self { channel, output: Some(reader), gate: None, has_responded: false })
    }

    pub(crate) fn send(&mut self, request: &Request) -> io::Result<()> {
        self.channel.send(request)
    }

    pub(crate) fn send_library(&mut self, library: &Image) -> io::Result<()> {
        self.channel.send_library(library)
    }

    /// Waits for the worker, and meanwhile keeps the gate. `observe` sees the files that it opens.
    pub(crate) fn wait(
        &mut self,
        timeout: Duration,
        group: &Group,
        observe: impl FnMut(Opening),
    ) -> io::Result<Waiting> {
        let channel = self.channel.as_fd();
        let sources = [
            Some(channel),
            self.output.as_ref().map(AsFd::as_fd),
            self.gate.as_ref().map(AsFd::as_fd),
        ];
        let mut polled =
            sources.map(|fd| PollFd::from_borrowed_fd(fd.unwrap_or(channel), PollFlags::IN));
        let [response, output, knocked] =
            match poll(&mut polled, Timespec::try_from(timeout).ok().as_ref()) {
                Ok(_) | Err(rustix::io::Errno::INTR) => polled.map(|fd| !fd.revents().is_empty()),
                Err(error) => return Err(error.into()),
            };
        if knocked
            && !response
            && let Some(gate) = &mut self.gate
        {
            gate.answer(group, observe);
        }
        Ok(Waiting { response, output })
    }

    /// The response that is waiting, or `None` if the worker has closed its channel.
    pub(crate) fn receive(&mut self) -> io::Result<Option<Response>> {
        let response = self.channel.receive();
        // Only the worker's first response is sent before a bot's code has run.
        let gate = Gate::received(&mut self.channel);
        if !mem::replace(&mut self.has_responded, true) {
            self.gate = gate;
        }
        response
    }

    /// What has been printed, without waiting for more.
    pub(crate) fn read_output(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        // An empty pipe is an error, and `bytes` then holds all that came before it.
        self.output.take_if(|pipe| matches!(pipe.take(PIPEFUL).read_to_end(&mut bytes), Ok(0)));
        bytes
    }

    /// Sets how many more forks and execs the gate lets through.
    pub(crate) fn permit(&mut self, permits: u8) {
        if let Some(gate) = &mut self.gate {
            gate.permit(permits);
        }
    }

    pub(crate) fn has_refused(&self) -> bool {
        self.gate.as_ref().is_some_and(Gate::has_refused)
    }
}
