//! What a search of soups has found so far.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::analysis::objects::tally::Tally;

/// One thread's results, with soups known by index so that the order of merging does not matter.
#[derive(Default)]
pub(super) struct Findings {
    pub objects: FxHashMap<String, (Tally, u64)>,
    pub longest: Option<(u64, Reverse<u64>)>,
    /// Soups that may have lived longer than that, each under an age by which it had settled.
    pub contenders: BinaryHeap<(u64, Reverse<u64>)>,
    pub unsettled: Vec<u64>,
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

    pub fn merge(mut self, other: Self) -> Self {
        other.objects.into_values().for_each(|(tally, index)| self.add(tally, index));
        self.longest = self.longest.max(other.longest);
        self.contenders.extend(other.contenders);
        self.unsettled.extend(other.unsettled);
        self
    }

    pub fn add_soup(&mut self, index: u64, ash: Option<SoupAsh>) {
        let Some((tallies, lifespan)) = ash else { return self.unsettled.push(index) };
        match lifespan {
            Lifespan::Exactly(lifespan) => {
                self.longest = self.longest.max(Some((lifespan, Reverse(index))))
            }
            Lifespan::AtMost(age) if age >= self.record() => {
                self.contenders.push((age, Reverse(index)))
            }
            Lifespan::AtMost(_) => {}
        }
        tallies.into_iter().for_each(|tally| self.add(tally, index));
    }

    pub fn record(&self) -> u64 {
        self.longest.map_or(0, |(lifespan, _)| lifespan)
    }

    /// An exact lifespan takes a second run. With the likeliest first, few of the contenders need one.
    pub fn judge_contenders(&mut self, lifespan_of: impl Fn(u64) -> Option<u64>) {
        while let Some((_, Reverse(index))) =
            self.contenders.pop().filter(|&bound| Some(bound) > self.longest)
        {
            self.longest =
                self.longest.max(lifespan_of(index).map(|lifespan| (lifespan, Reverse(index))));
        }
        self.contenders.clear();
    }
}

pub(super) enum Lifespan {
    Exactly(u64),
    AtMost(u64),
}

/// What a soup left, and how long that took.
pub(super) type SoupAsh = (Vec<Tally>, Lifespan);
