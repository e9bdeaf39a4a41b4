//! Plain PBM: `P1`, a width and a height, and then a 0 or a 1 for each pixel. Black is alive.

use crate::format::Format;
use crate::format::error::{Cause, ReadError};
use crate::format::input::draft::Draft;
use crate::format::input::lines::Lines;
use crate::format::loss::Loss;
use crate::geometry::Point;
use crate::text::excerpt;

/// Each word with its line's number. Line ends mean nothing here, and `#` starts a comment.
fn words(lines: Lines<'_>) -> impl Iterator<Item = (usize, &str)> {
    lines.flat_map(|line| {
        let data = line.text().split('#').next().unwrap_or_default();
        data.split_whitespace().map(move |word| (line.number, word))
    })
}

/// A title such as "P2" for a period is not followed by two numbers.
pub(crate) fn opens(lines: &Lines) -> bool {
    let is_size = |(_, word): (usize, &str)| !word.starts_with('0') && word.parse::<u32>().is_ok();
    let kind = lines.first_text().split([' ', '\t', '#']).next().unwrap_or_default();
    matches!(kind.as_bytes(), [b'P', b'1'..=b'6'])
        && words(lines.clone()).skip(1).take(2).filter(|&word| is_size(word)).count() == 2
}

pub(crate) fn read(lines: Lines, draft: &mut Draft) -> Result<Option<Format>, ReadError> {
    for line in lines.clone() {
        draft.add_note(line.text()).map_err(|cause| cause.at(line.number))?;
    }
    let mut words = words(lines);
    let (line, kind) = words.next().ok_or(Cause::NoPattern)?;
    if kind != "P1" {
        let expected = "P1, the plain bitmap; any other Netpbm picture has to start its file";
        return Err(Cause::Line(excerpt(kind), expected).at(line));
    }
    let mut side = || {
        let (line, word) = words.next().unwrap_or((line, ""));
        let length = word.parse::<u32>().ok().filter(|&length| length > 0).map(i128::from);
        length.ok_or_else(|| Cause::Line(excerpt(word), "a width and a height").at(line))
    };
    let (width, height) = (side()?, side()?);
    let (mut count, mut last_line) = (0, line);
    for (line, pixel) in words.flat_map(|(line, word)| word.chars().map(move |c| (line, c))) {
        match pixel {
            '0' => Ok(()),
            '1' => draft.add_row(Point::new(count % width, count / width), 1),
            _ => Err(Cause::Symbol(pixel, "'0' or '1'")),
        }
        .map_err(|cause| cause.at(line))?;
        (count, last_line) = (count + 1, line);
    }
    if count != width * height {
        let mismatch = format!("there are {count} pixels, and the header says {width} by {height}");
        return Err(Cause::Malformed(mismatch).at(last_line));
    }
    draft.set_frame(width, height);
    draft.lose(Loss::Form("a PBM bitmap"));
    Ok(Some(Format::Grid))
}
