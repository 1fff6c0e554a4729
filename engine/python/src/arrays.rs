//! Reads and makes NumPy arrays.

use numpy::prelude::*;
use numpy::{Element, IntoPyArray, PyArrayDyn, PyUntypedArray};
use pyo3::exceptions::{PyMemoryError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

/// A user's array, or a list or a tensor that NumPy has made into an array.
pub struct InputArray<'py>(Bound<'py, PyUntypedArray>);

impl<'py> InputArray<'py> {
    pub fn new(value: &Bound<'py, PyAny>) -> PyResult<Self> {
        Ok(Self(value.py().import("numpy")?.call_method1("asarray", (value,))?.cast_into()?))
    }

    pub fn shape(&self) -> &[usize] {
        self.0.shape()
    }

    /// The shape as Python writes it.
    pub fn shape_text(&self) -> PyResult<String> {
        Ok(PyTuple::new(self.0.py(), self.shape())?.to_string())
    }

    /// The elements in reading order. Fails with the sentence `expected` unless the array's type is
    /// one of `kinds`, which are NumPy's letters for kinds of type.
    pub fn elements<T: Element + Copy>(&self, kinds: &[u8], expected: &str) -> PyResult<Vec<T>> {
        let found = self.0.dtype();
        if !kinds.contains(&found.kind()) {
            return Err(PyTypeError::new_err(format!("{expected}, not {found}")));
        }
        // The copy is contiguous and aligned, however the user's array lies in memory.
        let copy = self.0.call_method1("astype", (T::get_dtype(self.0.py()), "C"))?;
        Ok(copy.cast_into::<PyArrayDyn<T>>()?.to_vec()?)
    }
}

/// An array that is filled row by row without the GIL, and is then handed to NumPy without a copy.
pub struct OutputArray<T> {
    shape: Vec<usize>,
    row_length: usize,
    elements: Vec<T>,
}

impl<T: Element + Copy> OutputArray<T> {
    /// An array of `rows` rows of this shape, in which every element is `blank`.
    pub fn new(rows: usize, row_shape: &[usize], blank: T) -> PyResult<Self> {
        let (shape, row_length) = ([&[rows], row_shape].concat(), row_shape.iter().product());
        // An ordinary allocation that fails would end the interpreter.
        let mut elements = Vec::new();
        elements.try_reserve_exact(rows * row_length).map_err(|_| {
            PyMemoryError::new_err(format!(
                "an array of the shape {shape:?} does not fit in memory"
            ))
        })?;
        elements.resize(rows * row_length, blank);
        Ok(Self { shape, row_length, elements })
    }

    pub fn row(&mut self, index: usize) -> &mut [T] {
        &mut self.elements[index * self.row_length..][..self.row_length]
    }

    pub fn elements(&mut self) -> &mut [T] {
        &mut self.elements
    }

    pub fn into_numpy(self, py: Python<'_>) -> PyResult<Bound<'_, PyArrayDyn<T>>> {
        self.elements.into_pyarray(py).reshape(self.shape)
    }
}
