//! Rules.

use std::path::PathBuf;

use lifelab::files::Opener;
use pyo3::prelude::*;

use crate::convert::bad_input;

#[pyclass(frozen, eq, module = "lifelab._native")]
#[derive(PartialEq)]
pub struct Rule(pub lifelab::Rule);

#[pymethods]
impl Rule {
    #[new]
    fn new(py: Python<'_>, text: &str, folders: Vec<PathBuf>) -> PyResult<Self> {
        let opener = folders.into_iter().fold(Opener::new(), Opener::rule_folder);
        py.detach(|| opener.find_rule(text)).map(Self).map_err(bad_input)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn states(&self) -> usize {
        self.0.states()
    }
}

impl Rule {
    /// The library takes a state that the rule lacks as 1. In a program it is more likely a mistake.
    pub fn check_state(rule: &lifelab::Rule, state: u8) -> PyResult<u8> {
        let exists = usize::from(state) < rule.states();
        exists.then_some(state).ok_or_else(|| bad_input(format!("{rule} has no state {state}")))
    }
}
