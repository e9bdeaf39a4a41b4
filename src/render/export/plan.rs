//! Deciding which generations to show, and which part of the plane.

use anyhow::{Result, ensure};

use super::renderer::Renderer;
use crate::analysis::{self, Kind};
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;
use crate::render::MainBody;
use crate::universe::Universe;
use crate::work::Options;

/// Frames played before the first one shown, so that it already has its colours.
pub(super) const RUN_UP: u128 = 24;
/// More generations than this are shown with some left out, unless a step is given.
const USUAL_FRAMES: u128 = 600;
const MAX_FRAMES: u128 = 20_000;
const DEFAULT_GENERATIONS: u128 = 240;
/// Generations to spend on finding a loop.
const EFFORT: u64 = 8192;

pub(super) struct FramePlan {
    /// Generations before the first frame, and between frames.
    pub start: u128,
    pub step: u128,
    pub frames: i128,
    /// Whether the last frame leads back to the first.
    pub is_loop: bool,
    /// What each frame has to show, less the way that the camera has travelled by then.
    pub subjects: Vec<Rect>,
    /// How far the camera moves over the whole film.
    pub travel: Point,
}

impl FramePlan {
    /// How many generations pass before the last frame.
    pub fn last_age(&self) -> u128 {
        self.step.saturating_mul(self.frames as u128 - 1).saturating_add(self.start)
    }

    /// The box around every frame's subject.
    pub fn area(&self) -> Rect {
        self.subjects
            .iter()
            .copied()
            .reduce(Rect::union)
            .unwrap_or(Rect::square(Point::default(), 1))
    }

    pub fn still(pattern: &Pattern, settings: &Renderer, options: &Options) -> Result<Self> {
        let mut plan = Self::new(settings.generations.unwrap_or(0), 1, 1)?;
        plan.frame_on(pattern, options, |_, bounds| bounds)?;
        Ok(plan)
    }

    pub fn film(pattern: &Pattern, settings: &Renderer, options: &Options) -> Result<Self> {
        if let Some(generations) = settings.generations {
            return Self::plain(pattern, settings, options, generations);
        }
        // An envelope grows behind a ship, so that there is no loop however the live cells repeat.
        if pattern.rule.coding().are_even_dead {
            return Self::plain(pattern, settings, options, DEFAULT_GENERATIONS);
        }
        let identity = analysis::identify_with(pattern, EFFORT, options);
        match (identity.kind(), identity.period().map(u128::from)) {
            (Kind::StillLife | Kind::Oscillator | Kind::Spaceship, Some(period)) => {
                let mut plan = Self::looping(settings, period, RUN_UP)?;
                plan.travel = identity.shift().unwrap_or_default();
                plan.frame_on(pattern, options, |_, bounds| bounds)?;
                Ok(plan)
            }
            (Kind::LinearGrowth, Some(period)) => {
                match Self::of_gun(pattern, settings, options, period)? {
                    Some(plan) => Ok(plan),
                    None => Self::plain(pattern, settings, options, DEFAULT_GENERATIONS),
                }
            }
            _ => {
                let to_the_end = identity.lifespan().map(|lifespan| u128::from(lifespan) + RUN_UP);
                Self::plain(pattern, settings, options, to_the_end.unwrap_or(DEFAULT_GENERATIONS))
            }
        }
    }

    fn plain(
        pattern: &Pattern,
        settings: &Renderer,
        options: &Options,
        generations: u128,
    ) -> Result<Self> {
        let step = settings.step.unwrap_or(generations.div_ceil(USUAL_FRAMES)).max(1);
        let mut plan = Self::new(0, step, generations.div_ceil(step).max(1))?;
        plan.frame_on(pattern, options, |universe, bounds| {
            MainBody::of(universe, bounds).area(bounds)
        })?;
        Ok(plan)
    }

    /// One period, starting a whole number of periods after at least `warm_up` generations.
    fn looping(settings: &Renderer, period: u128, warm_up: u128) -> Result<Self> {
        let (least, divides) =
            (period.div_ceil(USUAL_FRAMES), |step: &u128| period.is_multiple_of(*step));
        let step = match settings.step {
            Some(asked) => (1..=asked.min(period)).rev().find(divides),
            None => (least..=2 * least).find(divides),
        };
        // A prime period has no step that divides it, and is better shown whole than not at all.
        let step = step.unwrap_or(1);
        Ok(Self {
            is_loop: true,
            ..Self::new(warm_up.next_multiple_of(period), step, period / step)?
        })
    }

    /// A gun loops too, once its stream has reached the edge of the picture.
    fn of_gun(
        pattern: &Pattern,
        settings: &Renderer,
        options: &Options,
        period: u128,
    ) -> Result<Option<Self>> {
        let Some(bounds) = pattern.bounds() else { return Ok(None) };
        let reach = bounds.width.max(bounds.height) / 3;
        let mut plan = Self::looping(settings, period, 8 * (reach as u128 + RUN_UP) + period)?;
        let mut universe = Universe::with_options(pattern, options.clone());
        universe.advance(plan.start)?;
        let before = universe.cells_in(bounds.grown(reach));
        let Some(area) = before.bounds() else { return Ok(None) };
        universe.advance(period)?;
        plan.subjects = vec![area.union(bounds)];
        let repeats = universe.cells_in(bounds.grown(reach)) == before;
        // A puffer's ash repeats as well, but its engine has gone.
        universe.advance(2)?;
        Ok((repeats && universe.cells_in(bounds) != before.cropped(bounds)).then_some(plan))
    }

    fn new(start: u128, step: u128, frames: u128) -> Result<Self> {
        ensure!(
            frames <= MAX_FRAMES,
            "that makes {frames} frames, and a film may have {MAX_FRAMES}; raise --step"
        );
        Ok(Self {
            start,
            step,
            frames: frames as i128,
            is_loop: false,
            subjects: Vec::new(),
            travel: Point::default(),
        })
    }

    /// Finds the `subject` of every frame, as seen from the moving camera. An empty frame has that
    /// of the last.
    fn frame_on(
        &mut self,
        pattern: &Pattern,
        options: &Options,
        subject: fn(&Universe, Rect) -> Rect,
    ) -> Result<()> {
        let mut universe = Universe::with_options(pattern, options.clone());
        universe.advance(self.start)?;
        let grid = pattern.rule.grid.and_then(|grid| grid.finite_area());
        for index in 0..self.frames {
            universe.advance(if index == 0 { 0 } else { self.step })?;
            let back = Point::new(
                -self.travel.x * index / self.frames,
                -self.travel.y * index / self.frames,
            );
            let seen = universe.extent().map(|bounds| subject(&universe, bounds).translated(back));
            let last = self.subjects.last().copied().unwrap_or(Rect::square(Point::default(), 1));
            self.subjects.push(grid.into_iter().chain(seen).reduce(Rect::union).unwrap_or(last));
        }
        Ok(())
    }
}
