//! Cells as a sorted list, which suits many small objects better than an engine does.

use super::partition::Partition;
use crate::geometry::{Point, Rect};
use crate::pattern::Cells;
use crate::rule::Table;
use crate::work::{CancelToken, Halt};

/// Cells further apart than this share no neighbour, so they cannot affect each other.
pub(crate) const REACH: i128 = 2;

/// How many cells to handle between checks of the cancel token.
pub(crate) const CELLS_PER_CHECK: usize = 4096;

/// Distinct cells, in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct SparseShape(Vec<Point>);

fn reading_order(cell: &Point) -> (i128, i128) {
    (cell.y, cell.x)
}

impl SparseShape {
    /// Lists every live cell. Callers must check first that the population is small enough.
    pub fn of(cells: &Cells, cancel: &CancelToken) -> Result<Self, Halt> {
        let (mut points, mut runs) = (Vec::new(), 0usize);
        cells.try_for_each_run(|start, length| {
            points.extend((0..length).map(|x| start.offset(x, 0)));
            runs += 1;
            if runs.is_multiple_of(CELLS_PER_CHECK) { cancel.check() } else { Ok(()) }
        })?;
        Ok(Self(points))
    }

    pub fn cells(&self) -> &[Point] {
        &self.0
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The first cell, which marks where the shape is. The origin if there is none.
    pub fn anchor(&self) -> Point {
        self.0.first().copied().unwrap_or_default()
    }

    pub fn bounds(&self) -> Rect {
        let (first, last) = (self.anchor(), self.0.last().copied().unwrap_or_default());
        let columns = self.0.iter().map(|cell| cell.x);
        let (left, right) = columns.fold((first.x, first.x), |(l, r), x| (l.min(x), r.max(x)));
        Rect::spanning(Point::new(left, first.y), Point::new(right, last.y))
    }

    pub fn moved_cells(&self, by: Point) -> impl Iterator<Item = Point> + Clone {
        self.0.iter().map(move |&cell| cell + by)
    }

    pub fn translated(&self, by: Point) -> Self {
        Self(self.moved_cells(by).collect())
    }

    /// How far this shape lies from `other`, if they are alike.
    pub fn shift_from(&self, other: &Self) -> Option<Point> {
        let shift = self.anchor() - other.anchor();
        (self.len() == other.len() && other.moved_cells(shift).eq(self.0.iter().copied()))
            .then_some(shift)
    }

    pub fn index_of(&self, cell: Point) -> Option<usize> {
        self.0.binary_search_by_key(&reading_order(&cell), reading_order).ok()
    }

    pub fn is_within_reach(&self, cell: Point) -> bool {
        (-REACH..=REACH).any(|dy| {
            let start = reading_order(&cell.offset(-REACH, dy));
            let found = self.0.get(self.0.partition_point(|own| reading_order(own) < start));
            found.is_some_and(|own| reading_order(own) <= reading_order(&cell.offset(REACH, dy)))
        })
    }

    /// The next generation, on an otherwise empty plane.
    pub fn step(&self, table: &Table) -> Self {
        let mut next = Vec::with_capacity(self.len() + 8);
        self.for_each_square(|cell, square| {
            if table.get(square) {
                next.push(cell);
            }
        });
        Self(next)
    }

    /// Visits, in reading order, each cell whose three-by-three square is not empty.
    pub fn for_each_square(&self, mut visit: impl FnMut(Point, usize)) {
        let mut pending = self.0.chunk_by(|a, b| a.y == b.y).peekable();
        let (mut rows, mut y): ([&[Point]; 3], _) = (Default::default(), 0);
        loop {
            y = match pending.peek() {
                _ if !rows[1].is_empty() || !rows[2].is_empty() => y + 1,
                Some(row) => row[0].y - 1,
                None => return,
            };
            rows = [rows[1], rows[2], pending.next_if(|row| row[0].y == y + 1).unwrap_or_default()];
            sweep_row(rows, |x, square| visit(Point::new(x, y), square));
        }
    }

    /// The parts that are out of each other's reach for now.
    pub fn pieces(&self, cancel: &CancelToken) -> Result<Vec<Self>, Halt> {
        self.joined_within(REACH, cancel)
    }

    /// The parts whose cells touch.
    pub fn islands(&self, cancel: &CancelToken) -> Result<Vec<Self>, Halt> {
        self.joined_within(1, cancel)
    }

    fn joined_within(&self, reach: i128, cancel: &CancelToken) -> Result<Vec<Self>, Halt> {
        let cells = self.cells();
        let mut partition = Partition::new(cells.len());
        // For this row and each one above it, the first cell that is not yet too far behind.
        let mut firsts = [0; REACH as usize + 1];
        for (index, cell) in cells.iter().enumerate() {
            if index.is_multiple_of(CELLS_PER_CHECK) {
                cancel.check()?;
            }
            for (up, first) in (0..=reach).zip(&mut firsts) {
                while reading_order(&cells[*first]) < (cell.y - up, cell.x - reach) {
                    *first += 1;
                }
                let is_near =
                    |&other: &usize| reading_order(&cells[other]) <= (cell.y - up, cell.x + reach);
                (*first..index).take_while(is_near).for_each(|other| partition.join(index, other));
            }
        }
        Ok(partition.sets(cells.iter().copied()).into_iter().map(Self).collect())
    }
}

/// Slides a square along the middle one of three rows, jumping over empty stretches.
fn sweep_row(mut rows: [&[Point]; 3], mut visit: impl FnMut(i128, usize)) {
    const WEST_AND_MIDDLE: usize = 0b110_110_110;
    let (mut square, mut east) = (0, 0);
    loop {
        square = square << 1 & WEST_AND_MIDDLE;
        east += 1;
        if square == 0 {
            let firsts = rows.iter().filter_map(|row| row.first());
            let Some(next) = firsts.map(|cell| cell.x).min() else { return };
            east = next;
        }
        for (row, bit) in rows.iter_mut().zip([6, 3, 0]) {
            if row.first().is_some_and(|cell| cell.x == east) {
                (*row, square) = (&row[1..], square | 1 << bit);
            }
        }
        visit(east - 1, square);
    }
}

impl FromIterator<Point> for SparseShape {
    fn from_iter<I: IntoIterator<Item = Point>>(cells: I) -> Self {
        let mut cells: Vec<_> = cells.into_iter().collect();
        cells.sort_by_key(reading_order);
        cells.dedup();
        Self(cells)
    }
}
