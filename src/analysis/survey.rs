//! The census of many random soups.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;

use super::catalog::Catalog;
use super::census::{SettleTime, Tally, count_objects};
use super::run::AnalysisContext;
use crate::pattern::{Pattern, Symmetry};
use crate::rule::{Grid, Rule, Table};
use crate::work::{CancelToken, Options};

/// A series of soups. Each takes the next seed, wrapping around after the largest.
#[derive(Clone, Debug)]
pub(crate) struct Soups {
    pub width: i128,
    pub height: i128,
    pub density: f64,
    pub symmetry: Symmetry,
    pub table: Table,
    pub grid: Option<Grid>,
    pub first_seed: u64,
    pub count: u64,
}

impl Soups {
    pub fn rule(&self) -> Rule {
        Rule::of_table(self.table).on_grid(self.grid)
    }

    fn seed(&self, index: u64) -> u64 {
        self.first_seed.wrapping_add(index)
    }

    fn soup(&self, index: u64) -> Option<Pattern> {
        let soup = Pattern::soup(self.width, self.height, self.density, self.seed(index))?;
        Some(soup.with_symmetry(self.symmetry).with_rule(self.rule()))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Survey {
    /// The commonest first, each with the first seed that leaves it.
    pub objects: Vec<(Tally, u64)>,
    /// The longest lifespan, and the first seed that has it.
    pub longest: Option<(u64, u64)>,
    /// The seeds of the soups that did not settle, in order. Their objects are not counted.
    pub unsettled: Vec<u64>,
}

impl Survey {
    /// Adds the results of the soups that came next.
    pub fn extend(&mut self, later: Self) {
        for (tally, seed) in later.objects {
            match self.objects.iter_mut().find(|(known, _)| known.apgcode == tally.apgcode) {
                Some((known, _)) => known.count += tally.count,
                None => self.objects.push((tally, seed)),
            }
        }
        self.objects.sort_unstable_by(|(a, _), (b, _)| a.rank(b));
        self.longest = later.longest.into_iter().chain(self.longest).max_by_key(|it| it.0);
        self.unsettled.extend(later.unsettled);
    }
}

/// One thread's results, with soups known by index so that the order of merging does not matter.
#[derive(Default)]
struct Findings {
    objects: FxHashMap<String, (Tally, u64)>,
    longest: Option<(u64, Reverse<u64>)>,
    unsettled: Vec<u64>,
}

impl Findings {
    fn add(&mut self, tally: Tally, index: u64) {
        if let Some((total, first)) = self.objects.get_mut(&tally.apgcode) {
            total.count += tally.count;
            *first = index.min(*first);
        } else {
            self.objects.insert(tally.apgcode.clone(), (tally, index));
        }
    }

    fn merge(mut self, other: Self) -> Self {
        other.objects.into_values().for_each(|(tally, index)| self.add(tally, index));
        self.longest = self.longest.max(other.longest);
        self.unsettled.extend(other.unsettled);
        self
    }

    fn examine(
        &mut self,
        context: &AnalysisContext,
        catalog: &mut Catalog,
        soups: &Soups,
        index: u64,
    ) -> Option<()> {
        let soup = soups.soup(index)?;
        let (tallies, settle_time) = count_objects(context, &soup, catalog).ok()?;
        // Finding the exact lifespan takes a second run, so do it only if it could be the longest.
        let record = self.longest.map_or(0, |(lifespan, _)| lifespan);
        if !matches!(&settle_time, SettleTime::By(ash) if ash.age < record) {
            let (lifespan, _) = settle_time.lifespan(context, &soup).ok()?;
            self.longest = self.longest.max(Some((lifespan, Reverse(index))));
        }
        tallies.into_iter().for_each(|tally| self.add(tally, index));
        Some(())
    }
}

/// The result does not depend on the number of threads.
pub(crate) fn survey(
    soups: &Soups,
    effort: u64,
    options: &Options,
    cancel: &CancelToken,
    on_soup_done: &(dyn Fn() + Sync),
) -> Survey {
    let (workers, options) = (&options.workers, options.for_each_thread());
    let (blank, next) = (Pattern::default().with_rule(soups.rule()), AtomicU64::new(0));
    // Soups are handed out one at a time, so that each thread keeps one catalog throughout.
    let work = |(): &mut (), _| {
        let context = AnalysisContext::new(&blank, effort, &options, cancel);
        let (mut catalog, mut findings) = (Catalog::new(soups.table), Findings::default());
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for index in indices.take_while(|&index| index < soups.count && cancel.check().is_ok()) {
            if findings.examine(&context, &mut catalog, soups, index).is_none() {
                findings.unsettled.push(index);
            }
            on_soup_done();
        }
        findings
    };
    let each = workers.map(0..workers.count(), 1, || (), work);
    let mut all = each.into_iter().fold(Findings::default(), Findings::merge);
    all.unsettled.sort_unstable();
    let objects = all.objects.into_values().map(|(tally, index)| (tally, soups.seed(index)));
    let mut objects: Vec<_> = objects.collect();
    objects.sort_unstable_by(|(a, _), (b, _)| a.rank(b));
    Survey {
        objects,
        longest: all.longest.map(|(lifespan, Reverse(index))| (lifespan, soups.seed(index))),
        unsettled: all.unsettled.into_iter().map(|index| soups.seed(index)).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::{DEFAULT_EFFORT, census};

    fn life_soups(first_seed: u64, count: u64) -> Soups {
        let table = Rule::life().table().unwrap();
        Soups {
            width: 16,
            height: 16,
            density: 0.5,
            symmetry: Symmetry::NONE,
            table,
            grid: None,
            first_seed,
            count,
        }
    }

    fn on_threads(count: usize, soups: &Soups, effort: u64) -> Survey {
        survey(soups, effort, &Options::new().threads(count), &CancelToken::new(), &|| {})
    }

    #[test]
    fn one_thread_means_the_callers_own() {
        let caller = std::thread::current().id();
        let on_soup_done = || assert_eq!(std::thread::current().id(), caller);
        let options = Options::new().threads(1);
        survey(&life_soups(1, 20), DEFAULT_EFFORT, &options, &CancelToken::new(), &on_soup_done);
    }

    #[test]
    fn life_leaves_its_usual_objects() {
        let survey = on_threads(2, &life_soups(1, 500), DEFAULT_EFFORT);
        let mut names: Vec<_> =
            survey.objects[..6].iter().flat_map(|(tally, _)| tally.name).collect();
        names.sort_unstable();
        assert_eq!(names, ["beehive", "blinker", "block", "boat", "glider", "loaf"]);
    }

    #[test]
    fn single_censuses_reproduce_it_on_any_number_of_threads() {
        let (soups, effort) = (life_soups(u64::MAX - 10, 40), 1500);
        let survey = on_threads(1, &soups, effort);
        assert_eq!(survey, on_threads(3, &soups, effort));

        let single = |index| (census(&soups.soup(index).unwrap(), effort).ok(), soups.seed(index));
        let (settled, unsettled): (Vec<_>, _) =
            (0..soups.count).map(single).partition(|(ash, _)| ash.is_some());
        assert_eq!(survey.unsettled, unsettled.iter().map(|&(_, seed)| seed).collect::<Vec<_>>());
        let settled: Vec<_> = settled.into_iter().map(|(ash, seed)| (ash.unwrap(), seed)).collect();
        assert_eq!(survey.longest, settled.iter().map(|(ash, seed)| (ash.lifespan, *seed)).max());
        for (total, first) in &survey.objects {
            let all = settled
                .iter()
                .flat_map(|(ash, seed)| ash.objects.iter().map(move |tally| (tally, seed)));
            let same: Vec<_> = all.filter(|(tally, _)| tally.apgcode == total.apgcode).collect();
            assert_eq!(
                (same.iter().map(|(tally, _)| tally.count).sum(), same[0].1),
                (total.count, first)
            );
        }
    }
}
