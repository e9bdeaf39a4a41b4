//! What can be chosen about an exported picture.

use crate::geometry::Rect;
use crate::picture::Colours;
use crate::work::Options;

#[derive(Clone, Debug)]
pub(crate) struct ExportSettings {
    /// For a GIF, how many generations it shows. For a still, how many pass before it is taken.
    pub generations: Option<u128>,
    /// Generations from one frame to the next.
    pub step: Option<u128>,
    /// Pixels a cell.
    pub cell: Option<u16>,
    /// The largest picture wanted, when `cell` is not given.
    pub fit: (usize, usize),
    pub frames_per_second: u16,
    pub colours: Colours,
    pub has_trails: bool,
    /// The cells to show, where otherwise that is all of them.
    pub crop: Option<Rect>,
    pub shows_generation: bool,
    pub options: Options,
}

impl ExportSettings {
    pub const DEFAULT_FIT: (usize, usize) = (960, 720);
    pub const DEFAULT_FRAME_RATE: u16 = 15;

    pub fn new(colours: Colours, options: Options) -> Self {
        let (fit, frames_per_second) = (Self::DEFAULT_FIT, Self::DEFAULT_FRAME_RATE);
        Self {
            generations: None,
            step: None,
            cell: None,
            fit,
            frames_per_second,
            colours,
            has_trails: true,
            crop: None,
            shows_generation: false,
            options,
        }
    }
}
