//! Facts about a Unix machine: its compiler and Python commands, its limits, and shell quoting.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

pub use super::kernel::total_memory;

/// The command that compiles C to a shared library. Linking fails if a symbol is undefined.
pub const C_COMPILER: &[&str] = if cfg!(target_vendor = "apple") {
    &["cc", "-shared"]
} else {
    &["cc", "-shared", "-fPIC", "-Wl,--no-undefined"]
};

/// The magic bytes at the start of a shared library. macOS has one value for single-architecture
/// libraries and another for universal ones.
pub const LIBRARY_MAGIC: &[&[u8]] = if cfg!(target_vendor = "apple") {
    &[b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"]
} else {
    &[b"\x7fELF"]
};

/// The commands to try for starting Python, in order of preference.
pub const PYTHONS: &[&[&str]] = &[&["python3"]];

/// The maximum number of open files on macOS, which reports its hard limit as unlimited.
const OPEN_MAX: u64 = 10_240;

/// Raises this process's limit on open files as far as possible, and returns the resulting limit.
pub fn raise_file_limit() -> u64 {
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let wanted = maximum.or(current.map(|current| current.max(OPEN_MAX)));
    let raised = setrlimit(Resource::Nofile, Rlimit { current: wanted, maximum });
    if raised.is_ok() { wanted } else { current }.unwrap_or(u64::MAX)
}

/// Whether this process runs as root, and so can read every user's files.
pub fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

/// Returns stdout for the caller's exclusive use. Anything else that this process prints to stdout
/// is redirected to stderr.
pub fn take_stdout() -> io::Result<File> {
    let taken = io::stdout().as_fd().try_clone_to_owned()?;
    rustix::stdio::dup2_stdout(io::stderr())?;
    Ok(taken.into())
}

/// Quotes a word, if necessary, so that a shell reads it as one argument.
pub fn quote(word: &str) -> String {
    let is_plain = |symbol: char| symbol.is_ascii_alphanumeric() || "_-./:=,+".contains(symbol);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
