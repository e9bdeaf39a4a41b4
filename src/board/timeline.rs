//! A board's past, and the future that it has already been through.
//!
//! Life cannot be run backwards, so earlier generations are recomputed from keyframes. The edits
//! are the keyframes that have to be kept. A *shortcut* only saves time, and any may be dropped.

use std::sync::Arc;
use std::time::Duration;

use super::edit_history::EditHistory;
use super::keyframe::{Keyframe, Keyframes, last_until};
use crate::pattern::Pattern;

const MAX_SHORTCUTS: usize = 256;
const MAX_SAMPLES: usize = 768;

/// A shortcut is due after this much stepping, or after 25 times its own cost if that is more.
const SHORTCUT_SPACING: Duration = Duration::from_millis(8);
const SPACING_PER_COST: u32 = 25;

pub(crate) struct Timeline {
    edits: EditHistory,
    shortcuts: Vec<Arc<Keyframe>>,
    shortcut_memory: Keyframes,
    shortcut_budget: usize,
    /// Generation and population, for the graph.
    samples: Vec<(u128, f64)>,
    work_since_shortcut: Duration,
    shortcut_cost: Duration,
}

impl Timeline {
    pub fn new(edits: EditHistory, shortcut_budget: usize) -> Self {
        let sample = |edit: &Arc<Keyframe>| (edit.generation(), edit.pattern.population().to_f64());
        // A guess until the first is timed: a microsecond for each block.
        let blocks = edits.origin().pattern.cells.block_count();
        Self {
            samples: edits.all().iter().map(sample).collect(),
            edits,
            shortcuts: Vec::new(),
            shortcut_memory: Keyframes::default(),
            shortcut_budget,
            work_since_shortcut: Duration::ZERO,
            shortcut_cost: Duration::from_micros(blocks.min(1 << 16)),
        }
    }

    pub fn edits(&self) -> &EditHistory {
        &self.edits
    }

    /// Takes up other edits, keeping the shortcuts and samples from before the two differ.
    pub fn replace_edits(&mut self, edits: EditHistory) {
        match self.edits.parting_from(&edits) {
            Some(generation) if generation <= self.start() => {
                *self = Self::new(edits, self.shortcut_budget);
            }
            parting => {
                self.keep_only(self.start()..parting.unwrap_or(u128::MAX));
                self.edits = edits;
            }
        }
    }

    pub fn start(&self) -> u128 {
        self.edits.start()
    }

    /// The furthest generation that has been reached.
    pub fn end(&self) -> u128 {
        let last_edit = self.edits.source_of(u128::MAX).generation();
        self.samples.last().map_or(last_edit, |&(sampled, _)| sampled.max(last_edit))
    }

    pub fn samples(&self) -> &[(u128, f64)] {
        &self.samples
    }

    /// The last keyframe at or before `generation`, which must not be before the start.
    pub fn keyframe_for(&self, generation: u128) -> &Keyframe {
        let edit = self.edits.source_of(generation);
        let shortcut = last_until(&self.shortcuts, generation);
        shortcut.filter(|shortcut| shortcut.generation() > edit.generation()).unwrap_or(edit)
    }

    pub fn add_edit(&mut self, edit: Arc<Keyframe>) {
        let generation = edit.generation();
        self.edits.add(edit);
        self.keep_only(self.start()..generation);
    }

    /// Moves the start on to the second edit. The board must not be before that.
    pub fn forget_first_edit(&mut self) {
        if let [first, second, ..] = self.edits.all() {
            self.edits.forget(&first.clone(), &second.clone());
            self.keep_only(self.start()..u128::MAX);
        }
    }

    fn keep_only(&mut self, generations: std::ops::Range<u128>) {
        self.shortcuts.retain(|shortcut| generations.contains(&shortcut.generation()));
        self.samples.retain(|(generation, _)| generations.contains(generation));
    }

    pub fn forget_shortcuts(&mut self) {
        self.shortcuts.clear();
    }

    /// Counts time spent stepping, and says whether it is enough to deserve a shortcut.
    pub fn add_work(&mut self, time: Duration) -> bool {
        self.work_since_shortcut += time;
        self.work_since_shortcut >= SHORTCUT_SPACING.max(SPACING_PER_COST * self.shortcut_cost)
    }

    /// Adds the board that `make` returns. The time that takes decides when the next is due.
    pub fn add_shortcut(&mut self, make: impl FnOnce() -> Pattern) {
        let started = std::time::Instant::now();
        let shortcut = self.shortcut_memory.add(make(), false);
        (self.work_since_shortcut, self.shortcut_cost) = (Duration::ZERO, started.elapsed());
        let now = shortcut.generation();
        if let Err(place) = self.shortcuts.binary_search_by_key(&now, |known| known.generation()) {
            self.shortcuts.insert(place, shortcut);
        }
        while self.shortcuts.len() > MAX_SHORTCUTS
            || self.shortcut_memory.bytes() > self.shortcut_budget
        {
            let Some(least) = self.least_useful_shortcut(now) else { break };
            self.shortcuts.remove(least);
        }
    }

    /// The one that leaves the smallest gap for its distance from `now`. So shortcuts stay dense
    /// near the present, where the next step back will be taken.
    fn least_useful_shortcut(&self, now: u128) -> Option<usize> {
        let at = |index: usize| self.shortcuts[index.min(self.shortcuts.len() - 1)].generation();
        let worth = |index: usize| {
            let gap = at(index + 1) - index.checked_sub(1).map_or(self.start(), at);
            gap as f64 / at(index).abs_diff(now) as f64
        };
        (0..self.shortcuts.len()).min_by(|&a, &b| worth(a).abs().total_cmp(&worth(b).abs()))
    }

    /// Past the limit, the sample with the closest neighbours goes, unless it is a recent one.
    pub fn add_sample(&mut self, generation: u128, population: f64) {
        const RECENT: usize = 32;
        if let Err(place) = self.samples.binary_search_by_key(&generation, |&(sampled, _)| sampled)
        {
            self.samples.insert(place, (generation, population));
        }
        while self.samples.len() > MAX_SAMPLES {
            let gap = |&index: &usize| self.samples[index + 1].0 - self.samples[index - 1].0;
            let closest = (1..self.samples.len() - RECENT).min_by_key(gap).unwrap_or(1);
            self.samples.remove(closest);
        }
    }
}
