//! What a pattern is, and what it leaves behind.
//!
//! ```
//! use lifelab::analysis::{DEFAULT_EFFORT, Kind, census, identify};
//!
//! let glider = identify(&"bo$2bo$3o!".parse()?, DEFAULT_EFFORT);
//! assert_eq!(glider.kind(), Kind::Spaceship);
//! assert_eq!(glider.to_string(), "glider: spaceship, period 4, c/4 diagonal");
//!
//! let ash = census(&"b2o$2o$bo!".parse()?, DEFAULT_EFFORT)?;
//! assert_eq!(ash.lifespan, 1103);
//! assert_eq!((ash.objects[0].name, ash.objects[0].count), (Some("block"), 8));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The engines run the whole pattern (`run`), while `recurrence`, `growth` and `settle` watch it.
// To prove that it has settled, `group` cuts it into shapes that each have an `orbit` of their own
// and that never come to a `meeting`. Then `split` and `naming` turn those into objects.
mod bounded;
mod catalog;
mod census;
#[cfg(feature = "app")]
mod collide;
#[cfg(feature = "app")]
mod constellation;
#[cfg(feature = "app")]
mod emission;
mod group;
mod growth;
mod identify;
mod identity;
#[cfg(feature = "app")]
mod measure;
mod meeting;
mod motion;
mod naming;
mod orbit;
mod partition;
#[cfg(feature = "app")]
mod placement;
#[cfg(feature = "app")]
mod reaction;
mod recurrence;
#[cfg(feature = "app")]
mod report;
mod run;
mod settle;
mod shape;
mod split;
#[cfg(feature = "app")]
mod spotter;
#[cfg(feature = "app")]
mod stream;
#[cfg(feature = "app")]
mod survey;
mod unsettled;

pub(crate) use census::census_watched;
pub use census::{Census, Tally};
#[cfg(feature = "app")]
pub(crate) use census::{census_reporting, in_words};
#[cfg(feature = "app")]
pub(crate) use collide::{Collision, collisions};
#[cfg(feature = "app")]
pub(crate) use constellation::with_constellations;
pub(crate) use identify::identify_watched;
pub use identity::{Identity, Kind};
#[cfg(feature = "app")]
pub(crate) use measure::Anatomy;
#[cfg(feature = "app")]
pub(crate) use placement::{PlacementSearch, Placing};
#[cfg(feature = "app")]
pub(crate) use reaction::{Lane, Reaction, react};
#[cfg(feature = "app")]
pub(crate) use report::{Report, report};
#[cfg(feature = "app")]
pub(crate) use spotter::{Sighting, Spotter, tally};
#[cfg(feature = "app")]
pub(crate) use survey::{Soups, Survey, survey};
pub use unsettled::Unsettled;

use crate::pattern::Pattern;
use crate::work::{CancelToken, Options};

/// A number of generations to search that is enough for the well-known methuselahs.
pub const DEFAULT_EFFORT: u64 = 100_000;

/// Tells what kind of pattern this is, searching at most `effort` generations.
///
/// Periods and settling are proved by comparing cells. Linear growth is judged from populations,
/// and confirmed far beyond `effort`. Anything else, or anything too large, is [`Kind::Unknown`].
pub fn identify(pattern: &Pattern, effort: u64) -> Identity {
    identify_watched(pattern, effort, &Options::new(), &CancelToken::new())
}

/// Runs a pattern until only still lifes, oscillators and escaping spaceships are left, and counts
/// them.
///
/// # Errors
///
/// If it has not settled within `effort` generations, keeps growing, or is too large to follow,
/// or if its rule has more than two states or a longer range.
pub fn census(pattern: &Pattern, effort: u64) -> Result<Census, Unsettled> {
    census_watched(pattern, effort, &Options::new(), &CancelToken::new())
}

#[cfg(test)]
mod tests;
