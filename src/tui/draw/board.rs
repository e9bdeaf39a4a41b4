//! The board, and all that lies on it. Cells of every kind are composed as dots, and then painted.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

use super::stage::Stage;
use super::styles::Styles;
use super::widgets::{self};
use super::{bearings, explain, inset, labels, outlines};
use crate::analysis::Lane;
use crate::board::{Figure, Mirror};
use crate::geometry::{Point, Rect as Bounds};
use crate::pattern::{Cells, Raster, Viewport};
use crate::render::{Camera, Dots, Glow, Paint, Zoom};
use crate::text::{counted, shortened};
use crate::tui::jobs::tasks::ForecastResult;
use crate::tui::state::{App, Attempt, Dialog, ScreenLayout, Tool};

/// Trails are off in the preview, so the brightest of them is free for this.
const LANE: Paint = Paint::trail(Paint::TRAIL_AGES - 1);

pub(super) fn draw(
    app: &App,
    styles: &Styles,
    layout: &ScreenLayout,
    buffer: &mut Buffer,
) -> Stage {
    let (frame, has_chrome) = (&app.tab().frame, app.screensaver.is_none());
    let mut dots = compose(app, &frame.glow, &frame.camera);
    explain::add_fates(app, &mut dots);
    let mut stage = Stage::new(&dots, frame.camera, has_chrome, layout.board);
    if !has_chrome {
        stage.show(styles, buffer);
    } else if stage.has_pixels() {
        explain::paint_counts(app, &mut stage);
        outlines::paint(app, &mut stage);
        stage.show(styles, buffer);
    } else {
        stage.show(styles, buffer);
        write_marks(app, &stage, styles, buffer);
        explain::write_counts(app, &stage, styles, buffer);
        outlines::write(app, &stage, styles, buffer);
    }
    if has_chrome && app.appearance.is_board_only() {
        labels::draw_own(app, &stage, styles, buffer);
    } else if has_chrome {
        let minimap = bearings::draw_minimap(app, layout, &mut stage, styles, buffer);
        labels::draw_own(app, &stage, styles, buffer);
        labels::draw(app, &stage, minimap, styles, buffer);
        bearings::draw_pointers(app, &stage, styles, buffer);
        draw_magnifier(app, layout, &mut stage, styles, buffer);
        draw_legend(app, styles, layout.board, buffer);
    }
    stage
}

/// The dots that `camera` sees: the board's own, and then the marks and the tool in hand.
fn compose(app: &App, glow: &Glow, camera: &Camera) -> Dots {
    // Trails would be a third kind of dead cell among those that explain or foresee.
    let has_trails = app.appearance.has_trails()
        && !app.tab().panels.explain
        && !app.tab().insight.forecast.is_on()
        && app.tab().anatomy().is_none();
    let mut dots =
        Dots::of(glow, camera, has_trails).with_icons(&app.tab().frame.rule, glow, camera);
    if let Some(grid) = app.tab().frame.rule.grid {
        dots.repaint(
            grid.area(),
            |paint, is_inside| if is_inside { paint } else { Paint::BACKGROUND },
        );
    }
    // Where text has the room, marks are written instead, so as not to look like cells.
    if camera.surface.has_pixels() || camera.zoom > Zoom::EXACT {
        marks(app).for_each(|cell| dots.change(cell, |paint| paint.max(Paint::FADED)));
    }
    add_anatomy(app, &mut dots);
    add_comparison(app, &mut dots);
    add_tool(app, &mut dots);
    dots
}

/// The cells that the exercise in hand shows the person to fill.
fn marks(app: &App) -> impl Iterator<Item = Point> {
    let exercise = app.attempt().filter(|it| !it.is_done()).map(Attempt::exercise);
    let solution = exercise.filter(|it| it.is_marked).and_then(|it| it.solution.as_ref());
    solution.into_iter().flat_map(Cells::points)
}

fn write_marks(app: &App, stage: &Stage, styles: &Styles, buffer: &mut Buffer) {
    let places = marks(app).filter_map(|cell| stage.characters_inside(Bounds::square(cell, 1)));
    for place in places.filter(|&place| stage.is_bare(place)) {
        if place.width >= 4 && place.height >= 2 {
            // The last column is the gap between cells.
            let outline =
                Block::bordered().border_type(BorderType::Rounded).border_style(styles.muted);
            outline.render(Rect { width: place.width - 1, ..place }, buffer);
        } else {
            place.positions().for_each(|at| _ = buffer[at].set_char('░').set_style(styles.muted));
        }
    }
}

fn draw_magnifier(
    app: &App,
    layout: &ScreenLayout,
    board: &mut Stage,
    styles: &Styles,
    buffer: &mut Buffer,
) {
    let magnified =
        app.tab().frame.magnified.as_ref().filter(|(it, _)| it.surface == board.camera.surface);
    let Some(((camera, glow), area)) = magnified.zip(layout.magnifier()) else { return };
    let mut close = Stage::new(&compose(app, glow, camera), *camera, true, area);
    if close.has_pixels() {
        outlines::paint(app, &mut close);
    }
    inset::lay(&mut close, board, styles, buffer);
    if !close.has_pixels() {
        outlines::write(app, &close, styles, buffer);
    }
}

/// The stator goes grey, and the rotor's dead cells are tinted.
fn add_anatomy(app: &App, dots: &mut Dots) {
    let Some(anatomy) = app.tab().anatomy() else { return };
    let [rotor, stator] = [&anatomy.rotor, &anatomy.stator]
        .map(|cells| raster_of(dots.view, Point::default(), None, |raster| cells.draw(raster)));
    dots.overlay(
        &stator,
        |paint, is_in| if is_in && paint.is_alive() { Paint::FADED } else { paint },
    );
    dots.overlay(&rotor, |paint, is_in| if is_in { paint.max(Paint::SELECTED) } else { paint });
}

/// Marks the cells that only this board has, and those that only the other tab's has.
fn add_comparison(app: &App, dots: &mut Dots) {
    let Some(other) = &app.tab().insight.comparison else { return };
    let theirs = raster_of(dots.view, Point::default(), None, |raster| other.cells.draw(raster));
    dots.overlay(&theirs, |paint, is_theirs| match (paint.is_alive(), is_theirs) {
        (true, true) => Paint::FADED,
        (true, false) => Paint::BORN,
        (false, true) => Paint::FUTURE,
        (false, false) => paint.min(Paint::EMPTY),
    });
}

/// A faint line along each lane, right across the view.
fn add_lanes(lanes: &[Lane], dots: &mut Dots) {
    let (area, stride) = (dots.view.area(), 1i128 << dots.view.scale);
    for &Lane { through, step } in lanes.iter().take(64) {
        let to_view = area.centre() - through;
        let nearest =
            (to_view.x * step.x + to_view.y * step.y) / (step.x * step.x + step.y * step.y);
        let reach = dots.view.width.max(dots.view.height) as i128;
        for steps in (-reach..=reach).map(|dot| nearest + dot * stride) {
            dots.change(through.offset(steps * step.x, steps * step.y), |paint| paint.max(LANE));
        }
    }
}

fn add_tool(app: &App, dots: &mut Dots) {
    let (view, cursor, mirror) =
        (dots.view, app.tab().navigation.cursor(), app.tab().editing.mirror());
    let as_ghost = |paint, is_ghost| if is_ghost { Paint::ACCENT } else { paint };
    match app.tab().editing.tool() {
        Tool::Ghost(_)
            if let Some(Dialog::Outcomes(outcomes)) = app.dialog()
                && let Some(item) = outcomes.menu().selected() =>
        {
            let [displaced, placed] = [&item.value.displaced, &item.value.cells]
                .map(|cells| raster_of(view, Point::default(), None, |raster| cells.draw(raster)));
            dots.overlay(&displaced, |paint, goes| if goes { Paint::FADED } else { paint });
            dots.overlay(&placed, as_ghost);
        }
        Tool::Ghost(ghost) => {
            if let Some(area) = ghost.vacates() {
                dots.repaint(
                    area,
                    |paint, is_in| if is_in && paint.is_alive() { Paint::FADED } else { paint },
                );
            }
            if let Some(ForecastResult { cells: future, lanes, .. }) =
                app.tab().insight.forecast.result()
            {
                add_lanes(lanes, dots);
                let future = raster_of(view, Point::default(), None, |raster| future.draw(raster));
                dots.overlay(&future, |paint, will_live| match (paint.is_alive(), will_live) {
                    (true, false) => Paint::FADED,
                    (false, true) => Paint::FUTURE,
                    _ => paint,
                });
            }
            if ghost.coding().are_even_dead {
                let draw = |raster: &mut Raster| ghost.cells().draw(raster, ghost.coding());
                let marks = raster_of(view, ghost.offset(cursor), mirror, draw);
                dots.overlay(
                    &marks,
                    |paint, is_mark| if is_mark { paint.max(Paint::SELECTED) } else { paint },
                );
            }
            let draw = |raster: &mut Raster| ghost.cells().live().draw(raster);
            dots.overlay(&raster_of(view, ghost.offset(cursor), mirror, draw), as_ghost);
        }
        &Tool::Shape { shape, anchor } => {
            let draw =
                |raster: &mut Raster| Figure { shape, from: anchor, to: cursor }.draw(raster);
            dots.overlay(&raster_of(view, Point::default(), mirror, draw), as_ghost);
        }
        _ if let Some(area) = app
            .tab()
            .editing
            .selection()
            .filter(|_| app.tab().frame.camera.surface.has_pixels()) =>
        {
            dots.repaint(
                area,
                |paint, is_in| if is_in && !paint.is_lit() { Paint::SELECTED } else { paint },
            );
        }
        _ => {}
    }
}

/// What the kinds of cell in a preview or an oscillator mean, in the board's top left corner.
fn draw_legend(app: &App, styles: &Styles, board: Rect, buffer: &mut Buffer) {
    let later = format!("only in {}", counted(app.tab().insight.forecast.distance(), "generation"));
    let other = app
        .tab()
        .insight
        .comparison
        .as_ref()
        .map(|it| format!("only in {}", shortened(&it.title, 24)));
    let entries = match app.tab().anatomy() {
        _ if let Some(other) = &other => vec![
            (Paint::BORN, "only here"),
            (Paint::FUTURE, other.as_str()),
            (Paint::FADED, "both"),
        ],
        _ if app.tab().insight.forecast.is_on() => vec![
            (Paint::ACCENT, "being placed"),
            (Paint::FADED, "only now"),
            (Paint::FUTURE, later.as_str()),
            (Paint::live(7), "both"),
        ],
        Some(_) => {
            vec![(Paint::live(12), "rotor: changes"), (Paint::FADED, "stator: always alive")]
        }
        None => return,
    };
    let spans = entries.into_iter().flat_map(|(paint, meaning)| {
        let sample = match paint {
            _ if !app.tab().frame.camera.surface.has_pixels() => {
                styles.solid(paint).to_string().repeat(2)
            }
            Paint::FUTURE => "□".to_owned(),
            _ => "■".to_owned(),
        };
        [
            Span::raw(" "),
            Span::styled(sample, styles.of(paint)),
            Span::styled(format!(" {meaning} "), styles.muted),
        ]
    });
    widgets::label(Line::from_iter(spans), widgets::row(board, 0), buffer);
}

/// A raster of what `draw` draws, moved by `offset` and with its mirror images. The window is
/// moved and flipped, which is free, where moving the cells could cost any amount.
fn raster_of(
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
        for index in (0..view.width * view.height).filter(|&index| source.is_lit(index)) {
            let (x, y) = (index % view.width, index / view.width);
            let x = if image.flip.mirror_x { view.width - 1 - x } else { x };
            let y = if image.flip.mirror_y { view.height - 1 - y } else { y };
            all.add_at(y * view.width + x, 1.0);
        }
    }
    all
}
