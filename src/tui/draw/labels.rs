//! The names of the objects in view, each beside its object wherever there is room.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::board::{characters_of, is_bare};
use super::styles::Styles;
use super::widgets::{row, shortened};
use crate::analysis::Kind;
use crate::tui::state::App;

pub(super) fn draw(app: &App, styles: &Styles, area: Rect, buffer: &mut Buffer) {
    let camera = &app.frame.camera;
    let Some(sightings) =
        app.insight.objects.sightings().filter(|_| app.navigation.camera().can_label())
    else {
        let style = Style::reset().patch(styles.muted);
        return Span::styled(" Zoom in to see labels ", style).render(row(area, 0), buffer);
    };
    let mut seen: Vec<_> = sightings
        .iter()
        .filter_map(|object| Some((object, characters_of(camera, object.bounds, area)?)))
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
            spot.intersection(area) == *spot && padded.positions().all(|at| is_bare(&buffer[at]))
        };
        if let Some(spot) =
            spots.into_iter().filter_map(|(x, y)| Some(Rect::new(x?, y?, width, 1))).find(is_free)
        {
            Clear.render(spot, buffer);
            Line::styled(
                name,
                if object.kind == Kind::Spaceship { styles.accent } else { styles.muted },
            )
            .render(spot, buffer);
        }
    }
}
