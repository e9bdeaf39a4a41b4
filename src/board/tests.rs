use proptest::prelude::*;

use super::{Figure, Ink, Placement, *};
use crate::geometry::{Orientation, Point, Rect};
use crate::pattern::{Cells, soup};
use crate::testing::*;
use crate::work::{CancelToken, Halt, Options};

fn board_of(pattern: Pattern, megabytes: usize) -> Board {
    let mut board = Board::unopened(Options::new().memory(megabytes << 20));
    board.open(PatternToOpen { pattern, present: None, document: 1 });
    board
}

fn soup_of(side: i128) -> Pattern {
    let cells = soup(Rect::square(Point::default(), side), 0.5, 1).unwrap();
    Pattern { cells: cells.into(), ..Pattern::default() }
}

fn paint(board: &mut Board, from: Point, to: Point, ink: Ink) -> bool {
    let edit = EditKind::Paint { figure: Figure::line(from, to), mirror: None, ink };
    board.apply(edit, false, &CancelToken::new()).unwrap().changed_anything
}

fn toggle(board: &mut Board, x: i128) {
    assert!(paint(board, Point::new(x, 7), Point::new(x, 7), Ink::Opposite(None)));
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn any_generation_comes_back_through_any_edits(
        cells in any_soup(),
        moves in prop::collection::vec((0..40usize, any::<bool>(), -20..20i128), 1..12),
    ) {
        let mut history = vec![point_set(&cells)];
        let mut board = board_of(Pattern { cells: cells.into(), ..Pattern::default() }, 256);
        for (generation, edits, x) in moves {
            while history.len() <= generation {
                history.push(reference_step(history.last().unwrap(), board.universe.rule(), 0));
            }
            board.approach(generation as u128, Stepping::Sampling, &CancelToken::new()).unwrap();
            prop_assert_eq!(&point_set(board.universe.field().live()), &history[generation]);
            board.timeline.add_shortcut(|| board.universe.to_pattern());
            let row = Rect::new(Point::new(x, 200 + generation as i128), 3, 1);
            if edits && paint(&mut board, row.corner(), row.last(), Ink::State(None)) {
                board.undo_named().unwrap();
                prop_assert_eq!(&point_set(board.universe.field().live()), &history[generation]);
                board.redo_named().unwrap();
                history.truncate(generation + 1);
                history[generation].extend(row.points());
            }
        }
    }
}

#[test]
fn a_thousand_small_edits_are_undone_on_a_board_larger_than_the_budget() {
    let mut board = board_of(soup_of(8192), 32);
    assert!(board.universe.field().live().bytes() > board.history_budget);
    let start = board.universe.field();
    (0..1000).for_each(|x| toggle(&mut board, x));
    assert_eq!(std::iter::from_fn(|| board.undo_named()).count(), 1000);
    assert_eq!(board.universe.field(), start);
}

#[test]
fn history_forgets_its_oldest_boards_to_stay_within_its_budget() {
    let mut board = board_of(soup_of(1024), 12);
    let one_board = board.universe.field().live().bytes();
    let mut before_each_edit = Vec::new();
    for generation in 1..=40 {
        board.approach(generation, Stepping::Sampling, &CancelToken::new()).unwrap();
        before_each_edit.push(board.universe.field());
        toggle(&mut board, 5);
        assert!(board.keyframes.bytes() <= board.history_budget + 3 * one_board);
    }
    assert!((20..38).contains(&board.timeline.start()), "{}", board.timeline.start());

    let mut undone = 0;
    while board.undo_named().is_some() {
        undone += 1;
        assert_eq!(board.universe.field(), before_each_edit.pop().unwrap());
        assert!(board.timeline.start() <= board.generation());
    }
    assert!((4..20).contains(&undone), "{undone}");
    board.reset();
    assert_eq!(board.universe.field(), soup_of(1024).cells);
}

#[test]
fn edits_at_one_generation_do_not_crowd_out_the_timeline() {
    let mut board = board_of(soup_of(2048), 32);
    for generation in 1..=4 {
        board.approach(generation, Stepping::Sampling, &CancelToken::new()).unwrap();
        (0..50).for_each(|x| toggle(&mut board, x));
    }
    assert_eq!(board.timeline.start(), 0);
}

#[test]
fn an_edit_that_outgrows_the_cap_or_is_cancelled_changes_nothing() {
    let mut board = board_of(pattern("x = 3, y = 3, rule = B1357/S1357\nbo$2bo$3o!"), 16);
    board.approach(10u128.pow(20), Stepping::Sampling, &CancelToken::new()).unwrap();
    let mut paste_turned = |cancel: bool| {
        let (before, offset) = (board.universe.field(), Point::new(12_345, 678));
        let cells = before.live().oriented(Orientation::new(true, true, false)).into();
        let edit = EditKind::Place(Box::new(Placement {
            mode: PasteMode::Or,
            cells,
            coding: board.universe.rule().coding(),
            offset,
            mirror: None,
            vacated: None,
            displaced: Cells::default(),
        }));
        let error = board
            .apply(edit, false, &if cancel { CancelToken::cancelled() } else { CancelToken::new() })
            .err()?;
        assert_eq!(board.universe.population(), before.population());
        Some(error)
    };
    assert_eq!((0..8).find_map(|_| paste_turned(false)), Some(Halt::OutOfMemory.into()));
    assert_eq!(paste_turned(true), Some(Halt::Cancelled.into()));
}
