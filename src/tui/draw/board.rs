//! The board, and all that lies on it: ghosts, the selection, the grid's edge and the cursor.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::dots::{Dot, Dots};
use super::styles::Styles;
use crate::geometry::{Point, Rect as Bounds};
use crate::pattern::{Raster, Viewport};
use crate::picture::{Camera, Glyphs, SHADES};
use crate::tui::runner::{Figure, Mirror};
use crate::tui::state::{App, Tool};

pub(super) fn draw(app: &App, styles: &Styles, area: Rect, buffer: &mut Buffer) {
    let camera = &app.frame.camera;
    let mut dots = Dots::of_glow(
        &app.frame.glow,
        styles,
        if app.screensaver.is_some() { Dot::BLANK } else { Dot::EMPTY },
    );
    let grid = app.frame.rule.grid.map(|grid| grid.area());
    if let Some(grid) = grid {
        dots.recolour(grid, |dot, inside| if inside { dot } else { Dot::BLANK });
    }
    add_tool(app, &mut dots);
    dots.paint(camera.zoom.glyphs(), styles, area, buffer);
    if let Some(grid) = grid {
        outline(camera, grid, styles.faint, area, buffer);
    }
    if let Some(mirror) = app.editing.mirror() {
        draw_axes(camera, mirror, styles, area, buffer);
    }
    let Some(selection) = app.editing.selection() else { return };
    // Without faint colours, a tint would hide which cells are alive.
    match characters_of(camera, selection, area) {
        Some(covered) if styles.is_rich => buffer.set_style(covered, styles.selection),
        _ => outline(camera, selection, styles.accent, area, buffer),
    }
}

fn add_tool(app: &App, dots: &mut Dots) {
    let (view, cursor, mirror) = (dots.view, app.navigation.cursor(), app.editing.mirror());
    let fade = |dot: Dot, inside: bool| {
        if inside && dot.live_level().is_some() { Dot::FADED } else { dot }
    };
    match app.editing.tool() {
        Tool::Ghost(ghost) => {
            ghost.vacates().into_iter().for_each(|area| dots.recolour(area, fade));
            if app.insight.forecast.is_on() {
                dots.recolour(Bounds::EVERYWHERE, fade);
            }
            if let Some(outcome) = app.insight.forecast.cells() {
                let raster = picture(view, Point::default(), None, |raster| outcome.draw(raster));
                dots.overlay(&raster, Dot::live(SHADES - 3));
            }
            let draw = |raster: &mut Raster| ghost.cells().draw(raster);
            dots.overlay(&picture(view, ghost.offset(cursor), mirror, draw), Dot::GHOST);
        }
        &Tool::Shape { shape, anchor } => {
            let draw =
                |raster: &mut Raster| Figure { shape, from: anchor, to: cursor }.draw(raster);
            dots.overlay(&picture(view, Point::default(), mirror, draw), Dot::GHOST);
        }
        _ => {}
    }
}

/// A picture of what `draw` draws, moved by `offset` and with its mirror images. The window is
/// moved and flipped, which is free, where moving the cells could cost any amount.
fn picture(
    view: Viewport,
    offset: Point,
    mirror: Option<Mirror>,
    draw: impl Fn(&mut Raster),
) -> Raster {
    let seen_from = |corner: Point| {
        let mut raster =
            Raster::new(Viewport::new(corner - offset, view.scale, view.width, view.height));
        draw(&mut raster);
        raster
    };
    let mut all = seen_from(view.area().corner());
    for image in mirror.into_iter().flat_map(Mirror::reflections) {
        let source = seen_from(image.of_area(view.area()).corner());
        for (index, density) in source.density.into_iter().enumerate() {
            let (x, y) = (index % view.width, index / view.width);
            let x = if image.flip.mirror_x { view.width - 1 - x } else { x };
            let y = if image.flip.mirror_y { view.height - 1 - y } else { y };
            all.density[y * view.width + x] += density;
        }
    }
    all
}

/// The characters of `area` that show any of these cells.
pub(super) fn characters_of(camera: &Camera, cells: Bounds, area: Rect) -> Option<Rect> {
    let seen = cells.intersection(camera.area())?;
    let (left, top) = camera.place_of(seen.corner())?;
    let (right, bottom) = camera.place_of(seen.last())?;
    let (width, height) = match camera.zoom.glyphs() {
        Glyphs::Boxes(size) => (2 * size, size),
        _ => (1, 1),
    };
    let covered =
        Rect::new(area.x + left, area.y + top, right - left + width, bottom - top + height);
    Some(covered.intersection(area)).filter(|covered| !covered.is_empty())
}

/// Whether a character shows no live cell, and so may be written over.
pub(super) fn is_bare(cell: &Cell) -> bool {
    matches!(cell.symbol(), " " | "·")
}

/// A line around these cells, wherever their edge is in view.
fn outline(camera: &Camera, cells: Bounds, style: Style, area: Rect, buffer: &mut Buffer) {
    let Some(inside) = characters_of(camera, cells, area) else { return };
    let view = camera.area();
    let sides = |first: u16, end: u16, shows_start: bool, shows_end: bool| {
        (first.checked_sub(1).filter(|_| shows_start), shows_end.then_some(end))
    };
    let (left, right) =
        sides(inside.x, inside.right(), cells.left >= view.left, cells.right() <= view.right());
    let (top, bottom) =
        sides(inside.y, inside.bottom(), cells.top >= view.top, cells.bottom() <= view.bottom());
    let mut put = |x: Option<u16>, y: Option<u16>, symbol: char| {
        if let Some(position) = x
            .zip(y)
            .map(Position::from)
            .filter(|&position| area.contains(position) && is_bare(&buffer[position]))
        {
            buffer[position].set_char(symbol).set_style(style);
        }
    };
    for (y, corners) in [(top, ['╭', '╮']), (bottom, ['╰', '╯'])] {
        (inside.x..inside.right()).for_each(|x| put(Some(x), y, '─'));
        put(left, y, corners[0]);
        put(right, y, corners[1]);
    }
    for x in [left, right] {
        (inside.y..inside.bottom()).for_each(|y| put(x, Some(y), '│'));
    }
}

fn draw_axes(camera: &Camera, mirror: Mirror, styles: &Styles, area: Rect, buffer: &mut Buffer) {
    let (view, thickness) = (camera.area(), 1 + i128::from(mirror.is_even));
    let upright =
        mirror.across.then_some((Bounds { left: mirror.centre.x, width: thickness, ..view }, '┊'));
    let level =
        mirror.down.then_some((Bounds { top: mirror.centre.y, height: thickness, ..view }, '┄'));
    for (axis, symbol) in upright.into_iter().chain(level) {
        let Some(mut line) = characters_of(camera, axis, area) else { continue };
        if symbol == '┊' {
            (line.x, line.width) = (line.x + (line.width - 1) / 2, 1);
        } else {
            (line.y, line.height) = (line.y + (line.height - 1) / 2, 1);
        }
        for position in line.positions() {
            if is_bare(&buffer[position]) {
                buffer[position].set_char(symbol).set_style(styles.faint);
            }
        }
    }
}

pub(super) fn draw_cursor(app: &App, styles: &Styles, area: Rect, buffer: &mut Buffer) {
    let (camera, raster) = (&app.frame.camera, &app.frame.glow.raster);
    let Some(place) = characters_of(camera, Bounds::square(app.navigation.cursor(), 1), area)
    else {
        return;
    };
    let dot = raster.view.dot_of(app.navigation.cursor());
    let is_alive = raster.view.index_of(dot).is_some_and(|index| raster.density[index] > 0.0);
    let is_covered = matches!(buffer[place.as_position()].symbol(), "█" | "▒");
    let mut put = |x: u16, y: u16, symbol: char, style: Style| {
        if place.contains(Position::new(place.x + x, place.y + y)) {
            buffer[(place.x + x, place.y + y)].set_char(symbol).set_style(style);
        }
    };
    match camera.zoom.glyphs() {
        Glyphs::Boxes(1) if app.panels.explain => {
            buffer.set_style(place, styles.badge.bg(ratatui::style::Color::Reset).bold())
        }
        Glyphs::Boxes(1) => {
            // On a live cell the brackets are cut out of a block, so that both can be seen.
            let style = if is_alive || is_covered { styles.badge } else { styles.accent.bold() };
            put(0, 0, '[', style);
            put(1, 0, ']', style);
        }
        Glyphs::Boxes(size) if is_alive || is_covered => {
            let style = styles.accent.reversed().bold().bg(ratatui::style::Color::Reset);
            put(0, (size - 1) / 2, '[', style);
            put(2 * size - 2, (size - 1) / 2, ']', style);
        }
        Glyphs::Boxes(size) => {
            for (x, y, corner) in [
                (0, 0, '▛'),
                (2 * size - 2, 0, '▜'),
                (0, size - 1, '▀'),
                (2 * size - 2, size - 1, '▀'),
            ] {
                put(x, y, corner, styles.accent);
            }
        }
        Glyphs::HalfBlocks if buffer[place.as_position()].symbol() == " " => {
            buffer[place.as_position()]
                .set_char(if dot.y % 2 == 0 { '▀' } else { '▄' })
                .set_style(styles.accent);
        }
        _ if buffer[place.as_position()].symbol() == " " => {
            _ = buffer[place.as_position()].set_char('+').set_style(styles.accent)
        }
        _ if styles.is_rich => buffer.set_style(place, styles.selection.patch(styles.accent)),
        _ => buffer.set_style(place, styles.badge),
    }
}
