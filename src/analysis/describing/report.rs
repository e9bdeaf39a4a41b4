//! All that can be said of a pattern: its identity, and the details that go with its kind.

use super::bearing::Bearing;
use super::emission::{Emission, Heading, emission};
use super::finder::find_objects;
use super::measure::{Measures, measure};
use super::rule_range::{RuleRange, rule_range};
use crate::analysis::objects::catalog::Catalog;
use crate::analysis::objects::kind::Kind;
use crate::analysis::objects::tally::{Tally, in_words};
use crate::analysis::settling::census::count_objects;
use crate::analysis::settling::identify::identify_with;
use crate::analysis::settling::identity::Identity;
use crate::analysis::settling::run::AnalysisContext;
use crate::pattern::Pattern;
use crate::text::{counted, with_commas};
use crate::work::Options;

/// What [`describe`] found. A detail is missing where it does not apply, or would take too much work.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// What kind of pattern it is.
    pub identity: Identity,
    /// For a still life, an oscillator or a spaceship.
    pub measures: Option<Measures>,
    /// For a gun, a puffer or a rake.
    pub emission: Option<Emission>,
    /// What a pattern that settles leaves.
    pub objects: Option<Vec<Tally>>,
    /// For a periodic pattern in an isotropic rule.
    pub rule_range: Option<RuleRange>,
    /// For a pattern that has exactly two spaceships: how the lower flies against the upper.
    pub bearing: Option<Bearing>,
}

/// [`identify`](crate::analysis::identify()), and the details that go with the pattern's kind.
///
/// ```
/// use lifelab::analysis::{DEFAULT_EFFORT, Mechanism, describe};
///
/// let gun = lifelab::presets::find("gosper").unwrap().pattern();
/// let emission = describe(&gun, DEFAULT_EFFORT, &lifelab::Options::new()).emission.unwrap();
/// assert_eq!((emission.mechanism, emission.period), (Mechanism::Gun, 30));
/// assert_eq!(emission.emits[0].tally.name, Some("glider"));
/// ```
pub fn describe(pattern: &Pattern, effort: u64, options: &Options) -> Report {
    let identity = identify_with(pattern, effort, options);
    let options = &options.without_progress();
    let plain = pattern.as_two_states();
    let pattern = plain.as_ref().map_or(pattern, |(plain, _)| plain);
    let context = AnalysisContext::new(pattern, effort, options);
    let growth = identity.period().filter(|_| identity.kind() == Kind::LinearGrowth);
    let objects =
        plain.as_ref().filter(|_| identity.kind() == Kind::Settles).and_then(|&(_, table)| {
            let (objects, _) = count_objects(&context, pattern, &mut Catalog::new(table)).ok()?;
            Some(objects)
        });
    Report {
        rule_range: identity
            .motion()
            .and_then(|motion| rule_range(pattern, motion.period, options)),
        bearing: bearing_of_two_ships(pattern, options),
        measures: identity.motion().and_then(|motion| measure(&context, pattern, motion).ok()),
        emission: growth.and_then(|period| emission(&context, pattern, period).ok()?),
        objects,
        identity,
    }
}

fn bearing_of_two_ships(pattern: &Pattern, options: &Options) -> Option<Bearing> {
    const MOST_CELLS: u64 = 1000;
    if pattern.population() > MOST_CELLS.into() {
        return None;
    }
    let objects = find_objects(pattern, options).ok()?;
    let mut ships = Vec::from_iter(objects.iter().filter(|it| it.kind == Kind::Spaceship));
    ships.sort_by_key(|it| (it.bounds.top, it.bounds.left));
    let [upper, lower] = ships[..] else { return None };
    upper.bearing_of(lower)
}

impl Report {
    /// Why nothing could be shown.
    pub(crate) fn reason(&self) -> Option<String> {
        self.identity.unsettled().map(|cause| cause.to_string())
    }

    /// The details in words, each a short phrase. The wording may change from one release to the next.
    pub fn details(&self) -> Vec<String> {
        const MOST_KINDS: usize = 8;
        let mut phrases = Vec::from_iter(self.reason());
        phrases.extend(self.bearing.map(|it| it.to_string()));
        if let Some(Emission { mechanism, period, heading, speed, emits }) = &self.emission {
            let going =
                |way: &Option<Heading>| way.map(|way| format!(" going {way}")).unwrap_or_default();
            let made = emits
                .iter()
                .take(MOST_KINDS)
                .map(|it| in_words(std::slice::from_ref(&it.tally)) + &going(&it.heading));
            let more = if emits.len() > MOST_KINDS { " and more" } else { "" };
            let speed = speed.as_ref().map(|speed| format!(" at {speed}")).unwrap_or_default();
            phrases.push(format!("a {mechanism}{}{speed}", going(heading)));
            phrases.push(format!(
                "every {}: {}{more}",
                counted(period, "generation"),
                Vec::from_iter(made).join(", ")
            ));
        }
        if let Some(objects) = &self.objects {
            let more = if objects.len() > MOST_KINDS { " and more" } else { "" };
            phrases.push(format!(
                "leaves {}{more}",
                in_words(&objects[..objects.len().min(MOST_KINDS)])
            ));
        }
        let Some(it) = self.measures.as_ref().filter(|_| self.identity.kind() != Kind::StillLife)
        else {
            return phrases;
        };
        phrases.push(match [it.min_population, it.max_population] {
            [least, most] if least == most => counted(least, "cell"),
            [least, most] => format!("{} to {} cells", with_commas(least), with_commas(most)),
        });
        phrases.push(format!("box {} × {}", it.envelope.width, it.envelope.height));
        phrases.extend([format!("heat {:.1}", it.heat), format!("mod {}", it.modulus)]);
        if let Some(anatomy) = &it.anatomy {
            phrases.push(format!(
                "rotor {}, stator {}",
                anatomy.rotor.population(),
                anatomy.stator.population()
            ));
            phrases.push(format!(
                "volatility {:.2} ({:.2} strict)",
                anatomy.volatility, anatomy.strict_volatility
            ));
        }
        phrases.extend(
            self.rule_range.iter().map(|it| format!("rules from {} to {}", it.min, it.max)),
        );
        phrases
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::analysis::DEFAULT_EFFORT;
    use crate::geometry::{Orientation, Point, Rect};
    use crate::presets;
    use crate::testing::{Points, reference_step_of_states, states_of};

    fn report_on(pattern: &Pattern, effort: u64) -> Report {
        describe(pattern, effort, &Options::new())
    }

    #[test]
    fn the_figures_of_every_periodic_preset_are_those_of_the_reference() {
        let rows = include_str!("../../../assets/presets.tsv").lines();
        for row in rows.filter(|row| row.contains("\tperiod ") || row.contains("\tship ")) {
            let pattern = presets::find(row.split('\t').next().unwrap()).unwrap().pattern();
            let Report { identity, measures, .. } = report_on(&pattern, DEFAULT_EFFORT);
            let (found, period) = (measures.expect(row), identity.period().unwrap() as usize);
            let mut phases = vec![states_of(&pattern)];
            (0..period).for_each(|time| {
                phases.push(reference_step_of_states(&phases[time], &pattern.rule, time as u128))
            });
            let all: Points = phases.iter().flat_map(|it| it.keys().copied()).collect();
            let differs = |cell: &Point, time: usize, lag: usize| {
                phases[time].get(cell) != phases[time + lag].get(cell)
            };
            let changes =
                (0..period).map(|time| all.iter().filter(|it| differs(it, time, 1)).count());
            assert_eq!(found.heat, changes.sum::<usize>() as f64 / period as f64, "{row}");
            let sizes: BTreeSet<u64> = phases.iter().map(|it| it.len() as u64).collect();
            assert_eq!(
                (Some(&found.min_population), Some(&found.max_population)),
                (sizes.first(), sizes.last())
            );
            let cells =
                phases[..period].iter().flat_map(|it| it.keys().map(|&cell| Rect::square(cell, 1)));
            assert_eq!(Some(found.envelope), cells.reduce(Rect::union), "{row}");
            let shape = |time: usize, turn: Orientation| {
                let cells: BTreeSet<_> =
                    phases[time].iter().map(|(&cell, &state)| (turn.apply(cell), state)).collect();
                Vec::from_iter(
                    cells.iter().map(|&(cell, state)| (cell - cells.first().unwrap().0, state)),
                )
            };
            let images: Vec<_> = Orientation::all().map(|turn| shape(0, turn)).collect();
            let is_image = |time: &usize| {
                period.is_multiple_of(*time)
                    && images.contains(&shape(*time, Orientation::new(false, false, false)))
            };
            assert_eq!(Some(found.modulus as usize), (1..=period).find(is_image), "{row}");
            let Some(anatomy) = found.anatomy else { continue };
            let own_period = |cell: &Point| {
                (1..=period).find(|lag| {
                    period.is_multiple_of(*lag)
                        && (0..=period - lag).all(|time| !differs(cell, time, *lag))
                })
            };
            let count =
                |wanted: usize| all.iter().filter(|it| own_period(it) == Some(wanted)).count();
            assert_eq!(
                (anatomy.stator.population(), anatomy.rotor.population()),
                ((count(1) as u64).into(), ((all.len() - count(1)) as u64).into()),
                "{row}"
            );
            assert_eq!(anatomy.strict_volatility, count(period) as f64 / all.len() as f64, "{row}");
        }
    }

    #[test]
    fn the_details_say_what_comes_of_a_pattern() {
        for (name, effort, words) in [
            ("gosper", DEFAULT_EFFORT, "a gun; every 30 generations: glider going south-east"),
            ("space-rake", DEFAULT_EFFORT, "a rake going "),
            ("puffer-train", DEFAULT_EFFORT, "a puffer going north at c/2 orthogonal; every 140 "),
            ("r-pentomino", DEFAULT_EFFORT, "leaves 8 × block + 6 × glider"),
            ("acorn", 100, "the pattern has not settled after 100 generations"),
            (
                "pulsar",
                DEFAULT_EFFORT,
                "48 to 72 cells; box 15 × 15; heat 42.7; mod 3; rotor 64, stator 24",
            ),
        ] {
            let details =
                report_on(&presets::find(name).unwrap().pattern(), effort).details().join("; ");
            assert!(details.starts_with(words), "{name}: {details}");
        }
        let vast = Pattern::soup(2200, 2200, 0.5, 1).unwrap();
        assert!(report_on(&vast, DEFAULT_EFFORT).reason().unwrap().contains("too large"));
    }
}
