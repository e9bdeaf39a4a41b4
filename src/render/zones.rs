//! The shapes of cells.
//!
//! A large cell is painted in zones, from its edge inwards. What each paint shows in each zone
//! gives the shapes: solid for live cells, rings for future ones, small marks for trails.

use super::camera::Camera;
use super::paint::Paint;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Zone {
    Gap,
    Ring,
    Body,
    Core,
    /// All of a cell that is too small for zones.
    Whole,
}

/// How cells of one size look.
pub(super) struct Brush {
    /// For each zone, the pixel that each paint of a dot gives.
    pixels: [[u8; 256]; 5],
    has_pixels: bool,
    /// The side of a cell.
    pub size: f64,
}

impl Brush {
    pub fn new(camera: &Camera, has_grid: bool) -> Self {
        let (has_pixels, size) = (camera.surface.has_pixels(), 1.0 / camera.cells_a_pixel());
        let grid = if has_grid { Paint::GRID } else { Paint::BACKGROUND };
        // With pixels the grid is lines between the cells. In text it is a dot in each.
        let (line, dot) = match has_pixels {
            true => (if size >= 7.5 { grid } else { Paint::BACKGROUND }, Paint::BACKGROUND),
            false => (Paint::BACKGROUND, grid),
        };
        let is_hollow = |paint| has_pixels && matches!(paint, Paint::FUTURE | Paint::BORN);
        let pixel = |zone: Zone, paint: Paint| match (zone, paint) {
            (_, Paint::BACKGROUND | Paint::SELECTED) => paint,
            (Zone::Whole, _) => Self::whole(paint),
            (Zone::Gap, _) => line,
            (Zone::Core, Paint::EMPTY) => dot,
            (_, Paint::EMPTY) => Paint::BACKGROUND,
            (Zone::Core, _) if paint.is_wash() => paint.as_mark(),
            (Zone::Ring | Zone::Body, _) if paint.is_wash() => Paint::BACKGROUND,
            (Zone::Body | Zone::Core, _) if is_hollow(paint) => Paint::BACKGROUND,
            _ => paint,
        };
        let zones = [Zone::Gap, Zone::Ring, Zone::Body, Zone::Core, Zone::Whole];
        let pixels =
            zones.map(|zone| std::array::from_fn(|paint| pixel(zone, Paint(paint as u8)).0));
        Self { pixels, has_pixels, size }
    }

    /// Whether cells are large enough for a gap, a ring or a mark.
    pub fn has_zones(&self) -> bool {
        self.size + 1e-6 >= if self.has_pixels { 4.0 } else { 2.0 }
    }

    /// What a paint shows in a cell that has no zones.
    #[inline]
    pub fn whole(paint: Paint) -> Paint {
        if paint == Paint::EMPTY { Paint::BACKGROUND } else { paint }
    }

    #[inline]
    pub fn pixel(&self, zone: Zone, paint: Paint) -> u8 {
        self.pixels[zone as usize][usize::from(paint.0)]
    }

    /// [`Self::zone`] from top to bottom. In text the gap is above a cell and not below it. Many fonts
    /// draw the upper half block short of the row above, which would rule a line through the cell.
    pub fn zone_down(&self, offset: usize, length: usize) -> Zone {
        self.zone(if self.has_pixels { offset } else { length.saturating_sub(offset + 1) }, length)
    }

    /// The zone of a pixel that is `offset` into a cell of this `length`, along one axis.
    pub fn zone(&self, offset: usize, length: usize) -> Zone {
        let size = self.size + 1e-6;
        let gap = if size >= 4.0 { (size / 24.0).max(1.0) as usize } else { 0 };
        let side = length.saturating_sub(gap);
        if offset >= side {
            return Zone::Gap;
        }
        let depth = offset.min(side - 1 - offset);
        match self.has_pixels {
            false if offset == (side - 1) / 2 => Zone::Core,
            true if size < 6.0 => Zone::Whole,
            true if depth < (size / 9.0).max(1.0) as usize => Zone::Ring,
            true if depth >= (side - 1) * 2 / 5 => Zone::Core,
            _ => Zone::Body,
        }
    }
}
