//! Reads the CPU time that a process or a thread has used. Windows counts it in steps of about
//! 16 ms.

use std::time::Duration;

use windows_sys::Win32::Foundation::{FILETIME, HANDLE};
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, GetCurrentThread, GetProcessTimes, GetThreadTimes,
};

/// The type of both `GetProcessTimes` and `GetThreadTimes`.
type GetTimes = unsafe extern "system" fn(
    HANDLE,
    *mut FILETIME,
    *mut FILETIME,
    *mut FILETIME,
    *mut FILETIME,
) -> i32;

pub(crate) fn process_cpu_time() -> Duration {
    // SAFETY: a process's handle to itself is always valid.
    unsafe { cpu_time(GetProcessTimes, GetCurrentProcess()) }
}

pub(crate) fn thread_cpu_time() -> Duration {
    // SAFETY: a thread's handle to itself is always valid.
    unsafe { cpu_time(GetThreadTimes, GetCurrentThread()) }
}

/// The sum of the kernel time and the user time, or zero if they cannot be read.
///
/// # Safety
///
/// `handle` must be open, and of the kind that `get_times` takes.
unsafe fn cpu_time(get_times: GetTimes, handle: HANDLE) -> Duration {
    let [mut made, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: the caller guarantees the handle, and the call only fills in the four structures.
    unsafe { get_times(handle, &raw mut made, &raw mut ended, &raw mut kernel, &raw mut user) };
    let ticks =
        |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Duration::from_nanos(100 * (ticks(kernel) + ticks(user)))
}
