//! A dialog of text that scrolls: the help, or the notes.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::styles::Styles;
use super::widgets;
use crate::tui::state::{Entry, HELP_COLUMN_WIDTH, Page};

pub(super) fn draw(
    title: &str,
    own_key: Option<(&str, &str)>,
    page: &Page,
    scroll: usize,
    styles: &Styles,
    buffer: &mut Buffer,
) -> Option<Position> {
    let more = if scroll < page.last_scroll() { ("↓", "more") } else { ("↑", "back") };
    let keys = [Some(more).filter(|_| page.last_scroll() > 0), own_key, Some(("esc", "close"))];
    let keys: Vec<_> = keys.into_iter().flatten().collect();
    widgets::dialog(title, &keys, styles, page.outline, buffer);
    let lead = page.lead.iter().map(|text| Line::styled(text, styles.muted));
    widgets::lines(lead, page.outline.inner(Margin::new(2, 1)), buffer);
    let body = page.body();
    for (index, column) in page.columns.iter().enumerate() {
        let area = Rect { x: body.x + index as u16 * HELP_COLUMN_WIDTH, ..body }.intersection(body);
        let lines = column.iter().skip(scroll.min(page.last_scroll())).map(|entry| match entry {
            Entry::Blank => Line::default(),
            Entry::Heading(text) => Span::styled(text, styles.accent).bold().into(),
            Entry::Text(text) => Line::raw(text),
            Entry::Pair(key, value) => Line::from(vec![
                Span::styled(format!("{key:<10} "), styles.highlight()),
                Span::raw(value),
            ]),
        });
        widgets::lines(lines, area, buffer);
    }
    None
}
