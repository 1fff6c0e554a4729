//! A page of memory that the judge shares with a worker, through which short messages overtake the
//! socket. A message costs one system call to wake its receiver, and the kernel copies nothing.
//!
//! A message goes through the mailbox only while its receiver listens there. The receiver listens
//! for a short time, and then turns to the socket. So no message depends on the mailbox.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::ptr::{self, NonNull};
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicU32};
use std::time::Duration;

use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, ftruncate, memfd_create};
use rustix::mm::{MapFlags, ProtFlags, mmap, munmap};
use rustix::thread::futex::{self, Flags, Timespec};

/// The most bytes in a message. Two slots fit in a page.
const CAPACITY: usize = 2040;

// The states of a slot. A bot can write any value into the page, and all others count as `CLOSED`.
const CLOSED: u32 = 0;
const LISTENING: u32 = 1;
const FULL: u32 = 2;

/// The place for one message in one direction.
#[repr(C)]
struct Slot {
    state: AtomicU32,
    length: AtomicU32,
    bytes: [AtomicU8; CAPACITY],
}

/// The process that holds one end of a mailbox.
#[derive(Clone, Copy, Debug)]
enum Owner {
    Judge,
    Worker,
}

/// One end of a mailbox. A worker's forks share its end, and only one of them may use it at a time.
#[derive(Debug)]
pub(super) struct Mailbox {
    slots: NonNull<[Slot; 2]>,
    owner: Owner,
}

// SAFETY: the pointer is to atomics, in a mapping that this value owns.
unsafe impl Send for Mailbox {}
// SAFETY: as for `Send`.
unsafe impl Sync for Mailbox {}

impl Mailbox {
    /// Creates a mailbox. Returns the judge's end, and the file from which the worker makes its
    /// end.
    pub(super) fn create() -> io::Result<(Self, OwnedFd)> {
        let file =
            memfd_create("reversi-mailbox", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?;
        ftruncate(&file, size_of::<[Slot; 2]>() as u64)?;
        // The judge would crash on reading a page that a worker had cut off.
        fcntl_add_seals(&file, SealFlags::SHRINK | SealFlags::GROW | SealFlags::SEAL)?;
        Ok((Self::map(&file, Owner::Judge)?, file))
    }

    /// The worker's end of the mailbox in `file`.
    pub(super) fn open(file: impl AsFd) -> io::Result<Self> {
        Self::map(file, Owner::Worker)
    }

    fn map(file: impl AsFd, owner: Owner) -> io::Result<Self> {
        let (length, access) = (size_of::<[Slot; 2]>(), ProtFlags::READ | ProtFlags::WRITE);
        // SAFETY: the kernel chooses the address, so the mapping replaces nothing.
        let page = unsafe { mmap(ptr::null_mut(), length, access, MapFlags::SHARED, file, 0) }?;
        Ok(Self { slots: NonNull::new(page.cast()).ok_or(io::ErrorKind::OutOfMemory)?, owner })
    }

    /// The slot for the messages to this end, and the slot for those from it.
    fn slots(&self) -> (&Slot, &Slot) {
        // SAFETY: the mapping lasts as long as `self`, and any bytes are a valid slot.
        let [to_judge, to_worker] = unsafe { self.slots.as_ref() };
        match self.owner {
            Owner::Judge => (to_judge, to_worker),
            Owner::Worker => (to_worker, to_judge),
        }
    }

    /// Asks for the next message to come through the mailbox. Call this before sending the message
    /// to which that one replies, and then call [`Self::collect`].
    pub(super) fn listen(&self) {
        self.slots().0.state.store(LISTENING, Release);
    }

    /// Delivers a message, if the other end listens and the message fits. If not, the other end
    /// stops listening, and the caller must use the socket.
    pub(super) fn deliver(&self, message: &[u8]) -> bool {
        let slot = self.slots().1;
        if slot.state.load(Acquire) != LISTENING {
            return false;
        }
        let fits = message.len() <= CAPACITY;
        slot.bytes.iter().zip(message).for_each(|(place, &byte)| place.store(byte, Relaxed));
        slot.length.store(message.len() as u32, Relaxed);
        let state = if fits { FULL } else { CLOSED };
        if slot.state.compare_exchange(LISTENING, state, AcqRel, Relaxed).is_err() {
            return false;
        }
        let _ = futex::wake(&slot.state, Flags::empty(), 1);
        fits
    }

    /// Waits up to `timeout` for a message, and stops listening. Copies any message into `buffer`,
    /// and returns its length.
    pub(super) fn collect(&self, timeout: Duration, buffer: &mut [u8]) -> Option<usize> {
        let slot = self.slots().0;
        if slot.state.load(Relaxed) == LISTENING {
            // However the wait ends, the state says whether there is a message.
            let timeout = Timespec::try_from(timeout).unwrap_or_default();
            let _ = futex::wait(&slot.state, Flags::empty(), LISTENING, Some(&timeout));
        }
        (slot.state.swap(CLOSED, AcqRel) == FULL).then(|| {
            let bytes = &slot.bytes[..CAPACITY.min(slot.length.load(Relaxed) as usize)];
            buffer.iter_mut().zip(bytes).for_each(|(place, byte)| *place = byte.load(Relaxed));
            bytes.len()
        })
    }
}

impl Drop for Mailbox {
    fn drop(&mut self) {
        // SAFETY: this is the whole mapping, and no reference to it outlives `self`.
        let _ = unsafe { munmap(self.slots.as_ptr().cast(), size_of::<[Slot; 2]>()) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ends() -> (Mailbox, Mailbox) {
        let (judge, file) = Mailbox::create().unwrap();
        assert!(ftruncate(&file, 0).is_err());
        (judge, Mailbox::open(file).unwrap())
    }

    fn collected(mailbox: &Mailbox) -> Option<Vec<u8>> {
        let mut buffer = [0; 2 * CAPACITY];
        mailbox.collect(Duration::ZERO, &mut buffer).map(|length| buffer[..length].to_vec())
    }

    #[test]
    fn only_a_listener_gets_a_message_and_only_one() {
        let (judge, worker) = ends();
        assert!(!worker.deliver(b"early"));
        judge.listen();
        assert!(
            !judge.deliver(b"wrong way") && worker.deliver(b"first") && !worker.deliver(b"second")
        );
        assert_eq!([collected(&judge), collected(&judge)], [Some(b"first".to_vec()), None]);

        judge.listen();
        assert!(collected(&judge).is_none() && !worker.deliver(b"late"));
        judge.listen();
        assert!(!worker.deliver(&[1; CAPACITY + 1]) && collected(&judge).is_none());
    }

    #[test]
    fn a_forged_length_reads_nothing_outside_the_slot() {
        let (judge, worker) = ends();
        let slot = worker.slots().1;
        slot.length.store(u32::MAX, Relaxed);
        slot.state.store(FULL, Relaxed);
        assert_eq!(collected(&judge).unwrap().len(), CAPACITY);
    }
}
