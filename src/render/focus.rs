//! What in a universe is worth pointing a camera at.

use crate::geometry::{Point, Rect};
use crate::pattern::{Cells, Field, Raster, Viewport};
use crate::universe::Universe;

/// Larger boards cost too much to run ahead, and are all body anyway at the scale they are seen at.
const MAX_BLOCKS_TO_RUN: u64 = 3000;

/// The live cells of a copy of the board so many generations on, if that is quick to make.
fn ahead(universe: &Universe, cells: &Field, generations: u128) -> Option<Cells> {
    if cells.block_count().saturating_mul(universe.rule().family.cost()) > MAX_BLOCKS_TO_RUN {
        return None;
    }
    let mut copy = universe.sibling(cells.clone(), universe.generation());
    copy.advance(generations).ok()?;
    Some(copy.field().live().clone())
}

/// The main body of a pattern: all of it but the small ships that have left it behind.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MainBody {
    area: Rect,
    /// The box around all the cells, when the body was found.
    bounds: Rect,
}

impl MainBody {
    pub fn of(universe: &Universe, bounds: Rect) -> Self {
        const MAX_CELLS: f64 = 30_000.0;
        let population = universe.population().to_f64();
        let area = if population <= MAX_CELLS {
            // If most of the cells are in ships, then the ships are the pattern.
            let body = without_ships(universe, &universe.field());
            body.bounds().filter(|_| 2.0 * body.population().to_f64() >= population)
        } else {
            // A large board is too slow to run ahead, but only what lies outside its core needs to be.
            dense_core(universe, bounds).map(|core| {
                let outskirts = sides_around(core, bounds).map(|side| universe.cells_in(side));
                let lasting =
                    outskirts.filter_map(|cells| without_ships(universe, &cells).bounds());
                lasting.fold(core, Rect::union)
            })
        };
        Self { area: area.unwrap_or(bounds), bounds }
    }

    /// The body's box, now that all the cells lie in `bounds`. A side on which no ship had left
    /// moves with the bounds, so that a growing front is never behind.
    pub fn area(self, bounds: Rect) -> Rect {
        let side = |of: fn(Rect) -> i128| {
            if of(self.area) == of(self.bounds) { of(bounds) } else { of(self.area) }
        };
        let first = Point::new(side(|it| it.left), side(|it| it.top));
        let last = Point::new(side(Rect::right), side(Rect::bottom)).offset(-1, -1);
        Rect::spanning(first, last).intersection(bounds).unwrap_or(bounds)
    }
}

/// A small ship soon has no cell where it had one. Anything that stays or is large does.
fn without_ships(universe: &Universe, field: &Field) -> Cells {
    const GENERATIONS: u128 = 24;
    /// How far the front of a puffer gets in that time, and a little more.
    const REACH: i128 = 16;
    let cells = field.live();
    // In other rules a ship may be of any speed, and a fading cell does not stay either.
    let has_slow_ships = universe.rule().family.is_like_life();
    let Some(later) =
        has_slow_ships.then(|| ahead(universe, &cells.clone().into(), GENERATIONS)).flatten()
    else {
        return cells.clone();
    };
    let lasting = cells.without(&cells.without(&later));
    lasting.bounds().map_or(lasting, |area| cells.cropped(area.grown(REACH)))
}

/// The box around the parts of the board that are far denser than a scatter of gliders.
fn dense_core(universe: &Universe, bounds: Rect) -> Option<Rect> {
    let lit = lit_squares(universe, bounds, 64);
    let densest = lit.iter().map(|&(_, density)| density).fold(0.0, f32::max);
    let squares =
        lit.iter().filter(|&&(_, density)| density > densest / 20.0).map(|&(square, _)| square);
    // A thin slice of the core can fall in the next dot, and on its own it would die like a ship.
    squares.reduce(Rect::union)?.grown(16).intersection(bounds)
}

/// The parts of `whole` above, below, left and right of `core`.
fn sides_around(core: Rect, whole: Rect) -> impl Iterator<Item = Rect> {
    let sides = [
        Rect { height: core.top - whole.top, ..whole },
        Rect { top: core.bottom(), height: whole.bottom() - core.bottom(), ..whole },
        Rect { left: whole.left, width: core.left - whole.left, ..core },
        Rect { left: core.right(), width: whole.right() - core.right(), ..core },
    ];
    sides.into_iter().filter(|side| side.width > 0 && side.height > 0)
}

/// The way that a gun at `bounds` fires, as -1, 0 or 1 on each axis. Both are 0 if it fires nothing,
/// and one is if it fires both ways along it.
pub(crate) fn firing_direction(universe: &Universe, bounds: Rect) -> Point {
    let size = bounds.width.max(bounds.height).min(2000);
    let later = ahead(universe, &universe.field(), 8 * size as u128 + 300);
    let Some(later) = later.and_then(|cells| cells.bounds()) else { return Point::default() };
    let is_out = |distance: i128| i128::from(distance > size / 2 + 10);
    Point::new(
        is_out(later.right() - bounds.right()) - is_out(bounds.left - later.left),
        is_out(later.bottom() - bounds.bottom()) - is_out(bounds.top - later.top),
    )
}

/// A live cell that is about as near to `point` as any, found by looking ever more closely.
pub(crate) fn nearest_cell(universe: &Universe, point: Point) -> Option<Point> {
    let mut area = universe.bounds()?;
    let distance = |square: &Rect| {
        let Point { x, y } = square.centre() - point;
        (x as f64).hypot(y as f64)
    };
    loop {
        let squares = lit_squares(universe, area, 48).into_iter().map(|(square, _)| square);
        let nearest = squares.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        if nearest.width == 1 {
            return Some(nearest.corner());
        }
        area = nearest.grown(nearest.width);
    }
}

/// The squares that hold cells, each with its density, when `area` is seen at this many dots a side.
fn lit_squares(universe: &Universe, area: Rect, side: usize) -> Vec<(Rect, f32)> {
    let view = Viewport::fitting(area, side, side);
    let mut raster = Raster::new(view);
    universe.draw(&mut raster);
    let densities = (0..side * side).map(|index| raster.density(index));
    let dots = Rect::square(Point::default(), side as i128).points().zip(densities);
    let lit = dots.filter(|&(_, density)| density > 0.0);
    lit.map(|(dot, density)| (Rect::square(view.cell_of(dot), 1 << view.scale), density)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::presets;

    fn after(name: &str, generations: u128) -> Universe {
        let mut universe = Universe::new(&presets::find(name).unwrap().pattern());
        universe.advance(generations).unwrap();
        universe
    }

    fn body_of(universe: &Universe) -> Rect {
        MainBody::of(universe, universe.bounds().unwrap()).area(universe.bounds().unwrap())
    }

    #[test]
    fn a_large_board_lets_its_gliders_go_and_keeps_an_outlying_block() {
        let lattice = Rect::square(Point::default(), 600).points();
        let blocks = lattice.filter(|cell| cell.x % 4 < 2 && cell.y % 4 < 2);
        let others = crate::testing::pattern("900$2o$2o9000$9001bo$9002bo$9000b3o!");
        let cells: Field = blocks.chain(others.cells()).collect();
        let body = body_of(&Universe::new(&crate::pattern::Pattern { cells, ..others }));
        assert!((902..1300).contains(&body.height) && body.width < 1000, "{body:?}");
    }

    #[test]
    fn escaped_gliders_are_left_out_and_a_lone_ship_is_not() {
        for (name, generations, least, most) in [
            ("r-pentomino", 100_000, 60, 130),
            ("acorn", 3000, 100, 260),
            ("glider", 100_000, 3, 3),
        ] {
            let area = body_of(&after(name, generations));
            assert!((least..=most).contains(&area.width), "{name}: {area:?}");
        }
    }

    #[test]
    fn the_head_of_a_breeder_is_in_its_body_however_long_ago_that_was_found() {
        let mut breeder = after("gospers-breeder", 500);
        let body = MainBody::of(&breeder, breeder.bounds().unwrap());
        breeder.advance(400).unwrap();
        let bounds = breeder.bounds().unwrap();
        assert_eq!(body.area(bounds).right(), bounds.right());
    }

    #[test]
    fn a_gun_fires_one_way_and_an_oscillator_none() {
        for (name, heading) in [("gosper", (1, 1)), ("pulsar", (0, 0)), ("gun-and-eater", (0, 0))] {
            let universe = after(name, 0);
            assert_eq!(
                firing_direction(&universe, universe.bounds().unwrap()),
                heading.into(),
                "{name}"
            );
        }
    }

    #[test]
    fn the_nearest_cell_is_found_across_any_distance() {
        let cells = [(0, 0), (1 << 90, 5), (1 << 90, 900)].map(Point::from);
        let universe = Universe::new(&crate::Pattern::from_cells(cells));
        assert_eq!(nearest_cell(&universe, Point::new(-77, 1 << 40)), Some(cells[0]));
        assert_eq!(nearest_cell(&universe, Point::new((1 << 90) - 3, 700)), Some(cells[2]));
    }
}
