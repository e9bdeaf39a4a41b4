use proptest::prelude::*;

use super::*;
use crate::rule::Table;
use crate::testing::*;
use crate::{CancelToken, presets};

fn answer(search: &Search) -> Answer {
    search.run(&Options::new().threads(1)).unwrap()
}

fn find(search: &Search) -> Pattern {
    let Answer::Found(find) = answer(search) else { panic!("{search:?} found nothing") };
    find
}

/// Cells as bits, in rows of eight.
fn step(cells: u64, table: &Table) -> u64 {
    let is_alive = |at: Point| {
        (0..8).contains(&at.x) && (0..8).contains(&at.y) && cells >> (8 * at.y + at.x) & 1 == 1
    };
    (0..64)
        .map(|bit| {
            u64::from(
                table.get(Table::square(|offset| is_alive(offset + Point::new(bit % 8, bit / 8)))),
            ) << bit
        })
        .sum()
}

const BOX: Rect = Rect::new(Point::new(2, 2), 4, 3);

/// Every pattern in the box.
fn candidates() -> impl Iterator<Item = u64> {
    (0..1u64 << 12)
        .map(|bits| (0..3).map(|row| (bits >> (4 * row) & 15) << (8 * (row + 2) + 2)).sum())
}

fn pattern_of(cells: u64, rule: &Rule) -> Pattern {
    Pattern::from_cells((0..64).filter(|bit| cells >> bit & 1 == 1).map(|bit| (bit % 8, bit / 8)))
        .with_rule(rule.clone())
}

/// Rules near Life have more finds than wholly random ones, so each entry is flipped with some chance.
fn any_table() -> impl Strategy<Value = Table> {
    (any::<u64>(), 0..4usize).prop_map(|(seed, level)| {
        let (mut random, life) = (crate::random::Random::new(seed), Rule::life().table().unwrap());
        Table::from_fn(|square| {
            square != 0
                && life.get(square)
                    != (random.below(100) < [0, 2, 10, 50][level] && square.count_ones() > 1)
        })
    })
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn small_searches_agree_with_trying_every_pattern(table in any_table(), seed in 1..4096usize, cell in 0..64u32) {
        let (rule, inside) = (Rule::of_table(table), candidates().last().unwrap());
        // The generations of each pattern, for as long as they stay in the box, and one more.
        let history = |start: u64| std::iter::successors(Some(start), |&it| (it & !inside == 0).then(|| step(it, &table))).take(5).collect::<Vec<_>>();
        let histories = Vec::from_iter(candidates().map(history));
        let is_found = |search: Search| matches!(answer(&search.within(BOX)), Answer::Found(_));

        for generations in 1..=2 {
            let Some(&real) = histories[seed].get(generations) else { continue };
            for target in [real, real ^ 1u64 << cell].into_iter().filter(|&it| it != 0) {
                let exists = histories.iter().any(|it| it.get(generations) == Some(&target));
                prop_assert_eq!(is_found(Search::parent(&pattern_of(target, &rule), generations as u32)), exists);
            }
        }
        let kept = histories[seed][0] & histories[seed * 7 % 4096][0] & histories[seed * 31 % 4096][0];
        let exists = histories[1..].iter().any(|it| it[1] == it[0] && it[0] & kept == kept);
        prop_assert_eq!(is_found(Search::still_life(&pattern_of(kept, &rule))), exists);
        for period in 1..=4 {
            let exists = histories[1..].iter().any(|it| it[1..].iter().position(|&later| later == it[0]) == Some(period - 1));
            prop_assert_eq!(is_found(Search::oscillator(&rule, period as u32, (4, 3))), exists, "period {}", period);
            for (x, y) in [(1, 0), (0, 1), (1, 1)] {
                let exists = histories[1..].iter().any(|it| it.get(period) == Some(&(it[0] << (8 * y + x))));
                prop_assert_eq!(is_found(Search::ship(&rule, period as u32, (x, y), (4, 3))), exists, "{},{} in {}", x, y, period);
            }
        }
    }
}

#[test]
fn a_garden_of_eden_is_told_from_a_pattern_whose_parents_need_more_room() {
    let eden = presets::find("garden-of-eden").unwrap().pattern();
    assert_eq!(
        Search::parent(&eden, 1).margin(0).run(&Options::new()),
        Ok(Answer::None { is_garden_of_eden: true })
    );
    assert_eq!(
        answer(&Search::parent(&pattern("o!"), 1).margin(0)),
        Answer::None { is_garden_of_eden: false }
    );
}

#[test]
fn a_find_is_thinned_out() {
    let parent = find(&Search::parent(&pattern("2o$2o!"), 1).tidying(Duration::from_secs(60)));
    assert!(parent.population() <= 4.into(), "{parent:?}");
}

#[test]
fn a_symmetry_is_kept_and_turned_to_suit_a_ship() {
    let ship = find(
        &Search::ship(&"B2/S".parse().unwrap(), 1, (0, 1), (6, 4))
            .symmetry("D2_+2".parse().unwrap()),
    );
    assert_eq!(ship.oriented(crate::Orientation::FLIP_X).at_origin(), ship.at_origin());
    let turned = Search::ship(&Rule::life(), 3, (0, 1), (9, 9)).symmetry("C2_1".parse().unwrap());
    assert!(matches!(turned.run(&Options::new()), Err(SearchError::SymmetryAgainstShift(_))));
}

#[test]
fn another_find_is_a_different_object() {
    for (period, side, expected) in
        [(2, 4, ["beacon", "blinker", "clock", "toad"]), (1, 3, ["block", "boat", "ship", "tub"])]
    {
        let (mut search, mut names) =
            (Search::oscillator(&Rule::life(), period, (side, side)), Vec::new());
        while let Answer::Found(find) = answer(&search) {
            names.push(crate::analysis::identify(&find, 10).name().unwrap().to_owned());
            search = search.other_than(&find);
        }
        names.sort();
        assert_eq!(names, expected);
    }
}

#[test]
fn what_cannot_be_searched_is_refused_at_once() {
    let run = |search: Search, options: Options| search.run(&options);
    assert_eq!(
        run(Search::oscillator(&"B03/S23".parse().unwrap(), 2, (4, 4)), Options::new()),
        Err(SearchError::Rule)
    );
    assert_eq!(
        run(Search::parent(&Pattern::default(), 1), Options::new()),
        Err(SearchError::NoCells)
    );
    assert!(matches!(
        run(Search::oscillator(&Rule::life(), u32::MAX, (u32::MAX, u32::MAX)), Options::new()),
        Err(SearchError::TooLarge { is_for_memory: false, .. })
    ));
    assert!(matches!(
        run(Search::oscillator(&Rule::life(), 3, (9, 9)), Options::new().memory(1 << 20)),
        Err(SearchError::TooLarge { is_for_memory: true, .. })
    ));
    assert_eq!(
        run(
            Search::oscillator(&Rule::life(), 19, (30, 30)),
            Options::new().cancel_token(&CancelToken::cancelled())
        ),
        Ok(Answer::Unknown)
    );
}

#[test]
fn a_search_at_the_limit_of_the_coordinates_is_refused() {
    let block = "2o$2o!".parse::<Pattern>().unwrap().shifted((1 << 120) - 2, 0);
    for search in [Search::still_life(&block), Search::parent(&block, 1)] {
        assert_eq!(search.run(&Options::new()), Err(SearchError::OutOfRange));
    }
}
