//! Whole messages between the judge and a worker, over a stream.

use std::ffi::OsString;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Image;
use crate::os::frames;
use crate::protocol::Request;

/// One end of it. A worker and the child of its current game can share that.
#[derive(Debug)]
pub struct Channel(UnixStream);

impl Channel {
    /// The judge's end, and the descriptor for the worker's.
    pub(crate) fn pair() -> io::Result<(Self, OwnedFd)> {
        let (near, far) = UnixStream::pair()?;
        // A worker that answers without reading, or only in part, must not block the judge for ever.
        near.set_write_timeout(Some(Duration::from_secs(30)))?;
        near.set_read_timeout(Some(Duration::from_secs(5)))?;
        Ok((Self(near), far.into()))
    }

    /// Sends a message.
    pub fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        frames::write(&self.0, message)
    }

    /// Waits for a message, or returns `None` if the other end is closed.
    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<Option<T>> {
        frames::read(&self.0)
    }

    pub(crate) fn send_library(&mut self, library: &Image) -> io::Result<()> {
        self.send(&Request::Load(library.path().into()))
    }

    /// Where a worker finds the library of the request that it has just received.
    pub fn library(&mut self, path: OsString) -> Option<PathBuf> {
        Some(path.into())
    }
}

impl From<OwnedFd> for Channel {
    fn from(socket: OwnedFd) -> Self {
        Self(socket.into())
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
