//! The census of many random soups.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;

use super::findings::{Findings, Lifespan, SoupAsh};
use super::series::SoupSeries;
use super::shortcut::Shortcut;
use crate::analysis::objects::catalog::Catalog;
use crate::analysis::objects::tally::Tally;
use crate::analysis::settling::census::{SettleTime, census_with, count_objects};
use crate::analysis::settling::run::AnalysisContext;
use crate::analysis::unsettled::Unsettled;
use crate::geometry::Rect;
use crate::pattern::{Pattern, SoupError};
use crate::rule::Rule;
use crate::work::Options;

/// How many soups a thread lets gather before it finds out which of them lived longest.
const MAX_CONTENDERS: usize = 1 << 16;

/// Why soups could not be surveyed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SurveyError {
    /// The rule has no objects to tell apart.
    #[error("{}", Unsettled::OtherRule)]
    Rule,
    /// The soups cannot be made.
    #[error(transparent)]
    Soup(#[from] SoupError),
    /// The rule's grid would cut the soups short.
    #[error("the grid must be at least as large as the soup")]
    GridTooSmall,
}

/// What a series of soups left.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Survey {
    /// How many soups were run.
    pub soups: u64,
    /// The commonest first.
    pub objects: Vec<Find>,
    /// The first of the soups that lived longest.
    pub longest: Option<Methuselah>,
    /// The seeds of the soups that did not settle, in order. Their objects are not counted.
    pub unsettled: Vec<u64>,
}

/// An object that soups left.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Find {
    /// What it is, and how many there were in all.
    pub tally: Tally,
    /// The first seed that leaves it.
    pub seed: u64,
}

/// A soup that took long to settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Methuselah {
    /// The generations that it took.
    pub lifespan: u64,
    /// Its seed.
    pub seed: u64,
}

impl Survey {
    /// Adds the results of the soups that came next. A search that is cut into parts and joined again
    /// like this gives what the whole would have.
    pub fn append(&mut self, later: Self) {
        let codes = self.objects.iter().map(|known| known.tally.apgcode.clone());
        let places: FxHashMap<String, usize> = codes.zip(0..).collect();
        for find in later.objects {
            match places.get(&find.tally.apgcode) {
                Some(&place) => self.objects[place].tally.count += find.tally.count,
                None => self.objects.push(find),
            }
        }
        self.objects.sort_unstable_by(|a, b| a.tally.rank(&b.tally));
        self.longest = later.longest.into_iter().chain(self.longest).max_by_key(|it| it.lifespan);
        self.unsettled.extend(later.unsettled);
        self.soups += later.soups;
    }
}

/// The census of a soup that has no shortcut.
fn examine(
    context: &AnalysisContext,
    catalog: &mut Catalog,
    soup: &Pattern,
    record: u64,
) -> Option<SoupAsh> {
    let (tallies, settle_time) = count_objects(context, soup, catalog).ok()?;
    // The exact lifespan takes a second run. That may be long, so it is made here, where it can be
    // cancelled.
    let lifespan = match &settle_time {
        SettleTime::By(ash) if ash.age < record => Lifespan::AtMost(ash.age),
        _ => Lifespan::Exactly(settle_time.lifespan(context, soup).ok()?.0),
    };
    Some((tallies, lifespan))
}

/// Takes the census of `count` soups of a series. A soup's *seed* in the result is its number there.
///
/// The result does not depend on the number of threads. If the search is cancelled, it is that of the
/// first soups, and [`Survey::soups`] says how many.
///
/// ```
/// use lifelab::analysis::{DEFAULT_EFFORT, survey};
/// use lifelab::{Options, Rule, Soup};
///
/// let found = survey(&Soup::new(16, 16), &Rule::life(), 100, DEFAULT_EFFORT, &Options::new())?;
/// assert!(matches!(found.objects[0].tally.name, Some("block" | "blinker")));
/// # Ok::<(), lifelab::analysis::SurveyError>(())
/// ```
///
/// # Errors
///
/// See [`SurveyError`].
pub fn survey(
    series: impl Into<SoupSeries>,
    rule: &Rule,
    count: u64,
    effort: u64,
    options: &Options,
) -> Result<Survey, SurveyError> {
    let series: SoupSeries = series.into();
    let frame = series.pattern(series.first)?.frame();
    let fits = |area: Rect| {
        frame.is_none_or(|frame| area.width >= frame.width && area.height >= frame.height)
    };
    if !rule.grid.is_none_or(|grid| fits(grid.area())) {
        return Err(SurveyError::GridTooSmall);
    }
    let blank = Pattern::default().with_rule(rule.clone());
    let (blank, table) = blank.as_two_states().ok_or(SurveyError::Rule)?;
    let (workers, own) = (&options.workers, options.for_each_thread());
    let seed_of = |index: u64| series.first.wrapping_add(index);
    let soup_of =
        |index: u64| Some(series.pattern(seed_of(index)).ok()?.with_rule(blank.rule.clone()));
    // Contenders are small soups, so they are judged even once the search has been cancelled.
    let to_the_end = Options::new().threads(1);
    let lifespan_of =
        |index: u64| Some(census_with(&soup_of(index)?, effort, &to_the_end).ok()?.lifespan);
    let (next, done) = (AtomicU64::new(0), AtomicU64::new(0));

    // Soups are handed out one at a time, so that each thread keeps one catalog throughout. A soup
    // that is cancelled leaves a gap, so a thread holds back what it finds until those before are done.
    let in_hand: Vec<AtomicU64> = (0..workers.count()).map(|_| AtomicU64::new(0)).collect();
    let first_unfinished = || in_hand.iter().map(|it| it.load(Ordering::SeqCst)).min().unwrap_or(0);
    let work = |(): &mut (), thread: usize| {
        let (context, mut catalog) =
            (AnalysisContext::new(&blank, effort, &own), Catalog::new(table));
        let mut shortcut = Shortcut::new(&context, &blank.rule, &mut catalog);
        let (mut findings, mut held) = (Findings::default(), VecDeque::new());
        loop {
            let index = next.fetch_add(1, Ordering::SeqCst).min(count);
            in_hand[thread].store(index, Ordering::SeqCst);
            if index == count {
                return (findings, held);
            }
            let ash = soup_of(index).and_then(|soup| {
                let quick =
                    shortcut.as_mut().and_then(|it| it.tally(&context, &soup, &mut catalog));
                quick
                    .map(|(tallies, age)| (tallies, Lifespan::AtMost(age)))
                    .or_else(|| examine(&context, &mut catalog, &soup, findings.record()))
            });
            if options.cancel.check().is_err() {
                return (findings, held);
            }
            held.push_back((index, ash));
            let safe = first_unfinished();
            while let Some((index, ash)) = held.pop_front_if(|(index, _)| *index <= safe) {
                findings.add_soup(index, ash);
            }
            if findings.contenders.len() >= MAX_CONTENDERS {
                findings.judge_contenders(lifespan_of);
            }
            options.report((done.fetch_add(1, Ordering::Relaxed) + 1).into(), count.into());
        }
    };
    let each = workers.map(0..workers.count(), 1, || (), work);
    let (soups, mut all) = (first_unfinished(), Findings::default());
    for (findings, held) in each {
        all = all.merge(findings);
        held.into_iter()
            .filter(|(index, _)| *index < soups)
            .for_each(|(index, ash)| all.add_soup(index, ash));
    }
    all.judge_contenders(lifespan_of);
    all.unsettled.sort_unstable();
    let find = |(tally, index)| Find { tally, seed: seed_of(index) };
    let mut objects: Vec<_> = all.objects.into_values().map(find).collect();
    objects.sort_unstable_by(|a, b| a.tally.rank(&b.tally));
    Ok(Survey {
        soups,
        objects,
        longest: all
            .longest
            .map(|(lifespan, Reverse(index))| Methuselah { lifespan, seed: seed_of(index) }),
        unsettled: all.unsettled.into_iter().map(seed_of).collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::{DEFAULT_EFFORT, census};
    use crate::pattern::Soup;

    fn soup(seed: u64) -> Soup {
        Soup::new(16, 16).seed(seed)
    }

    fn life_soups(first_seed: u64, count: u64, effort: u64, options: Options) -> Survey {
        survey(&soup(first_seed), &Rule::life(), count, effort, &options).unwrap()
    }

    #[test]
    fn one_thread_means_the_callers_own() {
        let caller = std::thread::current().id();
        let (sender, threads) = std::sync::mpsc::channel();
        let report = move |_| sender.send(std::thread::current().id()).unwrap();
        life_soups(1, 20, DEFAULT_EFFORT, Options::new().threads(1).on_progress(report));
        assert_eq!(Vec::from_iter(threads.try_iter()), [caller; 20]);
    }

    #[test]
    fn a_cancelled_survey_is_that_of_its_first_soups() {
        let token = crate::CancelToken::new();
        let options = Options::new().cancel_token(&token);
        let options = options.on_progress(move |progress| {
            if progress.done >= 30 {
                token.cancel()
            }
        });
        let mut part = life_soups(7, u64::MAX / 2, DEFAULT_EFFORT, options);
        assert_eq!(part, life_soups(7, part.soups, DEFAULT_EFFORT, Options::new()));
        part.append(life_soups(7 + part.soups, 100 - part.soups, DEFAULT_EFFORT, Options::new()));
        assert_eq!(part, life_soups(7, 100, DEFAULT_EFFORT, Options::new()));
    }

    /// Symmetric soups often leave pulsars and ships, which the dish has to hand on.
    #[test]
    fn the_shortcut_counts_what_the_general_census_does() {
        for symmetry in ["C1", "D8_1", "D2_+2", "4x64"] {
            let series = SoupSeries::hashed("k_test", symmetry.parse().unwrap());
            let (mut counts, mut longest) = (std::collections::BTreeMap::new(), 0);
            for number in 0..60 {
                let single = census(&series.pattern(number).unwrap(), DEFAULT_EFFORT).unwrap();
                single
                    .objects
                    .into_iter()
                    .for_each(|it| *counts.entry(it.apgcode).or_insert(0) += it.count);
                longest = longest.max(single.lifespan);
            }
            let all = survey(series, &Rule::life(), 60, DEFAULT_EFFORT, &Options::new()).unwrap();
            assert_eq!(
                counts,
                all.objects.into_iter().map(|it| (it.tally.apgcode, it.tally.count)).collect()
            );
            assert_eq!(all.longest.unwrap().lifespan, longest);
        }
    }

    #[test]
    fn life_leaves_its_usual_objects() {
        let survey = life_soups(1, 500, DEFAULT_EFFORT, Options::new());
        let mut names: Vec<_> =
            survey.objects[..6].iter().flat_map(|find| find.tally.name).collect();
        names.sort_unstable();
        assert_eq!(names, ["beehive", "blinker", "block", "boat", "glider", "loaf"]);
    }

    #[test]
    fn single_censuses_reproduce_it_on_any_number_of_threads() {
        let (first_seed, count, effort) = (u64::MAX - 10, 40, 1500);
        let survey = life_soups(first_seed, count, effort, Options::new().threads(1));
        assert_eq!(survey, life_soups(first_seed, count, effort, Options::new()));
        let single = |seed| (census(&soup(seed).pattern().unwrap(), effort).ok(), seed);
        let (settled, unsettled): (Vec<_>, _) = (0..count)
            .map(|index| first_seed.wrapping_add(index))
            .map(single)
            .partition(|(ash, _)| ash.is_some());
        assert_eq!(survey.unsettled, unsettled.iter().map(|&(_, seed)| seed).collect::<Vec<_>>());
        let settled: Vec<_> = settled.into_iter().map(|(ash, seed)| (ash.unwrap(), seed)).collect();
        assert_eq!(
            survey.longest.map(|it| (it.lifespan, it.seed)),
            settled.iter().map(|(ash, seed)| (ash.lifespan, *seed)).max()
        );
        for Find { tally: total, seed: first } in &survey.objects {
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
