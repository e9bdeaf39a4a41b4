//! How recently each dot changed, which is what colour shows.

use super::paint::Paint;
use crate::pattern::{Raster, Viewport};

const HOT: u8 = u8::MAX;
/// Cells that have just come into view are of unknown age.
const LUKEWARM: u8 = 110;
/// The share of its heat, in 256ths, that a dot keeps from one generation to the next.
const COOLING: u16 = 200;
/// When frames skip generations, heat follows the average, so that nothing strobes.
const AVERAGING: u16 = 210;
/// A dead cell cooler than this leaves no trail.
const FAINTEST_TRAIL: u8 = 64;

/// A raster, with the heat of each of its dots.
#[derive(Clone, Debug, Default)]
pub(crate) struct Glow {
    pub raster: Raster,
    heat: Vec<u8>,
}

impl Glow {
    pub fn of(raster: Raster) -> Self {
        Self::default().followed_by(raster, 0)
    }

    /// The next picture, so many `steps` after this one.
    pub fn followed_by(&self, raster: Raster, steps: u128) -> Self {
        let cooled = |heat: u8, share: u16| ((u16::from(heat) * share) >> 8) as u8;
        let gain = HOT - cooled(HOT, AVERAGING);
        match steps {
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
        }
    }

    /// `next` gives a dot's heat from its last, from whether it changed, and whether it is alive.
    fn carried_to(&self, raster: Raster, next: impl Fn(u8, bool, bool) -> u8) -> Self {
        let (view, old_view) = (raster.view, self.raster.view);
        let mut heat: Vec<u8> = if view == old_view {
            vec![0; raster.density.len()]
        } else {
            raster.density.iter().map(|&density| LUKEWARM * u8::from(density > 0.0)).collect()
        };
        let shared =
            view.area().intersection(old_view.area()).filter(|_| view.scale == old_view.scale);
        let (width, height) = shared.map_or((0, 0), |area| {
            ((area.width >> view.scale) as usize, area.height >> view.scale)
        });
        for y in 0..height {
            let start = |view: Viewport| view.index_of(view.dot_of(shared?.corner()).offset(0, y));
            let (Some(new), Some(old)) = (start(view), start(old_view)) else { break };
            let now = heat[new..][..width].iter_mut().zip(&raster.density[new..][..width]);
            let before = self.heat[old..][..width].iter().zip(&self.raster.density[old..][..width]);
            for ((heat, &now), (&was_hot, &was)) in now.zip(before) {
                *heat = next(was_hot, now != was, now > 0.0);
            }
        }
        Self { raster, heat }
    }

    /// Each dot's paint, in reading order. Cells that `are_tiny` get fewer ages and no trails: the
    /// eye would gain nothing from more, and the picture would take far longer to send.
    pub(super) fn paints(&self, has_trails: bool, are_tiny: bool) -> Vec<Paint> {
        let dots = self.raster.density.iter().zip(&self.heat);
        if self.raster.view.scale > 0 {
            // Brightness goes up a step each time that the density doubles, up to the usual one.
            let usual = self.usual_density();
            let [low, middle, high] = [0.25, 0.5, 0.95].map(|share| share * usual);
            let paint = |(&density, &heat): (&f32, &u8)| {
                let brightness =
                    u8::from(density > low) + u8::from(density > middle) + u8::from(density > high);
                let hue = u8::from(heat > 50) + u8::from(heat > 170);
                if density > 0.0 { Paint::far(brightness, hue) } else { Paint::EMPTY }
            };
            return dots.map(paint).collect();
        }
        let (coarse, middle) = if are_tiny { (0b1100, 0b0010) } else { (0b1111, 0) };
        let faintest = if has_trails && !are_tiny { FAINTEST_TRAIL - 1 } else { HOT };
        let paint = |(&density, &heat): (&f32, &u8)| {
            let trail = Paint::trail(heat.saturating_sub(FAINTEST_TRAIL) / 48);
            let dead = if heat > faintest { trail } else { Paint::EMPTY };
            if density > 0.0 { Paint::live((heat / 16) & coarse | middle) } else { dead }
        };
        dots.map(paint).collect()
    }

    /// The median density of the dots that have any cells, from a sample. Far out, even the densest
    /// dot is nearly empty, so only a comparison among them gives contrast.
    fn usual_density(&self) -> f32 {
        const SAMPLE: usize = 1 << 14;
        // An odd stride does not fall in step with the rows of a regular pattern.
        let stride = (self.raster.density.len() / SAMPLE) | 1;
        let sample = self.raster.density.iter().step_by(stride).copied();
        let mut lit: Vec<f32> = sample.filter(|&density| density > 0.0).collect();
        match lit.len() {
            0 => 0.0,
            count => *lit.select_nth_unstable_by(count / 2, f32::total_cmp).1,
        }
    }
}
