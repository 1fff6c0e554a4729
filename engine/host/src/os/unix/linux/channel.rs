//! Whole messages between the judge and a worker, with a descriptor if need be.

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
use crate::os::LONGEST_MESSAGE;
use crate::protocol::Request;

/// One end of a socket that keeps messages apart. A worker and the child of its current game can
/// therefore share it: neither reads ahead into the other's messages.
#[derive(Debug)]
pub struct Channel {
    socket: OwnedFd,
    buffer: Vec<u8>,
    /// What came with the last message.
    descriptor: Option<OwnedFd>,
}

impl Channel {
    /// The judge's end, and the descriptor for the worker's.
    pub(crate) fn pair() -> io::Result<(Self, OwnedFd)> {
        let (near, far) =
            socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)?;
        // A worker that answers without reading must not block the judge for ever.
        set_socket_timeout(&near, Timeout::Send, Some(Duration::from_secs(30)))?;
        Ok((near.into(), far))
    }

    /// Sends a message.
    ///
    /// # Errors
    ///
    /// If it is too long, or the other end is closed.
    pub fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        self.send_with(message, None)
    }

    /// Sends a message and a descriptor.
    ///
    /// # Errors
    ///
    /// As for [`Channel::send`].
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
    /// `InvalidData` if what came is no such message.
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

    pub(super) fn take_descriptor(&mut self) -> Option<OwnedFd> {
        self.descriptor.take()
    }

    /// The library itself goes along, since its path means nothing in another process.
    pub(crate) fn send_library(&mut self, library: &Image) -> io::Result<()> {
        self.send_with(&Request::Load(OsString::new()), Some(library.as_fd()))
    }

    /// Where a worker finds the library of the request that it has just received.
    pub fn library(&mut self, _: OsString) -> Option<PathBuf> {
        Some(crate::library::kept(self.take_descriptor()?.into()))
    }
}

impl From<OwnedFd> for Channel {
    fn from(socket: OwnedFd) -> Self {
        Self { socket, buffer: vec![0; LONGEST_MESSAGE], descriptor: None }
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}
