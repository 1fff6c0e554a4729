//! Noticing a full disk. All bots share the temporary folder's disk, so a write that fails there is
//! never one bot's fault, and a game that may have met such a failure must not count.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use reversi_arena::player::Fault;

use crate::os::files::free_space;

/// A disk with fewer free bytes than this counts as full.
const MARGIN: u64 = 1 << 20;

/// What Unix, a quota and Windows say of a full disk.
const SIGNS: [&str; 3] =
    ["No space left on device", "quota exceeded", "not enough space on the disk"];

/// How often this process has freed space on a disk that was full.
static TIMES_FULL: AtomicU64 = AtomicU64::new(0);

/// Tells whether the disk has been full at any time since the watch began.
#[derive(Debug)]
pub(crate) struct DiskWatch {
    times_full: u64,
}

impl DiskWatch {
    pub(crate) fn begin() -> Self {
        Self { times_full: TIMES_FULL.load(Ordering::SeqCst) }
    }

    /// To be called before files are removed from `folder`, which would hide a full disk from the
    /// other watches.
    pub(crate) fn before_freeing(folder: &Path) {
        if has_less_room(folder, MARGIN) {
            TIMES_FULL.fetch_add(1, Ordering::SeqCst);
        }
    }

    /// Whether the disk of `folder` is full, or has been.
    pub(crate) fn has_been_full(&self, folder: &Path) -> bool {
        has_less_room(folder, MARGIN) || TIMES_FULL.load(Ordering::SeqCst) != self.times_full
    }
}

/// Whether a message from a bot or a compiler speaks of a full disk.
pub fn mentions_full_disk(message: &str) -> bool {
    SIGNS.iter().any(|sign| message.contains(sign))
}

/// Whether writing so many bytes to `folder` could fail. A quota shows only when one writes.
pub(crate) fn may_lack_room(folder: &Path, bytes: u64) -> bool {
    let probe = || tempfile::tempfile_in(folder)?.write_all(&vec![0; MARGIN as usize]);
    has_less_room(folder, bytes) || probe().is_err()
}

/// The fault that ends a run because the disk is full.
pub fn full_disk() -> Fault {
    io::Error::from(io::ErrorKind::StorageFull).into()
}

fn has_less_room(folder: &Path, bytes: u64) -> bool {
    free_space(folder).is_some_and(|free| free < bytes)
}
