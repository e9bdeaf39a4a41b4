//! Writing RLE.

use std::io::{self, Write};

use crate::format::kinds::MAX_TEXT_BYTES;
use crate::geometry::{Point, Rect};
use crate::pattern::{Cells, Pattern, block};

const LINE_WIDTH: usize = 70;

/// Whether the RLE would be within the limit on text. Each live run and the gap before it are taken
/// as four bytes, which is typical of dense patterns.
pub(crate) fn fits(pattern: &Pattern) -> bool {
    let runs = |row: &u64| u64::from((row & !(row << 1)).count_ones());
    let planes = pattern.cells.planes();
    planes.clone().map(|plane| plane.population().to_f64()).sum::<f64>()
        < MAX_TEXT_BYTES as f64 / 4.0
        || 4 * planes.flat_map(Cells::blocks).flat_map(|(_, rows)| rows).map(runs).sum::<u64>()
            < MAX_TEXT_BYTES as u64
}

pub(crate) fn write(pattern: &Pattern, output: &mut impl Write) -> io::Result<()> {
    let bounds = pattern.cells.extent().unwrap_or(Rect::square(Point::default(), 0));
    // Golly reads this line only when it comes first.
    if bounds.corner() != Point::default() || pattern.generation > 0 || pattern.rule.grid.is_some()
    {
        write!(output, "#CXRLE Pos={},{}", bounds.left, bounds.top)?;
        match pattern.generation {
            0 => writeln!(output)?,
            generation => writeln!(output, " Gen={generation}")?,
        }
    }
    for line in pattern.notes.lines(["#N ", "#O ", "#C "]) {
        writeln!(output, "{line}")?;
    }
    writeln!(output, "x = {}, y = {}, rule = {}", bounds.width, bounds.height, pattern.rule)?;
    let mut items = Items { output, item: Vec::new(), column: 0 };
    let (mut pen, has_two_states) = (bounds.corner(), pattern.rule.states() == 2);
    let mut put_run = |start: Point, length: i128, state: u8| {
        if start.y > pen.y {
            items.put(start.y - pen.y, b"$")?;
            pen.x = bounds.left;
        }
        items.put(start.x - pen.x, if has_two_states { b"b" } else { b"." })?;
        pen = start.offset(length, 0);
        match (state - 1) / 24 {
            _ if has_two_states => items.put(length, b"o"),
            0 => items.put(length, &[b'@' + state]),
            high => items.put(length, &[b'o' + high, b'@' + (state - 24 * high)]),
        }
    };
    match pattern.cells.has_states() {
        true => for_each_run(pattern, put_run)?,
        false => {
            pattern.cells.live().try_for_each_run(|start, length| put_run(start, length, 1))?
        }
    }
    items.put(1, b"!")?;
    writeln!(output)?;
    pattern.rule.file_text().map_or(Ok(()), |text| writeln!(output, "\n{text}"))
}

/// Visits each run of cells in one state other than 0, in reading order.
fn for_each_run(
    pattern: &Pattern,
    mut visit: impl FnMut(Point, i128, u8) -> io::Result<()>,
) -> io::Result<()> {
    // The 64 states in a row of the block that was last looked at.
    let mut row = (None, [0; block::SIDE]);
    let mut state_at = |cell: Point| {
        let (corner, inside) = Cells::block_around(cell);
        if row.0 != Some((corner.x, cell.y)) {
            let states =
                pattern.cells.blocks_at(corner).row(inside.y as usize, pattern.rule.coding());
            row = (Some((corner.x, cell.y)), states);
        }
        row.1[inside.x as usize]
    };
    pattern.cells.occupied().try_for_each_run(|mut start, length| {
        let end = start.x + length;
        while start.x < end {
            let state = state_at(start);
            let same = (1..end - start.x).take_while(|&x| state_at(start.offset(x, 0)) == state);
            let length = 1 + same.count() as i128;
            visit(start, length, state)?;
            start.x += length;
        }
        Ok(())
    })
}

/// Writes runs, and wraps lines only between them: newer versions of Golly refuse a split count.
struct Items<'a, W> {
    output: &'a mut W,
    item: Vec<u8>,
    column: usize,
}

impl<W: Write> Items<'_, W> {
    fn put(&mut self, count: i128, symbol: &[u8]) -> io::Result<()> {
        self.item.clear();
        match count {
            0 => return Ok(()),
            1 => {}
            2..=9 => self.item.push(b'0' + count as u8),
            _ => write!(self.item, "{count}")?,
        }
        self.item.extend(symbol);
        if self.column + self.item.len() > LINE_WIDTH {
            self.output.write_all(b"\n")?;
            self.column = 0;
        }
        self.column += self.item.len();
        self.output.write_all(&self.item)
    }
}
