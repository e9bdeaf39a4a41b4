//! The line above the board: its name, what the tool in hand is doing, and its rule.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::styles::Styles;
use crate::board::{PasteMode, Shape};
use crate::geometry::Rect as Bounds;
use crate::rule::Family;
use crate::text::{brief, counted, shortened};
use crate::tui::state::{App, Tool};

pub(super) fn draw(app: &App, styles: &Styles, area: Rect, buffer: &mut Buffer) {
    let (documents, rule) = (&app.tab().documents, &app.tab().frame.rule);
    let named = match rule.name() {
        Some("Life") => format!("Conway's rule, {rule}"),
        Some(_) if matches!(rule.family, Family::Custom(_) | Family::Marked { .. }) => {
            format!("{rule} rule")
        }
        Some(name) if rule.grid.is_none() && rule.states() > 2 => format!("{name} rule"),
        Some(name) => format!("{name} rule, {rule}"),
        None => format!("rule {rule}"),
    };
    let half = usize::from(area.width / 2);
    let rule = if named.len() <= half { named } else { shortened(&rule.to_string(), half) };
    let room = usize::from(area.width).saturating_sub(rule.len() + 2);
    let (labels, mut left) = (app.tab_labels(), Vec::new());
    for label in &labels {
        let style = if label.is_front { styles.chosen } else { styles.muted };
        Span::styled(&label.text, style).render(label.area, buffer);
    }
    let bar_end = labels.last().map_or(area.x, |label| label.area.right().min(area.right()));
    let (area, room) = (
        Rect { x: bar_end, width: area.right() - bar_end, ..area },
        room.saturating_sub(usize::from(bar_end - area.x)),
    );
    if labels.is_empty() {
        left.push(shortened(documents.title(), room).bold());
        left.extend(documents.has_unsaved_changes().then(|| Span::styled(" *", styles.muted)));
    }
    left.extend(activity(app).map(|text| Span::styled(format!("   {text}"), styles.accent)));
    left.extend(app.tab().insight.settling.settled_at(app.tab().frame.generation).map(
        |generation| Span::styled(format!("   settled at {}", brief(generation)), styles.faint),
    ));
    let left = Line::from(left);
    if left.width() <= room + 1 {
        Line::from(Span::styled(rule, styles.muted)).right_aligned().render(area, buffer);
    }
    left.render(area, buffer);
}

fn steps_from_source(phase: i32) -> String {
    match phase {
        0 => String::new(),
        _ => format!(
            ", {} {}",
            counted(phase.unsigned_abs(), "step"),
            if phase > 0 { "on" } else { "back" }
        ),
    }
}

/// What the tool in hand is doing.
fn activity(app: &App) -> Option<String> {
    let size = |area: Bounds| format!("{} × {}", brief(area.width), brief(area.height));
    let tool = match app.tab().editing.tool() {
        Tool::Cursor => None,
        Tool::Pen { erases } => Some(if *erases { "eraser down" } else { "pen down" }.to_owned()),
        Tool::Shape { shape, anchor } => {
            let name = if *shape == Shape::Line { "line" } else { "rectangle" };
            Some(format!(
                "{name} {}",
                size(Bounds::spanning(*anchor, app.tab().navigation.cursor()))
            ))
        }
        Tool::Selection { .. } => {
            app.tab().editing.selection().map(|area| format!("selected {}", size(area)))
        }
        Tool::Ghost(ghost) => Some(match (&app.tab().insight.forecast, ghost.phase()) {
            (forecast, phase) if forecast.is_on() => {
                let outcome = forecast.result().map_or("…".to_owned(), |it| match &it.reaction {
                    Some(reaction) => reaction.to_string(),
                    None => format!(
                        "{} after {}",
                        counted(it.cells.population(), "cell"),
                        counted(forecast.distance(), "generation")
                    ),
                });
                format!("if placed here{}: {outcome}", steps_from_source(phase))
            }
            (_, phase) => {
                let mode = if ghost.mode == PasteMode::Or {
                    String::new()
                } else {
                    format!(", by {:?}", ghost.mode).to_lowercase()
                };
                format!(
                    "placing {}{}{mode}",
                    shortened(ghost.name(), if phase == 0 { 30 } else { 24 }),
                    steps_from_source(phase)
                )
            }
        }),
    };
    let rule = &app.tab().frame.rule;
    let draws = match app.tab().editing.tool() {
        Tool::Cursor => {
            app.tab().navigation.is_cursor_placed() || app.tab().editing.state.is_some()
        }
        tool => matches!(tool, Tool::Pen { erases: false } | Tool::Shape { .. }),
    };
    let state = (draws && rule.states() > 2).then(|| {
        format!(
            "drawing: {}",
            shortened(&rule.state_name(rule.state_to_draw(app.tab().editing.state)), 24)
        )
    });
    let working = app.tab().work_in_hand();
    let parts: Vec<String> = working
        .or(tool)
        .into_iter()
        .chain(state)
        .chain(app.tab().editing.mirror().map(|_| "mirrored".to_owned()))
        .collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}
