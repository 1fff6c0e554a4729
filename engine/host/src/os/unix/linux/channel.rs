//! The message channel between the judge and a worker on Linux. A message can carry a file
//! descriptor. A short message may go through the [`Mailbox`] instead of the socket.

use std::ffi::OsString;
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::{self, MaybeUninit};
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
use super::mailbox::Mailbox;
use crate::os::MAX_MESSAGE_BYTES;
use crate::protocol::WorkerRequest;

/// The longest time for which either end listens at the mailbox before it turns to the socket.
const LISTENING_TIME: Duration = Duration::from_millis(5);

/// One end of a `SOCK_SEQPACKET` socket, which delivers one whole message for each read. A worker
/// can therefore share its end with the child that plays the current game: neither process reads
/// ahead into the other's messages.
#[derive(Debug)]
pub struct Channel {
    pub(crate) socket: OwnedFd,
    buffer: Vec<u8>,
    /// The file descriptor that arrived with the last message, if any.
    descriptor: Option<OwnedFd>,
    /// `None` only until the worker has received the mailbox's file.
    mailbox: Option<Mailbox>,
    mail: Mail,
}

/// What one end of a channel expects from the mailbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mail {
    None,
    Awaited,
    /// A message of this length has been copied into the buffer.
    Collected(usize),
}

impl Channel {
    /// Creates a channel. Returns the judge's end, and the file descriptor for the worker's end.
    pub(crate) fn pair() -> io::Result<(Self, OwnedFd)> {
        let (near, far) =
            socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)?;
        // Set a timeout, so that a worker that stops reading cannot block the judge for ever.
        set_socket_timeout(&near, Timeout::Send, Some(Duration::from_secs(30)))?;
        let (mut channel, (mailbox, file)) = (Self::new(near), Mailbox::create()?);
        channel.send_with(&0_u8, Some(file.as_fd()))?;
        Ok((Self { mailbox: Some(mailbox), ..channel }, far))
    }

    /// The worker's end of a channel, made from the file descriptor that [`Self::pair`] returned.
    pub(crate) fn of_worker(socket: OwnedFd) -> io::Result<Self> {
        let mut channel = Self::new(socket);
        channel.receive::<u8>()?;
        let mailbox = Mailbox::open(channel.take_descriptor().ok_or(io::ErrorKind::InvalidData)?)?;
        Ok(Self { mailbox: Some(mailbox), ..channel })
    }

    fn new(socket: OwnedFd) -> Self {
        let buffer = vec![0; MAX_MESSAGE_BYTES];
        Self { socket, buffer, descriptor: None, mailbox: None, mail: Mail::None }
    }

    /// Asks for the reply to the next message to come through the mailbox. Such a reply would
    /// overtake any message in the socket, so the other end must have sent none that is unread.
    pub fn listen(&mut self) {
        self.mailbox.as_ref().inspect(|mailbox| mailbox.listen());
        self.mail = Mail::Awaited;
    }

    /// If a message is awaited at the mailbox, waits up to `timeout`, and returns whether it came.
    pub(crate) fn wait_at_mailbox(&mut self, timeout: Duration) -> Option<bool> {
        let mailbox = self.mailbox.as_ref().filter(|_| self.mail == Mail::Awaited)?;
        let length = mailbox.collect(timeout.min(LISTENING_TIME), &mut self.buffer);
        self.mail = length.map_or(Mail::None, Mail::Collected);
        Some(length.is_some())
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
        if descriptor.is_none() && self.mailbox.as_ref().is_some_and(|it| it.deliver(bytes)) {
            return Ok(());
        }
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
        self.wait_at_mailbox(LISTENING_TIME);
        let length = match mem::replace(&mut self.mail, Mail::None) {
            Mail::Collected(length) => length,
            Mail::None | Mail::Awaited => self.read_socket()?,
        };
        if length == 0 {
            return Ok(None);
        }
        let message =
            postcard::from_bytes(&self.buffer[..length]).map_err(|_| io::ErrorKind::InvalidData)?;
        Ok(Some(message))
    }

    /// Reads a message into the buffer, and returns its length.
    fn read_socket(&mut self) -> io::Result<usize> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut extra = RecvAncillaryBuffer::new(&mut space);
        let mut parts = [IoSliceMut::new(&mut self.buffer)];
        let received = retry_on_intr(|| {
            recvmsg(&self.socket, &mut parts, &mut extra, RecvFlags::CMSG_CLOEXEC)
        })?;
        self.descriptor = extra.drain().find_map(|message| match message {
            RecvAncillaryMessage::ScmRights(mut descriptors) => descriptors.next(),
            _ => None,
        });
        Ok(received.bytes)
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
