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
//!
//! Each function that may take long has a form that takes [`Options`](crate::Options), which can
//! cancel it, hears of its progress, and bounds its memory and threads.
//!
//! | To | Call |
//! |---|---|
//! | Tell what kind of pattern it is | [`identify`] |
//! | Get its heat, rotor, or what it emits as well | [`describe`] |
//! | Count what it settles into | [`census`] |
//! | Find the objects that are on a board now | [`find_objects`] |
//! | Tally many soups | [`survey`] |
//! | Lay a tally out, or name its objects from your own files | [`stamp_collection`], [`Names`] |
//! | Find the rules in which it does the same | [`rule_range`] |
//! | Take periodic objects back in time | [`rewind`] |
//! | List the collisions of two or three objects | [`collide`] |
//! | See what a piece does to a board, or find where it should go | [`react`], [`placements`] |

mod describing;
mod json;
mod objects;
mod reactions;
mod rewind;
mod settling;
mod soups;
mod unsettled;

pub use describing::bearing::Bearing;
pub(crate) use describing::constellation::with_constellations;
pub use describing::emission::{Emission, Emitted, Heading, Mechanism};
pub use describing::finder::{Object, find_objects};
pub(crate) use describing::finder::{ObjectFinder, tally};
pub use describing::measure::{Anatomy, Measures};
pub use describing::names::Names;
pub use describing::report::{Report, describe};
pub use describing::rule_range::{RuleRange, rule_range};
pub use describing::stamps::stamp_collection;
pub use objects::kind::Kind;
pub use objects::naming::apgcode_named;
pub use objects::tally::Tally;
pub(crate) use objects::tally::in_words;
pub use reactions::collide::{CollideError, Collision, collide};
pub use reactions::comparison::react;
pub(crate) use reactions::lanes::{Lane, react_with_lanes};
pub(crate) use reactions::placement::PlacementSearch;
pub use reactions::placement::{Candidate, placements};
pub use reactions::reaction::{Growth, Reaction};
pub use rewind::{RewindError, rewind};
pub use settling::census::{Census, census, census_with};
pub use settling::identify::{identify, identify_with};
pub use settling::identity::Identity;
pub use settling::run::DEFAULT_EFFORT;
pub use soups::series::SoupSeries;
pub use soups::survey::{Find, Methuselah, Survey, SurveyError, survey};
pub use unsettled::Unsettled;

#[cfg(test)]
mod tests;
