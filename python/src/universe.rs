//! Cells that are edited and stepped in place, as Golly's scripts expect.

use std::sync::{Mutex, MutexGuard};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::convert::{Area, Cell, Coordinate, Whole, area, exact, rect};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::waiting::{advance, options};

#[pyclass(frozen, module = "lifelab._native")]
pub struct Universe(Mutex<lifelab::Universe>);

impl Universe {
    /// To wait for another thread, while holding the interpreter's lock, would be to wait for ever.
    fn held(&self) -> PyResult<MutexGuard<'_, lifelab::Universe>> {
        self.0.try_lock().map_err(|_| PyRuntimeError::new_err("another thread is using the board"))
    }
}

#[pymethods]
impl Universe {
    #[new]
    fn new(pattern: &Pattern) -> Self {
        Self(Mutex::new(lifelab::Universe::with_options(&pattern.0, options(0))))
    }

    fn advance(&self, py: Python<'_>, generations: Whole<u128>) -> PyResult<()> {
        advance(py, &mut *self.held()?, generations.0)
    }

    fn pattern(&self) -> PyResult<Pattern> {
        Ok(Pattern(self.held()?.to_pattern()))
    }

    fn cropped(&self, area: Area) -> PyResult<Pattern> {
        Ok(Pattern(self.held()?.cropped(rect(area))))
    }

    fn generation(&self) -> PyResult<u128> {
        Ok(self.held()?.generation())
    }

    fn population<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        exact(py, self.held()?.population())
    }

    fn extent(&self) -> PyResult<Option<Area>> {
        Ok(self.held()?.extent().map(area))
    }

    fn state(&self, x: Coordinate, y: Coordinate) -> PyResult<u8> {
        Ok(self.held()?.state((x.0, y.0)))
    }

    fn set_states(&self, cells: Vec<Cell>) -> PyResult<()> {
        let mut universe = self.held()?;
        for (x, y, state) in cells {
            let state = Rule::check_state(universe.rule(), state.0)?;
            universe.set_state((x.0, y.0), state);
        }
        Ok(())
    }
}
