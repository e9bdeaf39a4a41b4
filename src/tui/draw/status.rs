//! The lines under the board: any notice, the status and the hints.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::styles::Styles;
use super::widgets::{self, BARS};
use crate::geometry::Point;
use crate::text::{brief, shortened};
use crate::tui::runner::{Frame, Motion, Speed};
use crate::tui::state::{App, ScreenLayout};

const SPARKLINE_WIDTH: usize = 8;

pub(super) fn draw(app: &App, styles: &Styles, layout: &ScreenLayout, buffer: &mut Buffer) {
    status(app, styles, layout.status, buffer);
    notice(app, styles, layout.board, buffer);
    if app.dialog().is_some() {
        return;
    }
    for hint in app.hints() {
        let line = Line::from(vec![
            Span::styled(hint.keys, styles.highlight()),
            Span::styled(format!(" {}", hint.label), styles.muted),
        ]);
        line.render(Rect { x: hint.column, ..layout.hints }.intersection(layout.hints), buffer);
    }
}

fn status(app: &App, styles: &Styles, area: Rect, buffer: &mut Buffer) {
    let frame = &app.tab().frame;
    let state = match app.tab().playback.motion() {
        Motion::Paused if frame.heading_for.is_none() => Span::styled("paused ", styles.accent),
        _ => Span::styled("running", styles.good),
    };
    let figure = |label: &'static str, value: String| {
        vec![Span::styled(label, styles.muted), Span::raw(value)]
    };
    let camera = app.tab().navigation.camera();
    let is_close = camera.is_close() && app.tab().shows_cursor();
    let object =
        app.tab().insight.objects.at(app.tab().navigation.cursor()).filter(|_| is_close).map(
            |object| match (object.name, object.period) {
                (Some(name), _) => name.to_owned(),
                (None, 1) => object.kind.to_string(),
                (None, period) => format!("{}, period {period}", object.kind),
            },
        );
    let object = object.or_else(|| state_at_cursor(app));
    let zoom = format!(
        "{}{}",
        camera.zoom.label(camera.surface),
        if app.tab().navigation.was_told_to_follow() { ", following" } else { "" }
    );
    let Point { x, y } = app.tab().navigation.cursor();
    let cursor = match app.tab().navigation.is_cursor_placed() {
        true => figure("cursor ", format!("{},{}", short_coordinate(x), short_coordinate(y))),
        false => Vec::new(),
    };
    // Each part with its rank. In a narrow window the highest ranks go first.
    let mut parts = vec![
        (0, vec![state.bold()]),
        (0, figure("gen ", brief(frame.generation))),
        (0, figure("pop ", brief(frame.population))),
        (5, vec![Span::styled(sparkline(frame), styles.highlight())]),
        (1, pace(app, figure)),
        (4, figure("zoom ", zoom)),
        (3, cursor),
        (2, vec![Span::styled(object.unwrap_or_default(), styles.accent)]),
    ];
    parts.retain(|(_, spans)| spans.iter().any(|span| !span.content.is_empty()));
    // The first three keep their places in any window of the usual size, whatever follows them.
    let gap_before = |rank: u8, gap: usize| match rank {
        0 if area.width >= 80 => 3,
        5 => 1,
        _ => gap,
    };
    let fits = |parts: &[(u8, Vec<Span>)], gap: usize| {
        let width = |(rank, spans): &(u8, Vec<Span>)| {
            spans.iter().map(Span::width).sum::<usize>() + gap_before(*rank, gap)
        };
        parts.iter().map(width).sum::<usize>() <= usize::from(area.width) + 1
    };
    for rank in (1..=5).rev() {
        if !fits(&parts, 2) {
            parts.retain(|(own, _)| *own < rank);
        }
    }
    let gap = (1..=3).rfind(|&gap| fits(&parts, gap)).unwrap_or(1);
    let spans = parts.into_iter().enumerate().flat_map(|(index, (rank, part))| {
        let space = if index == 0 { gap.min(2) - 1 } else { gap_before(rank, gap) };
        [Span::raw(" ".repeat(space))].into_iter().chain(part)
    });
    Line::from_iter(spans).render(area, buffer);
}

/// The name of the state of the cursor's cell, in a rule that has more than two.
fn state_at_cursor(app: &App) -> Option<String> {
    let raster = &app.tab().frame.glow.raster;
    let index = raster.view.index_of(raster.view.dot_of(app.tab().navigation.cursor()))?;
    let state = *raster.states.get(index).filter(|&&state| state != 0)?;
    let is_wanted = raster.view.scale == 0 && app.tab().navigation.is_cursor_placed();
    is_wanted.then(|| shortened(&app.tab().frame.rule.state_name(state), 24))
}

fn short_coordinate(value: i128) -> String {
    if value.abs() < 10i128.pow(12) { value.to_string() } else { brief(value) }
}

/// The speed asked for, and the speed reached where that is less.
fn pace<T>(app: &App, figure: impl Fn(&'static str, String) -> T) -> T {
    let step = app.tab().playback.step();
    let reached = app.tab().frame.rate.map(|rate| rate / step as f64).filter(|&rate| {
        match app.tab().playback.speed() {
            _ if app.tab().playback.motion() == Motion::Paused => false,
            Speed::Rate(asked) => rate < 0.6 * asked as f64 && asked > 4,
            Speed::Max => true,
        }
    });
    let label =
        if app.tab().playback.motion() == Motion::Backward { "backwards " } else { "speed " };
    let steps = if step > 1 { format!(" × {}", brief(step)) } else { String::new() };
    let reached = reached.map(|rate| format!(" ({})", Speed::Rate(rate.round() as u128)));
    match app.tab().frame.heading_for {
        Some(generation) => figure("going to ", brief(generation)),
        None => figure(
            label,
            format!("{}{}{steps}", app.tab().playback.speed(), reached.unwrap_or_default()),
        ),
    }
}

/// The population lately. Each bar is a mean, so that the line does not flicker.
fn sparkline(frame: &Frame) -> String {
    const SAMPLES_PER_BAR: usize = 4;
    let past = &frame.history
        [..frame.history.partition_point(|&(generation, _)| generation <= frame.generation)];
    let mean = |samples: &[(u128, f64)]| {
        samples.iter().map(|(_, population)| population).sum::<f64>() / samples.len() as f64
    };
    let bars: Vec<f64> = past.rchunks(SAMPLES_PER_BAR).take(SPARKLINE_WIDTH).map(mean).collect();
    let (low, high) =
        bars.iter().fold((f64::MAX, 0.0), |(low, high), &bar| (bar.min(low), bar.max(high)));
    let bar = |value: &f64| {
        BARS[1 + (6.0 * (value - low) / (high - low).max(high / 8.0).max(1.0)) as usize]
    };
    bars.iter()
        .chain(std::iter::repeat(&low))
        .take(SPARKLINE_WIDTH)
        .map(bar)
        .collect::<Vec<_>>()
        .into_iter()
        .rev()
        .collect()
}

fn notice(app: &App, styles: &Styles, board: Rect, buffer: &mut Buffer) {
    let (text, style) = match app.tab().outbox.notice() {
        _ if app.is_busy() => ("Working…", Style::new()),
        Some(notice) => {
            (notice.text.as_str(), if notice.is_error { styles.bad } else { Style::new() })
        }
        None => return,
    };
    let mut lines = widgets::wrapped(text, style, board.width.saturating_sub(2));
    lines.truncate(usize::from(board.height.min(4)));
    let (width, height) =
        (lines.iter().map(Line::width).max().unwrap_or(0) as u16 + 3, lines.len() as u16);
    let area = Rect { y: board.bottom() - height, width, height, ..board }.intersection(board);
    Clear.render(area, buffer);
    widgets::lines(lines, Rect { x: area.x + 1, ..area }.intersection(area), buffer);
}
