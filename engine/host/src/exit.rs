//! A worker's end, in words.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use crate::Conditions;

/// What the runtimes of Rust, Python, JavaScript and C++ say when memory is refused them.
const OUT_OF_MEMORY: [&str; 5] =
    ["memory allocation of", "MemoryError", "out of memory", "bad_alloc", "Cannot allocate memory"];
/// What the C library calls the sandbox's refusals.
const REFUSED: [&str; 2] = ["Permission denied", "Operation not permitted"];

pub(crate) fn describe(status: ExitStatus) -> String {
    match (status.code(), status.signal().unwrap_or_default()) {
        (Some(code), _) => format!("it exited with status {code}"),
        (_, libc::SIGSEGV) => {
            "it crashed with a segmentation fault or a stack overflow (SIGSEGV)".into()
        }
        (_, libc::SIGABRT) => "it aborted (SIGABRT)".into(),
        (_, libc::SIGFPE) => "it crashed with an arithmetic error (SIGFPE)".into(),
        (_, libc::SIGILL) => "it crashed on an illegal instruction (SIGILL)".into(),
        (_, libc::SIGXFSZ) => "it wrote too large a file (SIGXFSZ)".into(),
        (_, signal) => format!("it was killed by signal {signal}"),
    }
}

/// Adds to a failure's reason the limit that seems to lie behind it.
pub(crate) fn with_cause(
    reason: String,
    printed: &str,
    conditions: &Conditions,
    refused: bool,
) -> String {
    let says =
        |signs: &[&str]| signs.iter().any(|sign| reason.contains(sign) || printed.contains(sign));
    match conditions.memory_mb {
        Some(limit) if says(&OUT_OF_MEMORY) => {
            format!("{reason}; it ran out of its {limit} MB of memory (see --memory)")
        }
        _ if says(&["has overflowed its stack"]) => format!("{reason} after a stack overflow"),
        _ if conditions.sandbox.is_some() && (refused || says(&REFUSED)) => {
            format!("{reason}; the sandbox refused it something (see --no-sandbox)")
        }
        _ if conditions.sandbox.is_some() && reason.contains("No such file or directory") => {
            format!("{reason}; in the sandbox it sees only its own files (see --no-sandbox)")
        }
        _ => reason,
    }
}
