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

impl From<OwnedFd> for Channel {
    fn from(socket: OwnedFd) -> Self {
        Self { socket: socket.into() }
    }
}
