//! The command palette and the list of rules.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::styles::Styles;
use super::widgets::{self, row};
use crate::tui::state::{Action, App, Menu, MenuLayout, RuleChooser};

pub(super) fn draw_palette(
    app: &App,
    menu: &Menu<Action>,
    styles: &Styles,
    buffer: &mut Buffer,
) -> Option<Position> {
    let layout = MenuLayout::plain(buffer.area);
    widgets::dialog(
        "Do what?",
        &[("↑↓", "choose"), ("enter", "do it"), ("esc", "close")],
        styles,
        layout.outline,
        buffer,
    );
    draw_rows(
        menu,
        |&action| format!("{:<11}", app.keymap.key_for(action)),
        styles,
        &layout,
        buffer,
    );
    if menu.len() == 0 {
        Line::styled("No action matches", styles.muted).render(row(layout.list, 0), buffer);
    }
    widgets::field(menu.field(), "type to search", Style::new(), styles, layout.field, buffer)
}

pub(super) fn draw_rules(
    rules: &RuleChooser,
    styles: &Styles,
    buffer: &mut Buffer,
) -> Option<Position> {
    let layout = MenuLayout::plain(buffer.area);
    widgets::dialog(
        "Rule",
        &[("↑↓", "choose"), ("enter", "use it"), ("esc", "close")],
        styles,
        layout.outline,
        buffer,
    );
    let menu = rules.menu();
    match rules.error() {
        Some(error) => widgets::lines(
            widgets::wrapped(error, styles.bad, layout.list.width),
            layout.list,
            buffer,
        ),
        None if menu.len() == 0 => Line::styled("Enter uses the rule as typed", styles.muted)
            .render(row(layout.list, 0), buffer),
        None => draw_rows(menu, |spelling| format!("{spelling:<14} "), styles, &layout, buffer),
    }
    widgets::field(
        menu.field(),
        "a name, or a rule such as B36/S23 or B3/S23:T80,60",
        Style::new(),
        styles,
        layout.field,
        buffer,
    )
}

/// Each row is a label, something that `code` makes of its value, and a detail.
fn draw_rows<T>(
    menu: &Menu<T>,
    code: impl Fn(&T) -> String,
    styles: &Styles,
    layout: &MenuLayout,
    buffer: &mut Buffer,
) {
    let lines = menu.shown(layout.list.height).map(|(item, is_selected)| {
        let spans = vec![
            Span::raw(format!(" {:<19}", widgets::shortened(&item.label, 18))),
            Span::styled(code(&item.value), styles.highlight()),
            Span::styled(
                widgets::shortened(
                    &item.detail,
                    usize::from(layout.list.width).saturating_sub(20 + code(&item.value).len()),
                ),
                styles.muted,
            ),
        ];
        Line::from(spans).style(if is_selected { styles.chosen } else { Style::new() })
    });
    widgets::lines(lines, layout.list, buffer);
}
