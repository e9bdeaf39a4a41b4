use proptest::prelude::*;

use super::*;
use crate::random::Random;
use crate::testing::*;
use crate::{Pattern, Rule};

fn permutations(length: usize) -> Vec<Vec<usize>> {
    let longer = |shorter: Vec<usize>| {
        (0..length).map(move |at| [&shorter[..at], &[length - 1], &shorter[at..]].concat())
    };
    if length == 0 {
        vec![Vec::new()]
    } else {
        permutations(length - 1).into_iter().flat_map(longer).collect()
    }
}

/// A table of random lines, in which some entries are bound to one of two variables.
fn random_table(
    states: usize,
    neighbours: usize,
    symmetry: usize,
    random: &mut Random,
) -> TransitionTable {
    let values = |random: &mut Random| {
        let start = random.below(states);
        Vec::from_iter((0..1 + random.below(states)).map(|step| ((start + step) % states) as u8))
    };
    let mut line = |_| {
        let variables = vec![values(random), values(random)];
        let bound = |variable: usize| Entry {
            states: StateSet::of(&variables[variable]),
            variable: Some(variable),
        };
        let mut entries = Vec::from_iter((0..=neighbours).map(|_| match random.below(5) {
            variable @ 0..2 => bound(variable),
            _ => Entry { states: StateSet::of(&values(random)), variable: None },
        }));
        // Each variable is used, as in any line that is read from a file.
        (entries[1], entries[2]) = (bound(1), bound(0));
        let result = if random.below(2) == 0 {
            bound(random.below(2))
        } else {
            Entry { states: StateSet::of(&values(random)[..1]), variable: None }
        };
        Transition { entries, result, variables: variables.into_iter().map(Into::into).collect() }
    };
    let turns =
        (0..neighbours).map(|start| (0..neighbours).map(|it| (start + it) % neighbours).collect());
    let symmetry = match symmetry {
        0 => RingSymmetry::Orders(turns.take(1).collect()),
        1 => RingSymmetry::Orders(turns.collect()),
        _ => RingSymmetry::AnyOrder,
    };
    TransitionTable { states, neighbours, symmetry, lines: (0..6).map(&mut line).collect() }
}

/// The plain reading: each line, each value of its second variable, each of its first, and each
/// order of the ring.
fn plain_next(table: &TransitionTable, orders: &[Vec<usize>], cells: &[u8]) -> u8 {
    for line in &table.lines {
        for values in line.variables[1]
            .iter()
            .flat_map(|&slow| line.variables[0].iter().map(move |&fast| [fast, slow]))
        {
            let allows = |entry: &Entry, state: u8| {
                entry.variable.map_or(entry.states.has(state), |it| values[it] == state)
            };
            let fits = |order: &Vec<usize>| {
                order
                    .iter()
                    .zip(&cells[1..])
                    .all(|(&entry, &state)| allows(&line.entries[1 + entry], state))
            };
            if allows(&line.entries[0], cells[0]) && orders.iter().any(fits) {
                return (0..).find(|&state| allows(&line.result, state)).unwrap();
            }
        }
    }
    cells[0]
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_tree_and_a_matcher_both_do_what_the_lines_say(states in 2..6usize, ring in 1..5usize, symmetry in 0..3usize, seed: u64) {
        let (random, neighbours) = (&mut Random::new(seed), 2 * if symmetry == 2 { ring.min(3) } else { ring });
        let [table, same] = [0; 2].map(|_| random_table(states, neighbours, symmetry, &mut Random::new(seed)));
        let orders = if let RingSymmetry::Orders(orders) = &table.symmetry { orders.clone() } else { permutations(neighbours) };
        let (tree, matcher) = (table.tree(usize::MAX).unwrap(), Matcher::new(same).unwrap());
        for _ in 0..200 {
            let cells = Vec::from_iter((0..=neighbours).map(|_| random.below(states) as u8));
            let expected = plain_next(&table, &orders, &cells);
            // The second time, the matcher remembers.
            prop_assert_eq!([tree.next(cells.iter().copied()), matcher.next(&cells), matcher.next(&cells)], [expected; 3], "{:?}", cells);
        }
    }
}

fn run(rule: &str, cells: &str, generations: u128) -> Pattern {
    pattern(&format!("x = 0, y = 0, rule = {rule}\n{cells}")).advanced(generations).unwrap()
}

#[test]
fn von_neumanns_wires_build_each_kind_of_cell() {
    let codes = [
        ("10000", 9),
        ("10001", 10),
        ("1001", 11),
        ("1010", 12),
        ("1011", 17),
        ("1100", 18),
        ("1101", 19),
        ("1110", 20),
        ("1111", 25),
    ];
    for (rule, (code, state)) in
        ["JvN29", "Nobili32"].into_iter().flat_map(|rule| codes.map(|it| (rule, it)))
    {
        let wire =
            String::from_iter(code.chars().rev().map(|bit| if bit == '1' { 'M' } else { 'I' }));
        assert_eq!(run(rule, &wire, 9).state((code.len() as i128, 0)), state, "{rule} {code}");
    }
}

#[test]
fn pulses_cross_only_in_the_later_rules() {
    for (rule, east, south) in [("JvN29", 9, 12), ("Nobili32", 13, 12), ("Hutton32", 13, 12)] {
        let later = run(rule, ".L$MpAI$.L!", 2);
        assert_eq!([later.state((2, 1)), later.state((1, 2))], [east, south], "{rule}");
    }
}

#[test]
fn huttons_arm_turns_with_its_wire_and_draws_back() {
    // 100001 writes a wire that points on, and takes back the tip.
    let (east, south) = (run("Hutton32", "M4IM!", 12), run("Hutton32", "P$L$L$L$L$P!", 12));
    assert_eq!([5, 6].map(|x| east.state((x, 0))), [0, 9]);
    assert_eq!([5, 6].map(|y| south.state((0, y))), [0, 12]);
}

#[test]
fn an_investigator_rule_is_its_base_among_cells_that_never_react() {
    let rule: Rule = "b3s23investigator".parse().unwrap();
    assert_eq!((rule.to_string().as_str(), rule.states()), ("LifeInvestigator", 21));
    assert_eq!(
        run("LifeInvestigator", ".A$2.A$3A!", 4),
        run("LifeInvestigator", "$2.A$3.A$.3A!", 0)
    );
    // State 9 forces births, 3 kills, and 10 blinks.
    let later = run("LifeInvestigator", "I3.2AC3.J$4.2A!", 1);
    assert_eq!([(1, 1), (5, 0), (4, 0), (10, 0)].map(|cell| later.state(cell)), [1, 0, 1, 11]);
}
