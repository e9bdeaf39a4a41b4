//! MCell: keyword lines, with the cells as runs after `#L`.

mod rule;

use crate::format::Format;
use crate::format::error::{Cause, ReadError};
use crate::format::input::draft::Draft;
use crate::format::input::lines::{Lines, split_tag};
use crate::format::loss::Loss;
use crate::geometry::{Point, Rect};
use crate::rule::Grid;
use crate::text::excerpt;
use crate::work::Budget;

pub(crate) fn read(lines: Lines, draft: &mut Draft) -> Result<Option<Format>, ReadError> {
    let is_renumbered = rule::read(&lines, draft)?;
    let setting = |keys: &[&str]| {
        lines.clone().find_map(|line| {
            let (key, value) = split_tag(line.text());
            keys.contains(&key).then(|| (line.number, split_tag(value.trim()).0))
        })
    };
    let (mut runs, mut pen) = (Vec::new(), Point::default());
    for line in lines.clone() {
        match split_tag(line.text()) {
            ("#L", text) => {
                if text.ends_with(|c: char| c.is_ascii_digit()) {
                    draft.warn("a line ends in a count, which was dropped as Golly drops it");
                }
                read_runs(text, &mut pen, &mut runs, &mut draft.budget)
            }
            ("#D", _) => draft.add_note(line.text()),
            _ => Ok(()),
        }
        .map_err(|cause| cause.at(line.number))?;
    }
    let mut offset = Point::default();
    if let Some((line, size)) = setting(&["#BOARD"]) {
        let wraps = setting(&["#WRAP"]).is_some_and(|(_, value)| value == "1");
        let grid = board(size, wraps)
            .ok_or_else(|| Cause::Line(excerpt(size), "a size such as 60x40").at(line))?;
        draft.pattern.rule = draft.pattern.rule.on_grid(Some(grid));
        // The cells are centred by their size alone, so blanks before them push them off centre.
        let cells =
            runs.iter().map(|&(start, length, _)| Rect::new(start, length, 1)).reduce(Rect::union);
        let (area, cells) = (grid.area(), cells.unwrap_or(Rect::square(offset, 1)));
        offset = area
            .corner()
            .offset((area.width + 1 - cells.width) / 2, (area.height + 1 - cells.height) / 2);
    }
    for (start, length, state) in runs {
        let state = match state {
            8 if is_renumbered => 4,
            3 | 5 if is_renumbered => 8 - state,
            _ => state,
        };
        let is_known = draft.code_of(state).is_ok();
        if !is_known {
            draft.warn("cells in states that its rule lacks were read as state 1");
        }
        draft.add_run(start + offset, length, if is_known { state } else { 1 })?;
    }
    draft.lose(Loss::Form("MCell's"));
    Ok(Some(Format::Rle))
}

fn board(size: &str, wraps: bool) -> Option<Grid> {
    let (width, height) = size.split_once(['x', 'X'])?;
    let side = |text: &str| text.parse().ok().filter(|&side: &i128| side > 0);
    Grid::plain(wraps, side(width)?, side(height)?).ok()
}

/// Adds each run of a line that is not in state 0: where it starts, its length and its state. A
/// count at the end of the line is dropped, as it is by Golly.
fn read_runs(
    text: &str,
    pen: &mut Point,
    runs: &mut Vec<(Point, i128, u32)>,
    budget: &mut Budget,
) -> Result<(), Cause> {
    const MAX_RUNS: usize = 1 << 24;
    let (mut count, mut high) = (0u32, 0);
    for symbol in text.chars().filter(|symbol| !symbol.is_whitespace()) {
        let length = i128::from(count.max(1));
        match symbol {
            '0'..='9' => {
                let more =
                    count.checked_mul(10).and_then(|it| it.checked_add(symbol as u32 - '0' as u32));
                count = more.ok_or(Cause::TOO_FAR)?;
                continue;
            }
            'a'..='j' => {
                high = 24 * (symbol as u32 - 'a' as u32 + 1);
                continue;
            }
            '$' | '.' if high > 0 => {
                return Err(Cause::Symbol(symbol, "a state from A to X after a prefix"));
            }
            '$' => *pen = Point::new(0, pen.y + length),
            '.' => pen.x += length,
            'A'..='X' if runs.len() == MAX_RUNS => return Err(Cause::TOO_MANY_CELLS),
            'A'..='X' => {
                budget.spend(size_of::<(Point, i128, u32)>())?;
                runs.push((*pen, length, high + symbol as u32 - 'A' as u32 + 1));
                pen.x += length;
            }
            _ => return Err(Cause::Symbol(symbol, "a count, '.', '$' or a state from A to X")),
        }
        (count, high) = (0, 0);
    }
    Ok(())
}
