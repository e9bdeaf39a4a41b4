//! The lists of the searches: placements, a soup hunt, and the objects of the census.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::styles::Styles;
use super::widgets::{self, row};
use crate::analysis::Candidate;
use crate::text::{brief, shortened};
use crate::tui::state::{Hunt, Menu, MenuLayout, Outcomes};

pub(super) fn draw_outcomes(
    outcomes: &Outcomes,
    styles: &Styles,
    buffer: &mut Buffer,
) -> Option<Position> {
    let (layout, menu) = (MenuLayout::outcomes(buffer.area), outcomes.menu());
    let (tried, all) = outcomes.progress();
    let title = match tried < all {
        true => format!("Placements: {} of {} tried", brief(tried), brief(all)),
        false if outcomes.has_clean_one() => format!("Placements: all {} tried", brief(all)),
        false => format!("Placements: all {} tried, and none is clean here", brief(all)),
    };
    widgets::dialog(
        &title,
        &[("↑↓", "choose"), ("enter", "place it and run"), ("esc", "stop")],
        styles,
        layout.outline,
        buffer,
    );
    if menu.len() == 0 && tried == all {
        let words = if menu.field().value().is_empty() {
            "Every one misses. Hold it nearer to a lane."
        } else {
            "No outcome has that."
        };
        Line::styled(words, styles.muted).render(row(layout.list, 0), buffer);
    }
    let style = |it: &Candidate| {
        if it.reaction.is_clean() { styles.good } else { Style::new() }
    };
    draw_list(menu, style, "type an object to look for", styles, &layout, buffer)
}

pub(super) fn draw_hunt(hunt: &Hunt, styles: &Styles, buffer: &mut Buffer) -> Option<Position> {
    let (layout, (searched, unsettled)) = (MenuLayout::wide(buffer.area), hunt.progress());
    let mut title = format!("Hunt: {} soups, symmetry {}", brief(searched), hunt.symmetry());
    title.extend((unsettled > 0).then(|| format!("; {} did not settle", brief(unsettled))));
    let keys =
        [("↑↓", "choose"), ("enter", "go to it"), ("tab", "next symmetry"), ("esc", "close")];
    widgets::dialog(&title, &keys, styles, layout.outline, buffer);
    let style = |stands_out: bool| if stands_out { styles.accent } else { Style::new() };
    draw_list(
        hunt.menu(),
        |it| style(it.stands_out),
        "type a name, 'spaceship' or 'p3' to search",
        styles,
        &layout,
        buffer,
    )
}

pub(super) fn draw_objects(
    menu: &Menu<String>,
    styles: &Styles,
    buffer: &mut Buffer,
) -> Option<Position> {
    let layout = MenuLayout::objects(buffer.area);
    widgets::dialog(
        "What is this?",
        &[("enter", "go to one"), ("esc", "back")],
        styles,
        layout.outline,
        buffer,
    );
    draw_list(menu, |_| Style::new(), "type to search", styles, &layout, buffer)
}

pub(super) fn draw_choices(
    list: &crate::tui::state::List,
    styles: &Styles,
    buffer: &mut Buffer,
) -> Option<Position> {
    let layout = MenuLayout::narrow(buffer.area);
    widgets::dialog(
        list.title,
        &[("↑↓", "choose"), ("enter", "take it"), ("esc", "close")],
        styles,
        layout.outline,
        buffer,
    );
    if list.menu.len() == 0 {
        Line::styled(" Nothing here matches that", styles.muted).render(layout.list, buffer);
    }
    draw_list(&list.menu, |_| Style::new(), "type to search", styles, &layout, buffer)
}

/// Each row is a label, with its detail at the right.
fn draw_list<T>(
    menu: &Menu<T>,
    style: impl Fn(&T) -> Style,
    placeholder: &str,
    styles: &Styles,
    layout: &MenuLayout,
    buffer: &mut Buffer,
) -> Option<Position> {
    widgets::menu_rows(menu, styles.chosen, layout.list, buffer, |item| {
        let detail = Span::styled(&item.detail, styles.muted);
        let room = usize::from(layout.list.width).saturating_sub(detail.width() + 3);
        let label =
            Span::styled(format!(" {:<room$} ", shortened(&item.label, room)), style(&item.value));
        Line::from_iter([label, detail])
    });
    widgets::field(menu.field(), placeholder, Style::new(), styles, layout.field, buffer)
}
