//! How recently each dot changed, which is what colour shows.

use crate::pattern::{Raster, Viewport};

/// How many shades there are of a live cell, and of a trail. Few enough that most of the screen
/// keeps its colour from one frame to the next.
pub(crate) const SHADES: u8 = 16;

const HOT: u8 = u8::MAX;
/// Cells that have just come into view are of unknown age.
const LUKEWARM: u8 = 110;
/// The share of its heat, in 256ths, that a dot keeps from one generation to the next.
const COOLING: u16 = 200;
/// When frames skip generations, heat follows the average, so that nothing strobes.
const AVERAGING: u16 = 210;

/// A picture, with the heat of each of its dots.
#[derive(Clone, Debug, Default)]
pub(crate) struct Glow {
    pub raster: Raster,
    heat: Vec<u8>,
}

/// How to colour one dot. Higher is more recent, or denser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shade {
    Empty,
    Trail(u8),
    Live(u8),
}

impl Glow {
    /// The next picture, `generations` after this one.
    pub fn followed_by(&self, raster: Raster, generations: u128) -> Self {
        let cooled = |heat: u8, share: u16| ((u16::from(heat) * share) >> 8) as u8;
        let gain = HOT - cooled(HOT, AVERAGING);
        match generations {
            0 => self.carried_to(
                raster,
                |heat, changed, alive| if changed { HOT * u8::from(alive) } else { heat },
            ),
            1 => self.carried_to(
                raster,
                |heat, changed, _| if changed { HOT } else { cooled(heat, COOLING) },
            ),
            _ => self.carried_to(raster, |heat, changed, _| {
                cooled(heat, AVERAGING) + gain * u8::from(changed)
            }),
        }
    }

    /// `next` gives a dot's heat from its last, from whether it changed, and whether it is alive.
    fn carried_to(&self, raster: Raster, next: impl Fn(u8, bool, bool) -> u8) -> Self {
        let (view, old_view) = (raster.view, self.raster.view);
        let mut heat: Vec<u8> =
            raster.density.iter().map(|&density| LUKEWARM * u8::from(density > 0.0)).collect();
        let shared =
            view.area().intersection(old_view.area()).filter(|_| view.scale == old_view.scale);
        let (width, height) = shared.map_or((0, 0), |area| {
            ((area.width >> view.scale) as usize, area.height >> view.scale)
        });
        for y in 0..height {
            let start = |view: Viewport| view.index_of(view.dot_of(shared?.corner()).offset(0, y));
            let (Some(new), Some(old)) = (start(view), start(old_view)) else { break };
            let now = heat[new..new + width].iter_mut().zip(&raster.density[new..]);
            for ((heat, &now), (&was_hot, &was)) in
                now.zip(self.heat[old..].iter().zip(&self.raster.density[old..]))
            {
                *heat = next(was_hot, now != was, now > 0.0);
            }
        }
        Self { raster, heat }
    }

    /// What `paint` makes of each dot's shade, in reading order. Shades go by age where a dot is a
    /// cell, and otherwise mostly by density.
    pub fn shaded<T: Copy>(&self, paint: impl Fn(Shade) -> T) -> Vec<T> {
        let (scale, densities) = (self.raster.view.scale, &self.raster.density);
        let dead = |level| if scale == 0 && level > 2 { Shade::Trail(level) } else { Shade::Empty };
        let dots = densities
            .iter()
            .zip(&self.heat)
            .map(|(&density, heat)| (density, heat / (HOT / SHADES + 1)));
        let code =
            |density: f32, level: u8| SHADES * u8::from(density > 0.0) + level.min(SHADES - 1);
        let codes: Vec<u8> = if scale == 0 {
            dots.map(|(density, by_heat)| code(density, by_heat)).collect()
        } else {
            // Far out, even the densest dot is nearly empty, so shades are relative to it.
            let densest = densities
                .iter()
                .fold(0.5f32.powi(scale as i32 + 1), |most, &density| most.max(density));
            let by_density = |density: f32| (density / densest).sqrt() * f32::from(SHADES);
            dots.map(|(density, by_heat)| {
                code(density, (0.7 * by_density(density) + 0.3 * f32::from(by_heat)) as u8)
            })
            .collect()
        };
        // Going through a code and a table spares each dot a branch that could not be predicted.
        let paints: [T; 256] = std::array::from_fn(|code| match code as u8 {
            level @ ..SHADES => paint(dead(level)),
            code => paint(Shade::Live(code % SHADES)),
        });
        codes.into_iter().map(|code| paints[usize::from(code)]).collect()
    }
}
