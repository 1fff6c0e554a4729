//! Detects when a segmentation fault was caused by running out of memory.
//!
//! A failed allocation in C prints no message: the bot gets a null pointer, and crashes when it
//! uses the pointer. The worker's signal handler then prints an out-of-memory message that the
//! judge recognises.

use std::ffi::{c_int, c_void};
use std::sync::OnceLock;
use std::{io, mem, ptr};

const REPORT: &[u8] =
    b"a null pointer was used after an allocation failed: Cannot allocate memory\n";

/// The `si_code` of a fault at an address where nothing is mapped. The libc crate lacks it.
const SEGV_MAPERR: c_int = 1;

/// A fault below this address counts as the use of a null pointer plus an offset. Linux maps none
/// of a worker's memory this low.
const REACH_OF_NULL: usize = 1 << 36;

/// The previous `SIGSEGV` handler, which is the Rust runtime's and reports stack overflows.
static PREVIOUS: OnceLock<libc::sigaction> = OnceLock::new();

/// Installs a `SIGSEGV` handler that reports crashes caused by a failed allocation. Forks of this
/// process inherit the handler.
pub fn report_lack_of_memory() -> io::Result<()> {
    // SAFETY: all zeros are a valid `sigaction`, with an empty mask.
    let [mut action, mut previous]: [libc::sigaction; 2] = unsafe { mem::zeroed() };
    action.sa_sigaction = on_fault as *const () as usize;
    // After a stack overflow, a handler can run only on the runtime's alternate signal stack.
    action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
    // SAFETY: the handler has the type that `SA_SIGINFO` asks for, and is async-signal-safe.
    if unsafe { libc::sigaction(libc::SIGSEGV, &raw const action, &raw mut previous) } == -1 {
        return Err(io::Error::last_os_error());
    }
    PREVIOUS.get_or_init(|| previous);
    Ok(())
}

/// Clears `errno` after a move. A bot that finished its move has handled any failed allocation, so
/// a later crash must not be blamed on that failure.
pub fn forget_failed_allocations() {
    // SAFETY: the pointer is to this thread's `errno`.
    unsafe { libc::__errno_location().write(0) };
}

extern "C" fn on_fault(signal: c_int, fault: &libc::siginfo_t, _context: *mut c_void) {
    if io::Error::last_os_error().raw_os_error() == Some(libc::ENOMEM) && is_through_null(fault) {
        // SAFETY: the pointer and the length are those of one slice.
        unsafe { libc::write(libc::STDERR_FILENO, REPORT.as_ptr().cast(), REPORT.len()) };
    }
    // Restore the previous handler. When this handler returns, the instruction faults again and the
    // previous handler deals with it.
    if let Some(previous) = PREVIOUS.get() {
        // SAFETY: this is the action that the kernel gave us for this signal.
        unsafe { libc::sigaction(signal, previous, ptr::null_mut()) };
    }
}

fn is_through_null(fault: &libc::siginfo_t) -> bool {
    // SAFETY: a fault with this code has an address.
    let address = (fault.si_code == SEGV_MAPERR).then(|| unsafe { fault.si_addr() }.addr());
    // Add 1 because a failed `mmap` returns the address -1 instead of null.
    address.is_some_and(|address| address.wrapping_add(1) < REACH_OF_NULL)
}
