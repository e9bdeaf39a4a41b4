//! Pictures of a universe: where from, and in what colours. The screen and image files share this.

mod camera;
pub(crate) mod export;
mod focus;
mod glow;
mod theme;

pub(crate) use camera::{Camera, Glyphs, Zoom};
pub(crate) use focus::focus;
pub(crate) use glow::{Glow, SHADES, Shade};
pub(crate) use theme::{Colours, Rgb, THEMES, Theme};
