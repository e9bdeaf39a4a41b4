//! What the unit tests share: a plain reference for Life, and generators of inputs.

mod states;

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
pub use states::*;

use crate::geometry::{Point, Rect};
use crate::pattern::{Cells, Pattern, soup};
use crate::rule::{CENTRE, Neighbourhood, Rule, Table};

pub type Points = BTreeSet<Point>;

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() }
}

pub fn point_set(cells: &Cells) -> Points {
    cells.points().collect()
}

/// A pattern from any text that lifelab reads.
pub fn pattern(text: &str) -> Pattern {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

/// Its live cells.
pub fn cells_of(text: &str) -> Cells {
    pattern(text).cells.live().clone()
}

/// The reference: one generation, a cell at a time. With B0, the set holds the cells that differ
/// from the background.
pub fn reference_step(live: &Points, rule: &Rule, generation: u128) -> Points {
    let table = rule.table().unwrap();
    let background = |generation: u128| table.get(0) && (table.get(511) || generation % 2 == 1);
    let resolve = |point: Point| rule.grid.map_or(Some(point), |grid| grid.resolve(point));
    let is_alive =
        |point| resolve(point).is_some_and(|p| live.contains(&p)) != background(generation);
    let nearby: Points = live
        .iter()
        .flat_map(|&p| Rect::square(p, 1).grown(1).points())
        .filter_map(resolve)
        .collect();
    let next = |cell: &Point| table.get(Table::square(|offset| is_alive(*cell + offset)));
    nearby.into_iter().filter(|cell| next(cell) != background(generation + 1)).collect()
}

pub fn reference_run(pattern: &Pattern, generations: u128) -> Points {
    let steps = pattern.generation..pattern.generation + generations;
    steps.fold(point_set(pattern.cells.live()), |live, generation| {
        reference_step(&live, &pattern.rule, generation)
    })
}

pub fn scattered(reach: i128) -> impl Strategy<Value = Points> {
    prop::collection::btree_set((-reach..reach, -reach..reach).prop_map(Point::from), 0..60)
}

/// A small soup somewhere near the origin, and so often across the edges of tiles and nodes.
pub fn any_soup() -> impl Strategy<Value = Cells> {
    (-80i128..60, -80i128..60, 1i128..28, 1i128..28, any::<u64>()).prop_map(
        |(left, top, width, height, seed)| {
            soup(Rect { left, top, width, height }, 0.4, seed).unwrap()
        },
    )
}

/// Life, any birth and survival rule in any neighbourhood, an isotropic rule, or any table at all.
pub fn any_plane_rule() -> impl Strategy<Value = Rule> {
    let totalistic = (any::<u32>(), 0..6usize).prop_map(|(sets, kind)| {
        let neighbourhood = Neighbourhood::ALL[kind.saturating_sub(3)];
        Table::from_fn(|s| {
            sets >> (neighbourhood.count(s) + 9 * u32::from(s & CENTRE != 0)) & 1 == 1
        })
    });
    let isotropic = "B2-?[cekain]{1,3}3-?[cekyqjr]{1,3}/S1[ce]2-[in]3(4-?[twzq]{1,2})?"
        .prop_map(|text| text.parse::<Rule>().unwrap().table().unwrap());
    let arbitrary =
        any::<[u64; 8]>().prop_map(|words| Table::from_fn(|s| words[s / 64] >> (s % 64) & 1 == 1));
    prop_oneof![2 => Just(Rule::life().table().unwrap()), 4 => totalistic, 1 => isotropic, 1 => arbitrary]
        .prop_map(Rule::of_table)
}

pub fn any_bounded_rule() -> impl Strategy<Value = Rule> {
    let shapes = "Pw,h Tw,h P0,h Tw,0 Tw+3,h Tw,h-7 Kw*,h Kw,h* Kw*+1,h Kw,h*+1 Cw,h Sw";
    let side = || prop_oneof![1..8u32, 8..40u32, 54..70u32, 110..135u32];
    let shape = prop::sample::select(shapes.split(' ').collect::<Vec<_>>());
    (any_plane_rule(), shape, side(), side()).prop_map(|(rule, shape, w, h): (_, _, u32, u32)| {
        format!("{rule}:{}", shape.replace('w', &w.to_string()).replace('h', &h.to_string()))
            .parse()
            .unwrap()
    })
}

pub fn any_rule() -> impl Strategy<Value = Rule> {
    prop_oneof![any_plane_rule(), any_bounded_rule()]
}
