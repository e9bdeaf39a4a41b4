//! What the jobs work with.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::analysis::Spotter;
use crate::format::ReadOptions;
use crate::pattern::Budget;
use crate::rule::RuleSources;
use crate::store::{Kept, Source};
use crate::universe::{Options, Watch};

/// Analysis uses an eighth of the memory cap, up to this.
const MAX_ANALYSIS_BYTES: usize = 256 << 20;
/// An analysis that takes longer is no longer of interest.
const ANALYSIS_TIME: Duration = Duration::from_secs(5);

pub(crate) type Reload = Box<dyn Fn() -> Result<Source> + Send + Sync>;

pub(crate) struct Tools {
    /// For analysis, which must leave the cores and the memory to the board.
    pub(super) options: Options,
    /// Where boards are kept, if there is a home folder.
    pub(super) kept: Option<Kept>,
    pub(super) folders: Vec<PathBuf>,
    rules: RuleSources,
    /// Reads the watched file again, with the options that it was first read with.
    pub(super) reload: Option<Reload>,
    pub(super) spotter: Mutex<Spotter>,
    memory_cap: usize,
    analysis_time: Option<Duration>,
    /// Opened at the first copy. Under X11, what was copied lasts only while this does.
    desktop_clipboard: Option<Mutex<Option<arboard::Clipboard>>>,
}

impl Tools {
    pub fn new(
        board_options: &Options,
        kept: Option<Kept>,
        folders: Vec<PathBuf>,
        rules: RuleSources,
        reload: Option<Reload>,
    ) -> Self {
        let memory_cap = board_options.memory_cap();
        // Over SSH, the desktop here is not the one in front of the person, unless X is forwarded.
        let is_remote = ["SSH_CONNECTION", "DISPLAY"].map(|name| std::env::var_os(name).is_some())
            == [true, false];
        Self {
            options: Options::new().threads(1).memory((memory_cap / 8).min(MAX_ANALYSIS_BYTES)),
            kept,
            folders,
            rules,
            reload,
            spotter: Mutex::default(),
            memory_cap,
            analysis_time: Some(ANALYSIS_TIME),
            desktop_clipboard: (!is_remote).then(Mutex::default),
        }
    }

    /// Tools that neither look at the clock nor touch the desktop.
    #[cfg(test)]
    pub fn for_tests(kept: Option<Kept>) -> Self {
        let tools = Self::new(
            &Options::new().memory(1 << 30),
            kept,
            Vec::new(),
            RuleSources::default(),
            None,
        );
        Self { analysis_time: None, desktop_clipboard: None, ..tools }
    }

    #[cfg(test)]
    pub fn reloading(self, reload: Reload) -> Self {
        Self { reload: Some(reload), ..self }
    }

    pub(super) fn read_options(&self) -> ReadOptions {
        ReadOptions { rules: self.rules.clone(), ..ReadOptions::default() }
    }

    /// The same watch, which also gives up once an analysis has taken too long.
    pub(super) fn for_analysis<'a>(&self, watch: Watch<'a>) -> Watch<'a> {
        self.analysis_time.map_or(watch, |time| watch.until(Instant::now() + time))
    }

    /// For turning and placing cells that are not on the board.
    pub(super) fn edit_budget<'a>(&self, watch: Watch<'a>) -> Budget<'a> {
        Budget::new((self.memory_cap / 4).max(4 << 20), watch.interrupt)
    }

    /// Returns whether the desktop's clipboard now holds `text`.
    pub(super) fn copy_to_desktop(&self, text: &str) -> bool {
        let Some(Ok(mut clipboard)) = self.desktop_clipboard.as_ref().map(Mutex::lock) else {
            return false;
        };
        if clipboard.is_none() {
            *clipboard = arboard::Clipboard::new().ok();
        }
        clipboard.as_mut().is_some_and(|clipboard| clipboard.set_text(text).is_ok())
    }
}
