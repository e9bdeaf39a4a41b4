//! The board, and all that lies on it: ghosts, the selection, the grid's edge and the cursor.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::dots::{Dot, Dots};
use super::palette::Palette;
use crate::app::{App, Mirror, Tool};
use crate::geometry::{Point, Rect as Bounds};
use crate::pattern::{Cells, Raster, Viewport};
use crate::view::{Camera, Glyphs, SHADES};

pub(super) fn draw(app: &App, palette: &Palette, area: Rect, buffer: &mut Buffer) {
    let camera = &app.frame.camera;
    let mut dots = Dots::of_glow(
        &app.frame.glow,
        palette,
        if app.screensaver.is_some() { Dot::BLANK } else { Dot::EMPTY },
    );
    let grid = app.frame.rule.grid.map(|grid| grid.area());
    if let Some(grid) = grid {
        dots.recolour(grid, |dot, inside| if inside { dot } else { Dot::BLANK });
    }
    add_tool(app, &mut dots);
    dots.paint(camera.zoom.glyphs(), palette, area, buffer);
    if let Some(grid) = grid {
        outline(camera, grid, palette.faint, area, buffer);
    }
    if let Some(mirror) = app.mirror {
        draw_axes(camera, mirror, palette, area, buffer);
    }
    let Some(selection) = app.tool.selection() else { return };
    // Without faint colours, a tint would hide which cells are alive.
    match characters_of(camera, selection, area) {
        Some(covered) if palette.is_rich => buffer.set_style(covered, palette.selection),
        _ => outline(camera, selection, palette.accent, area, buffer),
    }
}

fn add_tool(app: &App, dots: &mut Dots) {
    let view = dots.view;
    // Moving the window is free, where moving the cells would cost their number.
    let picture = |cells: &Cells, origin: Point| {
        let mut raster = Raster::new(Viewport::new(
            view.cell_of(Point::default()) - origin,
            view.scale,
            view.width,
            view.height,
        ));
        cells.draw(&mut raster);
        raster
    };
    let fade = |dot: Dot, inside: bool| {
        if inside && dot.live_level().is_some() { Dot::FADED } else { dot }
    };
    match &app.tool {
        Tool::Ghost(ghost) => {
            ghost.vacates.into_iter().for_each(|area| dots.recolour(area, fade));
            if let Some(outcome) =
                app.insight.forecast.as_ref().and_then(|forecast| forecast.cells.as_ref())
            {
                dots.recolour(Bounds::EVERYWHERE, fade);
                dots.overlay(&picture(outcome, Point::default()), Dot::live(SHADES - 3));
            }
            let raster = match app.mirror {
                Some(mirror) => {
                    picture(&mirror.apply(ghost.cells.translated(app.cursor)), Point::default())
                }
                None => picture(&ghost.cells, app.cursor),
            };
            dots.overlay(&raster, Dot::GHOST);
        }
        Tool::Shape { shape, anchor } => {
            dots.overlay(
                &picture(&app.mirrored(shape.cells(*anchor, app.cursor)), Point::default()),
                Dot::GHOST,
            );
        }
        _ => {}
    }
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

fn draw_axes(camera: &Camera, mirror: Mirror, palette: &Palette, area: Rect, buffer: &mut Buffer) {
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
                buffer[position].set_char(symbol).set_style(palette.faint);
            }
        }
    }
}

pub(super) fn draw_cursor(app: &App, palette: &Palette, area: Rect, buffer: &mut Buffer) {
    let (camera, raster) = (&app.frame.camera, &app.frame.glow.raster);
    let Some(place) = characters_of(camera, Bounds::square(app.cursor, 1), area) else { return };
    let dot = raster.view.dot_of(app.cursor);
    let is_alive = raster.view.index_of(dot).is_some_and(|index| raster.density[index] > 0.0);
    let is_covered = matches!(buffer[place.as_position()].symbol(), "█" | "▒");
    let mut put = |x: u16, y: u16, symbol: char, style: Style| {
        if place.contains(Position::new(place.x + x, place.y + y)) {
            buffer[(place.x + x, place.y + y)].set_char(symbol).set_style(style);
        }
    };
    match camera.zoom.glyphs() {
        Glyphs::Boxes(1) if app.panels.explain => {
            buffer.set_style(place, palette.badge.bg(ratatui::style::Color::Reset).bold())
        }
        Glyphs::Boxes(1) => {
            // On a live cell the brackets are cut out of a block, so that both can be seen.
            let style = if is_alive || is_covered { palette.badge } else { palette.accent.bold() };
            put(0, 0, '[', style);
            put(1, 0, ']', style);
        }
        Glyphs::Boxes(size) if is_alive || is_covered => {
            let style = palette.accent.reversed().bold().bg(ratatui::style::Color::Reset);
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
                put(x, y, corner, palette.accent);
            }
        }
        Glyphs::HalfBlocks if buffer[place.as_position()].symbol() == " " => {
            buffer[place.as_position()]
                .set_char(if dot.y % 2 == 0 { '▀' } else { '▄' })
                .set_style(palette.accent);
        }
        _ if buffer[place.as_position()].symbol() == " " => {
            _ = buffer[place.as_position()].set_char('+').set_style(palette.accent)
        }
        _ if palette.is_rich => buffer.set_style(place, palette.selection.patch(palette.accent)),
        _ => buffer.set_style(place, palette.badge),
    }
}
