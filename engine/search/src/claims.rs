//! Which children some thread is solving. A lost or stale claim costs time, never a wrong score.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

const SLOTS: usize = 1 << 12;

pub(crate) struct Claims(Box<[AtomicU64]>);

impl Claims {
    /// The fewest empty cells of a node whose children threads divide.
    pub(crate) const WORTHWHILE: u32 = 13;

    pub(crate) fn new() -> Self {
        Self((0..SLOTS).map(|_| AtomicU64::new(0)).collect())
    }

    /// Claims a child, and says whether it was free.
    pub(crate) fn take(&self, name: u64) -> bool {
        self.0[name as usize % SLOTS].swap(name, Relaxed) != name
    }

    pub(crate) fn release(&self, name: u64) {
        let _ = self.0[name as usize % SLOTS].compare_exchange(name, 0, Relaxed, Relaxed);
    }
}
