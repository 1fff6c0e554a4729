//! What this machine has, and how its shell and its tools are spoken to.

use std::fs::File;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle};

use windows_sys::Win32::System::Console::{STD_OUTPUT_HANDLE, SetStdHandle};
use windows_sys::Win32::System::SystemInformation::{GlobalMemoryStatusEx, MEMORYSTATUSEX};

use super::checked;

/// The command that makes a library from C.
pub const C_COMPILER: &[&str] = &["gcc", "-shared", "-static-libgcc"];

/// How a library begins.
pub const LIBRARY_MAGIC: &[&[u8]] = &[b"MZ"];

/// The commands that may start Python, the likeliest first. `py` knows nothing of an active environment.
pub const PYTHONS: &[&[&str]] = &[&["python"], &["py", "-3"]];

/// How many files this process may open.
pub fn raise_file_limit() -> u64 {
    1 << 24
}

/// Whether this process may read everybody's files, as far as a sandbox would care.
pub fn is_root() -> bool {
    false
}

/// The machine's memory, in bytes.
pub fn total_memory() -> u64 {
    let size = size_of::<MEMORYSTATUSEX>() as u32;
    let mut status =
        MEMORYSTATUSEX { dwLength: size, ullTotalPhys: u64::MAX, ..Default::default() };
    // SAFETY: the structure says how long it is. After a failure it says that there is no limit.
    unsafe { GlobalMemoryStatusEx(&raw mut status) };
    status.ullTotalPhys
}

/// Standard output, for the caller alone. Whatever else prints goes to standard error.
pub fn take_stdout() -> io::Result<File> {
    let taken = io::stdout().as_handle().try_clone_to_owned()?;
    // SAFETY: standard error stays open. The C library has descriptors of its own.
    unsafe {
        libc::dup2(2, 1);
        checked(SetStdHandle(STD_OUTPUT_HANDLE, io::stderr().as_raw_handle()))?;
    }
    Ok(taken.into())
}

/// A word as a shell takes it whole. Where `cmd` and PowerShell differ, it is for PowerShell.
pub fn quote(word: &str) -> String {
    let is_plain = |symbol: char| symbol.is_ascii_alphanumeric() || r"_-./\:=+".contains(symbol);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else if !word.contains(['"', '$', '`', '%', '“', '”', '„']) && !word.ends_with('\\') {
        format!("\"{word}\"")
    } else {
        // PowerShell takes each of these for a quote, unless it is doubled.
        let doubled = |symbol| vec![symbol; 1 + usize::from("'‘’‚‛".contains(symbol))];
        format!("'{}'", word.chars().flat_map(doubled).collect::<String>())
    }
}
