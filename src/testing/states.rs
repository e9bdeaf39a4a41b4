//! A plain reference for the rules of many states or of long range, and generators of them.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;

use super::{Points, any_plane_rule};
use crate::geometry::{Point, Rect};
use crate::pattern::{FieldBuilder, Pattern};
use crate::random::Random;
use crate::rule::{Family, Marking, RangeRule, Rule, RuleSources, Table};

/// The cells that are not in state 0.
pub type States = BTreeMap<Point, u8>;

pub fn states_of(pattern: &Pattern) -> States {
    pattern.cells.occupied().points().map(|cell| (cell, pattern.state(cell))).collect()
}

pub fn pattern_of(states: &States, rule: &Rule) -> Pattern {
    let mut builder = FieldBuilder::default();
    states.iter().for_each(|(&cell, &state)| builder.add_row(cell, 1, rule.coding().code(state)));
    Pattern { cells: builder.build(), rule: rule.clone(), ..Pattern::default() }
}

/// A square of cells, many in state 1 and some in any. On a grid it lies across the corner.
pub fn soup_of_states(rule: &Rule, side: i128, seed: u64) -> Pattern {
    let mut random = Random::new(seed);
    let mut anywhere = || random.below(150) as i128 - 75;
    let middle = rule.grid.map_or(Point::new(anywhere(), anywhere()), |grid| grid.corner());
    let cells = Rect::square(middle.offset(-side / 2, -side / 2), side).points();
    let cells = cells.filter_map(|cell| rule.grid.map_or(Some(cell), |grid| grid.resolve(cell)));
    let mut state = || [0, 0, 1, 1, random.below(rule.states()) as u8][random.below(5)];
    pattern_of(&cells.map(|cell| (cell, state())).filter(|&(_, state)| state != 0).collect(), rule)
}

/// One generation, a cell at a time.
pub fn reference_step_of_states(cells: &States, rule: &Rule, generation: u128) -> States {
    let resolve = |cell: Point| rule.grid.map_or(Some(cell), |grid| grid.resolve(cell));
    let reach = if let Family::Range(range) = &rule.family { range.reach().0.into() } else { 1 };
    let around = |&cell: &Point| Rect::square(cell, 1).grown(reach).points();
    let nearby: Points = cells.keys().flat_map(around).filter_map(resolve).collect();
    let next = |cell: Point| {
        let at = |offset: Point| {
            resolve(cell + offset).and_then(|it| cells.get(&it)).map_or(0, |&it| it)
        };
        let own = at(Point::default());
        match &rule.family {
            Family::TwoState(table) => table.get(Table::square(|it| at(it) == 1)).into(),
            Family::Generations { table, states } => {
                faded(own, table.get(Table::square(|it| at(it) == 1)), *states)
            }
            Family::Marked { table, neighbourhood, marking } => {
                let around: Vec<u8> = neighbourhood.offsets().map(at).collect();
                let is_on = table.get(Table::square(|it| at(it) % 2 == 1));
                next_marked(own, is_on, &around, *marking == Marking::Super)
            }
            Family::Custom(custom) => custom.next(at),
            Family::Range(range) => {
                let Point { x, y } =
                    cell - rule.grid.map_or(Point::default(), |grid| grid.corner());
                next_in_range(range, (x + y) % 2 != 0, generation, at)
            }
        }
    };
    nearby.into_iter().map(|cell| (cell, next(cell))).filter(|&(_, state)| state != 0).collect()
}

fn faded(state: u8, is_on: bool, states: usize) -> u8 {
    match state {
        0 => is_on.into(),
        1 if is_on => 1,
        _ => ((usize::from(state) + 1) % states) as u8,
    }
}

fn next_in_range(rule: &RangeRule, is_odd: bool, generation: u128, at: impl Fn(Point) -> u8) -> u8 {
    let ((across, down), (before, after)) = (rule.reach(), rule.inversion(generation));
    let at = |x: i64, y: i64| at(Point::new(x.into(), y.into())) ^ u8::from(before);
    let up = if is_odd && rule.is_triangular { -1 } else { 1 };
    let offsets = (-down..=down).flat_map(|y| (-across..=across).map(move |x| (x, y)));
    let weigh =
        |(x, y)| rule.weight(x, up * y) * i64::from(rule.state_weights[usize::from(at(x, y))]);
    let count: i64 = offsets.map(weigh).sum();
    let counts = if at(0, 0) == 0 { &rule.births } else { &rule.survivals };
    faded(at(0, 0), counts.iter().any(|it| it.contains(&count)), rule.states) ^ u8::from(after)
}

fn any_base() -> impl Strategy<Value = Table> {
    let without_b0 = |table: Table| Table::from_fn(|square| square != 0 && table.get(square));
    any_plane_rule().prop_map(move |rule| without_b0(rule.table().unwrap()))
}

pub fn any_generations_rule() -> impl Strategy<Value = Rule> {
    (any_base(), select(&[3, 4, 5, 17, 129, 256][..])).prop_map(|(table, states)| Rule {
        family: Family::Generations { table, states },
        grid: None,
    })
}

pub fn any_marked_rule() -> impl Strategy<Value = Rule> {
    (any_base(), select(&["History", "Super"][..]))
        .prop_map(|(table, suffix)| format!("{}{suffix}", Rule::of_table(table)).parse().unwrap())
}

pub fn rule_from_file(text: &str) -> Rule {
    let mut sources = RuleSources::default();
    sources.add_text(None, text, 0);
    sources.rule(&sources.first_name().unwrap()).unwrap_or_else(|error| panic!("{error}"))
}

/// A built-in rule file, or a tree of random decisions.
pub fn any_tree_rule() -> impl Strategy<Value = Rule> {
    let random_tree = |(states, neighbours, seed): (usize, usize, u64)| {
        const WIDTH: usize = 3;
        let (mut random, nodes) = (Random::new(seed), WIDTH * neighbours + 1);
        let mut text = format!(
            "@RULE Any\n@TREE\nnum_states={states}\nnum_neighbors={neighbours}\nnum_nodes={nodes}\n"
        );
        for (node, level) in (0..nodes).map(|node| (node, node / WIDTH)) {
            let (first, choices) =
                if level == 0 { (0, states) } else { (WIDTH * (level - 1), WIDTH) };
            // The first entries of the first nodes lead to state 0, so that empty space stays empty.
            let mut entry =
                |state| first + if state + node % WIDTH == 0 { 0 } else { random.below(choices) };
            let entries: Vec<String> = (0..states).map(|state| entry(state).to_string()).collect();
            text += &format!("{} {}\n", level + 1, entries.join(" "));
        }
        rule_from_file(&text)
    };
    prop_oneof![
        1 => select(&["WireWorld", "Langtons-Ant", "Langtons-Loops"][..]).prop_map(|it| it.parse().unwrap()),
        3 => (select(&[2, 3, 9, 40][..]), select(&[4, 8][..]), any::<u64>()).prop_map(random_tree),
    ]
}

pub fn any_range_rule() -> impl Strategy<Value = Rule> {
    prop_oneof![
        r"R[1-4],C[0346],S[1-3]-[4-9],B[023]-[3-4],N[MNC2BD+X*#HA3LG]",
        r"R[2-6],C[04],M[01],S[3-9]\.\.1[0-2],B[4-6]\.\.[7-9],N[MNC]",
        r"R2,C[03],S2-4,B[2-3],N@[0-9a-f]{6}[HL]?",
        r"R1,C3,S[1-4]-9,B[2-5]-7,NW[0-7]{4}[0-9][1-9]{4}L?(,0[1-3][0-2])?",
    ]
    .prop_filter_map("the counts are past the neighbourhood's", |text| text.parse().ok())
}

/// One of these rules, on the plane or on any grid that it runs on.
pub fn on_any_grid(rules: impl Strategy<Value = Rule>) -> impl Strategy<Value = Rule> {
    let shapes = "P0,0 P0,0 Pw,h Tw,h Tw,h P0,h Tw,0 Tw+3,h Kw*,h Kw,h*+1 Cw,h Sw";
    let side = || prop_oneof![1..8u32, 8..40u32, 46..70u32, 94..140u32];
    (rules, select(Vec::from_iter(shapes.split(' '))), side(), side()).prop_map(
        |(rule, shape, w, h)| {
            let grid = shape.replace('w', &w.to_string()).replace('h', &h.to_string());
            let grid = format!("Life:{grid}").parse::<Rule>().unwrap().grid;
            let is_plain = "PT".contains(&shape[..1]) && !shape.contains('+');
            if is_plain || !matches!(rule.family, Family::Range(_)) {
                rule.on_grid(grid)
            } else {
                rule
            }
        },
    )
}

pub fn any_further_rule() -> impl Strategy<Value = Rule> {
    on_any_grid(prop_oneof![
        any_generations_rule(),
        any_marked_rule(),
        any_tree_rule(),
        any_range_rule()
    ])
}

/// History and Super, read off their table of states. `is_on` is what the base rule says.
fn next_marked(own: u8, is_on: bool, around: &[u8], is_super: bool) -> u8 {
    let has = |state: u8| around.contains(&state);
    let live = Vec::from_iter((1..=25).step_by(2).filter(|&state| has(state)));
    let birth = match live[..] {
        _ if !is_super => 1,
        [state @ 9..=25] | [3, state @ 13..=25] | [7, state @ (9 | 11)] => state,
        _ if ![1, 3, 5, 9, 11].into_iter().any(has) => 13,
        _ => 1,
    };
    let unless = |changes: bool, other: u8| if changes { other } else { own };
    // Beside a wall, if that makes a difference; then if on, and if off.
    let (beside_wall, on, off) = match own {
        0 | 2 | 10 | 12 => (None, birth, own),
        1 => (Some(2), 1, 2),
        3 | 5 => (Some(4), own, 4),
        4 => (None, 3, 4),
        6 => (None, 6, 6),
        7 | 8 => (Some(0), 7, 8),
        9 | 11 => (Some(own + 1), own, own + 1),
        14 => (Some(0), birth, 0),
        16 => (Some(0), birth, unless(!live.is_empty() || has(14), 14)),
        18 => (Some(0), birth, unless(has(22), 22)),
        20 => (Some(0), birth, unless(has(18), 18)),
        22 => (Some(0), birth, unless(has(20), 20)),
        24 => (Some(0), birth, unless(!live.is_empty() || has(14) || has(18), 18)),
        _ => (Some(0), own, 0),
    };
    beside_wall.filter(|_| has(6)).unwrap_or(if is_on { on } else { off })
}
