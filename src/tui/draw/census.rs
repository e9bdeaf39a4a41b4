//! The live census, beside the board.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Widget};

use super::styles::Styles;
use super::widgets::{self};
use crate::text::shortened;
use crate::text::{brief, counted};
use crate::tui::state::{Action, App, ScreenLayout};

pub(super) fn draw(app: &App, styles: &Styles, layout: &ScreenLayout, buffer: &mut Buffer) {
    let area = layout.census;
    Block::new().borders(Borders::LEFT).border_style(styles.grid).render(area, buffer);
    let inside = Rect { x: area.x + 2, ..area }.intersection(area);
    let mut lines = vec![Line::from("Census").bold(), Line::default()];
    if let Some(obstacle) = app.tab().insight.objects.obstacle() {
        lines.extend(widgets::wrapped(obstacle, styles.muted, inside.width));
        return widgets::lines(lines, inside, buffer);
    }
    let census = app.tab().insight.objects.census();
    let digits = census.first().map_or(1, |commonest| brief(commonest.count).len());
    let room = usize::from(layout.census_rows().height);
    for tally in census.iter().take(room) {
        let name = shortened(tally.label(), usize::from(inside.width).saturating_sub(digits + 3));
        lines.push(Line::from(vec![
            Span::styled(format!("{:>digits$}  ", brief(tally.count)), styles.highlight()),
            Span::raw(name),
        ]));
    }
    if census.len() > room {
        lines.push(Line::styled(
            format!("and {}", counted(census.len() - room, "more kind")),
            styles.muted,
        ));
    }
    let unsettled = app.tab().insight.objects.unsettled_cells();
    if unsettled != 0 {
        lines.extend((!census.is_empty()).then(Line::default));
        lines.push(Line::styled(
            format!("{} still active", counted(unsettled, "cell")),
            styles.muted,
        ));
    } else if census.is_empty() {
        lines.push(Line::styled("The board is empty.", styles.muted));
    }
    let hint = format!("{} or a click goes to one", app.keymap().key_for(Action::GoToObject));
    lines.extend((!census.is_empty()).then(|| Line::styled(hint, styles.faint)));
    widgets::lines(lines, inside, buffer);
}
