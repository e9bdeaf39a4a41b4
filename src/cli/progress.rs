//! A progress bar that appears only for long work, and only on a terminal.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::text::with_commas;

const DELAY: Duration = Duration::from_millis(400);
const STEPS: f64 = 10_000.0;

pub(super) struct Progress {
    started: Instant,
    bar: OnceLock<ProgressBar>,
}

impl Progress {
    pub fn start() -> Self {
        Self { started: Instant::now(), bar: OnceLock::new() }
    }

    pub fn set(&self, share: f64, message: impl FnOnce() -> String) {
        if self.started.elapsed() < DELAY {
            return;
        }
        let bar = self.bar.get_or_init(|| {
            let template = "{spinner} {bar:32} {percent:>3}%  {msg}  {elapsed}";
            let style =
                ProgressStyle::with_template(template).expect("the template is well formed");
            let bar = ProgressBar::new(STEPS as u64).with_style(style.progress_chars("━╸ "));
            let bar =
                bar.with_elapsed(self.started.elapsed()).with_finish(ProgressFinish::AndClear);
            bar.enable_steady_tick(Duration::from_millis(100));
            bar
        });
        bar.set_position((share * STEPS) as u64);
        bar.set_message(message());
    }

    /// For a search that has gone `age` of at most `effort` generations.
    pub fn set_generation(&self, age: u64, effort: u64) {
        self.set(age as f64 / effort as f64, || format!("generation {}", with_commas(age)));
    }

    /// Runs `print` with the bar out of its way.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match self.bar.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}
