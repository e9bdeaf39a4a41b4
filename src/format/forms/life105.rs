//! Life 1.05: blocks of `.` and `*`, each placed by a `#P x y` line.

use std::io::{self, Write};

use super::xlife;
use crate::format::Format;
use crate::format::error::{Cause, ReadError};
use crate::format::input::coordinates::parse_point;
use crate::format::input::draft::Draft;
use crate::format::input::lines::{Lines, is_blank, split_tag};
use crate::geometry::Point;
use crate::pattern::{Pattern, block};
use crate::rule::{Neighbourhood, Rule};

/// Without its header, it shows by a `#P` line with rows under it. RLE may have such a line too.
pub(crate) fn opens(lines: &Lines) -> bool {
    let is_row = |row: &str| row.chars().all(|c| ".*Oo".contains(c) || is_blank(c));
    lines.starts_with("#Life 1.05")
        || (split_tag(lines.first_text()).0 == "#P"
            && lines.first_content().is_some_and(|line| is_row(line.text())))
}

pub(crate) fn read(lines: Lines, draft: &mut Draft) -> Result<Option<Format>, ReadError> {
    xlife::check_for_blocks(lines.clone())?;
    let mut pen = Point::default();
    for line in lines.filter(|line| !line.text().is_empty()) {
        let text = line.text();
        match text.strip_prefix("#P") {
            Some(place) if !place.starts_with(char::is_alphabetic) => {
                parse_point(if place.is_empty() { "0 0" } else { place }).map(|corner| pen = corner)
            }
            _ if text.starts_with('#') => read_comment(text, draft),
            // Some programs write points under this header.
            _ if text.contains(char::is_numeric) => {
                parse_point(text).and_then(|point| draft.add_row(pen + point, 1))
            }
            _ => read_row(text, pen, draft).map(|()| pen.y += 1),
        }
        .map_err(|cause| cause.at(line.number))?;
    }
    Ok(Some(Format::Life105))
}

/// The `#` lines that Life 1.05 and 1.06 share.
pub(super) fn read_comment(line: &str, draft: &mut Draft) -> Result<(), Cause> {
    match split_tag(line) {
        (tag, _) if tag.eq_ignore_ascii_case("#Life") => Ok(()),
        ("#N", "") => draft.set_rule("Life"),
        ("#R", rule) => draft.set_rule(rule),
        // Xlife's way to name a rule.
        ("#U", rule) if !rule.is_empty() && !rule.contains(' ') => draft.set_rule(rule),
        _ => draft.add_note(line),
    }
}

fn read_row(row: &str, start: Point, draft: &mut Draft) -> Result<(), Cause> {
    for (x, symbol) in (0..).zip(row.chars().filter(|&c| !is_blank(c))) {
        match symbol {
            '*' | 'O' | 'o' => draft.add_row(start.offset(x, 0), 1)?,
            '.' => {}
            _ => return Err(Cause::Symbol(symbol, "'.' or '*'")),
        }
    }
    Ok(())
}

/// The length of the text, at most.
pub(crate) fn text_length(pattern: &Pattern) -> f64 {
    let areas = pattern.cells.live().blocks().filter_map(|(_, rows)| block::bounds(rows));
    areas.map(|area| ((area.width + 1) * area.height + 80) as f64).sum()
}

pub(crate) fn write(pattern: &Pattern, output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "#Life 1.05")?;
    for line in pattern.notes.lines(["#D Name: ", "#D Author: ", "#D "]) {
        writeln!(output, "{line}")?;
    }
    writeln!(output, "{}", rule_line(&pattern.rule))?;
    // A small pattern is one block, wherever it lies. A large one is cut as its tree is.
    let small = pattern.bounds().filter(|bounds| bounds.width.max(bounds.height) <= 64);
    let shift =
        small.map_or(Point::default(), |bounds| crate::pattern::TREE_CENTRE - bounds.corner());
    for (corner, rows) in pattern.cells.live().translated(shift).blocks() {
        let Some(area) = block::bounds(rows) else { continue };
        let Point { x, y } = corner + area.corner() - shift;
        writeln!(output, "#P {x} {y}")?;
        for row in &rows[area.top as usize..area.bottom() as usize] {
            writeln!(output, "{}", stars(row >> area.left, 1))?;
        }
    }
    Ok(())
}

/// A row of `.` and `*` up to its last live cell, and at least `min_width` long.
pub(super) fn stars(row: u64, min_width: u32) -> String {
    let width = (64 - row.leading_zeros()).max(min_width);
    (0..width).map(|x| if row >> x & 1 == 1 { '*' } else { '.' }).collect()
}

/// The line that states the rule. It uses the survival/birth spelling where it can, because
/// programs that read Life 1.05 know no other.
fn rule_line(rule: &Rule) -> String {
    let spelling = rule.to_string();
    let is_plain = rule.grid.is_none()
        && rule.table().is_some_and(|it| it.counts(Neighbourhood::Moore).is_some());
    match spelling.strip_prefix('B').and_then(|it| it.split_once("/S")) {
        _ if *rule == Rule::life() => "#N".to_owned(),
        Some((birth, survival)) if is_plain => format!("#R {survival}/{birth}"),
        _ => format!("#R {spelling}"),
    }
}
