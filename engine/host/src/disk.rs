//! Detects a full disk. All bots share the disk that holds the temporary folder, so a failed write
//! there is not the fault of any one bot. A game that a full disk may have affected must not count.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use reversi_arena::player::Fault;

use crate::os::files::free_space;

/// A disk with fewer free bytes than this counts as full.
const MARGIN: u64 = 1 << 20;

/// Parts of the error messages for a full disk on Unix, an exceeded quota, and a full disk on
/// Windows.
const SIGNS: [&str; 3] =
    ["No space left on device", "quota exceeded", "not enough space on the disk"];

/// The number of times that this process has deleted files from a disk that was full.
static TIMES_FULL: AtomicU64 = AtomicU64::new(0);

/// Detects whether the disk has been full at any time since this value was created.
#[derive(Debug)]
pub(crate) struct DiskWatch {
    times_full: u64,
}

impl DiskWatch {
    pub(crate) fn begin() -> Self {
        Self { times_full: TIMES_FULL.load(Ordering::SeqCst) }
    }

    /// Records whether the disk is full. Call this before deleting files from `folder`, because
    /// freeing the space would hide the full disk from other games' `DiskWatch` values.
    pub(crate) fn before_freeing(folder: &Path) {
        if has_less_room(folder, MARGIN) {
            TIMES_FULL.fetch_add(1, Ordering::SeqCst);
        }
    }

    /// Whether the disk that holds `folder` is full, or has been full since this watch began.
    pub(crate) fn has_been_full(&self, folder: &Path) -> bool {
        has_less_room(folder, MARGIN) || TIMES_FULL.load(Ordering::SeqCst) != self.times_full
    }
}

/// Whether a message from a bot or a compiler contains an error about a full disk.
pub fn mentions_full_disk(message: &str) -> bool {
    SIGNS.iter().any(|sign| message.contains(sign))
}

/// Whether writing `bytes` bytes to `folder` could fail for lack of space. This also makes a test
/// write, because the free space that a disk reports ignores quotas.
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
