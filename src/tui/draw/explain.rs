//! The explain view: each cell's neighbour count and fate, and the reason for the cursor's.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::board::characters_of;
use super::styles::Styles;
use super::widgets::{self, row};
use crate::geometry::Rect as Bounds;
use crate::picture::Glyphs;
use crate::tui::state::{App, Fate, Lesson, ScreenLayout};

/// A mark as well as a colour, so that fates can be told apart without colour.
fn look_of(fate: Fate, styles: &Styles) -> (char, Style) {
    let plain = Style::new().bg(Color::Reset);
    match fate {
        Fate::StaysEmpty => (' ', plain.patch(styles.faint)),
        Fate::Born => ('+', plain.patch(styles.good).bold()),
        Fate::Survives => (' ', plain.fg(styles.live(7)).reversed()),
        Fate::Dies => ('×', plain.patch(styles.bad).reversed()),
    }
}

pub(super) fn draw(app: &App, styles: &Styles, layout: &ScreenLayout, buffer: &mut Buffer) {
    let (frame, panel) = (&app.frame, layout.explain.inner(Margin::new(1, 0)));
    let (lesson, view) = (Lesson::new(&frame.rule, frame.generation), frame.glow.raster.view);
    let Glyphs::Boxes(size) = frame.camera.zoom.glyphs() else {
        return Line::styled("Zoom in to see the neighbour counts", styles.muted)
            .render(row(panel, 0), buffer);
    };
    for (cell, &square) in
        view.area().points().zip(&frame.squares).filter(|(_, square)| **square != 0)
    {
        if let Some(place) = characters_of(&frame.camera, Bounds::square(cell, 1), layout.board) {
            draw_cell(lesson.count(square), lesson.fate(square), size, styles, place, buffer);
        }
    }
    let square = view
        .index_of(view.dot_of(app.navigation.cursor()))
        .and_then(|index| frame.squares.get(index));
    let mut lines = square.map_or_else(Vec::new, |&square| {
        widgets::wrapped(&lesson.reason(square), Style::new(), panel.width)
    });
    let legend = [(Fate::Survives, "survives"), (Fate::Dies, "dies"), (Fate::Born, "is born")]
        .into_iter()
        .flat_map(|(fate, label)| {
            let (mark, style) = look_of(fate, styles);
            [
                Span::styled(format!(" {mark}"), style),
                Span::styled(format!(" {label}   "), styles.muted),
            ]
        });
    lines.push(
        legend.chain([Span::styled("numbers count live neighbours", styles.faint)]).collect(),
    );
    widgets::lines(lines, panel, buffer);
}

fn draw_cell(count: u32, fate: Fate, size: u16, styles: &Styles, place: Rect, buffer: &mut Buffer) {
    let (mark, style) = look_of(fate, styles);
    let is_alive = matches!(fate, Fate::Survives | Fate::Dies);
    if !is_alive && count == 0 {
        return;
    }
    for position in place.positions() {
        let cell = &mut buffer[position];
        if is_alive {
            cell.set_fg(style.fg.unwrap_or_default());
        } else {
            cell.reset();
        }
    }
    let text = match size {
        1 => format!("{count}{mark}"),
        _ => format!("{:>width$}{mark}", count, width = usize::from(size)),
    };
    Span::styled(text, style).render(row(place, usize::from(size - 1) / 2), buffer);
}
