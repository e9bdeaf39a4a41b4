//! A show of soups and presets, with nothing else on the screen.

use std::time::{Duration, Instant};

use crate::format::ReadOptions;
use crate::geometry::{Point, Rect};
use crate::pattern::Symmetry;
use crate::presets;
use crate::random::Random;
use crate::store::{Origin, SoupRecipe, Source};
use crate::tui::runner::{Mirror, Speed};
use crate::work::Budget;

const STEADY_SCENE: Duration = Duration::from_secs(12);
const LAST_LOOK: Duration = Duration::from_secs(2);
const LONGEST_PRESET: Duration = Duration::from_secs(60);
const LONGEST_SOUP: Duration = Duration::from_secs(240);

pub(crate) struct Screensaver {
    began: Instant,
    ends: Instant,
    scenes: u64,
}

impl Screensaver {
    pub(super) const SPEED: Speed = Speed::Rate(15);

    pub(super) fn new(now: Instant) -> Self {
        Self { began: now, ends: now, scenes: 0 }
    }

    /// When the scene ends.
    pub(super) fn next_tick(&self) -> Instant {
        self.ends
    }

    /// Nothing new will happen in this scene. One that `has_come_to_rest` ends soon, and one that
    /// always was an oscillator or a ship gets its time.
    pub(super) fn shorten_scene(&mut self, now: Instant, has_come_to_rest: bool) {
        let end = if has_come_to_rest { now + LAST_LOOK } else { self.began + STEADY_SCENE };
        self.ends = self.ends.min(end);
    }

    /// Soups, which suit a `window` of this many cells, and presets take turns.
    pub(super) fn next_scene(
        &mut self,
        window: Rect,
        random: &mut Random,
        now: Instant,
    ) -> Option<Source> {
        let is_soup = self.scenes.is_multiple_of(2);
        let ends = now + if is_soup { LONGEST_SOUP } else { LONGEST_PRESET };
        *self = Self { began: now, ends, scenes: self.scenes + 1 };
        if is_soup { any_soup(window, random) } else { any_preset(random) }
    }
}

/// Most are mirrored, which is the prettier kind. All are large enough to stay busy for minutes.
fn any_soup(window: Rect, random: &mut Random) -> Option<Source> {
    let style = random.below(6);
    let part = |length: i128, is_mirrored: bool| length / if is_mirrored { 2 } else { 1 };
    let width = part(window.width.clamp(110, 400), style > 0);
    let height = part(window.height.clamp(64, 240), style > 2);
    let recipe =
        SoupRecipe { width, height, density: 0.36, seed: random.word(), symmetry: Symmetry::NONE };
    let mut source = Origin::Soup(recipe).load(&ReadOptions::default()).ok()?;
    let mirror =
        Mirror { across: style > 0, down: style > 2, centre: Point::default(), is_even: false };
    let cells = &mut source.reading.pattern.cells;
    *cells = Budget::unlimited(|budget| mirror.apply(cells, budget));
    Some(source)
}

fn any_preset(random: &mut Random) -> Option<Source> {
    let lively: Vec<_> = presets::all()
        .iter()
        .filter(|preset| !matches!(preset.category(), "still lifes" | "eaters and reflectors"))
        .collect();
    Origin::Preset(lively[random.below(lively.len())]).load(&ReadOptions::default()).ok()
}
