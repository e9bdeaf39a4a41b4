//! A dialog of text that scrolls: the help, or the notes.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::styles::Styles;
use super::widgets;
use crate::tui::state::{Entry, HELP_COLUMN_WIDTH, HelpDialog, Keymap, Page};

pub(super) fn draw(
    title: &str,
    own_keys: &[(&str, &str)],
    page: &Page,
    scroll: usize,
    styles: &Styles,
    buffer: &mut Buffer,
) {
    let more = if scroll < page.last_scroll() { ("↓", "more") } else { ("↑", "back") };
    let more = Some(more).filter(|_| page.last_scroll() > 0);
    let keys = [more.as_slice(), own_keys, &[("esc", "close")]].concat();
    widgets::dialog(title, &keys, styles, page.outline, buffer);
    let lead = page.lead.iter().map(|text| Line::raw(text.as_str()));
    widgets::lines(lead, page.outline.inner(Margin::new(2, 1)), buffer);
    let body = page.body();
    for (index, column) in page.columns.iter().enumerate() {
        let area = Rect { x: body.x + index as u16 * HELP_COLUMN_WIDTH, ..body }.intersection(body);
        let lines = column.iter().skip(scroll.min(page.last_scroll())).map(|entry| match entry {
            Entry::Blank => Line::default(),
            Entry::Heading(text) => Span::styled(text, styles.accent).bold().into(),
            Entry::Text(text) => Line::raw(text),
            Entry::Colour(paint, meaning) => {
                let sample = if paint.is_lit() {
                    widgets::swatch(*paint, styles)
                } else {
                    Span::styled("· ", styles.muted)
                };
                Line::from(vec![sample, Span::raw(format!("{:10}{meaning}", ""))])
            }
            Entry::Pair(key, value) => Line::from(vec![
                Span::styled(format!("{key:<11} "), styles.highlight()),
                Span::raw(value),
            ]),
        });
        widgets::lines(lines, area, buffer);
    }
}

pub(super) fn draw_help(
    help: &HelpDialog,
    keymap: &Keymap,
    styles: &Styles,
    buffer: &mut Buffer,
) -> Option<Position> {
    let page = help.page(keymap, buffer.area);
    let Some(search) = help.search() else {
        draw(
            "Help",
            &[("tab", "all the keys"), ("/", "search")],
            &page,
            help.scroll(),
            styles,
            buffer,
        );
        return None;
    };
    draw("All the keys", &[("tab", "the basics")], &page, help.scroll(), styles, buffer);
    if page.columns.iter().all(Vec::is_empty) {
        widgets::lines([Line::styled("Nothing matches", styles.muted)], page.body(), buffer);
    }
    let field = widgets::row(page.outline.inner(Margin::new(2, 1)), 0);
    widgets::field(search, "type a word, or a key", Style::new(), styles, field, buffer)
}
