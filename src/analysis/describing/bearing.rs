//! How one spaceship flies against another: its direction, its lane and its timing.

use std::fmt;

use super::emission::Heading;
use super::finder::Object;
use crate::analysis::objects::motion::gcd;

/// How the lower of two spaceships flies against the upper. It prints as one phrase.
///
/// It is measured between the ships' middles, so it depends on no choice of phase. A lane is one cell,
/// or for a diagonal ship, one half-diagonal.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bearing {
    /// The directions of the upper and the lower.
    pub headings: [Heading; 2],
    /// How many lanes to the upper ship's right the lower flies, if their paths are parallel.
    pub lanes: Option<f64>,
    /// How many generations later the lower comes to where their paths cross, or to where the
    /// upper is now.
    pub delay: f64,
}

impl Object {
    /// How `other` flies against this one, if both are spaceships.
    pub(super) fn bearing_of(&self, other: &Self) -> Option<Bearing> {
        let headings = [Heading::of(self.shift)?, Heading::of(other.shift)?];
        let velocity = |ship: &Self| {
            (ship.shift.x as f64 / ship.period as f64, ship.shift.y as f64 / ship.period as f64)
        };
        let (own, theirs, corners) =
            (velocity(self), velocity(other), other.bounds.corner() - self.bounds.corner());
        let apart = (
            corners.x as f64 + other.middle.0 - self.middle.0,
            corners.y as f64 + other.middle.1 - self.middle.1,
        );
        let cross = |a: (f64, f64), b: (f64, f64)| a.0 * b.1 - a.1 * b.0;
        let dot = |a: (f64, f64), b: (f64, f64)| a.0 * b.0 + a.1 * b.1;
        // Adding 0.0 turns -0.0 into 0.0.
        let to_a_tenth = |value: f64| (value * 10.0).round() / 10.0 + 0.0;
        let (lanes, delay) = if self.shift.x * other.shift.y == self.shift.y * other.shift.x {
            let steps =
                gcd(self.shift.x.unsigned_abs() as u64, self.shift.y.unsigned_abs() as u64) as f64;
            (
                Some(cross(own, apart) * self.period as f64 / steps),
                -dot(apart, theirs) / dot(theirs, theirs),
            )
        } else {
            (None, (cross(apart, own) - cross(apart, theirs)) / cross(own, theirs))
        };
        Some(Bearing { headings, lanes: lanes.map(to_a_tenth), delay: to_a_tenth(delay) })
    }
}

impl fmt::Display for Bearing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([first, second], time) =
            (self.headings, crate::text::counted(self.delay.abs(), "generation"));
        let later = |yes, no| if self.delay >= 0.0 { yes } else { no };
        let lane = match self.lanes {
            None => {
                return write!(
                    f,
                    "the ship going {second} comes to the crossing {time} {} the one going {first}",
                    later("after", "before")
                );
            }
            Some(0.0) => "in its lane".to_owned(),
            Some(lanes) => format!(
                "{} to its {}",
                crate::text::counted(lanes.abs(), "lane"),
                if lanes > 0.0 { "right" } else { "left" }
            ),
        };
        match first == second {
            true => write!(
                f,
                "the upper ship goes {first}; the other is {lane}, {time} {}",
                later("behind", "ahead")
            ),
            false => write!(
                f,
                "the upper ship goes {first}; the other goes {second}, {lane}, {time} {}",
                later("away", "past it")
            ),
        }
    }
}
