//! Detects when `QuickJS` runs out of memory.
//!
//! When `QuickJS` has no memory left even for an error object, it throws `null`. A script can throw
//! `null` too, so only the allocator can tell the two cases apart.

use std::sync::atomic::{AtomicBool, Ordering};

use rquickjs::allocator::{Allocator, RustAllocator};

static HAS_FAILED: AtomicBool = AtomicBool::new(false);

/// Whether an allocation has failed since the last call.
pub fn take_failure() -> bool {
    HAS_FAILED.swap(false, Ordering::Relaxed)
}

/// An allocator for `QuickJS` that forwards to Rust's allocator and records any failure.
pub struct WatchedAllocator;

fn noted(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        HAS_FAILED.store(true, Ordering::Relaxed);
    }
    block
}

// SAFETY: every call is forwarded to `RustAllocator`, and its result is returned unchanged.
unsafe impl Allocator for WatchedAllocator {
    fn alloc(&mut self, size: usize) -> *mut u8 {
        noted(RustAllocator.alloc(size))
    }

    fn calloc(&mut self, count: usize, size: usize) -> *mut u8 {
        noted(RustAllocator.calloc(count, size))
    }

    unsafe fn realloc(&mut self, block: *mut u8, size: usize) -> *mut u8 {
        // SAFETY: the caller got `block` from this allocator, and therefore from `RustAllocator`.
        noted(unsafe { RustAllocator.realloc(block, size) })
    }

    unsafe fn dealloc(&mut self, block: *mut u8) {
        // SAFETY: the caller got `block` from this allocator, and therefore from `RustAllocator`.
        unsafe { RustAllocator.dealloc(block) }
    }

    unsafe fn usable_size(block: *mut u8) -> usize {
        // SAFETY: the caller got `block` from this allocator, and therefore from `RustAllocator`.
        unsafe { RustAllocator::usable_size(block) }
    }
}
