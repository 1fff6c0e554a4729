//! Converts and describes the exit status of a process on Unix.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

/// Converts a raw wait status, as sent by a worker, to an exit status.
pub(crate) fn exit_status(raw: i32) -> ExitStatus {
    ExitStatus::from_raw(raw)
}

/// Converts an exit status to a raw wait status, which a worker can send to the judge.
pub fn raw_status(status: ExitStatus) -> i32 {
    status.into_raw()
}

pub(crate) fn describe_exit(status: ExitStatus) -> String {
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
