//! The options of long work: its engine, threads, memory, cancellation and progress.

use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use super::budget::Budget;
use super::cancel::CancelToken;
use super::progress::{Progress, ProgressCallback};
use super::workers::Workers;

/// Which algorithm steps a universe. The result never depends on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever is making faster progress, judged again as the pattern changes.
    #[default]
    Auto,
    /// Tiles: the fastest for chaos, and the only engine for bounded grids and for
    /// rules of long range.
    Tile,
    /// HashLife: by far the fastest for regular patterns and long runs.
    Hash,
}

/// The one handle for long work: reading, stepping, editing, analysis and rendering.
///
/// It bounds the work's memory and threads, can stop it, and hears how far it has got.
///
/// ```
/// use std::time::Duration;
///
/// use lifelab::{Engine, Options};
///
/// let modest = Options::new().engine(Engine::Tile).threads(1).memory(64 << 20);
/// let watched = Options::new()
///     .time_limit(Duration::from_secs(10))
///     .on_progress(|progress| eprintln!("{:.0}%", 100.0 * progress.share()));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(crate) engine: Engine,
    pub(crate) workers: Workers,
    pub(crate) cancel: CancelToken,
    memory: Option<usize>,
    on_progress: Option<ProgressCallback>,
}

impl Options {
    /// The automatic engine, on all cores, with half of the available memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the engine.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Sets the number of threads. Zero means one for each core, and so does any number above that.
    pub fn threads(self, count: usize) -> Self {
        let workers = match count {
            1 => Workers::Alone,
            // Threads that outnumber the cores only get in each other's way.
            _ if count == 0 || count >= Self::cores() => Workers::AllCores,
            // If the system will not start that many, the calling thread can do all the work.
            _ => rayon::ThreadPoolBuilder::new()
                .num_threads(count)
                .build()
                .map_or(Workers::Alone, |pool| Workers::Pool(Arc::new(pool))),
        };
        Self { workers, ..self }
    }

    fn cores() -> usize {
        std::thread::available_parallelism().map_or(1, usize::from)
    }

    /// Caps the memory that the work may take, in bytes.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Stops the work when `token` is cancelled.
    pub fn cancel_token(self, token: &CancelToken) -> Self {
        Self { cancel: token.with_deadline_of(&self.cancel), ..self }
    }

    /// Stops the work, as cancelling does, once this much time has passed from now.
    ///
    /// The clock starts at this call. A [`Universe`](crate::Universe) or a [`Board`](crate::Board) that
    /// keeps these options refuses every step once the time is up.
    pub fn time_limit(self, time: Duration) -> Self {
        match Instant::now().checked_add(time) {
            Some(deadline) => Self { cancel: self.cancel.until(deadline), ..self },
            None => self,
        }
    }

    /// Calls `callback` now and then while the work goes on, from any of its threads.
    pub fn on_progress(self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { on_progress: Some(ProgressCallback(Arc::new(callback))), ..self }
    }

    pub(crate) fn report(&self, done: u128, total: u128) {
        if let Some(ProgressCallback(callback)) = &self.on_progress {
            callback(Progress { done, total });
        }
    }

    /// The options for a part of some larger work, which does its own reporting.
    pub(crate) fn without_progress(&self) -> Self {
        Self { on_progress: None, ..self.clone() }
    }

    /// The options for each of the threads that share out many small runs.
    pub(crate) fn for_each_thread(&self) -> Self {
        self.without_progress().threads(1).memory(self.memory_cap() / self.workers.count())
    }

    /// All of the memory cap, for one edit or one reading of a file.
    pub(crate) fn budget(&self) -> Budget {
        Budget::new(self.memory_cap(), Some(&self.cancel))
    }

    /// The cap, less a little for what the engines cannot count: their code, stacks and slack.
    pub(crate) fn engine_budget(&self) -> usize {
        let cap = self.memory_cap();
        cap - (cap / 6).min(16 << 20)
    }

    pub(crate) fn memory_cap(&self) -> usize {
        static DEFAULT: LazyLock<usize> =
            LazyLock::new(|| (available_memory() / 2).try_into().unwrap_or(1 << 30));
        self.memory.unwrap_or_else(|| *DEFAULT)
    }
}

fn available_memory() -> u64 {
    let (free, container) = sysinfo::System::new().map_or((None, None), |mut system| {
        system.refresh_memory();
        (Some(system.available_memory()), cgroup_limit(&mut system))
    });
    // Arrays reserve more address space than they touch, so only half of such a limit is usable.
    #[cfg(unix)]
    let address_space =
        rustix::process::getrlimit(rustix::process::Resource::As).current.map(|bytes| bytes / 2);
    #[cfg(not(unix))]
    let address_space = None;
    let known = [free, container, address_space].into_iter().flatten();
    known.filter(|&bytes| bytes > 0).min().unwrap_or(2 << 30)
}

/// The memory limit of this process's own cgroup, which may be far below the machine's.
fn cgroup_limit(system: &mut sysinfo::System) -> Option<u64> {
    let own = sysinfo::get_current_pid().ok()?;
    let only_own = sysinfo::ProcessesToUpdate::Some(&[own]);
    system.refresh_processes_specifics(only_own, false, sysinfo::ProcessRefreshKind::nothing());
    let limits = system.process(own).and_then(sysinfo::Process::cgroup_limits);
    Some(limits.or_else(|| system.cgroup_limits())?.total_memory)
}
