//! Names for objects, taken from a collection of patterns.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::report::Report;
use crate::analysis::objects::tally::Tally;
use crate::analysis::settling::identity::Finding;
use crate::format::apgcode::encode;
use crate::pattern::Pattern;
use crate::rule::{Rule, Table};

const MAX_POPULATION: u64 = 20_000;
const MAX_SIDE: i128 = 10_000;

/// Gives names to the objects that lifelab has none for, from patterns such as a hobbyist's files.
///
/// No pattern is run to be added, so thousands take only a moment.
#[derive(Debug, Default)]
pub struct Names {
    /// By rule, and by cells as they stand. A name that is once given out lives as long as the
    /// built-in ones.
    known: FxHashMap<(Table, String), (String, OnceLock<&'static str>)>,
}

impl Names {
    /// No names.
    pub fn new() -> Self {
        Self::default()
    }

    /// Calls the object that `pattern` is `name`, in any phase and orientation. The first name for
    /// it holds.
    pub fn add(&mut self, pattern: &Pattern, name: &str) {
        let is_small = pattern.population() <= MAX_POPULATION.into()
            && pattern.bounds().is_some_and(|it| it.width.max(it.height) <= MAX_SIDE);
        if let Some((pattern, table)) = pattern.as_two_states().filter(|_| is_small) {
            let key = (table, encode(Vec::from_iter(pattern.cells()).into_iter()));
            self.known
                .entry(key)
                .or_insert_with(|| (crate::text::printable(name), OnceLock::new()));
        }
    }

    /// Names those of these objects that have no name.
    pub fn fill_in<'a>(&self, objects: impl IntoIterator<Item = &'a mut Tally>, rule: &Rule) {
        for tally in objects {
            tally.name = tally.name.or_else(|| self.name_of(&tally.apgcode, tally.period(), rule));
        }
    }

    /// Names whatever has no name in a report on a pattern under `rule`.
    pub fn fill_in_report(&self, report: &mut Report, rule: &Rule) {
        if let Finding::Periodic(object) = &mut report.identity.0 {
            object.name =
                object.name.or_else(|| self.name_of(&object.apgcode, object.motion.period, rule));
        }
        let emitted =
            report.emission.iter_mut().flat_map(|it| &mut it.emits).map(|it| &mut it.tally);
        self.fill_in(report.objects.iter_mut().flatten().chain(emitted), rule);
    }

    fn name_of(&self, apgcode: &str, period: u64, rule: &Rule) -> Option<&'static str> {
        let table = rule.family.base().filter(|_| !self.known.is_empty())?;
        let (mut universe, turns) = (
            crate::Universe::new(
                &apgcode.parse::<Pattern>().ok()?.with_rule(Rule::of_table(table)),
            ),
            table.symmetries(),
        );
        let (name, lasting) = (0..period).find_map(|_| {
            let cells = universe.points();
            universe.advance(1).ok()?;
            turns.iter().find_map(|turn| {
                self.known.get(&(table, encode(cells.iter().map(|&cell| turn.apply(cell)))))
            })
        })?;
        Some(lasting.get_or_init(|| name.clone().leak()))
    }
}
