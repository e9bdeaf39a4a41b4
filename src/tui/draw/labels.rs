//! The names of the objects in view, each beside its object wherever there is room.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::stage::Stage;
use super::styles::Styles;
use super::widgets::{self, row};
use crate::analysis::Kind;
use crate::text::shortened;
use crate::tui::state::App;

/// Labels keep clear of cells, of each other, and of what is `taken`.
pub(super) fn draw(
    app: &App,
    stage: &Stage,
    taken: Option<Rect>,
    styles: &Styles,
    buffer: &mut Buffer,
) {
    if app.tab().panels.about.is_none() || !stage.camera.can_label() {
        return;
    }
    let (area, mut taken) = (stage.area, Vec::from_iter(taken));
    let objects = app.tab().insight.objects.objects();

    taken.extend(
        stage.characters_of(crate::geometry::Rect::square(app.tab().navigation.cursor(), 1)),
    );
    let mut seen: Vec<_> = objects
        .iter()
        .filter_map(|object| Some((object, stage.characters_of(object.bounds)?)))
        .collect();
    // Where labels compete for room, the rarer sort of object wins.
    seen.sort_by_key(|(object, _)| {
        std::cmp::Reverse((object.kind == Kind::Spaceship, object.period, object.cells.len()))
    });
    for (object, place) in seen {
        let name = shortened(object.name.unwrap_or(&object.apgcode), 26);
        let width = name.chars().count() as u16;
        let centred = (place.x + place.width / 2).saturating_sub(width / 2);
        let middle = place.y + (place.height - 1) / 2;
        let spots = [
            (Some(centred), Some(place.bottom())),
            (Some(place.right() + 1), Some(middle)),
            (Some(centred), place.y.checked_sub(1)),
            (place.x.checked_sub(width + 1), Some(middle)),
        ];
        let is_free = |spot: &Rect| {
            let padded =
                Rect { x: spot.x.saturating_sub(1), width: width + 2, ..*spot }.intersection(area);
            spot.intersection(area) == *spot
                && stage.is_bare(padded)
                && !taken.iter().any(|other| other.intersects(padded))
        };
        if let Some(spot) =
            spots.into_iter().filter_map(|(x, y)| Some(Rect::new(x?, y?, width, 1))).find(is_free)
        {
            let style = if object.kind == Kind::Spaceship { styles.accent } else { styles.muted };
            widgets::label(Line::styled(name, style), spot, buffer);
            taken.push(spot);
        }
    }
}

/// The text that the pattern's own comments put on the board. Where two would overlap, the first wins.
pub(super) fn draw_own(app: &App, stage: &Stage, styles: &Styles, buffer: &mut Buffer) {
    let mut taken: Vec<Rect> = Vec::new();
    for label in app.tab().documents.labels() {
        let Some(place) = stage.characters_of(crate::geometry::Rect::square(label.cell, 1)) else {
            continue;
        };
        let lines: Vec<Line> = label
            .lines
            .iter()
            .take(8)
            .map(|it| Line::styled(shortened(it, 60), styles.accent))
            .collect();
        let (width, height) =
            (lines.iter().map(Line::width).max().unwrap_or(0) as u16, lines.len() as u16);
        let spot = Rect::new(
            place.x.saturating_sub(width / 2),
            place.y.saturating_sub(height / 2),
            width,
            height,
        )
        .clamp(stage.area);
        if !taken.iter().any(|other| other.intersects(Rect { width: spot.width + 1, ..spot })) {
            for (index, line) in lines.into_iter().enumerate() {
                let indent = (width - line.width() as u16) / 2;
                widgets::label(
                    line,
                    Rect { x: spot.x + indent, ..row(spot, index) }.intersection(spot),
                    buffer,
                );
            }
            taken.push(Rect { width: spot.width + 1, ..spot });
        }
    }
}
