//! Writing RLE.

use std::io::{self, Write};

use crate::format::MAX_TEXT_BYTES;
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;

const LINE_WIDTH: usize = 70;

/// Whether the RLE would be within the limit on text. Each live run and the gap before it are taken
/// as four bytes, which is typical of dense patterns.
pub(in crate::format) fn fits(pattern: &Pattern) -> bool {
    let runs = |row: &u64| u64::from((row & !(row << 1)).count_ones());
    pattern.population().to_f64() < MAX_TEXT_BYTES as f64 / 4.0
        || 4 * pattern.cells.blocks().flat_map(|(_, rows)| rows).map(runs).sum::<u64>()
            < MAX_TEXT_BYTES as u64
}

pub(in crate::format) fn write(pattern: &Pattern, output: &mut impl Write) -> io::Result<()> {
    let bounds = pattern.bounds().unwrap_or(Rect::square(Point::default(), 0));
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
    let mut pen = bounds.corner();
    pattern.cells.try_for_each_run(|start, length| {
        if start.y > pen.y {
            items.put(start.y - pen.y, b'$')?;
            pen.x = bounds.left;
        }
        items.put(start.x - pen.x, b'b')?;
        pen = start.offset(length, 0);
        items.put(length, b'o')
    })?;
    items.put(1, b'!')?;
    writeln!(output)
}

/// Writes runs, and wraps lines only between them: newer versions of Golly refuse a split count.
struct Items<'a, W> {
    output: &'a mut W,
    item: Vec<u8>,
    column: usize,
}

impl<W: Write> Items<'_, W> {
    fn put(&mut self, count: i128, symbol: u8) -> io::Result<()> {
        self.item.clear();
        match count {
            0 => return Ok(()),
            1 => {}
            2..=9 => self.item.push(b'0' + count as u8),
            _ => write!(self.item, "{count}")?,
        }
        self.item.push(symbol);
        if self.column + self.item.len() > LINE_WIDTH {
            self.output.write_all(b"\n")?;
            self.column = 0;
        }
        self.column += self.item.len();
        self.output.write_all(&self.item)
    }
}
