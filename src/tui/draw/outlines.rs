//! Lines on the board: the grid's edge, the mirror's axes, the selection and the cursor.
//!
//! With pixels they are painted on the picture. In text they are characters, on bare places only.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

use super::stage::Stage;
use super::styles::Styles;
use crate::board::Mirror;
use crate::geometry::{Point, Rect as Bounds};
use crate::render::{Paint, Zoom};
use crate::tui::state::App;

/// The rows and columns of cells along which a mirror reflects, each with whether it is upright.
fn axes(mirror: Mirror, view: Bounds) -> impl Iterator<Item = (Bounds, bool)> {
    let thickness = 1 + i128::from(mirror.is_even);
    let upright = Bounds { left: mirror.centre.x, width: thickness, ..view };
    let level = Bounds { top: mirror.centre.y, height: thickness, ..view };
    mirror
        .across
        .then_some((upright, true))
        .into_iter()
        .chain(mirror.down.then_some((level, false)))
}

pub(super) fn paint(app: &App, stage: &mut Stage) {
    let (projection, picture) = (stage.camera.projection(), &mut stage.picture);
    // Only a little more than the view is outlined, so that a slanting side is still placed well.
    let near = projection.area().grown(4 * stage.camera.stride());
    let corners = |area: Bounds| area.intersection(near).map(|it| projection.corners_of(it));
    if let Some(corners) = app.tab().frame.rule.grid.and_then(|grid| corners(grid.area())) {
        picture.outline(&corners, 1.0, Paint::LINE);
    }
    for (axis, is_upright) in app.tab().editing.mirror().into_iter().flat_map(|it| axes(it, near)) {
        let (width, height) = (axis.width as f64, axis.height as f64);
        let ends = match is_upright {
            true => [(width / 2.0, 0.0), (width / 2.0, height)],
            false => [(0.0, height / 2.0), (width, height / 2.0)],
        };
        let [from, to] = ends.map(|offset| projection.place_of(axis.corner(), offset));
        picture.line(from, to, 1.0, Paint::LINE);
    }
    if let Some(corners) = app.tab().editing.selection().and_then(corners) {
        picture.outline(&corners, 1.0, Paint::ACCENT);
    }
    if app.tab().shows_cursor() {
        paint_cursor(app.tab().navigation.cursor(), stage);
    }
}

/// An outline around the cell. Where that would be too small to see, it is a sight with four arms.
fn paint_cursor(cursor: Point, stage: &mut Stage) {
    let (projection, picture) = (stage.camera.projection(), &mut stage.picture);
    let ((x, y), size) = (projection.centre_of(cursor), 1.0 / projection.cells_a_pixel);
    let (thickness, arm) =
        ((size / 14.0).round().max(1.0), f64::from(stage.camera.surface.character.0));
    if size < 5.0 {
        for (dx, dy) in [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)] {
            let at = |distance: f64| (x + dx * distance, y + dy * distance);
            picture.line(at(size + 3.0), at(size + 2.0 + 0.7 * arm), 1.0, Paint::ACCENT);
        }
    } else if projection.is_hexagonal {
        let corner = |index: u8| {
            let (sine, cosine) = (f64::from(index) * std::f64::consts::FRAC_PI_3).sin_cos();
            (x + sine * size * 0.58, y + cosine * size * 0.58)
        };
        picture.outline(&[0, 1, 2, 3, 4, 5].map(corner), thickness, Paint::ACCENT);
    } else {
        // The gap between cells is at their right and bottom, so the outline shifts to lie in it.
        let corners = projection.corners_of(Bounds::square(cursor, 1));
        picture.outline(&corners.map(|(x, y)| (x - 0.5, y - 0.5)), thickness, Paint::ACCENT);
    }
}

pub(super) fn write(app: &App, stage: &Stage, styles: &Styles, buffer: &mut Buffer) {
    if let Some(grid) = app.tab().frame.rule.grid {
        write_outline(grid.area(), stage, styles.faint, buffer);
    }
    for (axis, is_upright) in
        app.tab().editing.mirror().into_iter().flat_map(|it| axes(it, stage.camera.area()))
    {
        let Some(mut line) = stage.characters_of(axis) else { continue };
        if is_upright {
            (line.x, line.width) = (line.x + (line.width - 1) / 2, 1);
        } else {
            (line.y, line.height) = (line.y + (line.height - 1) / 2, 1);
        }
        for at in line.positions().filter(|&at| stage.is_bare_at(at)) {
            buffer[at].set_char(if is_upright { '┊' } else { '┄' }).set_style(styles.faint);
        }
    }
    match app.tab().editing.selection() {
        // Without faint colours, a tint would hide which cells are alive.
        Some(area) if styles.is_rich => {
            let covered = stage.characters_of(area).unwrap_or_default().positions();
            for at in covered.filter(|&at| !stage.is_solid_at(at)) {
                buffer[at].set_style(styles.selection);
            }
        }
        Some(area) => write_outline(area, stage, styles.accent, buffer),
        None => {}
    }
    if app.tab().shows_cursor() {
        write_cursor(app, stage, styles, buffer);
    }
}

/// A line around these cells, wherever their edge is in view.
pub(super) fn write_outline(cells: Bounds, stage: &Stage, style: Style, buffer: &mut Buffer) {
    let Some(inside) = stage.characters_of(cells) else { return };
    let mut put = |x: Option<u16>, y: Option<u16>, symbol: char| {
        if let Some(at) = x.zip(y).map(Position::from).filter(|&at| stage.is_bare_at(at)) {
            buffer[at].set_char(symbol).set_style(style);
        }
    };
    // A side that is out of view lands outside the stage, and is left out.
    let (left, right) = (inside.x.checked_sub(1), Some(inside.right()));
    for (y, corners) in [(inside.y.checked_sub(1), ['╭', '╮']), (Some(inside.bottom()), ['╰', '╯'])]
    {
        (inside.x..inside.right()).for_each(|x| put(Some(x), y, '─'));
        put(left, y, corners[0]);
        put(right, y, corners[1]);
    }
    for x in [left, right] {
        (inside.y..inside.bottom()).for_each(|y| put(x, Some(y), '│'));
    }
}

/// Brackets or a cross, and never a block, which could be taken for a cell.
fn write_cursor(app: &App, stage: &Stage, styles: &Styles, buffer: &mut Buffer) {
    let cell = Bounds::square(app.tab().navigation.cursor(), 1);
    match stage
        .characters_inside(cell)
        .filter(|it| it.width >= 2 && stage.camera.zoom <= Zoom::EXACT)
    {
        Some(place) if app.tab().panels.explain && place.width < 4 => {
            buffer.set_style(place, styles.badge.bg(Color::Reset).bold());
        }
        Some(place) => {
            // From four columns on, the last is the gap between cells.
            let (y, last) =
                (place.y + place.height / 2, place.width - 1 - u16::from(place.width >= 4));
            for (at, bracket) in
                [(Position::new(place.x, y), '['), (Position::new(place.x + last, y), ']')]
            {
                // On a live cell the brackets are cut out of it, so that both can be seen.
                let paint = stage.paint_at(at);
                let style =
                    if paint.is_lit() { styles.of(paint).reversed() } else { styles.accent };
                buffer[at].set_char(bracket).set_style(style.bg(Color::Reset).bold());
            }
        }
        None => match stage.characters_of(cell).map(Rect::as_position) {
            Some(at) if stage.is_bare_at(at) => {
                _ = buffer[at].set_char('+').set_style(styles.accent.bold())
            }
            Some(at) if styles.is_rich && !stage.is_solid_at(at) => {
                _ = buffer[at].set_style(styles.under_cursor)
            }
            Some(at) => _ = buffer[at].set_char('+').set_style(styles.badge.bg(Color::Reset)),
            None => {}
        },
    }
}
