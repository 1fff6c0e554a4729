//! The message channel between the judge and a worker on Linux. A message can carry a file
//! descriptor.

use std::ffi::OsString;
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::PathBuf;
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::net::sockopt::{Timeout, set_socket_timeout};
use rustix::net::{
    AddressFamily, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, SocketFlags, SocketType, recvmsg, sendmsg, socketpair,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Image;
use crate::os::MAX_MESSAGE_BYTES;
use crate::protocol::WorkerRequest;

/// One end of a `SOCK_SEQPACKET` socket, which delivers one whole message for each read. A worker
/// can therefore share its end with the child that plays the current game: neither process reads
/// ahead into the other's messages.
#[derive(Debug)]
pub struct Channel {
    pub(crate) socket: OwnedFd,
    buffer: Vec<u8>,
    /// The file descriptor that arrived with the last message, if any.
    descriptor: Option<OwnedFd>,
}

impl Channel {
    /// Creates a channel. Returns the judge's end, and the file descriptor for the worker's end.
    pub(crate) fn pair() -> io::Result<(Self, OwnedFd)> {
        let (near, far) =
            socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)?;
        // Set a timeout, so that a worker that stops reading cannot block the judge for ever.
        set_socket_timeout(&near, Timeout::Send, Some(Duration::from_secs(30)))?;
        Ok((near.into(), far))
    }

    /// Sends a message.
    ///
    /// # Errors
    ///
    /// If the message is too long, or the other end is closed.
    pub fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        self.send_with(message, None)
    }

    /// Sends a message, optionally with a file descriptor.
    ///
    /// # Errors
    ///
    /// If the message is too long, or the other end is closed.
    pub fn send_with(
        &mut self,
        message: &impl Serialize,
        descriptor: Option<BorrowedFd>,
    ) -> io::Result<()> {
        let bytes = postcard::to_slice(message, &mut self.buffer).map_err(io::Error::other)?;
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut extra = SendAncillaryBuffer::new(&mut space);
        if descriptor.is_some() {
            extra.push(SendAncillaryMessage::ScmRights(descriptor.as_slice()));
        }
        retry_on_intr(|| {
            sendmsg(&self.socket, &[IoSlice::new(bytes)], &mut extra, SendFlags::NOSIGNAL)
        })?;
        Ok(())
    }

    /// Waits for a message, or returns `None` if the other end is closed.
    ///
    /// # Errors
    ///
    /// `InvalidData` if the received bytes are not a valid `T`.
    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<Option<T>> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut extra = RecvAncillaryBuffer::new(&mut space);
        let mut parts = [IoSliceMut::new(&mut self.buffer)];
        let length = retry_on_intr(|| {
            recvmsg(&self.socket, &mut parts, &mut extra, RecvFlags::CMSG_CLOEXEC)
        })?
        .bytes;
        if length == 0 {
            return Ok(None);
        }
        self.descriptor = extra.drain().find_map(|message| match message {
            RecvAncillaryMessage::ScmRights(mut descriptors) => descriptors.next(),
            _ => None,
        });
        let message =
            postcard::from_bytes(&self.buffer[..length]).map_err(|_| io::ErrorKind::InvalidData)?;
        Ok(Some(message))
    }

    pub(crate) fn take_descriptor(&mut self) -> Option<OwnedFd> {
        self.descriptor.take()
    }

    /// Sends a `Load` request with the library's file descriptor. The library's path, under
    /// `/proc/self/fd`, would not be valid in the worker.
    pub(crate) fn send_library(&mut self, library: &Image) -> io::Result<()> {
        self.send_with(&WorkerRequest::Load(OsString::new()), Some(library.0.as_fd()))
    }

    /// The path from which a worker loads the library of the `Load` request that it has just
    /// received.
    pub fn library(&mut self, _: OsString) -> Option<PathBuf> {
        Some(crate::library::leaked_path(Image(self.take_descriptor()?)))
    }
}

impl From<OwnedFd> for Channel {
    fn from(socket: OwnedFd) -> Self {
        Self { socket, buffer: vec![0; MAX_MESSAGE_BYTES], descriptor: None }
    }
}
