//! The message channel between the judge and a worker, over a Unix stream socket.

use std::ffi::OsString;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Image;
use crate::os::frames;
use crate::protocol::WorkerRequest;

/// One end of the channel. A worker shares its end with the child process that plays the current
/// game.
#[derive(Debug)]
pub struct Channel {
    pub(crate) socket: UnixStream,
}

impl Channel {
    /// Creates a channel. Returns the judge's end, and the file descriptor for the worker's end.
    pub(crate) fn pair() -> io::Result<(Self, OwnedFd)> {
        let (near, far) = UnixStream::pair()?;
        // Set timeouts, so that a worker that stops reading, or sends half a message, cannot block
        // the judge for ever.
        near.set_write_timeout(Some(Duration::from_secs(30)))?;
        near.set_read_timeout(Some(Duration::from_secs(5)))?;
        Ok((Self { socket: near }, far.into()))
    }

    /// The worker's end of a channel, made from the file descriptor that [`Self::pair`] returned.
    #[expect(clippy::unnecessary_wraps, reason = "on Linux this can fail")]
    pub(crate) fn of_worker(socket: OwnedFd) -> io::Result<Self> {
        Ok(Self { socket: socket.into() })
    }

    /// Does nothing, because only on Linux does a channel have a mailbox.
    pub fn listen(&mut self) {}

    #[expect(clippy::unused_self, reason = "only on Linux does a channel have a mailbox")]
    pub(crate) fn wait_at_mailbox(&mut self, _: Duration) -> Option<bool> {
        None
    }

    /// Sends a message.
    pub fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        frames::write(&self.socket, message)
    }

    /// Waits for a message, or returns `None` if the other end is closed.
    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<Option<T>> {
        frames::read(&self.socket)
    }

    #[expect(clippy::unused_self, reason = "only on Linux can a message carry a file descriptor")]
    pub(crate) fn take_descriptor(&mut self) -> Option<OwnedFd> {
        None
    }

    pub(crate) fn send_library(&mut self, library: &Image) -> io::Result<()> {
        self.send(&WorkerRequest::Load(library.path().into()))
    }

    /// The path from which a worker loads the library of the `Load` request that it has just
    /// received.
    pub fn library(&mut self, path: OsString) -> Option<PathBuf> {
        Some(path.into())
    }
}
