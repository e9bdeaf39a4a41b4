//! Pieces that the panels share.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};
use tui_input::Input;

use super::styles::Styles;
use crate::render::Paint;
use crate::tui::state::wrap::wrap;
use crate::tui::state::{Menu, MenuItem};

pub(super) const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// One row of an area. Past its end, the row has no area.
pub(super) fn row(area: Rect, index: usize) -> Rect {
    area.rows().nth(index).unwrap_or_default()
}

/// Writes a line over whatever is at the start of `row`, the board included.
pub(super) fn label(line: Line, row: Rect, buffer: &mut Buffer) {
    let area = Rect { width: row.width.min(line.width() as u16), ..row };
    Clear.render(area, buffer);
    line.render(area, buffer);
}

/// Clears an area and draws a dialog's border, with its title above and its keys below.
pub(super) fn dialog(
    title: &str,
    keys: &[(&str, &str)],
    styles: &Styles,
    area: Rect,
    buffer: &mut Buffer,
) {
    let mut footer = vec![Span::raw(if keys.is_empty() { "" } else { " " })];
    let mut room = usize::from(area.width);
    for &(key, label) in keys {
        let Some(left) =
            room.checked_sub(key.chars().count() + label.len() + 3).filter(|&left| left > 0)
        else {
            continue;
        };
        room = left;
        footer.extend([
            Span::styled(key, styles.highlight()),
            Span::styled(format!(" {label}  "), styles.muted),
        ]);
    }
    let plain = Style::reset();
    Clear.render(area, buffer);
    Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(styles.faint)
        .title(Line::from(format!(" {title} ")).style(plain).bold())
        .title_bottom(Line::from(footer).style(plain))
        .render(area, buffer);
}

/// Draws a text field, and returns where its caret goes.
pub(super) fn field(
    input: &Input,
    placeholder: &str,
    style: Style,
    styles: &Styles,
    area: Rect,
    buffer: &mut Buffer,
) -> Option<Position> {
    let room = usize::from(area.width.checked_sub(3).filter(|_| area.height > 0)?);
    let (scroll, mut skipped) = (input.visual_scroll(room), 0);
    let is_scrolled_away = |c: &char| {
        let starts_before = skipped < scroll;
        skipped += Span::raw(c.to_string()).width();
        starts_before
    };
    let text = match input.value() {
        "" => Span::styled(placeholder, styles.faint),
        value => {
            Span::styled(value.chars().skip_while(is_scrolled_away).collect::<String>(), style)
        }
    };
    Line::from(vec![Span::styled("› ", styles.accent), text]).render(area, buffer);
    Some(Position::new(area.x + 2 + input.visual_cursor().saturating_sub(scroll) as u16, area.y))
}

/// Wraps text to the area's width, and returns the lines.
pub(super) fn wrapped(text: &str, style: Style, width: u16) -> Vec<Line<'static>> {
    wrap(text, width).into_iter().map(|line| Line::styled(line.into_owned(), style)).collect()
}

pub(super) fn lines<'a>(
    lines: impl IntoIterator<Item = Line<'a>>,
    area: Rect,
    buffer: &mut Buffer,
) {
    lines.into_iter().zip(area.rows()).for_each(|(line, row)| line.render(row, buffer));
}

/// The rows of a menu that fit in `area`, each made by `line`, with the selected one in the
/// `chosen` style.
pub(super) fn menu_rows<'a, T>(
    menu: &'a Menu<T>,
    chosen: Style,
    area: Rect,
    buffer: &mut Buffer,
    line: impl Fn(&'a MenuItem<T>) -> Line<'a>,
) {
    let rows = menu.shown(area.height).map(|(item, is_selected)| match is_selected {
        true => line(item).patch_style(chosen),
        false => line(item),
    });
    lines(rows, area, buffer);
}

/// Two characters that show a paint as the board does.
pub(super) fn swatch(paint: Paint, styles: &Styles) -> Span<'static> {
    let symbol = match paint.stain_rank() {
        _ if paint == Paint::EMPTY => ' ',
        Some(rank) if !styles.is_rich => {
            if rank == 0 {
                '·'
            } else {
                '░'
            }
        }
        _ => styles.solid(paint),
    };
    Span::styled(symbol.to_string().repeat(2), styles.of(paint))
}
