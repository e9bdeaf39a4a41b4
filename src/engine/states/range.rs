//! Larger than Life: one generation of a window, by the running sums and taps of a [`Plan`].
//!
//! The window is treated as one long row, so every loop is a plain one that the compiler vectorises.
//! Sums wrap around, and are as narrow as the counts allow: the taps' differences still come out right.

use std::ops::Range;
use std::sync::Arc;

use num_traits::{AsPrimitive, WrappingAdd, WrappingMul, WrappingSub};

use super::taps::{OVERHANG, Plan, Tap};
use super::{Moment, TileShape};
use crate::rule::RangeRule;

/// Cells whose counts are gathered together, few enough to stay in registers.
const CHUNK: usize = 128;

trait Sum:
    Copy + Default + PartialOrd + WrappingAdd + WrappingSub + WrappingMul + From<u8> + 'static
{
}

impl Sum for u8 {}
impl Sum for u16 {}
impl Sum for u32 {}

/// Room for the sums, in whichever width is needed.
#[derive(Default)]
pub(super) struct Sums(Vec<u8>, Vec<u16>, Vec<u32>);

pub(super) struct RangeKernel {
    rule: Arc<RangeRule>,
    pub shape: TileShape,
    plan: Plan,
    /// The greatest count less the least.
    spread: i64,
    has_plain_states: bool,
}

impl RangeKernel {
    pub fn new(rule: Arc<RangeRule>) -> Self {
        let (halo, (least, most)) =
            ((rule.reach().0 as usize, rule.reach().1 as usize), rule.extremes());
        // Larger tiles waste less on their margins, and smaller ones more often sleep.
        let side = |halo: usize| (4 * halo).clamp(48, 1024);
        let width = (side(halo.0) + 2 * halo.0).next_multiple_of(64) - 2 * halo.0;
        Self {
            shape: TileShape {
                width,
                height: side(halo.1).next_multiple_of(64),
                halo,
                longest_pass: 1,
            },
            plan: Plan::cheapest(&rule),
            spread: most - least,
            has_plain_states: (0..)
                .zip(&rule.state_weights)
                .all(|(state, &it)| it == u8::from(state == 1)),
            rule,
        }
    }

    #[inline(always)]
    pub fn step(&self, window: &mut [u8], moment: Moment, sums: &mut Sums) {
        let (before, after) = self.rule.inversion(moment.generation);
        if before {
            window.iter_mut().for_each(|state| *state ^= 1);
        }
        let (stride, margins) = (self.shape.stride(), 2 * self.shape.halo.1);
        let stirs_empty_space = before || after || self.rule.state_weights[0] != 0;
        let mut top = 0;
        while let Some(rows) = self.next_band(window, top, stirs_empty_space) {
            let band = &mut window[rows.start * stride..(rows.end + margins) * stride];
            match self.spread {
                ..0x100 => self.step_with(band, moment.is_odd, &mut sums.0),
                0x100..0x1_0000 => self.step_with(band, moment.is_odd, &mut sums.1),
                _ => self.step_with(band, moment.is_odd, &mut sums.2),
            }
            top = rows.end;
        }
        if after {
            window.iter_mut().for_each(|state| *state ^= 1);
        }
    }

    /// The next stretch of the result's rows, from `top` on, that has any cell in range. The rows
    /// between are empty and stay so. Rows go in pairs, which keeps a whole number of chunks.
    #[inline(always)]
    fn next_band(&self, window: &[u8], top: usize, wants_all: bool) -> Option<Range<usize>> {
        let margins = 2 * self.shape.halo.1;
        let mut band: Option<Range<usize>> = None;
        for (y, pair) in (top..)
            .step_by(2)
            .zip(window[top * self.shape.stride()..].chunks(2 * self.shape.stride()))
        {
            if band.as_ref().is_some_and(|band| y >= band.end + margins) {
                break;
            } else if wants_all
                || pair
                    .as_chunks::<CHUNK>()
                    .0
                    .iter()
                    .any(|it| it.iter().fold(0, |all, cell| all | cell) != 0)
            {
                band = Some(band.map_or(y.saturating_sub(margins).max(top), |it| it.start)..y + 2);
            }
        }
        band.map(|it| it.start..it.end.min(self.shape.height)).filter(|it| !it.is_empty())
    }

    #[inline(always)]
    fn step_with<T: Sum>(&self, window: &mut [u8], is_odd: bool, sums: &mut Vec<T>)
    where
        i64: AsPrimitive<T>,
    {
        let (stride, shape) = (self.shape.stride(), self.shape);
        // Blank cells stand before and after the window, for the taps that reach past it.
        let padding = (OVERHANG + 1) * stride + 2 * CHUNK;
        sums.resize(shape.window_len() + 2 * padding, T::default());
        let sums = &mut sums[..window.len() + 2 * padding];
        self.add_up(window, sums, padding);
        let first = shape.halo.1 * stride;
        for start in (0..window.len() - 2 * first).step_by(CHUNK) {
            let mut counts = self.counts(&self.plan.taps[0], sums, padding + first + start);
            if let Some(taps) = self.plan.taps.get(1) {
                let upside_down = self.counts(taps, sums, padding + first + start);
                for (index, count) in counts.iter_mut().enumerate() {
                    let place = first + start + index;
                    if ((place / stride + place) % 2 == 1) != is_odd {
                        *count = upside_down[index];
                    }
                }
            }
            let mut states = [0; CHUNK];
            states.copy_from_slice(&window[first + start..][..CHUNK]);
            window[start..][..CHUNK].copy_from_slice(&self.next_states(states, &counts));
        }
    }

    /// Writes each cell's weight after the `padding`, and then takes the running sums.
    #[inline(always)]
    fn add_up<T: Sum>(&self, window: &[u8], sums: &mut [T], padding: usize) {
        sums[..padding].fill(T::default());
        sums[padding + window.len()..].fill(T::default());
        let cells = sums[padding..].iter_mut().zip(window);
        if self.has_plain_states {
            cells.for_each(|(sum, &state)| *sum = u8::from(state == 1).into());
        } else {
            cells.for_each(|(sum, &state)| {
                *sum = self.rule.state_weights[usize::from(state)].into()
            });
        }
        for &(across, down) in self.plan.directions {
            match (down * self.shape.stride() as isize + across) as usize {
                step @ 32.. => add_earlier::<T, 32>(sums, step),
                step => add_earlier::<T, 1>(sums, step),
            }
        }
    }

    /// The counts of a chunk of cells, whose first has its sum at `start`.
    #[inline(always)]
    fn counts<T: Sum>(&self, taps: &[Tap], sums: &[T], start: usize) -> [T; CHUNK]
    where
        i64: AsPrimitive<T>,
    {
        let mut counts = [T::default(); CHUNK];
        for &Tap { offset: (x, y), weight } in taps {
            let from = start.wrapping_add_signed(y * self.shape.stride() as isize + x);
            let pairs = counts.iter_mut().zip(&sums[from..][..CHUNK]);
            match weight {
                1 => pairs.for_each(|(count, sum)| *count = count.wrapping_add(sum)),
                -1 => pairs.for_each(|(count, sum)| *count = count.wrapping_sub(sum)),
                _ => pairs.for_each(|(count, sum)| {
                    *count = count.wrapping_add(&sum.wrapping_mul(&weight.as_()))
                }),
            }
        }
        counts
    }

    #[inline(always)]
    fn next_states<T: Sum>(&self, mut states: [u8; CHUNK], counts: &[T; CHUNK]) -> [u8; CHUNK]
    where
        i64: AsPrimitive<T>,
    {
        let mut fires = [false; CHUNK];
        for (wanted, intervals) in [(0, &self.rule.births), (1, &self.rule.survivals)] {
            for interval in intervals {
                let (first, span): (T, T) =
                    (interval.start().as_(), (interval.end() - interval.start()).as_());
                for index in 0..CHUNK {
                    fires[index] |=
                        (states[index] == wanted) & (counts[index].wrapping_sub(&first) <= span);
                }
            }
        }
        let last = (self.rule.states - 1) as u8;
        for (state, fires) in states.iter_mut().zip(fires) {
            let older = if *state == 0 || *state == last { 0 } else { *state + 1 };
            *state = if fires { 1 } else { older };
        }
        states
    }
}

/// Adds to each sum the one that is `step` before it, `N` at a time. The last few may be left out.
#[inline(always)]
fn add_earlier<T: Sum, const N: usize>(sums: &mut [T], step: usize) {
    for start in (0..(sums.len() - step) / N).map(|index| index * N) {
        // Copies show the compiler that the two do not overlap.
        let (mut earlier, mut later) = ([T::default(); N], [T::default(); N]);
        earlier.copy_from_slice(&sums[start..][..N]);
        later.copy_from_slice(&sums[start + step..][..N]);
        (0..N).for_each(|index| later[index] = later[index].wrapping_add(&earlier[index]));
        sums[start + step..][..N].copy_from_slice(&later);
    }
}
