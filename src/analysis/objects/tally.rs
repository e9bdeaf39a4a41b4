//! Counts of objects, and how they are worded.

use rustc_hash::FxHashMap;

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
}

/// "2 × block + glider", or "nothing".
pub(crate) fn in_words(objects: &[Tally]) -> String {
    let phrase = |Tally { apgcode, name, count }: &Tally| {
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
    /// Its name, or else its code.
    pub fn label(&self) -> &str {
        self.name.unwrap_or(&self.apgcode)
    }

    pub(crate) fn rank(&self, other: &Self) -> std::cmp::Ordering {
        other.count.cmp(&self.count).then_with(|| self.apgcode.cmp(&other.apgcode))
    }
}

/// Tallies objects, each given by its apgcode and name.
pub(crate) fn count<'a>(
    objects: impl IntoIterator<Item = (&'a str, Option<&'static str>)>,
) -> Vec<Tally> {
    let mut counts = FxHashMap::default();
    for (apgcode, name) in objects {
        counts
            .entry(apgcode)
            .or_insert_with(|| Tally { apgcode: apgcode.to_owned(), name, count: 0 })
            .count += 1;
    }
    let mut tallies: Vec<_> = counts.into_values().collect();
    tallies.sort_unstable_by(Tally::rank);
    tallies
}
