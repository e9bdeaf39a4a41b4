//! A progress bar that appears only for long work, and only on a terminal.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::text::brief;
use crate::work::Options;

const DELAY: Duration = Duration::from_millis(400);
const STEPS: f64 = 10_000.0;

/// Clears the bar when it is dropped.
pub(super) struct ProgressDisplay(Arc<LateBar>);

struct LateBar {
    started: Instant,
    bar: OnceLock<ProgressBar>,
}

impl ProgressDisplay {
    pub fn start() -> Self {
        Self(Arc::new(LateBar { started: Instant::now(), bar: OnceLock::new() }))
    }

    /// Options whose progress this shows, with `label` saying how many units are done.
    pub fn showing(&self, options: &Options, label: fn(u128) -> String) -> Options {
        let bar = self.0.clone();
        options.clone().on_progress(move |progress| {
            bar.set((progress.total < u128::MAX).then(|| progress.share()), || label(progress.done))
        })
    }

    pub fn set(&self, share: f64, message: impl FnOnce() -> String) {
        self.0.set(Some(share), message);
    }

    /// Runs `print` with the bar out of its way.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match self.0.bar.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

impl Drop for ProgressDisplay {
    fn drop(&mut self) {
        self.0.bar.get().inspect(|bar| bar.finish_and_clear());
    }
}

pub(super) fn generation_label(done: u128) -> String {
    format!("generation {}", brief(done))
}

impl LateBar {
    /// Work that has no known end has no `share`, and gets no bar.
    fn set(&self, share: Option<f64>, message: impl FnOnce() -> String) {
        if self.started.elapsed() < DELAY {
            return;
        }
        let bar = self.bar.get_or_init(|| {
            let template = if share.is_some() {
                "{spinner} {bar:32} {percent:>3}%  {msg}  {elapsed}"
            } else {
                "{spinner} {msg}  {elapsed}"
            };
            let style =
                ProgressStyle::with_template(template).expect("the template is well formed");
            let bar = ProgressBar::new(STEPS as u64).with_style(style.progress_chars("━╸ "));
            let bar = bar.with_elapsed(self.started.elapsed());
            bar.enable_steady_tick(Duration::from_millis(100));
            bar
        });
        bar.set_position((share.unwrap_or(0.0) * STEPS) as u64);
        bar.set_message(message());
    }
}
