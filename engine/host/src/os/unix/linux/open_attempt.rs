//! Reads the path and flags of an `open` or `openat` call that seccomp has blocked.

use std::ffi::{CStr, OsStr};
use std::fs::File;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::Path;

use crate::os::OpenAttempt;

/// The system calls that open a file by its path.
pub const OPEN_CALLS: &[libc::c_long] = &[
    libc::SYS_openat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_open,
];

/// The links that lead somewhere different for each process, with their targets in `/proc/PID`. If
/// the judge followed such a link itself, it would find its own files instead of the bot's.
const PER_PROCESS: [(&str, &str); 6] = [
    ("/proc/self", ""),
    ("/proc/thread-self", ""),
    ("/dev/fd", "fd"),
    ("/dev/stdin", "fd/0"),
    ("/dev/stdout", "fd/1"),
    ("/dev/stderr", "fd/2"),
];

/// Reads the path and access mode of a blocked call from [`OPEN_CALLS`]. Returns `None` if the
/// calling process has died.
///
/// Another of the bot's threads could change the path after it is read. That would only make the
/// judge miss its error message, because Landlock is what denies access to the file.
pub(super) fn read(call: &libc::seccomp_notif) -> Option<OpenAttempt> {
    let [folder, address, flags] = match call.data.args {
        [folder, address, flags, ..] if libc::c_long::from(call.data.nr) == libc::SYS_openat => {
            [folder, address, flags]
        }
        [address, flags, ..] => [libc::AT_FDCWD as u64, address, flags],
    };
    let process = Path::new("/proc").join(call.pid.to_string());
    let mut bytes = [0; libc::PATH_MAX as usize];
    let length = File::open(process.join("mem")).ok()?.read_at(&mut bytes, address).ok()?;
    let path = OsStr::from_bytes(CStr::from_bytes_until_nul(&bytes[..length]).ok()?.to_bytes());
    let folder = match folder as i32 {
        libc::AT_FDCWD => process.join("cwd"),
        descriptor => process.join(format!("fd/{descriptor}")),
    };
    let flags = flags as i32;
    let is_write_only = flags & libc::O_ACCMODE == libc::O_WRONLY || flags & libc::O_TRUNC != 0;
    let path = folder.join(path);
    let in_bots_process = PER_PROCESS
        .iter()
        .find_map(|(link, target)| Some(process.join(target).join(path.strip_prefix(link).ok()?)));
    Some(OpenAttempt { path: in_bots_process.unwrap_or(path), is_write_only })
}
