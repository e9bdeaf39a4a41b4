use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::geometry::Orientation;
use crate::testing::*;

fn any_area() -> impl Strategy<Value = Rect> {
    (-150i128..150, -150i128..150, 1i128..200, 1i128..200)
        .prop_map(|(left, top, width, height)| Rect { left, top, width, height })
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_tree_holds_what_was_put_in(points in scattered(200)) {
        let cells: Cells = points.iter().copied().collect();
        prop_assert_eq!(point_set(&cells), points.clone());
        prop_assert_eq!(cells.population(), points.len() as u64);
        prop_assert_eq!(cells.bounds(), points.iter().map(|&p| Rect::square(p, 1)).reduce(Rect::union));
        for point in points.iter().flat_map(|&point| [point, point.offset(1, 0)]) {
            prop_assert_eq!(cells.get(point), points.contains(&point));
        }
    }

    #[test]
    fn set_operations_match_plain_sets(a in scattered(90), b in scattered(90), area in any_area()) {
        let [x, y] = [&a, &b].map(|set| set.iter().copied().collect::<Cells>());
        prop_assert_eq!(point_set(&x.union(&y)), &a | &b);
        prop_assert_eq!(point_set(&x.without(&y)), &a - &b);
        let inside: BTreeSet<_> = a.iter().copied().filter(|&point| area.contains(point)).collect();
        prop_assert_eq!(point_set(&x.cropped(area)), inside);
    }

    #[test]
    fn moves_and_turns_match_plain_points(points in scattered(200), dx in -300i128..300, dy in any::<i64>()) {
        let cells: Cells = points.iter().copied().collect();
        let by = Point::new(dx, dy.into());
        prop_assert_eq!(point_set(&cells.translated(by)), points.iter().map(|&p| p + by).collect());
        for turn in Orientation::all() {
            let expected: BTreeSet<_> = points.iter().map(|&point| turn.apply(point)).collect();
            prop_assert_eq!(point_set(&cells.oriented(turn)), expected);
        }
    }

    #[test]
    fn runs_come_whole_and_in_reading_order(area in any_area()) {
        let mut runs = Vec::new();
        Cells::filled(area).try_for_each_run(|start, length| {
            runs.push((start, length));
            Ok::<_, ()>(())
        }).unwrap();
        let rows = (area.top..area.bottom()).map(|y| (Point::new(area.left, y), area.width));
        prop_assert_eq!(runs, rows.collect::<Vec<_>>());
    }

    #[test]
    fn rasters_count_the_cells_of_each_dot(points in scattered(200), scale in 0u32..9, area in any_area()) {
        let view = Viewport::new(area.corner(), scale, 70, 50);
        let [mut expected, mut from_tree, mut unaligned] = [(); 3].map(|()| Raster::new(view));
        for &point in &points {
            expected.add_count(point, 1.0);
            unaligned.add_bitmap(point.offset(-37, -2), &[0, 0, 1 << 37]);
        }
        points.into_iter().collect::<Cells>().draw(&mut from_tree);
        prop_assert_eq!(&from_tree, &expected);
        prop_assert_eq!(&unaligned, &expected);
    }
}

#[test]
fn vast_rectangles_stay_small() {
    let area = Rect::new(Point::new(-7, 3), 1 << 90, 1 << 80);
    let turned = Cells::filled(area).oriented(Orientation::new(true, true, false)).at_origin();
    assert_eq!(turned.population(), Population::of_square(85));
    assert_eq!(turned.bounds(), Some(Rect::new(Point::default(), 1 << 80, 1 << 90)));
    assert!(turned.bytes() < 1 << 20);
}

#[test]
fn a_seed_always_gives_the_same_soup() {
    // The first word of SplitMix64 from seed 0 is 0xe220a8397b1dcdaf.
    let row = soup(Rect::new(Point::default(), 64, 1), 0.5, 0).unwrap();
    assert_eq!(row.points().map(|point| 1u64 << point.x).sum::<u64>(), 0xe220_a839_7b1d_cdaf);
}

#[test]
fn soups_have_the_density_asked_for() {
    for density in [0.0, 0.1, 0.37, 1.0] {
        let cells = soup(Rect::new(Point::default(), 300, 300), density, 1).unwrap();
        assert!((cells.population().to_f64() / 90_000.0 - density).abs() < 0.01);
    }
}
