//! Steps a shape on an otherwise empty plane to see whether it returns. If it does, its *orbit*
//! is the list of its phases.

use super::motion::PeriodicMotion;
use super::shape::SparseShape;
use crate::geometry::{Isometry, Point, Rect};
use crate::rule::Table;
use crate::work::{CancelToken, Halt};

/// What analysis needs to know of a rule on the plane.
pub(crate) struct PlaneRule {
    pub table: Table,
    /// The table to apply on leaving an even and an odd generation.
    pub steps: [Table; 2],
    /// 2 if the background alternates, or else 1. Every period is a multiple of it.
    pub background_period: u64,
    pub symmetries: Vec<Isometry>,
    /// The bits of a square that can affect its outcome.
    pub neighbourhood: usize,
}

impl PlaneRule {
    pub fn new(table: Table) -> Self {
        let matters =
            |bit: &usize| (0..512).any(|square| table.get(square) != table.get(square ^ bit));
        Self {
            table,
            steps: table.phases(),
            background_period: 1 + u64::from(table.alternates()),
            symmetries: table.symmetries(),
            neighbourhood: (0..9).map(|bit| 1 << bit).filter(matters).sum(),
        }
    }

    /// The index into `steps` for this generation: 1 if an alternating background is alive then.
    pub fn parity(&self, generation: u128) -> usize {
        (generation % u128::from(self.background_period)) as usize
    }
}

/// How long to step a shape before concluding that it does not return.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TraceLimit {
    pub period: u64,
    /// The sum of the populations of the generations to try.
    pub cells: usize,
}

impl TraceLimit {
    /// Whether the limit allows at least 16 steps of a shape with this population.
    pub fn admits(self, population: usize) -> bool {
        population <= self.cells / 16
    }
}

/// One period of a shape that returns.
pub(crate) struct Orbit {
    pub motion: PeriodicMotion,
    /// The [parity](PlaneRule::parity) of the first phase's generation.
    pub parity: usize,
    pub phases: Vec<SparseShape>,
    /// The box around all the phases.
    pub envelope: Rect,
}

impl Orbit {
    /// Steps `shape` until it returns, if it does. Also gives the number of cells stepped.
    pub fn trace(
        shape: SparseShape,
        parity: usize,
        plane_rule: &PlaneRule,
        trace_limit: TraceLimit,
        cancel: &CancelToken,
    ) -> Result<(Option<Self>, usize), Halt> {
        let mut envelope = shape.bounds();
        let widest = 2 * envelope.width.max(envelope.height) + 64;
        let (mut phases, mut work) = (vec![shape], 0);
        for time in 1..=trace_limit.period as usize {
            let last = &phases[time - 1];
            work += last.len();
            if work > trace_limit.cells {
                break;
            }
            cancel.check()?;
            let next = last.step(&plane_rule.steps[(parity + time - 1) % 2]);
            let shift_from = |earlier: usize| {
                let in_step =
                    ((time - earlier) as u64).is_multiple_of(plane_rule.background_period);
                next.shift_from(&phases[earlier]).filter(|_| in_step)
            };
            if let Some(shift) = shift_from(0) {
                let motion = PeriodicMotion { period: time as u64, shift };
                return Ok((Some(Self { motion, parity, phases, envelope }), work));
            }
            // Stop if it repeats a phase other than the first, since it can then never return. Most
            // debris soon does.
            let marks = [time.saturating_sub(2), time.next_power_of_two() / 2];
            let bounds = next.bounds();
            if next.len() == 0
                || bounds.width.max(bounds.height) > widest
                || marks.into_iter().any(|mark| shift_from(mark).is_some())
            {
                break;
            }
            envelope = envelope.union(bounds);
            phases.push(next);
        }
        Ok((None, work))
    }

    /// The orbit of a part of the first phase that is known to return with the whole.
    pub fn of_part(
        &self,
        part: SparseShape,
        plane_rule: &PlaneRule,
        cancel: &CancelToken,
    ) -> Result<Self, Halt> {
        let (parity, mut envelope, mut phases) = (self.parity, part.bounds(), vec![part]);
        loop {
            cancel.check()?;
            let time = phases.len();
            let next = phases[time - 1].step(&plane_rule.steps[(parity + time - 1) % 2]);
            let period = time as u64;
            if let Some(shift) = next
                .shift_from(&phases[0])
                .filter(|_| period.is_multiple_of(plane_rule.background_period))
            {
                return Ok(Self {
                    motion: PeriodicMotion { period, shift },
                    parity,
                    phases,
                    envelope,
                });
            }
            assert!(period < self.motion.period, "a part returns no later than the whole");
            envelope = envelope.union(next.bounds());
            phases.push(next);
        }
    }

    /// The mean of its cells over a period, less its drift, from the corner of the first phase's box.
    pub fn steady_middle(&self) -> (f64, f64) {
        let (corner, period) = (self.phases[0].bounds().corner(), self.phases.len() as f64);
        let along = |axis: fn(Point) -> i128| {
            let mean = |phase: &SparseShape| {
                phase.cells().iter().map(|&cell| axis(cell - corner) as f64).sum::<f64>()
                    / phase.len() as f64
            };
            (self.phases.iter().map(mean).sum::<f64>()
                - axis(self.motion.shift) as f64 * (period - 1.0) / 2.0)
                / period
        };
        (along(|it| it.x), along(|it| it.y))
    }

    /// The phase at `time`, which may be negative, and how far it has moved by then.
    pub fn at(&self, time: i128) -> (&SparseShape, Point) {
        let phase = time.rem_euclid(self.motion.period.into());
        (&self.phases[phase as usize], self.motion.shift_by(time))
    }
}
