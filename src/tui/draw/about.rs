//! The "What is this?" panel, beside the board.

use ratatui::buffer::Buffer;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Widget};

use super::styles::Styles;
use super::widgets;
use crate::text::{brief, shortened};
use crate::tui::state::{AboutLine, App, ScreenLayout};

pub(super) fn draw(app: &App, styles: &Styles, layout: &ScreenLayout, buffer: &mut Buffer) {
    Block::new().borders(Borders::LEFT).border_style(styles.grid).render(layout.about, buffer);
    let area = layout.about_text();
    let digits = app
        .tab()
        .insight
        .objects
        .census()
        .first()
        .map_or(1, |commonest| brief(commonest.count).len());
    let lines = app.tab().about_lines().into_iter().map(|line| match line {
        AboutLine::Blank => Line::default(),
        AboutLine::Title(text) => Line::from(text).bold(),
        AboutLine::Text(text) => Line::from(text),
        AboutLine::Faint(text) => Line::styled(text, styles.muted),
        AboutLine::Object(tally) => Line::from(vec![
            Span::styled(format!("{:>digits$}  ", brief(tally.count)), styles.highlight()),
            Span::raw(shortened(tally.label(), usize::from(area.width).saturating_sub(digits + 3))),
        ]),
    });
    widgets::lines(lines, area, buffer);
}
