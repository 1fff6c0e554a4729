//! Noticing that `QuickJS` was refused memory.
//!
//! With no room left for an error object it throws `null`, as a script can too.

use std::sync::atomic::{AtomicBool, Ordering};

use rquickjs::allocator::{Allocator, RustAllocator};

static HAS_FAILED: AtomicBool = AtomicBool::new(false);

/// Whether an allocation has failed since the last call.
pub fn take_failure() -> bool {
    HAS_FAILED.swap(false, Ordering::Relaxed)
}

/// Rust's allocator, with its failures noted.
pub struct WatchedAllocator;

fn noted(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        HAS_FAILED.store(true, Ordering::Relaxed);
    }
    block
}

// SAFETY: every call goes to `RustAllocator`, and its result comes back unchanged.
unsafe impl Allocator for WatchedAllocator {
    fn alloc(&mut self, size: usize) -> *mut u8 {
        noted(RustAllocator.alloc(size))
    }

    fn calloc(&mut self, count: usize, size: usize) -> *mut u8 {
        noted(RustAllocator.calloc(count, size))
    }

    unsafe fn realloc(&mut self, block: *mut u8, size: usize) -> *mut u8 {
        // SAFETY: the caller has the block from this allocator, and so from `RustAllocator`.
        noted(unsafe { RustAllocator.realloc(block, size) })
    }

    unsafe fn dealloc(&mut self, block: *mut u8) {
        // SAFETY: as in `realloc`.
        unsafe { RustAllocator.dealloc(block) }
    }

    unsafe fn usable_size(block: *mut u8) -> usize {
        // SAFETY: as in `realloc`.
        unsafe { RustAllocator::usable_size(block) }
    }
}
