//! Telling a crash for lack of memory from any other.
//!
//! C says nothing when an allocation fails: the bot gets a null pointer, and dies using it. The
//! worker then says it instead, in words that the judge knows from other runtimes.

use std::ffi::{c_int, c_void};
use std::sync::OnceLock;
use std::{io, mem, ptr};

const REPORT: &[u8] =
    b"a null pointer was used after an allocation failed: Cannot allocate memory\n";

/// The `si_code` of a fault at an address where nothing is mapped. The libc crate lacks it.
const SEGV_MAPERR: c_int = 1;

/// How far an index may lead from a null pointer. Linux maps nothing of a worker's this low.
const REACH_OF_NULL: usize = 1 << 36;

/// The Rust runtime's handler, which reports stack overflows.
static PREVIOUS: OnceLock<libc::sigaction> = OnceLock::new();

/// Has this process and its forks report a failed allocation that they crash on.
pub fn report_lack_of_memory() -> io::Result<()> {
    // SAFETY: all zeros are a valid `sigaction`, with an empty mask.
    let [mut action, mut previous]: [libc::sigaction; 2] = unsafe { mem::zeroed() };
    action.sa_sigaction = on_fault as *const () as usize;
    // After an overflow, only the runtime's spare stack has room for a handler.
    action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
    // SAFETY: the handler has the type that `SA_SIGINFO` asks for, and is async-signal-safe.
    if unsafe { libc::sigaction(libc::SIGSEGV, &raw const action, &raw mut previous) } == -1 {
        return Err(io::Error::last_os_error());
    }
    PREVIOUS.get_or_init(|| previous);
    Ok(())
}

/// A bot that has made a move has coped with any allocation that failed before it.
pub fn forget_failed_allocations() {
    // SAFETY: the pointer is to this thread's `errno`.
    unsafe { libc::__errno_location().write(0) };
}

extern "C" fn on_fault(signal: c_int, fault: &libc::siginfo_t, _context: *mut c_void) {
    if io::Error::last_os_error().raw_os_error() == Some(libc::ENOMEM) && is_through_null(fault) {
        // SAFETY: the pointer and the length are those of one slice.
        unsafe { libc::write(libc::STDERR_FILENO, REPORT.as_ptr().cast(), REPORT.len()) };
    }
    // On return the instruction faults again, and then meets the handler that was there before.
    if let Some(previous) = PREVIOUS.get() {
        // SAFETY: this is the action that the kernel gave us for this signal.
        unsafe { libc::sigaction(signal, previous, ptr::null_mut()) };
    }
}

fn is_through_null(fault: &libc::siginfo_t) -> bool {
    // SAFETY: a fault with this code has an address.
    let address = (fault.si_code == SEGV_MAPERR).then(|| unsafe { fault.si_addr() }.addr());
    // A failed `mmap` gives -1 instead of null.
    address.is_some_and(|address| address.wrapping_add(1) < REACH_OF_NULL)
}
