//! Turns the engine's errors and warnings into Python's, with advice in terms of Python's
//! arguments.

use std::ffi::CString;
use std::fmt::Display;

use pyo3::exceptions::{
    PyKeyboardInterrupt, PyOSError, PyRuntimeError, PyTypeError, PyUserWarning, PyValueError,
};
use pyo3::prelude::*;
use reversi::bot::advice::option_advice;
use reversi_arena::error::{Error, ErrorKind};
use reversi_arena::hint::Hint;
use reversi_arena::text;

/// The most characters of a value that an error message quotes.
const QUOTED_LENGTH: usize = 80;

/// The text that is appended to a message with this hint.
pub fn advice(hint: Hint) -> &'static str {
    match hint {
        Hint::MoveTime => " (move_time= sets the time limit)",
        Hint::Memory => " (the command `reversi` can set the memory limit, with --memory)",
        Hint::Sandbox => " (the command `reversi` can turn the sandbox off, with --no-sandbox)",
        Hint::Game => " (game= chooses the board)",
        Hint::MoreGames => " Use games= to play more games.",
        Hint::Openings => ", for example with openings=\"balanced\"",
        Hint::AfterPass => ": add passes=1 when you make a Position of it",
        _ => option_advice(hint),
    }
}

/// The Python exception for one of the engine's errors.
#[expect(clippy::needless_pass_by_value, reason = "it is passed to `map_err`")]
pub fn exception(error: Error) -> PyErr {
    let message = text::printable(&error.describe(advice)).into_owned();
    match error.kind() {
        ErrorKind::Input => PyValueError::new_err(message),
        ErrorKind::System => PyOSError::new_err(message),
        ErrorKind::Stopped => PyKeyboardInterrupt::new_err(()),
        _ => PyRuntimeError::new_err(message),
    }
}

pub fn value_error(why: impl Display) -> PyErr {
    PyValueError::new_err(why.to_string())
}

/// The error for a value of the wrong type. `expected` is a sentence about the right types.
pub fn type_error(expected: &str, found: &Bound<PyAny>) -> PyErr {
    PyTypeError::new_err(format!("{expected}, not {}", quote(found)))
}

/// Puts `place` in front of the message of a `ValueError` or a `TypeError`.
pub fn located(py: Python, place: impl Display, error: PyErr) -> PyErr {
    let message = format!("{place}: {}", error.value(py));
    match error {
        _ if error.is_instance_of::<PyValueError>(py) => PyValueError::new_err(message),
        _ if error.is_instance_of::<PyTypeError>(py) => PyTypeError::new_err(message),
        _ => error,
    }
}

/// A value's `repr`, shortened for a message.
pub fn quote(value: &Bound<PyAny>) -> String {
    text::shorten(&format!("{value:?}"), QUOTED_LENGTH)
}

/// Issues a Python warning, which is blamed on the frame at this `stack_level`.
pub fn warn(py: Python, message: &str, stack_level: i32) -> PyResult<()> {
    let message = CString::new(&*text::printable(message))?;
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, stack_level)
}
