//! A board's past, and the future that it has already been through.
//!
//! Life cannot be run backwards, so earlier generations are recomputed from keyframes. An *edit*
//! keyframe is part of the story: the start, and each generation at which someone changed the
//! cells. A *shortcut* only saves time, and any may be dropped.

use std::sync::Arc;
use std::time::Duration;

use crate::pattern::Pattern;

const MAX_EDITS: usize = 2000;
const MAX_SHORTCUTS: usize = 256;
const MAX_SAMPLES: usize = 768;

/// A shortcut is due after this much stepping, or after 25 times its own cost if that is more.
const SHORTCUT_SPACING: Duration = Duration::from_millis(8);
const SPACING_PER_COST: u32 = 25;

#[derive(Debug)]
pub(super) struct Keyframe {
    pub pattern: Pattern,
    pub bytes: usize,
    /// Someone changed the cells here, where otherwise they were opened or computed.
    pub is_drawn: bool,
}

impl Keyframe {
    pub fn new(pattern: Pattern) -> Arc<Self> {
        Arc::new(Self { bytes: pattern.cells.bytes(), pattern, is_drawn: false })
    }

    pub fn drawn(pattern: Pattern) -> Arc<Self> {
        Arc::new(Self { bytes: pattern.cells.bytes(), pattern, is_drawn: true })
    }

    pub fn generation(&self) -> u128 {
        self.pattern.generation
    }
}

/// The edit keyframes: all that cannot be recomputed.
#[derive(Clone)]
pub(super) struct Story {
    /// Where reset goes. It outlasts `edits[0]` when the oldest edits have to be forgotten.
    pub origin: Arc<Keyframe>,
    /// In order of generation, and never empty.
    edits: Vec<Arc<Keyframe>>,
}

impl Story {
    pub fn new(origin: Arc<Keyframe>) -> Self {
        Self { edits: vec![origin.clone()], origin }
    }
}

pub(super) struct Timeline {
    story: Story,
    shortcuts: Vec<Arc<Keyframe>>,
    /// Generation and population, for the graph.
    samples: Vec<(u128, f64)>,
    budget: usize,
    work_since_shortcut: Duration,
    shortcut_cost: Duration,
}

impl Timeline {
    pub fn new(story: Story, budget: usize) -> Self {
        let samples = story
            .edits
            .iter()
            .map(|edit| (edit.generation(), edit.pattern.population().to_f64()))
            .collect();
        // A guess until the first is timed: a microsecond for each block.
        let shortcut_cost =
            Duration::from_micros(story.origin.pattern.cells.block_count().min(1 << 16));
        Self {
            story,
            shortcuts: Vec::new(),
            samples,
            budget,
            work_since_shortcut: Duration::ZERO,
            shortcut_cost,
        }
    }

    pub fn story(&self) -> &Story {
        &self.story
    }

    /// Takes up another version of the story, keeping what was learnt before the two part.
    pub fn retell(&mut self, story: Story) {
        let (old, new) = (&self.story.edits, &story.edits);
        let shared = old.iter().zip(new).take_while(|(a, b)| Arc::ptr_eq(a, b)).count();
        let parting =
            [old, new].into_iter().filter_map(|edits| Some(edits.get(shared)?.generation())).min();
        match parting {
            _ if shared == 0 => return *self = Self::new(story, self.budget),
            Some(generation) => self.forget_from(generation),
            None => {}
        }
        self.story = story;
    }

    pub fn start(&self) -> u128 {
        self.story.edits[0].generation()
    }

    pub fn samples(&self) -> &[(u128, f64)] {
        &self.samples
    }

    /// The last keyframe at or before `generation`, which must not be before the start.
    pub fn keyframe_for(&self, generation: u128) -> &Keyframe {
        let (shortcut, edit) = (last_until(&self.shortcuts, generation), self.edit_for(generation));
        shortcut.filter(|shortcut| shortcut.generation() > edit.generation()).unwrap_or(edit)
    }

    /// The edit that `generation` grew from.
    pub fn edit_for(&self, generation: u128) -> &Arc<Keyframe> {
        last_until(&self.story.edits, generation).unwrap_or(&self.story.edits[0])
    }

    pub fn next_edit_after(&self, generation: u128) -> Option<&Arc<Keyframe>> {
        self.story
            .edits
            .get(self.story.edits.partition_point(|edit| edit.generation() <= generation))
    }

    /// An edit replaces whatever future there was.
    pub fn add_edit(&mut self, edit: Arc<Keyframe>) {
        self.forget_from(edit.generation());
        let story = &mut self.story;
        if edit.generation() <= story.origin.generation() {
            story.origin = edit.clone();
        }
        story.edits.retain(|earlier| earlier.generation() < edit.generation());
        story.edits.push(edit);
        while story.edits.len() > MAX_EDITS
            || (story.edits.len() > 2 && bytes(&story.edits) > self.budget / 2)
        {
            story.edits.remove(0);
        }
        let start = self.start();
        self.shortcuts.retain(|shortcut| shortcut.generation() > start);
        self.samples.retain(|&(generation, _)| generation >= start);
    }

    fn forget_from(&mut self, generation: u128) {
        self.shortcuts.retain(|shortcut| shortcut.generation() < generation);
        self.samples.retain(|&(sampled, _)| sampled < generation);
    }

    /// Counts time spent stepping, and says whether it is enough to deserve a shortcut.
    pub fn add_work(&mut self, time: Duration) -> bool {
        self.work_since_shortcut += time;
        self.work_since_shortcut >= SHORTCUT_SPACING.max(SPACING_PER_COST * self.shortcut_cost)
    }

    pub fn add_shortcut(&mut self, shortcut: Arc<Keyframe>, cost: Duration) {
        (self.work_since_shortcut, self.shortcut_cost) = (Duration::ZERO, cost);
        let now = shortcut.generation();
        if let Err(place) = self.shortcuts.binary_search_by_key(&now, |known| known.generation()) {
            self.shortcuts.insert(place, shortcut);
        }
        // They thin out with distance from the present, where the next step back will be taken.
        while self.shortcuts.len() > MAX_SHORTCUTS || bytes(&self.shortcuts) > self.budget / 2 {
            let at =
                |index: usize| self.shortcuts[index.min(self.shortcuts.len() - 1)].generation();
            let worth = |&index: &usize| {
                let gap = at(index + 1) - index.checked_sub(1).map_or(self.start(), at);
                (gap as f64 / at(index).abs_diff(now) as f64).to_bits()
            };
            let Some(least) = (0..self.shortcuts.len()).min_by_key(worth) else { break };
            self.shortcuts.remove(least);
        }
    }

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

fn last_until(keyframes: &[Arc<Keyframe>], generation: u128) -> Option<&Arc<Keyframe>> {
    keyframes[..keyframes.partition_point(|keyframe| keyframe.generation() <= generation)].last()
}

fn bytes(keyframes: &[Arc<Keyframe>]) -> usize {
    keyframes.iter().map(|keyframe| keyframe.bytes).sum()
}
