//! How recently each dot changed, which is what colour shows.

use crate::geometry::Point;
use crate::pattern::Raster;

/// How many shades there are of a live cell, and of a trail. Few enough that most of the screen
/// keeps its colour from one frame to the next.
pub(crate) const SHADES: u8 = 16;

const HOT: f32 = 255.0;
/// Cells that have just come into view are of unknown age.
const LUKEWARM: u8 = 110;
const COOLING: f32 = 0.78;
/// When frames skip generations, heat follows the average, so that nothing strobes.
const AVERAGING: f32 = 0.18;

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
        let (view, old_view) = (raster.view, self.raster.view);
        let offset =
            (view.scale == old_view.scale).then(|| old_view.dot_of(view.cell_of(Point::default())));
        let mut heat = vec![0; raster.density.len()];
        let rows = heat.chunks_mut(view.width.max(1)).zip(raster.density.chunks(view.width.max(1)));
        for (y, (heats, densities)) in rows.enumerate() {
            for (x, (heat, &now)) in heats.iter_mut().zip(densities).enumerate() {
                *heat = match offset
                    .and_then(|offset| old_view.index_of(offset.offset(x as i128, y as i128)))
                {
                    Some(old) => next_heat(
                        self.heat[old],
                        now != self.raster.density[old],
                        now > 0.0,
                        generations,
                    ),
                    None => LUKEWARM * u8::from(now > 0.0),
                };
            }
        }
        Self { raster, heat }
    }

    pub fn shading(&self) -> Shading<'_> {
        let view = self.raster.view;
        let densities = self.raster.density.iter().copied();
        let densest =
            if view.scale == 0 { 1.0 } else { densities.fold(f32::MIN_POSITIVE, f32::max) };
        // Far out, even the densest dot is nearly empty, so shades are relative to it.
        Shading { glow: self, per_density: 1.0 / densest.max(0.5 * 0.5f32.powi(view.scale as i32)) }
    }
}

fn next_heat(heat: u8, changed: bool, alive: bool, generations: u128) -> u8 {
    let heat = f32::from(heat);
    let next = match (generations, changed) {
        (0, true) => HOT * f32::from(alive),
        (0, false) => heat,
        (1, true) => HOT,
        (1, false) => heat * COOLING,
        _ => heat + AVERAGING * (HOT * f32::from(changed) - heat),
    };
    next as u8
}

pub(crate) struct Shading<'a> {
    glow: &'a Glow,
    per_density: f32,
}

impl Shading<'_> {
    /// The shade of the dot at this index: by age where a dot is a cell, else mostly by density.
    #[inline]
    pub fn shade(&self, index: usize) -> Shade {
        let (density, heat) = (self.glow.raster.density[index], self.glow.heat[index]);
        let by_heat = heat / (u8::MAX / SHADES + 1);
        match (density > 0.0, self.glow.raster.view.scale) {
            (true, 0) => Shade::Live(by_heat),
            (true, _) => {
                let by_density = (density * self.per_density).sqrt() * f32::from(SHADES);
                Shade::Live(((0.7 * by_density + 0.3 * f32::from(by_heat)) as u8).min(SHADES - 1))
            }
            (false, 0) if by_heat > 2 => Shade::Trail(by_heat),
            (false, _) => Shade::Empty,
        }
    }
}
