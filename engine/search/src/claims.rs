//! Records which child nodes are being solved by some thread, so that other threads can work on
//! different children first (ABDADA). A lost or stale claim wastes time, but never changes a score.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

const SLOTS: usize = 1 << 12;

pub(crate) struct Claims(Box<[AtomicU64]>);

impl Claims {
    /// Threads share out a node's children only if the node has at least this many empty cells.
    pub(crate) const MIN_EMPTY: u32 = 13;

    pub(crate) fn new() -> Self {
        Self((0..SLOTS).map(|_| AtomicU64::new(0)).collect())
    }

    /// Claims a child node, which `claim` identifies. Returns false if another thread had already
    /// claimed that child.
    pub(crate) fn take(&self, claim: u64) -> bool {
        self.0[claim as usize % SLOTS].swap(claim, Relaxed) != claim
    }

    pub(crate) fn release(&self, claim: u64) {
        let _ = self.0[claim as usize % SLOTS].compare_exchange(claim, 0, Relaxed, Relaxed);
    }
}
