//! What keeps a person from getting lost: pointers to cells out of view, and the minimap.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::stage::Stage;
use super::styles::Styles;
use super::{inset, widgets};
use crate::geometry::Point;
use crate::render::{Dots, Paint};
use crate::text::brief;
use crate::tui::state::{Action, App, ScreenLayout};

pub(super) fn draw_pointers(app: &App, stage: &Stage, styles: &Styles, buffer: &mut Buffer) {
    let frame = &app.tab().frame;
    match (frame.nearest, frame.bounds) {
        _ if app.tab().frame.magnified.is_some() => {}
        _ if stage.area.width < 8 || stage.area.height < 4 => {}
        (Some(nearest), _) => point_to_nearest(app, nearest, stage, styles, buffer),
        (_, Some(_)) => mark_sides(app, stage, styles, buffer),
        _ if frame
            .history
            .first()
            .is_some_and(|&(at, population)| at < frame.generation && population > 0.0) =>
        {
            let line = Line::styled(" Every cell has died ", styles.muted);
            let x = stage.area.x + stage.area.width.saturating_sub(line.width() as u16) / 2;
            let row = widgets::row(stage.area, usize::from(stage.area.height / 3));
            widgets::label(line, Rect { x, ..row }.intersection(row), buffer);
        }
        _ => {}
    }
}

/// With no cell in view, an arrow stands where the way to the nearest leaves it, and says how far.
fn point_to_nearest(
    app: &App,
    nearest: Point,
    stage: &Stage,
    styles: &Styles,
    buffer: &mut Buffer,
) {
    let projection = stage.camera.projection();
    let (x, y) = projection.centre_of(nearest);
    let (half_width, half_height) = (projection.width as f64 / 2.0, projection.height as f64 / 2.0);
    let (dx, dy) = (x - half_width, y - half_height);
    let eighths = (dy.atan2(dx) / std::f64::consts::FRAC_PI_4).round().rem_euclid(8.0);
    let arrow = ['→', '↘', '↓', '↙', '←', '↖', '↑', '↗'][eighths as usize % 8];
    let Point { x: across, y: down } = nearest - stage.camera.centre();
    let (distance, key) = (brief(across.abs().max(down.abs())), app.keymap().way_to(Action::Fit));
    let line = Line::from(vec![
        Span::styled(format!(" {arrow} "), styles.accent.bold()),
        Span::styled(format!("live cells {distance} away; "), styles.muted),
        Span::styled(key, styles.highlight()),
        Span::styled(" shows them ", styles.muted),
    ]);
    // From -1 to 1 on each axis, and at one of those on at least one.
    let reach = (dx / half_width).abs().max((dy / half_height).abs()).max(f64::MIN_POSITIVE);
    let along = |share: f64, room: u16| ((share + 1.0) / 2.0 * f64::from(room)).round() as u16;
    let area = stage.area.inner(Margin::new(0, 1));
    let x = area.x + along(dx / half_width / reach, area.width.saturating_sub(line.width() as u16));
    let y = area.y + along(dy / half_height / reach, area.height - 1);
    widgets::label(line, Rect { x, y, height: 1, ..area }.intersection(area), buffer);
}

/// A faint arrowhead on each side past which there are cells, unless some are seen to cross it.
fn mark_sides(app: &App, stage: &Stage, styles: &Styles, buffer: &mut Buffer) {
    let (Some(bounds), projection, area) =
        (app.tab().frame.bounds, stage.camera.projection(), stage.area)
    else {
        return;
    };
    let ((left, top), (right, bottom)) = projection.box_of(bounds);
    let (width, height) = (projection.width as f64, projection.height as f64);
    let middle = |start: f64, end: f64, length: f64, characters: u16| {
        let share = (start.clamp(0.0, length) + end.clamp(0.0, length)) / 2.0 / length;
        ((share * f64::from(characters)) as u16).min(characters - 1)
    };
    let (x, y) = (
        area.x + middle(left, right, width, area.width),
        area.y + middle(top, bottom, height, area.height),
    );
    let (wide, deep) = (area.width / 4, area.height / 3);
    for (is_past, at, band, symbol) in [
        (left < -1.0, (area.x, y), Rect { width: wide, ..area }, '◂'),
        (
            right > width + 1.0,
            (area.right() - 1, y),
            Rect { x: area.right() - wide, width: wide, ..area },
            '▸',
        ),
        (top < -1.0, (x, area.y), Rect { height: deep, ..area }, '▴'),
        (
            bottom > height + 1.0,
            (x, area.bottom() - 1),
            Rect { y: area.bottom() - deep, height: deep, ..area },
            '▾',
        ),
    ] {
        if is_past && app.tab().frame.minimap.is_none() && stage.is_bare(band) {
            buffer[at].reset();
            buffer[at].set_char(symbol).set_style(styles.muted);
        }
    }
}

/// Returns the characters that it takes.
pub(super) fn draw_minimap(
    app: &App,
    layout: &ScreenLayout,
    board: &mut Stage,
    styles: &Styles,
    buffer: &mut Buffer,
) -> Option<Rect> {
    let (camera, glow) =
        app.tab().frame.minimap.as_ref().filter(|(it, _)| it.surface == board.camera.surface)?;
    let area = layout.minimap(camera.columns, camera.rows)?;
    let mut map = Stage::new(&Dots::of(glow, camera, false), *camera, false, area);
    let (width, height) = (map.picture.width as f64, map.picture.height as f64);
    let ((left, top), (right, bottom)) = camera.projection().box_of(board.camera.area());
    // The view is marked at the map's edge if it has left the map, and never smaller than is seen.
    let least = if board.has_pixels() { 3.0 } else { 0.5 };
    let span = |start: f64, end: f64, length: f64| {
        let (middle, half) =
            (((start + end) / 2.0).clamp(0.5, length - 0.5), ((end - start) / 2.0).max(least));
        ((middle - half).max(0.5), (middle + half).min(length - 0.5))
    };
    if map.picture.pixels.is_empty() {
        return None;
    }
    let ((left, right), (top, bottom)) = (span(left, right, width), span(top, bottom, height));
    map.picture.outline(
        &[(left, top), (right, top), (right, bottom), (left, bottom)],
        1.0,
        Paint::ACCENT,
    );

    Some(inset::lay(&mut map, board, styles, buffer))
}
