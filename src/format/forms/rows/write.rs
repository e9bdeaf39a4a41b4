//! Writing a picture of the pattern's whole frame.

use std::io::{self, Write};

use crate::format::Format;
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;

fn is_spaced(pattern: &Pattern, format: Format) -> bool {
    format == Format::Grid && !pattern.layout.compact
}

/// The length of the text, without its comments.
pub(crate) fn text_length(pattern: &Pattern, format: Format) -> f64 {
    let per_cell = if is_spaced(pattern, format) { 2.0 } else { 1.0 };
    pattern.frame().map_or(0.0, |frame| (frame.width as f64 * per_cell + 1.0) * frame.height as f64)
}

pub(crate) fn write(pattern: &Pattern, format: Format, output: &mut impl Write) -> io::Result<()> {
    let (dead, alive) = if format == Format::Grid { (b'-', b'X') } else { (b'.', b'O') };
    if format == Format::Plaintext {
        for line in pattern.notes.lines(["!Name: ", "!Author: ", "! "]) {
            writeln!(output, "{line}")?;
        }
    }
    // One dead cell, because an empty file would be no pattern at all.
    let frame = pattern.frame().unwrap_or(Rect::square(Point::default(), 1));
    let spaced = is_spaced(pattern, format);
    let mut pen = frame.corner();
    let mut fill_until = |end: Point, symbol: u8| {
        while (pen.y, pen.x) < (end.y, end.x) {
            pen.x += 1;
            if pen.x == frame.right() {
                output.write_all(&[symbol, b'\n'])?;
                pen = Point::new(frame.left, pen.y + 1);
            } else {
                output.write_all(&[symbol, b' '][..1 + usize::from(spaced)])?;
            }
        }
        io::Result::Ok(())
    };
    pattern.cells.live().try_for_each_run(|start, length| {
        fill_until(start, dead)?;
        fill_until(start.offset(length, 0), alive)
    })?;
    fill_until(Point::new(frame.left, frame.bottom()), dead)
}
