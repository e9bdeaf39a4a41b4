//! How recently each dot changed, which is what colour shows.

use super::paint::Paint;
use crate::pattern::{Densities, Raster, Viewport};

const HOT: u8 = u8::MAX;
/// Cells that have just come into view are of unknown age.
const LUKEWARM: u8 = 110;
/// The share of its heat, in 256ths, that a dot keeps from one generation to the next.
const COOLING: u16 = 200;
/// When frames skip generations, heat follows the average, so that nothing strobes.
const AVERAGING: u16 = 210;
/// A dead cell cooler than this leaves no trail.
const FAINTEST_TRAIL: u8 = 64;
/// Frames that are more generations apart than this have no trails.
const LONGEST_TRAIL: u128 = 16;

/// A raster, with the heat of each of its dots.
#[derive(Clone, Debug, Default)]
pub(crate) struct Glow {
    pub raster: Raster,
    heat: Vec<u8>,
    /// So many generations were skipped that where cells last stood is no trail of these.
    has_leapt: bool,
}

impl Glow {
    pub fn of(raster: Raster) -> Self {
        Self::default().followed_by(raster, 0)
    }

    /// The next picture, so many `steps` after this one.
    pub fn followed_by(&self, raster: Raster, steps: u128) -> Self {
        let cooled = |heat: u8, share: u16| ((u16::from(heat) * share) >> 8) as u8;
        let gain = HOT - cooled(HOT, AVERAGING);
        let next = match steps {
            0 => self.carried_to(
                raster,
                |heat, changed, alive| {
                    if changed { HOT * u8::from(alive) } else { heat }
                },
            ),
            1 => self.carried_to(
                raster,
                |heat, changed, _| {
                    if changed { HOT } else { cooled(heat, COOLING) }
                },
            ),
            _ => self.carried_to(raster, |heat, changed, _| {
                cooled(heat, AVERAGING) + gain * u8::from(changed)
            }),
        };
        Self { has_leapt: if steps == 0 { self.has_leapt } else { steps > LONGEST_TRAIL }, ..next }
    }

    /// `next` gives a dot's heat from its last, from whether it changed, and whether it is alive.
    fn carried_to(&self, raster: Raster, next: impl Fn(u8, bool, bool) -> u8) -> Self {
        let (view, old_view) = (raster.view, self.raster.view);
        let mut heat = match &raster.densities {
            _ if view == old_view => vec![0; self.heat.len()],
            Densities::Counts(counts) => unknown_ages(counts),
            Densities::Shares(shares) => unknown_ages(shares),
        };
        let shared =
            view.area().intersection(old_view.area()).filter(|_| view.scale == old_view.scale);
        let (width, height) = shared.map_or((0, 0), |area| {
            ((area.width >> view.scale) as usize, area.height >> view.scale)
        });
        for y in 0..height {
            let start = |view: Viewport| view.index_of(view.dot_of(shared?.corner()).offset(0, y));
            let (Some(new), Some(old)) = (start(view), start(old_view)) else { break };
            let (heat, old_heat) = (&mut heat[new..][..width], &self.heat[old..]);
            match (&raster.densities, &self.raster.densities) {
                (Densities::Counts(now), Densities::Counts(was)) => {
                    carry_row(heat, &now[new..], old_heat, &was[old..], &next);
                }
                (Densities::Shares(now), Densities::Shares(was)) => {
                    carry_row(heat, &now[new..], old_heat, &was[old..], &next);
                }
                _ => unreachable!("rasters of one scale are of one kind"),
            }
        }
        Self { raster, heat, has_leapt: false }
    }

    /// Each dot's paint, in reading order. Cells that `are_tiny` get fewer ages and no trails: the
    /// eye would gain nothing from more, and the picture would take far longer to send.
    pub(super) fn paints(&self, has_trails: bool, are_tiny: bool) -> Vec<Paint> {
        if let Some(coding) = self.raster.coding {
            let paints: [Paint; 256] = std::array::from_fn(|it| Paint::of_state(it as u8, coding));
            return self.raster.states.iter().map(|&state| paints[usize::from(state)]).collect();
        }
        let counts = match &self.raster.densities {
            Densities::Counts(counts) if self.raster.view.scale == 0 => counts,
            Densities::Counts(counts) => return far_paints(counts, &self.heat, |it| it as u8),
            Densities::Shares(shares) => return far_paints(shares, &self.heat, |it| it),
        };
        let (coarse, middle) = if are_tiny { (0b1100, 0b0010) } else { (0b1111, 0) };
        let shows_trails = has_trails && !are_tiny && !self.has_leapt;
        let faintest = if shows_trails { FAINTEST_TRAIL - 1 } else { HOT };
        let paint = |(&count, &heat): (&u8, &u8)| {
            let trail = Paint::trail(heat.saturating_sub(FAINTEST_TRAIL) / 48);
            let dead = if heat > faintest { trail } else { Paint::EMPTY };
            if count > 0 { Paint::live((heat / 16) & coarse | middle) } else { dead }
        };
        counts.iter().zip(&self.heat).map(paint).collect()
    }
}

/// Either kind of [`Densities`]. The default is that of an empty dot.
trait Density: Copy + Default + PartialOrd + Into<f32> {}

impl Density for u8 {}
impl Density for f32 {}

fn unknown_ages<T: Density>(densities: &[T]) -> Vec<u8> {
    densities.iter().map(|&density| LUKEWARM * u8::from(density > T::default())).collect()
}

fn carry_row<T: Density>(
    heat: &mut [u8],
    densities: &[T],
    old_heat: &[u8],
    old_densities: &[T],
    next: impl Fn(u8, bool, bool) -> u8,
) {
    let (now, before) = (heat.iter_mut().zip(densities), old_heat.iter().zip(old_densities));
    for ((heat, &now), (&was_hot, &was)) in now.zip(before) {
        *heat = next(was_hot, now != was, now > T::default());
    }
}

/// Brightness goes up a step each time that the density doubles, up to the usual one.
fn far_paints<T: Density>(densities: &[T], heat: &[u8], rounded_down: fn(f32) -> T) -> Vec<Paint> {
    let usual = usual_density(densities);
    let [low, middle, high] = [0.25, 0.5, 0.95].map(|share| rounded_down(share * usual));
    let paint = |(&density, &heat): (&T, &u8)| {
        let brightness =
            u8::from(density > low) + u8::from(density > middle) + u8::from(density > high);
        let hue = u8::from(heat > 50) + u8::from(heat > 170);
        if density > T::default() { Paint::far(brightness, hue) } else { Paint::EMPTY }
    };
    densities.iter().zip(heat).map(paint).collect()
}

/// The median density of the dots that have any cells, from a sample. Far out, even the densest
/// dot is nearly empty, so only a comparison among them gives contrast.
fn usual_density<T: Density>(densities: &[T]) -> f32 {
    const SAMPLE: usize = 1 << 14;
    // An odd stride does not fall in step with the rows of a regular pattern.
    let sample = densities.iter().step_by((densities.len() / SAMPLE) | 1).map(|&it| it.into());
    let mut lit: Vec<f32> = sample.filter(|&density| density > 0.0).collect();
    match lit.len() {
        0 => 0.0,
        count => *lit.select_nth_unstable_by(count / 2, f32::total_cmp).1,
    }
}
