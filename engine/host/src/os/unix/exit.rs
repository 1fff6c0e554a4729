//! Converts and describes the exit status of a process on Unix.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

/// Converts an exit status to a raw wait status, which a worker can send to the judge.
pub fn raw_status(status: ExitStatus) -> i32 {
    status.into_raw()
}

/// Describes how a process ended, given the result of [`raw_status`].
pub(crate) fn describe_exit(raw: i32) -> String {
    let status = ExitStatus::from_raw(raw);
    match (status.code(), status.signal().unwrap_or_default()) {
        (Some(code), _) => format!("it exited with status {code}"),
        (_, libc::SIGSEGV) => {
            "it crashed with a segmentation fault or a stack overflow (SIGSEGV)".into()
        }
        (_, libc::SIGABRT) => "it aborted (SIGABRT)".into(),
        (_, libc::SIGFPE) => "it crashed with an arithmetic error (SIGFPE)".into(),
        (_, libc::SIGILL) => "it crashed on an illegal instruction (SIGILL)".into(),
        (_, libc::SIGXFSZ) => "it wrote a file that is too large (SIGXFSZ)".into(),
        (_, signal) => format!("it was killed by signal {signal}"),
    }
}
