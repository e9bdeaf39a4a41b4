//! Cells as a program prints them: a matrix or a list of points in brackets, alone or inside JSON.

mod parse;

pub(crate) use parse::opens;
use parse::{List, Value};

use super::points::Column;
use super::rows::{field_cell, symbol_cell};
use crate::format::Format;
use crate::format::error::{Cause, ReadError};
use crate::format::input::draft::Draft;
use crate::format::input::lines::Lines;
use crate::format::kinds::Syntax;
use crate::format::loss::Loss;
use crate::geometry::Point;
use crate::text::excerpt;

/// A list that can be read as cells, with the key that it stands under.
#[derive(Clone, Copy)]
struct RowList<'a> {
    rows: &'a List<'a>,
    key: &'a str,
}

pub(crate) fn read(lines: Lines, draft: &mut Draft) -> Result<Option<Format>, ReadError> {
    for line in lines.clone().take_while(|line| line.text().is_empty() || line.is_comment()) {
        draft.add_note(line.text()).map_err(|cause| cause.at(line.number))?;
    }
    let document = parse::parse(lines, &mut draft.budget)?;
    let mut tables = Vec::new();
    find_tables(&document, "", &mut tables);
    let is_board = |table: &&RowList| match draft.syntax {
        Some(Syntax::Points) => is_points(table.rows),
        Some(_) => is_matrix(table.rows),
        None => is_matrix(table.rows) || is_points(table.rows),
    };
    let board = match tables.iter().filter(is_board).collect::<Vec<_>>()[..] {
        [&board] => board,
        [] => return read_states(&document, &tables, draft),
        [first, second, ..] => {
            let cause = format!(
                "this is a second board, after the one on line {}; keep only one",
                first.rows.line
            );
            return Err(Cause::Malformed(cause).at(second.rows.line));
        }
    };
    read_properties(&document, board.rows, draft)?;
    draft.lose(Loss::Form("lists in brackets"));
    let read = if means_points(board, draft) { read_points } else { read_matrix };
    read(board.rows, draft).map(Some).map_err(|cause| cause.at(board.rows.line))
}

/// Finds the lists whose items are all rows: flat lists, or strings.
fn find_tables<'a>(list: &'a List<'a>, key: &'a str, found: &mut Vec<RowList<'a>>) {
    let is_flat = |row: &List| row.items.iter().all(|item| item.as_list().is_none());
    let is_row = |item: &Value| match item {
        Value::List(row) => is_flat(row) && (row.keys.is_empty() || point_of(row).is_some()),
        Value::Text(text) => text.len() > 1 && text.chars().all(|c| symbol_cell(c).is_some()),
        _ => false,
    };
    if list.keys.is_empty() && !list.items.is_empty() && list.items.iter().all(is_row) {
        return found.push(RowList { rows: list, key });
    }
    for (index, item) in list.items.iter().enumerate() {
        if let Value::List(inner) = item {
            find_tables(inner, list.key_of(index).unwrap_or(key), found);
        }
    }
}

fn cell_of(value: &Value) -> Option<bool> {
    match *value {
        Value::Number(number @ (0 | 1)) => Some(number == 1),
        Value::Flag(is_alive) => Some(is_alive),
        Value::Text(text) => field_cell(text),
        _ => None,
    }
}

/// The cells of a row of a matrix.
fn cells_of(row: &Value) -> Option<Vec<bool>> {
    match row {
        Value::List(row) if row.keys.is_empty() => row.items.iter().map(cell_of).collect(),
        Value::Text(text) => text.chars().map(symbol_cell).collect(),
        _ => None,
    }
}

/// A pair of numbers or an object with x and y, and whether that cell is alive.
fn point_of(row: &List) -> Option<(Point, bool)> {
    let named = |wanted| {
        let key = row.keys.iter().find(|(_, key)| Column::named(key) == Some(wanted))?;
        row.items.get(key.0)
    };
    let (x, y) = match &row.items[..] {
        [x, y] if row.keys.is_empty() => (x, y),
        _ => named(Column::X).zip(named(Column::Y))?,
    };
    let number = |value: &Value| match *value {
        Value::Number(number) => Some(number),
        Value::Text(text) => text.parse().ok(),
        _ => None,
    };
    let (x, y) = (number(x)?, number(y)?);
    Some((Point::new(x.into(), y.into()), named(Column::State).map_or(Some(true), cell_of)?))
}

fn points_of<'a>(rows: &'a List) -> impl Iterator<Item = Option<(Point, bool)>> + 'a {
    rows.items.iter().map(|row| row.as_list().and_then(point_of))
}

/// One row alone could as well be a whole board with its rows run together.
fn is_matrix(rows: &List) -> bool {
    let is_one_flat_list = rows.bracket.is_none() && rows.items.len() == 1;
    !is_one_flat_list && rows.items.iter().all(|row| cells_of(row).is_some())
}

fn is_points(rows: &List) -> bool {
    points_of(rows).all(|point| point.is_some())
}

/// Pairs of 0 and 1 can be read either way.
fn means_points(RowList { rows, key }: RowList, draft: &mut Draft) -> bool {
    if !is_points(rows) || !is_matrix(rows) {
        return is_points(rows);
    }
    let points: Vec<_> = points_of(rows).take(5).collect();
    let has_repeats = (1..points.len()).any(|index| points[..index].contains(&points[index]));
    let are_tuples = rows.items[0].as_list().is_some_and(|row| row.bracket == Some('('));
    let is_named = ["point", "coord", "live"].iter().any(|word| key.to_lowercase().contains(word));
    match draft.syntax {
        Some(syntax) => syntax == Syntax::Points,
        None if has_repeats => false,
        None if are_tuples || is_named => true,
        None => {
            draft.warn_of_pairs();
            false
        }
    }
}

fn read_points(rows: &List, draft: &mut Draft) -> Result<Format, Cause> {
    let mut keys = rows.items.iter().filter_map(Value::as_list).flat_map(|point| &point.keys);
    if let Some((_, key)) = keys.find(|(_, key)| Column::named(key).is_none()) {
        draft.warn(&format!("the key '{}' of its points was passed over", excerpt(key)));
    }
    for (point, is_alive) in points_of(rows).flatten() {
        draft.add_row(point, is_alive.into())?;
    }
    Ok(Format::Life106)
}

fn read_matrix(rows: &List, draft: &mut Draft) -> Result<Format, Cause> {
    let mut width = 0;
    for (y, cells) in (0..).zip(rows.items.iter().filter_map(cells_of)) {
        width = width.max(draft.add_cells(y, cells.into_iter().map(Ok))?);
    }
    draft.set_frame(width, rows.items.len() as i128);
    Ok(Format::Grid)
}

/// Reads a matrix or points with states above 1, which only a rule of that many states allows.
fn read_states(
    document: &List,
    tables: &[RowList],
    draft: &mut Draft,
) -> Result<Option<Format>, ReadError> {
    let [RowList { rows, .. }] = tables else { return Err(why_no_board(tables, document.line)) };
    read_properties(document, rows, draft)?;
    let number =
        |value: &Value| if let Value::Number(number) = *value { Some(number) } else { None };
    let state = |value: &Value| {
        number(value).and_then(|it| u32::try_from(it).ok()).filter(|&it| draft.code_of(it).is_ok())
    };
    let cells_of = |(y, row): (i128, &Value)| {
        let row = row.as_list()?;
        let named = |wanted| {
            row.items.get(row.keys.iter().find(|(_, key)| Column::named(key) == Some(wanted))?.0)
        };
        match row.keys.is_empty() {
            true => (0..)
                .zip(&row.items)
                .map(|(x, value)| Some((Point::new(x, y), state(value)?)))
                .collect(),
            false => Some(vec![(
                Point::new(number(named(Column::X)?)?.into(), number(named(Column::Y)?)?.into()),
                state(named(Column::State)?)?,
            )]),
        }
    };
    let cells: Option<Vec<Vec<_>>> = (0..).zip(&rows.items).map(cells_of).collect();
    for (cell, state) in cells
        .filter(|_| draft.pattern.rule.states() > 2)
        .ok_or_else(|| why_no_board(tables, document.line))?
        .concat()
    {
        draft.add_run(cell, 1, state).map_err(|cause| cause.at(rows.line))?;
    }
    draft.lose(Loss::Form("lists in brackets"));
    Ok(Some(Format::Rle))
}

fn why_no_board(tables: &[RowList], first_line: usize) -> ReadError {
    let rows = tables.iter().flat_map(|table| &table.rows.items).filter_map(Value::as_list);
    let mut values = rows.flat_map(|row| row.items.iter().map(|value| (row.line, value)));
    match values.find(|(_, value)| cell_of(value).is_none()) {
        Some((line, value)) => {
            Cause::Line(value.excerpt(), "0 or 1, or else pairs of x and y").at(line)
        }
        None => {
            let cause = "expected a list of rows of 0 and 1, or a list of pairs of x and y";
            Cause::Malformed(cause.to_owned()).at(first_line)
        }
    }
}

/// Takes the rule and the notes from the keys of the objects in `list`, and of those further in
/// that hold the `board`.
fn read_properties(list: &List, board: &List, draft: &mut Draft) -> Result<(), ReadError> {
    for object in list.items.iter().filter_map(Value::as_list) {
        for &(index, key) in &object.keys {
            let text = match object.items.get(index) {
                Some(Value::Text(text)) => Some(unescaped(text)),
                _ => None,
            };
            let notes = &mut draft.pattern.notes;
            match (key.to_lowercase().as_str(), &text) {
                ("name" | "title", Some(text)) => notes.add_name(text),
                ("author", Some(text)) => notes.add_author(text),
                ("description" | "comment", Some(text)) => {
                    text.lines().for_each(|line| notes.add_comment(line));
                }
                ("rule" | "rules", Some(rule)) => {
                    draft.set_rule(rule).map_err(|cause| cause.at(object.line))?;
                }
                ("rule" | "rules" | "birth" | "survival", _) => {
                    draft.warn("its rule is not a string such as B3/S23, and was passed over");
                }
                _ => {}
            }
        }
        let mut inner = object.items.iter().filter_map(Value::as_list);
        if inner.any(|it| !std::ptr::eq(it, board) && holds(it, board)) {
            read_properties(object, board, draft)?;
        }
    }
    Ok(())
}

fn holds(list: &List, board: &List) -> bool {
    std::ptr::eq(list, board)
        || list.items.iter().filter_map(Value::as_list).any(|it| holds(it, board))
}

/// A string's text, with JSON's escapes undone. One that is not valid JSON is left as it is.
fn unescaped(text: &str) -> String {
    serde_json::from_str(&format!("\"{text}\"")).unwrap_or_else(|_| text.to_owned())
}
