//! The selected pattern, running in a corner of the picker.

use std::time::{Duration, Instant};

use crate::geometry::Rect;
use crate::pattern::Pattern;
use crate::universe::Universe;
use crate::work::{Engine, Options};

pub(crate) struct Preview {
    pattern: Pattern,
    universe: Universe,
    area: Option<Rect>,
    next_step_at: Instant,
}

impl Preview {
    const STEP_TIME: Duration = Duration::from_millis(60);
    const LOOP_GENERATIONS: u128 = 480;
    /// Larger patterns are shown still, since this runs on the interface's own thread.
    const MAX_MOVING_BLOCKS: u64 = 600;

    pub(super) fn new(pattern: Pattern, now: Instant) -> Self {
        let universe = Universe::with_options(
            &pattern,
            Options::new().engine(Engine::Tile).threads(1).memory(8 << 20),
        );
        Self {
            area: pattern.cells.extent(),
            pattern,
            universe,
            next_step_at: now + 4 * Self::STEP_TIME,
        }
    }

    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    /// What the picture shows. It only grows, so that it does not jitter.
    pub fn area(&self) -> Option<Rect> {
        self.area
    }

    pub(super) fn next_tick(&self) -> Option<Instant> {
        let work = self.pattern.cells.block_count().saturating_mul(self.pattern.rule.family.cost());
        (work <= Self::MAX_MOVING_BLOCKS).then_some(self.next_step_at)
    }

    /// Steps, if a step is due.
    pub(super) fn tick(&mut self, now: Instant) {
        if self.next_tick().is_none_or(|due| now < due) {
            return;
        }
        self.next_step_at = now + Self::STEP_TIME;
        let age = self.universe.generation() - self.pattern.generation;
        if age >= Self::LOOP_GENERATIONS || self.universe.advance(1).is_err() {
            *self = Self::new(self.pattern.clone(), now);
        }
        // A spaceship takes its frame along. Anything else leaves it where it is.
        let (Some(area), Some(bounds)) = (self.area, self.universe.extent()) else { return };
        let (width, height) = (area.width.max(bounds.width), area.height.max(bounds.height));
        let left = area.left.clamp(bounds.right() - width, bounds.left);
        self.area = Some(Rect {
            left,
            top: area.top.clamp(bounds.bottom() - height, bounds.top),
            width,
            height,
        });
    }
}
