//! Counts of objects, and how they are worded.

use rustc_hash::FxHashMap;

use super::kind::Kind;
use super::motion::PeriodicMotion;
use crate::geometry::Point;

/// How many there are of one object.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The object's canonical apgcode.
    pub apgcode: String,
    /// Its common name, if it has one.
    pub name: Option<&'static str>,
    /// The number of copies, in any phase and orientation.
    pub count: u64,
    /// Its shift is turned to a standard direction, so that copies in any orientation compare equal.
    pub(crate) motion: PeriodicMotion,
}

/// "2 × block + glider", or "nothing".
pub(crate) fn in_words(objects: &[Tally]) -> String {
    let phrase = |Tally { apgcode, name, count, .. }: &Tally| {
        // Of a long code, only the kind and the period say anything to a reader.
        let name = match (name, apgcode.split_once('_')) {
            (Some(name), _) => (*name).to_owned(),
            (_, Some((kind, cells))) if cells.len() > 24 => format!("a large {kind}"),
            _ => apgcode.clone(),
        };
        if *count == 1 { name } else { format!("{} × {name}", crate::text::with_commas(count)) }
    };
    match objects {
        [] => "nothing".to_owned(),
        _ => Vec::from_iter(objects.iter().map(phrase)).join(" + "),
    }
}

impl Tally {
    pub(crate) fn new(
        apgcode: &str,
        name: Option<&'static str>,
        PeriodicMotion { period, shift }: PeriodicMotion,
        count: u64,
    ) -> Self {
        let (x, y) = (shift.x.abs(), shift.y.abs());
        Self {
            apgcode: apgcode.to_owned(),
            name,
            count,
            motion: PeriodicMotion { period, shift: Point::new(x.max(y), x.min(y)) },
        }
    }

    /// A still life, an oscillator or a spaceship.
    pub fn kind(&self) -> Kind {
        Kind::of(self.motion)
    }

    /// The object's least period, which is 1 for a still life.
    pub fn period(&self) -> u64 {
        self.motion.period
    }

    /// A spaceship's speed, such as `c/4 diagonal`.
    pub fn speed(&self) -> Option<String> {
        self.motion.speed()
    }

    /// `p2` for an oscillator, `p4, c/4 diagonal` for a spaceship, and nothing for a still life.
    pub(crate) fn motion_in_brief(&self) -> String {
        match (self.period(), self.speed()) {
            (1, None) => String::new(),
            (period, None) => format!("p{period}"),
            (period, Some(speed)) => format!("p{period}, {speed}"),
        }
    }

    /// Its name, or else its code.
    pub fn label(&self) -> &str {
        self.name.unwrap_or(&self.apgcode)
    }

    pub(crate) fn rank(&self, other: &Self) -> std::cmp::Ordering {
        other.count.cmp(&self.count).then_with(|| self.apgcode.cmp(&other.apgcode))
    }
}

/// Tallies objects, each given by its apgcode, name and motion.
pub(crate) fn count<'a>(
    objects: impl IntoIterator<Item = (&'a str, Option<&'static str>, PeriodicMotion)>,
) -> Vec<Tally> {
    let mut counts = FxHashMap::default();
    for (apgcode, name, motion) in objects {
        counts.entry(apgcode).or_insert_with(|| Tally::new(apgcode, name, motion, 0)).count += 1;
    }
    let mut tallies: Vec<_> = counts.into_values().collect();
    tallies.sort_unstable_by(Tally::rank);
    tallies
}
