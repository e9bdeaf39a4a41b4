//! The lines around the board: the header, the status, the hints, and any notice.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::palette::Palette;
use super::widgets::{self, BARS, shortened};
use crate::app::{App, Layout, Shape, Tool};
use crate::count::brief;
use crate::runner::{Frame, Motion, Speed};

const SPARKLINE_WIDTH: usize = 8;

pub(super) fn draw(app: &App, palette: &Palette, layout: &Layout, buffer: &mut Buffer) {
    header(app, palette, layout.header.inner(Margin::new(1, 0)), buffer);
    status(app, palette, layout.status, buffer);
    notice(app, palette, layout.board, buffer);
    if app.dialog.is_some() {
        return;
    }
    for hint in app.hints() {
        let line = Line::from(vec![
            Span::styled(hint.keys, palette.highlight()),
            Span::styled(format!(" {}", hint.label), palette.muted),
        ]);
        line.render(Rect { x: hint.column, ..layout.hints }.intersection(layout.hints), buffer);
    }
}

fn header(app: &App, palette: &Palette, area: Rect, buffer: &mut Buffer) {
    let (document, rule) = (app.documents.current(), &app.frame.rule);
    let name = rule
        .name()
        .filter(|&name| name != "Life")
        .map(|name| format!("{name}  "))
        .unwrap_or_default();
    let rule = shortened(&format!("{name}{rule}"), usize::from(area.width / 2));
    let room = usize::from(area.width).saturating_sub(rule.len() + 2);
    let mut left = vec![shortened(&document.title, room).bold()];
    left.extend(document.drawing.is_some().then(|| Span::styled(" *", palette.muted)));
    left.extend(activity(app).map(|text| Span::styled(format!("   {text}"), palette.accent)));
    left.extend(app.settled_at().map(|generation| {
        Span::styled(format!("   settled at {}", brief(generation)), palette.faint)
    }));
    let left = Line::from(left);
    if left.width() <= room + 1 {
        Line::from(Span::styled(rule, palette.muted)).right_aligned().render(area, buffer);
    }
    left.render(area, buffer);
}

/// What the tool in hand is doing.
fn activity(app: &App) -> Option<String> {
    let size =
        |area: crate::geometry::Rect| format!("{} × {}", brief(area.width), brief(area.height));
    let tool = match &app.tool {
        Tool::Cursor => None,
        Tool::Pen { erases } => Some(if *erases { "eraser down" } else { "pen down" }.to_owned()),
        Tool::Shape { shape, anchor } => {
            let name = if *shape == Shape::Line { "line" } else { "rectangle" };
            Some(format!("{name} {}", size(crate::geometry::Rect::spanning(*anchor, app.cursor))))
        }
        Tool::Selection { .. } => {
            app.tool.selection().map(|area| format!("selected {}", size(area)))
        }
        Tool::Ghost(ghost) => Some(match (&app.insight.forecast, ghost.phase) {
            (Some(forecast), phase) => {
                let population = forecast
                    .cells
                    .as_ref()
                    .map_or("…".to_owned(), |cells| brief(cells.population()));
                format!(
                    "phase +{phase}: {population} cells after {} generations",
                    brief(app.insight.forecast_distance)
                )
            }
            (None, 0) => format!("placing {}", shortened(&ghost.name, 30)),
            (None, phase) => format!("placing {}, phase +{phase}", shortened(&ghost.name, 24)),
        }),
    };
    let parts: Vec<String> =
        tool.into_iter().chain(app.mirror.map(|_| "mirrored".to_owned())).collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

fn status(app: &App, palette: &Palette, area: Rect, buffer: &mut Buffer) {
    let frame = &app.frame;
    let state = match app.motion {
        Motion::Paused if frame.heading_for.is_none() => Span::styled("paused ", palette.accent),
        _ => Span::styled("running", palette.good),
    };
    let figure = |label: &'static str, value: String| {
        vec![Span::styled(label, palette.muted), Span::raw(value)]
    };
    let muted = |text: String| vec![Span::styled(text, palette.muted)];
    let object = app
        .object_at_cursor()
        .map(|object| object.name.map_or_else(|| shortened(&object.apgcode, 24), str::to_owned));
    let zoom = format!("{}{}", app.zoom_level(), if app.follows { " follow" } else { "" });
    // Each part with its rank. In a narrow window the highest ranks go first.
    let mut parts = vec![
        (0, vec![state.bold()]),
        (0, figure("gen ", brief(frame.generation))),
        (0, figure("pop ", brief(frame.population))),
        (5, vec![Span::styled(sparkline(frame), palette.highlight())]),
        (1, muted(pace(app))),
        (4, muted(zoom)),
        (
            3,
            muted(format!("{},{}", short_coordinate(app.cursor.x), short_coordinate(app.cursor.y))),
        ),
        (2, vec![Span::styled(object.unwrap_or_default(), palette.accent)]),
    ];
    parts.retain(|(_, spans)| spans.iter().any(|span| !span.content.is_empty()));
    let width = |parts: &[(u8, Vec<Span>)], gap: usize| {
        parts
            .iter()
            .map(|(_, spans)| spans.iter().map(Span::width).sum::<usize>() + gap)
            .sum::<usize>()
    };
    for rank in (1..=5).rev() {
        if width(&parts, 2) > usize::from(area.width) + 1 {
            parts.retain(|(own, _)| *own < rank);
        }
    }
    let gap = (1..=3).rfind(|&gap| width(&parts, gap) <= usize::from(area.width) + 1).unwrap_or(1);
    let mut spans = vec![Span::raw(" ".repeat(gap.min(2) - 1))];
    for (index, (rank, part)) in parts.into_iter().enumerate() {
        spans.push(Span::raw(" ".repeat(if index == 0 {
            0
        } else if rank == 5 {
            1
        } else {
            gap
        })));
        spans.extend(part);
    }
    Line::from(spans).render(area, buffer);
}

fn short_coordinate(value: i128) -> String {
    if value.abs() < 10i128.pow(12) { value.to_string() } else { brief(value) }
}

/// The speed asked for, and the speed reached where that is less.
fn pace(app: &App) -> String {
    let reached = app.frame.rate.filter(|&rate| match app.speed {
        _ if app.motion == Motion::Paused => false,
        Speed::Rate(asked) => rate < 0.6 * asked as f64 && asked > 4,
        Speed::Max => true,
    });
    let direction = if app.motion == Motion::Backward { "backwards " } else { "" };
    match (app.frame.heading_for, reached) {
        (Some(generation), _) => format!("to {}", brief(generation)),
        (None, Some(rate)) => {
            format!("{direction}{} ({})", app.speed, Speed::Rate(rate.round() as u128))
        }
        (None, None) => format!("{direction}{}", app.speed),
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

fn notice(app: &App, palette: &Palette, board: Rect, buffer: &mut Buffer) {
    let (text, style) = match &app.notice {
        _ if app.is_busy() => ("Working…", Style::new()),
        Some(notice) => {
            (notice.text.as_str(), if notice.is_error { palette.bad } else { Style::new() })
        }
        None => return,
    };
    let mut lines = widgets::wrapped(text, style, board.width.saturating_sub(2));
    lines.truncate(usize::from(board.height.min(3)));
    let (width, height) =
        (lines.iter().map(Line::width).max().unwrap_or(0) as u16 + 3, lines.len() as u16);
    let area = Rect { y: board.bottom() - height, width, height, ..board }.intersection(board);
    Clear.render(area, buffer);
    widgets::lines(lines, Rect { x: area.x + 1, ..area }.intersection(area), buffer);
}
