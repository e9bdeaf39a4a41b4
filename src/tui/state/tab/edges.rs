//! Changing what lies past the board's edges.

use super::Tab;
use crate::board::EditKind;
use crate::geometry::Point;
use crate::render::Zoom;
use crate::rule::Grid;
use crate::tui::jobs::tasks::CellFacts;

impl Tab {
    /// From the plane to a torus the size of the view, to a box, and back to the plane.
    pub(super) fn next_edges(&mut self, CellFacts { rule, bounds, .. }: CellFacts) {
        let (grid, shift, name) = match rule.grid {
            Some(grid) if grid.has_dead_edges() => {
                (None, Point::default(), "are gone: the board is endless")
            }
            Some(grid) => (Some(grid.with_dead_edges()), Point::default(), "are dead"),
            None => {
                let camera = self.navigation.camera();
                let margin = if camera.zoom <= Zoom::EXACT {
                    1
                } else {
                    (2.0 * camera.zoom.0).ceil() as i128 + 2
                };
                let view = camera.area();
                let inner = view.grown(-margin).intersection(view).unwrap_or(view);
                let area = bounds.map_or(inner, |bounds| bounds.union(inner));
                match Grid::plain(true, area.width, area.height) {
                    Ok(grid) => (Some(grid), grid.corner() - area.corner(), "wrap around"),
                    Err(cause) => return self.outbox.complain(format!("Too large: {cause}")),
                }
            }
        };
        self.edit(EditKind::SetRuleAndGrid { rule: rule.on_grid(grid), shift });
        self.editing.shift(shift);
        self.navigation.shift(shift, &mut self.outbox);
        self.outbox.tell(format!("The edges {name}"));
    }
}
