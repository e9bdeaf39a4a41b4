//! Numbers, boxes, errors and warnings, between Rust and Python.

use std::ffi::CString;
use std::fmt::Display;

use lifelab::{Point, Population, Rect};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyOverflowError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyInt;

/// No number that the library takes is larger.
const COORDINATE_LIMIT: i128 = 1 << 120;

/// The most cells that are put in a list. Python needs about a hundred bytes for each.
const MAX_LISTED_CELLS: usize = 20_000_000;

pub fn bad_input(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn warn(py: Python<'_>, message: impl Display) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(message.to_string())?, 2)
}

/// A whole number. One that `T` cannot hold is a `ValueError`, like any other bad input.
#[derive(Clone, Copy)]
pub struct Whole<T>(pub T);

impl<'py, T: TryFrom<i128>> FromPyObject<'_, 'py> for Whole<T> {
    type Error = PyErr;

    fn extract(number: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        // Python's stable interface is far slower with 128 bits than with 64.
        let value = match number.extract::<i64>().map(i128::from).or_else(|_| number.extract()) {
            Err(error) if error.is_instance_of::<PyOverflowError>(number.py()) => None,
            other => Some(other?),
        };
        let value = value.filter(|it| (-COORDINATE_LIMIT..COORDINATE_LIMIT).contains(it));
        value
            .and_then(|it| it.try_into().ok())
            .map(Self)
            .ok_or_else(|| bad_input(format!("{} is out of range", *number)))
    }
}

impl<'py> IntoPyObject<'py> for Whole<i128> {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        i64::try_from(self.0)
            .map_or_else(|_| self.0.into_bound_py_any(py), |it| it.into_bound_py_any(py))
    }
}

pub type Coordinate = Whole<i128>;

/// Left, top, width and height.
pub type Area = (Coordinate, Coordinate, Coordinate, Coordinate);

/// x, y and state.
pub type Cell = (Coordinate, Coordinate, Whole<u8>);

pub fn rect((left, top, width, height): Area) -> Rect {
    Rect::new(Point::new(left.0, top.0), width.0, height.0)
}

pub fn area(Rect { left, top, width, height }: Rect) -> Area {
    (Whole(left), Whole(top), Whole(width), Whole(height))
}

pub fn exact(py: Python<'_>, population: Population) -> PyResult<Bound<'_, PyAny>> {
    match population.to_u128().and_then(|count| u64::try_from(count).ok()) {
        Some(count) => count.into_bound_py_any(py),
        None => py.get_type::<PyInt>().call1((population.to_string(),)),
    }
}

/// The cells in reading order, unless there are too many.
pub fn listed(
    cells: impl Iterator<Item = (Point, u8)>,
) -> PyResult<Vec<(Coordinate, Coordinate, u8)>> {
    let mut cells: Vec<_> = cells
        .take(MAX_LISTED_CELLS + 1)
        .map(|(at, state)| (Whole(at.x), Whole(at.y), state))
        .collect();
    if cells.len() > MAX_LISTED_CELLS {
        return Err(bad_input(
            "more than 20,000,000 cells cannot be listed; crop the pattern first",
        ));
    }
    cells.sort_unstable_by_key(|(x, y, _)| (y.0, x.0));
    Ok(cells)
}
