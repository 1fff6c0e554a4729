//! A stub for CPU pinning on systems other than Linux, where threads and workers are never pinned.

/// A CPU core that a thread is pinned to. This type has no values, because pinning needs Linux.
#[derive(Debug)]
pub enum PinnedCore {}

impl PinnedCore {
    /// Always returns `None`, and leaves the thread free to run on any core.
    pub fn hold() -> Option<Self> {
        None
    }

    pub(crate) fn number(&self) -> usize {
        match *self {}
    }
}

pub(crate) fn copy_affinity_to(_: &super::Group) {}
