//! The explain view: each cell's neighbour count and fate, and the reason for the cursor's.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::outlines;
use super::stage::Stage;
use super::styles::Styles;
use super::widgets::{self, row};
use crate::geometry::{Point, Rect as Bounds};
use crate::render::{Dots, Paint, Zoom};
use crate::tui::state::{App, Fate, Lesson, Subject};

/// Whether cells are large enough to hold their counts.
fn has_room(app: &App) -> bool {
    let camera = &app.tab().frame.camera;
    let is_large = if camera.surface.has_pixels() {
        camera.cells_a_pixel() <= 0.1
    } else {
        camera.zoom <= Zoom::EXACT
    };
    app.tab().panels.explain && is_large
}

/// What there is to explain, if the view is open and has the room.
fn lesson(app: &App) -> Option<Lesson> {
    has_room(app).then(|| Lesson::new(&app.tab().frame.rule, app.tab().frame.generation)).flatten()
}

/// Each cell in view that is alive or has a live neighbour, with its count and its fate.
fn fates(app: &App) -> impl Iterator<Item = (Point, u32, Fate)> + '_ {
    let (frame, lesson) = (&app.tab().frame, lesson(app));
    let cells = frame.glow.raster.view.area().points().zip(&frame.cell_contexts);
    cells.filter(|(_, cell_context)| cell_context.square != 0).filter_map(
        move |(cell, &cell_context)| {
            let lesson = lesson.as_ref()?;
            let (count, fate) = (lesson.count(cell_context.square), lesson.fate(cell_context)?);
            (count > 0 || fate != Fate::StaysEmpty).then_some((cell, count, fate))
        },
    )
}

const SURVIVING: Paint = Paint::live(7);

pub(super) fn add_fates(app: &App, dots: &mut Dots) {
    let has_pixels = app.tab().frame.camera.surface.has_pixels();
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
    // In text the tint goes behind the characters instead.
    for cell in neighbours(app).into_iter().filter(|_| has_pixels) {
        dots.change(cell, |paint| if paint.is_lit() { paint } else { Paint::SELECTED });
    }
}

/// The cells that decide the fate of the cursor's, wherever the grid's edges put them.
fn neighbours(app: &App) -> Vec<Point> {
    let (rule, offsets) = (&app.tab().frame.rule, lesson(app).map(|it| it.neighbours()));
    let cells = offsets.into_iter().flatten().map(|offset| app.tab().navigation.cursor() + offset);
    cells.filter_map(|cell| rule.grid.map_or(Some(cell), |grid| grid.resolve(cell))).collect()
}

/// The box around the cursor's cell and its neighbours.
fn neighbourhood(app: &App) -> Option<Bounds> {
    lesson(app).map(|_| Bounds::square(app.tab().navigation.cursor(), 1).grown(1))
}

pub(super) fn paint_counts(app: &App, stage: &mut Stage) {
    let projection = stage.camera.projection();
    if let Some(area) = neighbourhood(app).filter(|_| !projection.is_hexagonal) {
        let corners = projection.corners_of(area).map(|(x, y)| (x - 0.5, y - 0.5));
        stage.picture.outline(&corners, 1.0, Paint::ACCENT);
    }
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

/// What stands beside a cell's count, and their style. Shading tells fates apart without colour.
fn look_of(fate: Fate, styles: &Styles) -> (char, Style) {
    let solid = |style: Style| Style::new().bg(Color::Reset).patch(style).reversed();
    match fate {
        Fate::StaysEmpty => (' ', styles.faint),
        Fate::Born => ('░', styles.good.bold()),
        Fate::Survives => (' ', solid(styles.of(SURVIVING))),
        Fate::Dies if styles.is_rich => (' ', solid(styles.bad)),
        Fate::Dies => ('▒', solid(styles.bad)),
    }
}

pub(super) fn write_counts(app: &App, stage: &Stage, styles: &Styles, buffer: &mut Buffer) {
    if styles.is_rich {
        let places =
            neighbours(app).into_iter().filter_map(|it| stage.characters_of(Bounds::square(it, 1)));
        for at in places.flat_map(Rect::positions).filter(|&at| !stage.is_solid_at(at)) {
            buffer[at].set_style(styles.selection);
        }
    } else if let Some(area) = neighbourhood(app) {
        outlines::write_outline(area, stage, styles.accent, buffer);
    }
    for (cell, count, fate) in fates(app) {
        let Some(place) = stage.characters_inside(Bounds::square(cell, 1)) else { continue };
        let ((mark, style), before) = (look_of(fate, styles), usize::from(place.width - 1) / 2);
        let middle = row(place, usize::from(place.height) / 2);
        let text = format!("{}{count}{mark}", mark.to_string().repeat(before));
        Span::styled(text, style).render(middle, buffer);
    }
}

pub(super) fn draw_panel(app: &App, styles: &Styles, area: Rect, buffer: &mut Buffer) {
    let (frame, panel) = (&app.tab().frame, area.inner(Margin::new(1, 0)));
    let Some(lesson) = lesson(app) else {
        let words =
            if has_room(app) { Lesson::NONE } else { "Zoom in to see the neighbour counts" };
        return widgets::lines(widgets::wrapped(words, styles.muted, panel.width), panel, buffer);
    };
    let view = frame.glow.raster.view;
    let index = view.index_of(view.dot_of(app.tab().navigation.cursor()));
    let reason = index.and_then(|it| frame.cell_contexts.get(it)).map(|&it| lesson.reason(it));
    let mut lines = widgets::wrapped(&reason.unwrap_or_default(), Style::new(), panel.width);
    let (meanings, numbers): (&[_], _) = match lesson.subject {
        Subject::WireWorld => (&[(Fate::Born, "will become a head")], "numbers: heads beside it"),
        _ => (
            &[
                (Fate::Survives, "will survive"),
                (Fate::Dies, "will die"),
                (Fate::Born, "will be born"),
            ],
            "numbers: live neighbours",
        ),
    };
    let legend = meanings.iter().flat_map(|&(fate, meaning)| {
        let (mark, style) = look_of(fate, styles);
        let sample = match fate {
            _ if !frame.camera.surface.has_pixels() => Span::styled(format!("{mark}{mark}"), style),
            Fate::Born => Span::styled("□", style),
            _ => Span::styled("■", style.not_reversed()),
        };
        [sample, Span::styled(format!(" {meaning}   "), styles.muted)]
    });
    lines.push(legend.chain([Span::styled(numbers, styles.faint)]).collect());
    widgets::lines(lines, panel, buffer);
}
