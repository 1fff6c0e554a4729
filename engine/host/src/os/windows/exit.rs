//! Converts and describes the exit status of a process on Windows.

use std::process::ExitStatus;

use windows_sys::Win32::Foundation::{
    STATUS_ACCESS_VIOLATION, STATUS_ILLEGAL_INSTRUCTION, STATUS_INTEGER_DIVIDE_BY_ZERO,
    STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_OVERFLOW,
};

/// Converts an exit status to a number that a worker can send to the judge.
pub fn raw_status(status: ExitStatus) -> i32 {
    status.code().unwrap_or(1)
}

/// Describes how a process ended, given the result of [`raw_status`].
pub(crate) fn describe_exit(raw: i32) -> String {
    match raw {
        STATUS_ACCESS_VIOLATION => "it crashed with an access violation".into(),
        STATUS_STACK_OVERFLOW => "it crashed with a stack overflow".into(),
        // Despite its name, this status is what `abort` produces in both Rust and C.
        STATUS_STACK_BUFFER_OVERRUN => "it aborted".into(),
        STATUS_INTEGER_DIVIDE_BY_ZERO => "it crashed with an arithmetic error".into(),
        STATUS_ILLEGAL_INSTRUCTION => "it crashed on an illegal instruction".into(),
        code @ 0.. => format!("it exited with status {code}"),
        code => format!("it crashed with status {code:#X}"),
    }
}
