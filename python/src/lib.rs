//! `lifelab._native`: the library's types and calls, as plainly as Python can be given them.
//!
//! Defaults, keywords and docstrings are in the Python files, and `_native.pyi` lists what is here.

mod analysis;
mod convert;
mod pattern;
mod rule;
mod search;
mod universe;
mod waiting;

use std::ffi::OsString;
use std::io::Write;

use pyo3::prelude::*;

/// Runs the `lifelab` command, and gives its exit status.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| {
        let status = lifelab::run_command(arguments);
        // Python ends the process, and knows nothing of Rust's buffer.
        let _ = std::io::stdout().flush();
        status
    })
}

#[pyfunction]
fn presets() -> Vec<&'static str> {
    lifelab::presets::all().iter().map(lifelab::presets::Preset::slug).collect()
}

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        analysis::{apgcode_named, census, collide, identify, survey},
        pattern::Pattern,
        presets,
        rule::Rule,
        run_command,
        search::Search,
        universe::Universe,
    };

    #[pymodule_export]
    const DEFAULT_EFFORT: u64 = lifelab::analysis::DEFAULT_EFFORT;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(_module: &Bound<'_, PyModule>) -> PyResult<()> {
        super::waiting::note_this_process();
        Ok(())
    }
}
