//! Facts about a Windows machine: its compiler and Python commands, its limits, and shell quoting.

use std::fs::File;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle};

use windows_sys::Win32::System::Console::{STD_OUTPUT_HANDLE, SetStdHandle};
use windows_sys::Win32::System::SystemInformation::{GlobalMemoryStatusEx, MEMORYSTATUSEX};

use super::checked;

/// The command that compiles C to a DLL.
pub const C_COMPILER: &[&str] = &["gcc", "-shared", "-static-libgcc"];

/// The magic bytes at the start of a DLL.
pub const LIBRARY_MAGIC: &[&[u8]] = &[b"MZ"];

/// The commands to try for starting Python, in order of preference. `py` comes second because it
/// ignores an active environment.
pub const PYTHONS: &[&[&str]] = &[&["python"], &["py", "-3"]];

/// The number of files that this process may open. On Windows, the limit needs no raising.
pub fn raise_file_limit() -> u64 {
    1 << 24
}

/// Whether this process runs as root. Always false on Windows, because only the sandbox needs to
/// know and Windows has none.
pub fn is_root() -> bool {
    false
}

/// The machine's total memory, in bytes.
pub fn total_memory() -> u64 {
    let size = size_of::<MEMORYSTATUSEX>() as u32;
    let mut status =
        MEMORYSTATUSEX { dwLength: size, ullTotalPhys: u64::MAX, ..Default::default() };
    // SAFETY: `dwLength` gives the structure's size. If the call fails, the total stays at
    // `u64::MAX`, which means no limit.
    unsafe { GlobalMemoryStatusEx(&raw mut status) };
    status.ullTotalPhys
}

/// Returns stdout for the caller's exclusive use. Anything else that this process prints to stdout
/// is redirected to stderr.
pub fn take_stdout() -> io::Result<File> {
    let taken = io::stdout().as_handle().try_clone_to_owned()?;
    // SAFETY: stderr stays open. The C runtime has its own descriptors, so `dup2` redirects those
    // too.
    unsafe {
        libc::dup2(2, 1);
        checked(SetStdHandle(STD_OUTPUT_HANDLE, io::stderr().as_raw_handle()))?;
    }
    Ok(taken.into())
}

/// Quotes a word, if necessary, so that a shell reads it as one argument. Where `cmd` and
/// PowerShell need different quoting, PowerShell's is used.
pub fn quote(word: &str) -> String {
    let is_plain = |symbol: char| symbol.is_ascii_alphanumeric() || r"_-./\:=+".contains(symbol);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else if !word.contains(['"', '$', '`', '%', '“', '”', '„']) && !word.ends_with('\\') {
        format!("\"{word}\"")
    } else {
        // PowerShell treats each of these characters as a single quote, and doubling one escapes
        // it.
        let doubled = |symbol| vec![symbol; 1 + usize::from("'‘’‚‛".contains(symbol))];
        format!("'{}'", word.chars().flat_map(doubled).collect::<String>())
    }
}
