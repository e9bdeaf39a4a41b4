//! The board, and all that lies on it. Cells of every kind are composed as dots, and then painted.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::stage::Stage;
use super::styles::Styles;
use super::{bearings, explain, labels, outlines, widgets};
use crate::count::brief;
use crate::geometry::Point;
use crate::pattern::{Raster, Viewport};
use crate::picture::{Dots, Paint};
use crate::tui::runner::{Figure, Mirror};
use crate::tui::state::{App, ScreenLayout, Tool};

pub(super) fn draw(
    app: &App,
    styles: &Styles,
    layout: &ScreenLayout,
    buffer: &mut Buffer,
) -> Stage {
    let (frame, has_chrome) = (&app.frame, app.screensaver.is_none());
    // Trails would be a third kind of dead cell among those that explain or foresee.
    let has_trails =
        app.appearance.has_trails() && !app.panels.explain && !app.insight.forecast.is_on();
    let mut dots = Dots::of(&frame.glow, &frame.camera, has_trails);
    if let Some(grid) = frame.rule.grid {
        dots.repaint(
            grid.area(),
            |paint, is_inside| if is_inside { paint } else { Paint::BACKGROUND },
        );
    }
    explain::add_fates(app, &mut dots);
    add_tool(app, &mut dots);

    let mut stage = Stage::new(&dots, frame.camera, has_chrome, layout.board);
    if !has_chrome {
        stage.show(styles, buffer);
    } else if stage.has_pixels() {
        explain::paint_counts(app, &mut stage);
        outlines::paint(app, &mut stage);
        stage.show(styles, buffer);
    } else {
        stage.show(styles, buffer);
        explain::write_counts(app, &stage, styles, buffer);
        outlines::write(app, &stage, styles, buffer);
    }
    if has_chrome {
        let minimap = bearings::draw_minimap(app, layout, &mut stage, styles, buffer);
        labels::draw(app, &stage, minimap, styles, buffer);
        bearings::draw_pointers(app, &stage, styles, buffer);
        draw_legend(app, styles, layout.board, buffer);
    }
    stage
}

fn add_tool(app: &App, dots: &mut Dots) {
    let (view, cursor, mirror) = (dots.view, app.navigation.cursor(), app.editing.mirror());
    let as_ghost = |paint, is_ghost| if is_ghost { Paint::ACCENT } else { paint };
    match app.editing.tool() {
        Tool::Ghost(ghost) => {
            if let Some(area) = ghost.vacates() {
                dots.repaint(
                    area,
                    |paint, is_in| if is_in && paint.is_alive() { Paint::FADED } else { paint },
                );
            }
            if let Some(future) = app.insight.forecast.cells() {
                let future = picture(view, Point::default(), None, |raster| future.draw(raster));
                dots.overlay(&future, |paint, will_live| match (paint.is_alive(), will_live) {
                    (true, false) => Paint::FADED,
                    (false, true) => Paint::FUTURE,
                    _ => paint,
                });
            }
            let draw = |raster: &mut Raster| ghost.cells().draw(raster);
            dots.overlay(&picture(view, ghost.offset(cursor), mirror, draw), as_ghost);
        }
        &Tool::Shape { shape, anchor } => {
            let draw =
                |raster: &mut Raster| Figure { shape, from: anchor, to: cursor }.draw(raster);
            dots.overlay(&picture(view, Point::default(), mirror, draw), as_ghost);
        }
        _ if let Some(area) =
            app.editing.selection().filter(|_| app.frame.camera.surface.has_pixels()) =>
        {
            dots.repaint(
                area,
                |paint, is_in| if is_in && !paint.is_lit() { Paint::SELECTED } else { paint },
            );
        }
        _ => {}
    }
}

/// What the preview's kinds of cell mean, in the board's top left corner.
fn draw_legend(app: &App, styles: &Styles, board: Rect, buffer: &mut Buffer) {
    if !app.insight.forecast.is_on() {
        return;
    }
    let later = format!("only in {} generations", brief(app.insight.forecast.distance()));
    let entries = [
        (Paint::ACCENT, "being placed"),
        (Paint::FADED, "only now"),
        (Paint::FUTURE, later.as_str()),
        (Paint::live(7), "both"),
    ];
    let spans = entries.into_iter().flat_map(|(paint, meaning)| {
        let sample = match paint {
            _ if !app.frame.camera.surface.has_pixels() => {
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
    widgets::label(Line::from_iter(spans).style(Style::new()), widgets::row(board, 0), buffer);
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
        for index in (0..view.width * view.height).filter(|&index| source.is_lit(index)) {
            let (x, y) = (index % view.width, index / view.width);
            let x = if image.flip.mirror_x { view.width - 1 - x } else { x };
            let y = if image.flip.mirror_y { view.height - 1 - y } else { y };
            all.add_at(y * view.width + x, 1.0);
        }
    }
    all
}
