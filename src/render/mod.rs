//! Pictures and films of patterns: see [`Renderer`].

// The screen, in every graphics mode, and image files all share one way from cells to pixels:
//
// Universe -> Raster -> Glow -> Dots -> Picture -> text, kitty, sixel, iTerm2, PNG, SVG or GIF
//             density   + heat  + overlays  indexed pixels
//
// A `Camera` says which cells the pixels stand for. A *dot* is one cell, or far out a square of
// cells. In a text mode, a *pixel* is the smallest part of a character that can be lit.

mod activity;
mod bitmap;
mod camera;
mod dots;
mod export;
mod focus;
mod framing;
mod glow;
mod hexagons;
mod icons;
mod paint;
mod painter;
mod projection;
mod state_colours;
mod surface;
mod theme;
mod zones;
mod zoom;

pub(crate) use activity::busiest_places;
pub(crate) use bitmap::Picture;
pub(crate) use camera::Camera;
pub(crate) use dots::Dots;
pub(crate) use export::{FrameNames, Framing};
pub use export::{ImageFormat, Rendered, Renderer};
pub(crate) use focus::{MainBody, firing_direction, nearest_cell};
pub(crate) use glow::Glow;
pub(crate) use paint::{Paint, Palette};
pub(crate) use painter::paint;
pub(crate) use surface::{Graphics, Surface, UNDER_IMAGE, pixel_span};
pub use theme::Theme;
pub(crate) use theme::{Colours, Rgb, THEMES};
pub(crate) use zoom::Zoom;
