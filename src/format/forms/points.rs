//! Lists of coordinates with no header of Life 1.06's: bare, or as a table with named columns.

use super::rows::{field_cell, is_prose};
use super::{life105, life106, xlife};
use crate::format::Format;
use crate::format::error::{Cause, ReadError};
use crate::format::input::coordinates::{is_row_with_error, parse_point};
use crate::format::input::draft::Draft;
use crate::format::input::lines::{Line, Lines, is_blank};
use crate::format::loss::Loss;
use crate::geometry::Point;
use crate::text::excerpt;

/// What a column of a table, or a key of an object, holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Column {
    X,
    Y,
    /// Whether the cell is alive.
    State,
    /// A count of the rows, as data frames write, or anything else that is passed over.
    Other,
}

impl Column {
    pub fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "x" | "col" | "column" => Some(Self::X),
            "y" | "row" => Some(Self::Y),
            "alive" | "isalive" | "is_alive" | "live" | "state" | "value" => Some(Self::State),
            "" | "id" | "index" => Some(Self::Other),
            _ => None,
        }
    }
}

fn fields(line: &str) -> Vec<&str> {
    let line = line.trim_end_matches([',', ';']);
    let is_delimited = line.contains([',', ';', '\t']);
    let fields = line.split(|c: char| if is_delimited { ",;\t".contains(c) } else { is_blank(c) });
    let fields = fields.filter(|field| is_delimited || !field.is_empty());
    fields.take(64).map(|field| field.trim_matches(|c| is_blank(c) || c == '"')).collect()
}

/// The line as a table's header, unless it is a comment. NumPy puts `#` before a header, so a comment
/// that has nothing but the names of columns counts.
fn as_header(line: &str) -> Option<&str> {
    let Some(comment) = line.strip_prefix(['#', '!']) else { return Some(line) };
    let columns: Vec<_> = fields(comment).into_iter().map(Column::named).collect::<Option<_>>()?;
    (columns.contains(&Column::X) && columns.contains(&Column::Y)).then_some(comment)
}

/// The first row under a commented header, unless a comment on the way opens something of its own.
fn row_under_comment<'a>(lines: &Lines<'a>) -> Option<&'a str> {
    let mut below = lines.clone();
    below.next();
    while let (here, Some(line)) = (below.clone(), below.next()) {
        let text = line.text();
        if line.is_content() {
            return Some(text);
        }
        let is_header = line.is_comment() && as_header(text).is_some();
        if is_header || xlife::is_points_mark(text) || here.starts_with("#Life 1.0") {
            break;
        }
    }
    None
}

pub(super) fn opens_table(lines: &Lines) -> bool {
    let Some(header) = as_header(lines.first_text()).map(fields) else { return false };
    if lines.first_text().starts_with(['#', '!']) {
        let is_coordinate = |name: &str| matches!(Column::named(name), Some(Column::X | Column::Y));
        let fits =
            |(&name, field): (&&str, &&str)| !is_coordinate(name) || field.parse::<f64>().is_ok();
        return row_under_comment(lines)
            .map(fields)
            .is_some_and(|row| row.len() == header.len() && header.iter().zip(&row).all(fits));
    }
    let count = |wanted| header.iter().filter(|name| Column::named(name) == Some(wanted)).count();
    if count(Column::X) + count(Column::Y) == 0 {
        return false;
    }
    let has_number =
        |line: Line| fields(line.text()).iter().any(|field| field.parse::<f64>().is_ok());
    let rows = Vec::from_iter(lines.content().skip(1).take(100).map(has_number));
    match (count(Column::X), count(Column::Y)) {
        (1.., 1..) => rows.is_empty() || rows.iter().take(2).any(|&has_number| has_number),
        // It lacks a column, which the reader will say. A picture may start with an `x` too, but
        // has no number in every row.
        (1, 0) | (0, 1) => {
            let is_named = |name: &&str| name.chars().all(char::is_alphabetic);
            header.len() < 4
                && header.iter().all(is_named)
                && !rows.is_empty()
                && !rows.contains(&false)
        }
        _ => false,
    }
}

pub(super) fn read_table(lines: Lines, draft: &mut Draft) -> Result<Option<Format>, ReadError> {
    let names_x = |line: Line| {
        fields(line.text()).into_iter().any(|name| Column::named(name) == Some(Column::X))
    };
    let has_plain_header = lines.content().next().is_some_and(names_x);
    let mut columns = Vec::new();
    for line in lines.filter(|line| !fields(line.text()).concat().is_empty()) {
        let (text, at_line) = (line.text(), |cause: Cause| cause.at(line.number));
        let header = as_header(text).filter(|_| columns.is_empty());
        if header.is_none() && text.starts_with(['#', '!']) && !is_row_with_error(text) {
            read_table_comment(text, has_plain_header, draft).map_err(at_line)?;
        } else if columns.is_empty() {
            columns = fields(header.unwrap_or(text))
                .into_iter()
                .map(|name| column_or_other(name, draft))
                .collect();
            if let Some((_, name)) = [(Column::X, "x"), (Column::Y, "y")]
                .iter()
                .find(|(column, _)| !columns.contains(column))
            {
                return Err(at_line(Cause::Malformed(format!(
                    "this table of points has no column '{name}'"
                ))));
            }
        } else {
            read_table_row(text, &columns, draft).map_err(at_line)?;
        }
    }
    draft.lose(Loss::Form("a table of coordinates"));
    Ok(Some(Format::Life106))
}

/// A table may name its rule as Life 1.05 does. Under a plain header it may come from any program, so a
/// comment that starts the same way may be no rule at all.
fn read_table_comment(line: &str, has_plain_header: bool, draft: &mut Draft) -> Result<(), Cause> {
    let outcome = life105::read_comment(line, draft);
    if outcome.is_err() && has_plain_header {
        draft.warn(&format!("'{}' names no known rule, and was kept as a comment", excerpt(line)));
        return draft.add_note(line);
    }
    outcome
}

fn column_or_other(name: &str, draft: &mut Draft) -> Column {
    Column::named(name).unwrap_or_else(|| {
        draft.warn(&format!(
            "the column '{}' was passed over, and every row read as a cell",
            excerpt(name)
        ));
        Column::Other
    })
}

fn read_table_row(line: &str, columns: &[Column], draft: &mut Draft) -> Result<(), Cause> {
    let fields = fields(line);
    let field = |wanted| columns.iter().position(|&it| it == wanted).map(|at| fields.get(at));
    let (Some(Some(x)), Some(Some(y)), true) =
        (field(Column::X), field(Column::Y), fields.len() <= columns.len())
    else {
        return Err(Cause::Line(excerpt(line), "a value for each column of the header"));
    };
    let state = field(Column::State).map(|state| state.copied().unwrap_or_default());
    let number = |field: &str| {
        field.parse().ok().filter(|&state: &u32| (state as usize) < draft.pattern.rule.states())
    };
    let state =
        state.map_or(Some(1), |field| field_cell(field).map(u32::from).or_else(|| number(field)));
    let state = state.ok_or_else(|| {
        Cause::Line(excerpt(line), "1 or 0 for the state, or one that --rule has")
    })?;
    draft.add_run(parse_point(&format!("{x} {y}"))?, 1, state)
}

fn lone_number(line: &Line) -> Option<usize> {
    line.text().trim_end_matches([',', ';']).parse().ok()
}

/// How many lines of sizes and counts stand above the points: up to the last with one number.
fn count_preamble(lines: &Lines) -> usize {
    let first_three: Vec<Line> = lines.content().take(3).collect();
    let is_numeric = |line: &&Line| lone_number(line).is_some() || parse_point(line.text()).is_ok();
    let numeric: Vec<_> = first_three.iter().take_while(is_numeric).collect();
    let count =
        numeric.iter().rposition(|line| lone_number(line).is_some()).map_or(0, |last| last + 1);
    // A pair up there has to be the board's size. If the points do not fit in it, then it is one of
    // them, and the lone number is a point that lacks its other half.
    let points =
        lines.content().skip(count).take(100).filter_map(|line| parse_point(line.text()).ok());
    let is_size = |size: Point| points.clone().all(|it| it.x.max(it.y) <= size.x.max(size.y));
    let mut pairs = numeric[..count].iter().flat_map(|line| parse_point(line.text()));
    if pairs.all(is_size) { count } else { 0 }
}

/// Whether a line is two numbers, but for a slip in one, such as `l2` for `12`, or a missing value.
fn is_meant_as_pair(line: &str) -> bool {
    const MISSING: [&str; 6] = ["nan", "inf", "n/a", "na", "null", "none"];
    let is_nearly_a_number = |field: &&str| {
        let letters = field.chars().filter(|it| it.is_alphabetic()).count();
        (letters <= 1 && field.contains(|c: char| c.is_ascii_digit()))
            || MISSING.iter().any(|word| field.eq_ignore_ascii_case(word))
    };
    let fields = fields(line);
    !line.starts_with(['#', '!'])
        && fields.len() == 2
        && (fields.iter().all(is_nearly_a_number) || !is_prose(line))
        && fields.iter().any(|field| field.parse::<f64>().is_ok())
}

/// Whether these are coordinates, and not rows of 0 and 1 that happen to be two cells wide.
pub(super) fn opens_list(lines: &Lines) -> bool {
    let first = lines.first_text();
    let starts_as_number = first.starts_with(|c: char| c.is_ascii_digit() || "-+−\"".contains(c));
    if !starts_as_number && !is_meant_as_pair(first) {
        return false;
    }
    let rows = lines.content().skip(count_preamble(lines)).take(100);
    let points: Vec<Option<Point>> = rows.map(|line| parse_point(line.text()).ok()).collect();
    let is_bit = |value: i128| value == 0 || value == 1;
    let has_leading_zero = lines.content().take(100).any(|line| {
        fields(line.text()).iter().any(|field| field.len() > 1 && field.starts_with("00"))
    });
    // A slip in the first pair would make it a title, or the list a picture.
    let slips = usize::from(points.first() == Some(&None) && is_meant_as_pair(first));
    let leading: Vec<Point> = points.iter().skip(slips).map_while(|&point| point).collect();
    let is_binary_looking = |point: &Point| {
        format!("{}{}", point.x, point.y).bytes().all(|digit| digit == b'0' || digit == b'1')
    };
    leading.iter().any(|point| !is_binary_looking(point))
        || (leading.len() == points.len()
            && !has_leading_zero
            && leading.iter().any(|point| !is_bit(point.x) || !is_bit(point.y)))
}

pub(super) fn read_list(lines: Lines, draft: &mut Draft) -> Result<Option<Format>, ReadError> {
    let mut preamble = count_preamble(&lines);
    let count = lines.content().count() - preamble;
    let last = preamble.checked_sub(1).and_then(|last| lines.content().nth(last));
    if let Some(last) = last.filter(|line| lone_number(line) != Some(count)) {
        let (text, number) = (excerpt(last.text()), last.number);
        draft.warn(&match preamble {
            1 => format!("'{text}' on line {number} is no point, and was passed over"),
            _ => format!("'{text}' on line {number} is no point, and was passed over with the numbers above it"),
        });
    }
    if let Some(size) = size_above(&lines).filter(|_| preamble == 0 && draft.syntax.is_none()) {
        draft.warn(&format!(
            "line {} was read as the board's size; if it is a cell, give --from points",
            size.number
        ));
        preamble = 1;
    }
    let first_point = lines.content().nth(preamble).map_or(usize::MAX, |line| line.number);
    let is_kept = |line: &Line| line.number >= first_point || line.text().starts_with('#');
    life106::read_points(lines.filter(is_kept), draft)?;
    draft.lose(Loss::Form("a bare list of coordinates"));
    Ok(Some(Format::Life106))
}

/// The first line, if it is beyond all the points that follow and so is probably the board's size.
fn size_above<'a>(lines: &Lines<'a>) -> Option<Line<'a>> {
    let mut content = lines.content();
    let first = content.next()?;
    let size = parse_point(first.text()).ok()?;
    let points = || content.clone().map(|line| parse_point(line.text()).ok());
    let side = size.x.max(size.y);
    let fits = |swapped: bool| {
        let (width, height) = if swapped { (size.y, size.x) } else { (size.x, size.y) };
        points().all(|it| {
            it.is_some_and(|it| (0..width).contains(&it.x) && (0..height).contains(&it.y))
        })
    };
    // A cell that touches another is part of the pattern, as the end of a diagonal line is.
    let touches = points().flatten().any(|it| it == size.offset(-1, -1));
    (side > 2 && points().count() >= 3 && (fits(false) || fits(true)) && !touches).then_some(first)
}
