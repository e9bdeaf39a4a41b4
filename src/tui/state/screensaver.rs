//! A show of soups and presets, with nothing else on the screen.

use std::time::{Duration, Instant};

use crate::geometry::Point;
use crate::pattern::Budget;
use crate::presets;
use crate::random::Random;
use crate::store::{Origin, SoupRecipe, Source};
use crate::tui::runner::{Mirror, Speed};

/// A scene lasts at least this long, and this long after it has settled.
const SHORTEST_SCENE: Duration = Duration::from_secs(15);
const LAST_LOOK: Duration = Duration::from_secs(4);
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

    /// Nothing more will happen in this scene, so it ends soon.
    pub(super) fn has_settled(&mut self, now: Instant) {
        self.ends = self.ends.min((now + LAST_LOOK).max(self.began + SHORTEST_SCENE));
    }

    /// Soups and presets take turns.
    pub(super) fn next_scene(&mut self, random: &mut Random, now: Instant) -> Option<Source> {
        let is_soup = self.scenes.is_multiple_of(2);
        let ends = now + if is_soup { LONGEST_SOUP } else { LONGEST_PRESET };
        *self = Self { began: now, ends, scenes: self.scenes + 1 };
        if is_soup { any_soup(random) } else { any_preset(random) }
    }
}

/// Most are mirrored, which is the prettier kind.
fn any_soup(random: &mut Random) -> Option<Source> {
    let side = 8 + random.below(20) as i128;
    let recipe = SoupRecipe { width: 2 * side, height: side, density: 0.4, seed: random.word() };
    let (mut source, style) = (Origin::Soup(recipe).load().ok()?, random.below(6));
    let mirror =
        Mirror { across: style > 0, down: style > 2, centre: Point::default(), is_even: false };
    let cells = &mut source.reading.pattern.cells;
    *cells = Budget::unlimited(|budget| mirror.apply(cells, budget));
    Some(source)
}

fn any_preset(random: &mut Random) -> Option<Source> {
    let lively: Vec<_> =
        presets::all().iter().filter(|preset| preset.category() != "still lifes").collect();
    Origin::Preset(lively[random.below(lively.len())]).load().ok()
}
