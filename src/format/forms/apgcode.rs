//! Apgcodes, such as `xq4_153`: a kind, then the cells in extended Wechsler format.
//!
//! The cells are cut into strips five rows high, and each column of a strip is one character.

use crate::format::Format;
use crate::format::error::{Cause, ReadError};
use crate::format::input::draft::Draft;
use crate::format::input::lines::Lines;
use crate::geometry::{Point, Rect};
use crate::text::excerpt;

const STRIP: i128 = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// Whether this is an apgcode, of a kind that holds cells or not.
pub(crate) fn is_code(text: &str) -> bool {
    let Some((prefix, _)) = text.split_once('_') else { return text == "PATHOLOGICAL" };
    let kind = prefix.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_numbered = matches!(kind, "xs" | "xp" | "xq" | "yl") && prefix.len() > 2;
    (is_numbered || matches!(prefix, "ov" | "zz")) && !text.contains(' ')
}

pub(crate) fn read(lines: Lines, draft: &mut Draft) -> Result<Option<Format>, ReadError> {
    let mut seen = false;
    for line in lines {
        match line.text() {
            text if text.starts_with(['#', '!']) => draft.add_note(text),
            text if is_code(text) && seen => {
                draft.warn_of_more_patterns();
                break;
            }
            text if is_code(text) => decode(text, draft).map(|()| seen = true),
            "" => Ok(()),
            text => draft.add_title(text),
        }
        .map_err(|cause| cause.at(line.number))?;
    }
    Ok(None)
}

fn decode(code: &str, draft: &mut Draft) -> Result<(), Cause> {
    let Some((prefix, data)) = code.split_once('_').filter(|_| code.starts_with('x')) else {
        return Err(Cause::Malformed(format!(
            "'{}' names a kind of object but holds no cells",
            excerpt(code)
        )));
    };
    let value =
        |symbol: char| symbol.to_digit(36).ok_or(Cause::Symbol(symbol, "a digit or a letter"));
    let (mut pen, mut symbols) = (Point::default(), data.chars());
    let mut population = 0;
    while let Some(symbol) = symbols.next() {
        match symbol.to_ascii_lowercase() {
            '_' => {
                return Err(Cause::Malformed(
                    "apgcodes of more than two states are not supported".to_owned(),
                ));
            }
            'w' => pen.x += 2,
            'x' => pen.x += 3,
            'y' => {
                let gap = symbols
                    .next()
                    .ok_or(Cause::Line(excerpt(code), "a digit or a letter after 'y'"))?;
                pen.x += 4 + i128::from(value(gap)?);
            }
            'z' => pen = Point::new(0, pen.y + STRIP),
            _ => {
                let column = value(symbol)?;
                population += column.count_ones();
                (0..STRIP)
                    .try_for_each(|y| draft.add_row(pen.offset(0, y), (column >> y & 1).into()))?;
                pen.x += 1;
            }
        }
    }
    let claimed = prefix.strip_prefix("xs").and_then(|count| count.parse::<u32>().ok());
    if let Some(claimed) = claimed.filter(|&claimed| claimed != population) {
        draft.warn(&format!("its code says {claimed} cells, but spells {population}"));
    }
    draft.pattern.layout.loose = true;
    Ok(())
}

/// The part of an apgcode after its prefix, for these cells as they stand.
pub(crate) fn encode(points: impl Iterator<Item = Point> + Clone) -> String {
    let Some(bounds) = points.clone().map(|point| Rect::square(point, 1)).reduce(Rect::union)
    else {
        return "0".to_owned();
    };
    let inside = points.map(|point| point - bounds.corner());
    let mut cells: Vec<_> = inside.map(|at| ((at.y / STRIP, at.x), 1 << (at.y % STRIP))).collect();
    cells.sort_unstable();
    let (mut code, mut pen) = (String::new(), (0, 0));
    for column in cells.chunk_by(|a, b| a.0 == b.0) {
        let (strip, x) = column[0].0;
        while pen.0 < strip {
            code.push('z');
            pen = (pen.0 + 1, 0);
        }
        push_gap(&mut code, (x - pen.1) as usize);
        code.push(DIGITS[column.iter().map(|(_, bit)| bit).sum::<usize>()].into());
        pen.1 = x + 1;
    }
    code
}

fn push_gap(code: &mut String, mut gap: usize) {
    while gap >= 40 {
        *code += "yz";
        gap -= 39;
    }
    match gap {
        0..4 => *code += ["", "0", "w", "x"][gap],
        _ => code.extend(['y', DIGITS[gap - 4].into()]),
    }
}
