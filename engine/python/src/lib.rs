//! The native part of the Python module `reversi_arena`. It converts between Python's values and
//! the engine's, and has no rule, search or statistic of its own.
//!
//! The doc comments of the exported classes and functions are their Python docstrings.
//! `reversi_arena/_native.pyi` declares their types.

#![allow(clippy::doc_markdown, reason = "docstrings are read as plain text")]

// Each module uses only the modules that are listed before it.
mod errors;

mod arguments;
mod arrays;
mod caller;
mod drawing;

mod grid;
mod pickle;

mod position;

mod function_bot;
mod game;
mod stock_player;

mod batch;
mod dataset;
mod runs;

#[pyo3::pymodule(name = "_native")]
mod native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::batch::Batch;
    #[pymodule_export]
    use crate::dataset::{dataset, label};
    #[pymodule_export]
    use crate::game::{PyGame, read_games};
    #[pymodule_export]
    use crate::position::PyPosition;
    #[pymodule_export]
    use crate::runs::{play_match, play_rating, play_review, play_tournament};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The crate `numpy` loads NumPy when it makes its first array, and panics if Ctrl-C interrupts
    /// that. So the first array is made here, and not after some long work.
    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        module.py().import("numpy")?;
        numpy::PyArray1::<i8>::zeros(module.py(), 1, false);
        Ok(())
    }
}
