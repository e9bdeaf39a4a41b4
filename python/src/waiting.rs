//! Long work, done so that other Python threads run meanwhile and Ctrl-C stops it.

use std::fmt::Display;
use std::sync::OnceLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, process, thread};

use lifelab::{CancelToken, Options, Universe};
use pyo3::prelude::*;

use crate::convert::bad_input;

/// How often the waiting thread lets Python look for signals.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(25);

/// How long work may hold the interpreter's lock. Starting a thread would cost most calls more than
/// they take.
const BRIEF: Duration = Duration::from_millis(2);

static IMPORTING_PROCESS: OnceLock<u32> = OnceLock::new();

pub fn note_this_process() {
    IMPORTING_PROCESS.get_or_init(process::id);
}

/// Options for this many threads, or all with 0. A forked process works alone: the threads of its
/// pool stayed with its parent.
pub fn options(threads: usize) -> Options {
    let is_forked = IMPORTING_PROCESS.get() != Some(&process::id());
    Options::new().threads(if is_forked { 1 } else { threads })
}

/// Does `work` on a thread of its own, and cancels it if a signal raises an exception.
pub fn run_interruptibly<T: Send, E: Display + Send>(
    py: Python<'_>,
    options: Options,
    work: impl FnOnce(&Options) -> Result<T, E> + Send,
) -> PyResult<T> {
    let cancel = CancelToken::new();
    let options = options.cancel_token(&cancel);
    py.detach(|| {
        thread::scope(|scope| {
            let (running, end) = mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _running = running;
                work(&options)
            })?;
            while end.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals()).inspect_err(|_| cancel.cancel())?;
            }
            worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)).map_err(bad_input)
        })
    })
}

/// Tries `work` here for a moment, and then again as [`run_interruptibly`] work. It must fail when it is cancelled.
pub fn run_inline_if_brief<T: Send, E: Display + Send>(
    py: Python<'_>,
    mut work: impl FnMut(&Options) -> Result<T, E> + Send,
) -> PyResult<T> {
    work(&options(0).time_limit(BRIEF)).or_else(|_| run_interruptibly(py, options(0), work))
}

/// Steps a universe. What the brief try has done is kept.
pub fn advance(py: Python<'_>, universe: &mut Universe, generations: u128) -> PyResult<()> {
    let target = universe.generation() + generations;
    run_inline_if_brief(py, |options| {
        universe.advance_with(target - universe.generation(), options)
    })
}
