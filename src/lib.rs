//! Conway's Game of Life and its relatives, on very fast engines.
//!
//! A [`Pattern`] is cells at one moment, with a [`Rule`]. A [`Universe`] steps it, choosing between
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
//! | To | Use |
//! |---|---|
//! | Get a pattern | [`files::open`], [`presets`], [`Soup`], or `parse` on its text |
//! | Move, turn, join or compare patterns | The methods and operators of [`Pattern`] |
//! | Run one | [`Pattern::advanced`], or a [`Universe`] |
//! | Edit one, with undo and a timeline | [`Board`] and [`Edit`] |
//! | Learn what it is, what it leaves, or how objects collide | [`analysis`] |
//! | Find its parent, or an oscillator or a spaceship to order | [`search`] |
//! | Save it | [`files::save`], or [`format`](mod@format) for any output |
//! | Draw it | [`render`] |
//! | Cancel any of that, follow its progress, or bound its memory and threads | [`Options`] |
//!
//! The default feature `app` builds the terminal program. Turn it off to get only this library.

// A few private parts of the library, such as the gliding camera, are called only by the program. The
// default build is the one that finds dead code.
#![cfg_attr(not(feature = "app"), allow(dead_code, unused_imports))]

pub mod analysis;
mod board;
mod count;
mod engine;
pub mod files;
pub mod format;
mod geometry;
mod pattern;
mod population;
pub mod presets;
mod random;
pub mod render;
mod rule;
pub mod search;
#[cfg(test)]
mod testing;
mod text;
mod universe;
mod work;

#[cfg(feature = "app")]
mod cli;
#[cfg(feature = "app")]
mod store;
#[cfg(feature = "app")]
mod tui;

pub use board::{Board, Edit, EditError, Edited};
#[cfg(feature = "app")]
#[doc(hidden)]
pub use cli::{main, run_command};
pub use geometry::{Orientation, Point, Rect};
pub use pattern::{Combine, HashSoup, LetteringError, Pattern, Soup, SoupError, Symmetry};
pub use population::Population;
pub use rule::{Rule, RuleError};
pub use universe::{StepError, Universe};
pub use work::{CancelToken, Engine, Halt, Options, Progress};
