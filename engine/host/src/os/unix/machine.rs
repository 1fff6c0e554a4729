//! What this machine has, and how its shell and its tools are spoken to.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

pub use super::kernel::total_memory;

/// The command that makes a shared library from C, and refuses one with a symbol missing.
pub const C_COMPILER: &[&str] = if cfg!(target_vendor = "apple") {
    &["cc", "-shared"]
} else {
    &["cc", "-shared", "-fPIC", "-Wl,--no-undefined"]
};

/// How a shared library begins. On macOS it is for one kind of CPU, or for several.
pub const LIBRARY_MAGIC: &[&[u8]] = if cfg!(target_vendor = "apple") {
    &[b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"]
} else {
    &[b"\x7fELF"]
};

/// The commands that may start Python, the likeliest first.
pub const PYTHONS: &[&[&str]] = &[&["python3"]];

/// The most open files that macOS allows, although it reports no limit.
const OPEN_MAX: u64 = 10_240;

/// Lets this process open as many files as it may, and says how many that is.
pub fn raise_file_limit() -> u64 {
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let wanted = maximum.or(current.map(|current| current.max(OPEN_MAX)));
    let raised = setrlimit(Resource::Nofile, Rlimit { current: wanted, maximum });
    if raised.is_ok() { wanted } else { current }.unwrap_or(u64::MAX)
}

/// Whether this process may read everybody's files.
pub fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

/// Standard output, for the caller alone. Whatever else prints goes to standard error.
pub fn take_stdout() -> io::Result<File> {
    let taken = io::stdout().as_fd().try_clone_to_owned()?;
    rustix::stdio::dup2_stdout(io::stderr())?;
    Ok(taken.into())
}

/// A word as a shell takes it whole.
pub fn quote(word: &str) -> String {
    let is_plain = |symbol: char| symbol.is_ascii_alphanumeric() || "_-./:=,+".contains(symbol);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
