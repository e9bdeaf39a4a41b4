//! The explain view: each cell's neighbour count and fate, and the reason for the cursor's.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::stage::Stage;
use super::styles::Styles;
use super::widgets::{self, row};
use crate::geometry::{Point, Rect as Bounds};
use crate::picture::{Dots, Paint, Zoom};
use crate::tui::state::{App, Fate, Lesson};

/// Whether cells are large enough to hold their counts.
fn has_room(app: &App) -> bool {
    let camera = &app.frame.camera;
    let is_large = if camera.surface.has_pixels() {
        camera.cells_a_pixel() <= 0.1
    } else {
        camera.zoom <= Zoom::EXACT
    };
    app.panels.explain && is_large
}

/// Each cell in view that is alive or has a live neighbour, with its count and its fate.
fn fates(app: &App) -> impl Iterator<Item = (Point, u32, Fate)> + '_ {
    let (frame, is_shown) = (&app.frame, has_room(app));
    let lesson = is_shown.then(|| Lesson::new(&frame.rule, frame.generation));
    let cells = frame.glow.raster.view.area().points().zip(&frame.squares);
    cells.filter(|(_, square)| **square != 0).filter_map(move |(cell, &square)| {
        let lesson = lesson.as_ref()?;
        let (count, fate) = (lesson.count(square), lesson.fate(square));
        (count > 0 || fate != Fate::StaysEmpty).then_some((cell, count, fate))
    })
}

const SURVIVING: Paint = Paint::live(7);

pub(super) fn add_fates(app: &App, dots: &mut Dots) {
    let has_pixels = app.frame.camera.surface.has_pixels();
    for (cell, _, fate) in fates(app) {
        match fate {
            Fate::Survives => dots.set(cell, SURVIVING),
            Fate::Dies => dots.set(cell, Paint::DYING),
            Fate::Born if has_pixels => dots.set(cell, Paint::BORN),
            // In text, the grid's dot would crowd the count.
            _ if !has_pixels => dots.set(cell, Paint::BACKGROUND),
            _ => {}
        }
    }
}

pub(super) fn paint_counts(app: &App, stage: &mut Stage) {
    let projection = stage.camera.projection();
    for (cell, count, fate) in fates(app) {
        let paint = match fate {
            Fate::StaysEmpty => Paint::LINE,
            Fate::Born => Paint::BORN,
            Fate::Survives | Fate::Dies => Paint::BACKGROUND,
        };
        let (x, y) = projection.centre_of(cell);
        stage.picture.digit(count, (x - 0.5, y - 0.5), 0.42 / projection.cells_a_pixel, paint);
    }
}

/// A mark as well as a colour, so that fates can be told apart without colour.
fn look_of(fate: Fate, styles: &Styles) -> (char, Style) {
    let plain = Style::new().bg(Color::Reset);
    match fate {
        Fate::StaysEmpty => (' ', plain.patch(styles.faint)),
        Fate::Born => ('+', plain.patch(styles.good).bold()),
        Fate::Survives => (' ', plain.patch(styles.of(SURVIVING)).reversed()),
        Fate::Dies => ('×', plain.patch(styles.bad).reversed()),
    }
}

pub(super) fn write_counts(app: &App, stage: &Stage, styles: &Styles, buffer: &mut Buffer) {
    for (cell, count, fate) in fates(app) {
        let Some(place) = stage.characters_inside(Bounds::square(cell, 1)) else { continue };
        let ((mark, style), width) = (look_of(fate, styles), usize::from(place.width.div_ceil(2)));
        let middle = row(place, usize::from(place.height - 1) / 2);
        Span::styled(format!("{count:>width$}{mark}"), style).render(middle, buffer);
    }
}

pub(super) fn draw_panel(app: &App, styles: &Styles, area: Rect, buffer: &mut Buffer) {
    let (frame, panel) = (&app.frame, area.inner(Margin::new(1, 0)));
    if !has_room(app) {
        return Line::styled("Zoom in to see the neighbour counts", styles.muted)
            .render(row(panel, 0), buffer);
    }
    let (view, lesson) = (frame.glow.raster.view, Lesson::new(&frame.rule, frame.generation));
    let square =
        view.index_of(view.dot_of(app.navigation.cursor())).and_then(|it| frame.squares.get(it));
    let reason = square.map(|&square| lesson.reason(square)).unwrap_or_default();
    let mut lines = widgets::wrapped(&reason, Style::new(), panel.width);
    let meanings = [(Fate::Survives, "survives"), (Fate::Dies, "dies"), (Fate::Born, "is born")];
    let legend = meanings.into_iter().flat_map(|(fate, meaning)| {
        let (mark, style) = look_of(fate, styles);
        let sample = match fate {
            _ if !frame.camera.surface.has_pixels() => Span::styled(format!(" {mark}"), style),
            Fate::Born => Span::styled("□", style),
            _ => Span::styled("■", style.not_reversed()),
        };
        [sample, Span::styled(format!(" {meaning}   "), styles.muted)]
    });
    lines.push(
        legend.chain([Span::styled("numbers count live neighbours", styles.faint)]).collect(),
    );
    widgets::lines(lines, panel, buffer);
}
