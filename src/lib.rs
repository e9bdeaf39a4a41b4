//! Conway's Game of Life and its relatives, on very fast engines.
//!
//! A [`Pattern`] is cells at one moment, with a [`Rule`]. Get one from [`presets`], from a file
//! through [`format`](mod@format), or from coordinates. A [`Universe`] steps it, choosing between
//! SIMD tiles and HashLife by itself.
//!
//! ```
//! use lifelab::{Pattern, Universe};
//!
//! let r_pentomino: Pattern = "b2o$2o$bo!".parse()?;
//! let mut universe = Universe::new(&r_pentomino);
//! universe.advance(1103)?;
//! assert_eq!(universe.population(), 116);
//!
//! universe.advance(10u128.pow(30))?;
//! assert!(universe.bounds().unwrap().width > 10i128.pow(29));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default feature `app` builds the terminal program. Turn it off to get only this library.

pub mod analysis;
mod engine;
pub mod format;
mod geometry;
mod pattern;
mod population;
pub mod presets;
mod random;
mod rule;
#[cfg(test)]
mod testing;
mod text;
mod universe;
mod work;

#[cfg(feature = "app")]
mod cli;
#[cfg(feature = "app")]
mod count;
#[cfg(feature = "app")]
mod picture;
#[cfg(feature = "app")]
mod store;
#[cfg(feature = "app")]
mod tui;

#[cfg(feature = "app")]
#[doc(hidden)]
pub use cli::main;
pub use geometry::{Point, Rect};
pub use pattern::Pattern;
pub use population::Population;
pub use rule::{Rule, RuleError};
pub use universe::{StepError, Universe};
pub use work::{Engine, Options};
