//! Pictures of patterns: a PNG or an SVG of one generation, or a looping GIF of many.
//!
//! A [`Renderer`] holds the choices. From those a `plan` decides which generations and cells to show,
//! `canvas` sizes the picture, and the `job` runs the pattern and paints each frame.

mod canvas;
mod format;
mod frame_names;
mod gif;
mod job;
mod labels;
mod plan;
mod renderer;
mod svg;

pub use format::ImageFormat;
pub(crate) use frame_names::FrameNames;
pub(crate) use renderer::Framing;
pub use renderer::{Rendered, Renderer};
