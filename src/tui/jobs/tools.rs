//! What the jobs work with.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::analysis::ObjectFinder;
use crate::files::Source;
use crate::format::ReadOptions;
use crate::rule::RuleSources;
use crate::store::{FolderNames, StateFolder};
use crate::work::{Budget, CancelToken, Engine, Options};

/// Analysis uses an eighth of the memory cap, up to this.
const MAX_ANALYSIS_BYTES: usize = 256 << 20;
/// An analysis that takes longer is no longer of interest.
const ANALYSIS_TIME: Duration = Duration::from_secs(5);

pub(crate) type Reload = Box<dyn Fn(&Options) -> Result<Source> + Send + Sync>;

pub(crate) struct Tools {
    /// For analysis, which must leave the cores and the memory to the board.
    pub(super) options: Options,
    /// For a search that the person is waiting for. It has the board's threads.
    pub(super) search_options: Options,
    /// Where boards are kept, if there is a home folder.
    pub(super) kept: Option<StateFolder>,
    pub(super) folders: Vec<PathBuf>,
    rules: RuleSources,
    /// Reads the watched file again, with the options that it was first read with.
    pub(super) reload: Option<Reload>,
    pub(super) object_finder: Mutex<ObjectFinder>,
    pub(super) names: FolderNames,
    memory_cap: usize,
    analysis_time: Option<Duration>,
    /// Opened at the first copy. Under X11, what was copied lasts only while this does.
    desktop_clipboard: Option<Mutex<Option<arboard::Clipboard>>>,
}

impl Tools {
    pub fn new(
        board_options: &Options,
        kept: Option<StateFolder>,
        folders: Vec<PathBuf>,
        rules: RuleSources,
        reload: Option<Reload>,
    ) -> Self {
        let memory_cap = board_options.memory_cap();
        // Over SSH, the desktop here is not the one in front of the person, unless X is forwarded.
        let is_set = |name| std::env::var_os(name).is_some();
        let is_remote = is_set("SSH_CONNECTION") && !is_set("DISPLAY");
        let for_analysis = board_options
            .clone()
            .engine(Engine::Auto)
            .memory((memory_cap / 8).min(MAX_ANALYSIS_BYTES));
        Self {
            options: for_analysis.clone().threads(1),
            search_options: for_analysis,
            names: FolderNames::new(folders.clone()),
            kept,
            folders,
            rules,
            reload,
            object_finder: Mutex::default(),
            memory_cap,
            analysis_time: Some(ANALYSIS_TIME),
            desktop_clipboard: (!is_remote).then(Mutex::default),
        }
    }

    /// Tools that put no time limit on analysis, and do not touch the desktop.
    #[cfg(test)]
    pub fn for_tests(kept: Option<StateFolder>) -> Self {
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

    /// For reading or writing a file.
    pub(super) fn file_limits(&self, cancel: &CancelToken) -> Options {
        Options::new().memory(self.memory_cap).cancel_token(cancel)
    }

    pub(super) fn read_options(&self, cancel: &CancelToken) -> ReadOptions {
        ReadOptions {
            rules: self.rules.clone(),
            limits: self.file_limits(cancel),
            ..ReadOptions::default()
        }
    }

    /// The options for an analysis that `cancel` can stop.
    pub(super) fn options_under(&self, cancel: &CancelToken) -> Options {
        self.options.clone().cancel_token(cancel)
    }

    /// For a search that may go on for long. It may have half of the memory cap.
    pub(super) fn solver_options(&self, cancel: &CancelToken) -> Options {
        self.search_options.clone().memory(self.memory_cap / 2).cancel_token(cancel)
    }

    /// The same token, which also gives up once an analysis has taken too long.
    pub(super) fn for_analysis(&self, cancel: &CancelToken) -> CancelToken {
        self.analysis_time.map_or(cancel.clone(), |time| cancel.until(Instant::now() + time))
    }

    /// For turning and placing cells that are not on the board.
    pub(super) fn edit_budget(&self, cancel: &CancelToken) -> Budget {
        Budget::new((self.memory_cap / 4).max(4 << 20), Some(cancel))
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
