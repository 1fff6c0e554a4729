//! Reads the arguments that several functions share.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use reversi::{Openings, Settings};
use reversi_arena::schedule::Header;
use reversi_rules::{Game, Side};

use crate::errors::{exception, quote, type_error, value_error};

/// How Python writes the two sides, as the 6x6 course does.
pub const SIDES: [&str; 2] = ["B", "W"];

pub fn game(name: &Bound<PyAny>) -> PyResult<Game> {
    let name = name.cast::<PyString>().map_err(|_| type_error("game is 6x6, 8x8 or hex", name))?;
    name.to_cow()?.parse().map_err(value_error)
}

/// Reads a side's letter, or its number as `Batch.sides` gives it.
pub fn side(value: &Bound<PyAny>) -> PyResult<Side> {
    let is_it = |side: &Side| {
        value.extract::<String>().is_ok_and(|it| it == SIDES[*side])
            || value.extract::<usize>().is_ok_and(|it| it == side.index())
    };
    let refusal = || value_error(format!("a side is \"B\" or \"W\", not {}", quote(value)));
    Side::ALL.into_iter().find(is_it).ok_or_else(refusal)
}

/// Reads the argument called `name` as a whole number that is not negative.
pub fn natural(name: &str, value: &Bound<PyAny>) -> PyResult<u64> {
    let whole: i128 = value
        .extract()
        .map_err(|_| type_error(&format!("{name} must be a whole number"), value))?;
    let problem = if whole < 0 { "cannot be negative" } else { "must be below 2**64" };
    whole.try_into().map_err(|_| value_error(format!("{name} {problem}, but is {}", quote(value))))
}

pub fn seed(value: Option<&Bound<PyAny>>) -> PyResult<u64> {
    value.map_or(Ok(Header::SEED), |it| natural("seed", it))
}

/// The default settings, with the number of `jobs` if it is given.
pub fn settings(jobs: Option<&Bound<PyAny>>) -> PyResult<Settings> {
    let jobs = jobs.map(|it| natural("jobs", it)).transpose()?;
    Ok(Settings::default().with_jobs(jobs.map(|it| it as usize)))
}

pub fn openings(value: &Bound<PyAny>) -> PyResult<Openings> {
    if let Ok(text) = value.cast::<PyString>() {
        return text.to_cow()?.parse().map_err(exception);
    }
    let expected = "openings is \"balanced\", \"random:PLIES\" or the path of a file";
    value.extract::<PathBuf>().map(Openings::File).map_err(|_| type_error(expected, value))
}

/// Reads a tuple, a list or an array of two integers, which are the forms that the judge accepts
/// from a Python file.
pub fn row_and_column(value: &Bound<PyAny>) -> Option<(i64, i64)> {
    let is_sequence = value.is_instance_of::<PyTuple>()
        || value.is_instance_of::<PyList>()
        || value.hasattr("ndim").unwrap_or(false);
    is_sequence.then(|| value.extract::<[i64; 2]>().ok().map(Into::into))?
}
