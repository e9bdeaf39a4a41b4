//! Pictures of patterns: a PNG or an SVG of one generation, or a looping GIF of many.
//!
//! A [`Renderer`] holds the choices. From those a `shot` decides which generations and cells to show,
//! `canvas` sizes the picture, and the `production` runs the pattern and paints each frame.

mod canvas;
mod format;
mod gif;
mod production;
mod renderer;
mod shot;
mod svg;

pub use format::ImageFormat;
pub use renderer::Renderer;
