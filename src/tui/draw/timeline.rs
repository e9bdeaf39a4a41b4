//! The population graph, with the present marked on it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::styles::Styles;
use super::widgets::{BARS, row};
use crate::render::Paint;
use crate::text::brief;
use crate::tui::state::{App, ScreenLayout};

pub(super) fn draw(app: &App, styles: &Styles, layout: &ScreenLayout, buffer: &mut Buffer) {
    let (track, frame) = (layout.track(), &app.tab().frame);
    if track.is_empty() || frame.history.is_empty() {
        return;
    }
    let (graph, axis) =
        (Rect { height: track.height - 1, ..track }, row(track, usize::from(track.height) - 1));
    let ((first, last), notches) = (frame.span(), f64::from(track.width.max(2) - 1));
    let span = (last - first).max(1) as f64;
    let column_of = |generation: u128| {
        (generation.saturating_sub(first) as f64 / span * notches).round() as u16
    };
    let peak = frame.history.iter().map(|&(_, population)| population).fold(1.0, f64::max);
    let present = column_of(frame.generation).min(track.width - 1);
    for column in 0..track.width {
        let sample =
            frame.history.partition_point(|&(generation, _)| column_of(generation) <= column);
        let population = frame.history[sample.saturating_sub(1)].1;
        let eighths = (population / peak * f64::from(8 * graph.height)).ceil() as u16;
        let style = match column.cmp(&present) {
            std::cmp::Ordering::Less => styles.of(Paint::live(4)),
            std::cmp::Ordering::Equal => styles.accent,
            std::cmp::Ordering::Greater => styles.grid,
        };
        for level in 0..graph.height {
            let bar = BARS[usize::from(eighths.saturating_sub(8 * level).min(8))];
            buffer[(graph.x + column, graph.bottom() - 1 - level)].set_char(bar).set_style(style);
        }
    }
    Line::styled(brief(first), styles.faint).render(axis, buffer);
    Line::styled(format!("peak {}", brief(peak.round())), styles.faint)
        .centered()
        .render(axis, buffer);
    Line::styled(brief(last), styles.faint).right_aligned().render(axis, buffer);
    if buffer[(axis.x + present, axis.y)].symbol() == " " {
        buffer[(axis.x + present, axis.y)].set_char('▲').set_style(styles.accent);
    }
}
