//! Drawing, selecting and placing.

use super::action::Action;
use super::tool::Ghost;
use super::{App, Chore, Shape, Tool};
use crate::count::brief;
use crate::geometry::{Orientation, Point, Rect};
use crate::pattern::{Cells, Pattern};
use crate::rule::Grid;
use crate::runner::{Command, Edit, Ink, Motion, turned_area};
use crate::view::Zoom;

impl App {
    pub(super) fn edit(&mut self, edit: Edit, continues: bool) {
        self.stop_following();
        if self.motion == Motion::Backward {
            self.set_motion(Motion::Paused);
        }
        self.send(Command::Edit { edit, continues });
    }

    /// These cells and their mirror images.
    pub fn mirrored(&self, cells: Cells) -> Cells {
        match self.mirror {
            Some(mirror) => mirror.apply(cells),
            None => cells,
        }
    }

    pub(super) fn paint(&mut self, cells: Cells, ink: Ink, continues: bool) {
        self.edit(Edit::Paint(self.mirrored(cells), ink), continues);
    }

    pub(super) fn take_up(&mut self, tool: Tool) {
        self.stop_following();
        (self.tool, self.insight.forecast) = (tool, None);
    }

    /// Enter, or a click.
    pub(super) fn press(&mut self) {
        match self.tool {
            Tool::Ghost(_) => {
                self.stamp();
                self.take_up(Tool::Cursor);
            }
            Tool::Shape { shape, anchor } => {
                self.paint(shape.cells(anchor, self.cursor), Ink::Alive, false);
                self.tool = Tool::Cursor;
            }
            _ => self.paint(Cells::from_iter([self.cursor]), Ink::Opposite(self.cursor), false),
        }
    }

    pub(super) fn toggle_pen(&mut self, erases: bool) {
        if matches!(self.tool, Tool::Pen { erases: current } if current == erases) {
            self.tool = Tool::Cursor;
        } else {
            self.take_up(Tool::Pen { erases });
            self.draw_with_pen(self.cursor, erases, false);
        }
    }

    pub(super) fn draw_with_pen(&mut self, from: Point, erases: bool, continues: bool) {
        self.paint(
            Shape::Line.cells(from, self.cursor),
            if erases { Ink::Dead } else { Ink::Alive },
            continues,
        );
    }

    /// The key that starts a shape also finishes it.
    pub(super) fn start_shape(&mut self, shape: Shape) {
        match self.tool {
            Tool::Shape { shape: current, .. } if current == shape => self.press(),
            Tool::Shape { anchor, .. } => self.tool = Tool::Shape { shape, anchor },
            _ => self.take_up(Tool::Shape { shape, anchor: self.cursor }),
        }
    }

    pub(super) fn with_selection(&mut self, act: impl FnOnce(&mut Self, Rect)) {
        match self.tool.selection() {
            Some(area) => act(self, area),
            None => self.tell(format!(
                "Select something first, with {}",
                self.keymap.key_for(Action::Select)
            )),
        }
    }

    pub(super) fn with_ghost(&mut self, act: impl FnOnce(&mut Self)) {
        match self.tool {
            Tool::Ghost(_) => act(self),
            _ => self.tell("Nothing is being placed"),
        }
    }

    pub(super) fn finish_selection(&mut self, edit: Edit) {
        self.edit(edit, false);
        self.tool = Tool::Cursor;
    }

    pub(super) fn select_all(&mut self, board: &Pattern) {
        match board.bounds() {
            Some(bounds) => self.take_up(Tool::selecting(bounds)),
            None => self.tell("The board is empty"),
        }
    }

    pub(super) fn reselect(&mut self) {
        match self.last_selection {
            Some(area) => self.take_up(Tool::selecting(area)),
            None => self.tell("Nothing has been selected or put down yet"),
        }
    }

    /// From the plane to a torus the size of the view, to a box, and back to the plane.
    pub(super) fn next_edges(&mut self) {
        let (rule, view) = (&self.frame.rule, self.camera.area());
        let margin =
            if self.camera.zoom <= Zoom::EXACT { 1 } else { 4 << self.camera.zoom.scale() };
        let inner = view.grown(-margin).intersection(view).unwrap_or(view);
        let fresh = self.frame.bounds.map_or(inner, |bounds| bounds.union(inner));
        let (area, wraps, name) = match rule.grid {
            None => (Some(fresh), true, "wrap around"),
            Some(grid) if !grid.has_dead_edges() => (grid.finite_area(), false, "are dead"),
            Some(_) => (None, false, "grow"),
        };
        let grid = match area.map(|area| Grid::plain(wraps, area.width, area.height)).transpose() {
            Ok(grid) => grid,
            Err(cause) => return self.complain(format!("Too large: {cause}")),
        };
        let shift =
            grid.zip(area).map_or(Point::default(), |(grid, area)| grid.corner() - area.corner());
        self.edit(Edit::SetRule { rule: rule.on_grid(grid), shift }, false);
        self.cursor = self.cursor + shift;
        self.pan_by(shift);
        self.tell(format!("The edges {name}"));
    }

    pub(super) fn turn(&mut self, orientation: Orientation) {
        if let Tool::Ghost(ghost) = &mut self.tool {
            ghost.turn(orientation);
            return self.insight.ghost_changed();
        }
        self.with_selection(|app, area| {
            app.edit(Edit::Turn(area, orientation), false);
            app.tool = Tool::selecting(turned_area(area, orientation));
        });
    }

    pub(super) fn copy(&mut self, pattern: Pattern) {
        if pattern.cells.is_empty() {
            return self.tell("There are no cells to copy");
        }
        let (count, key) = (brief(pattern.population()), self.keymap.key_for(Action::Paste));
        self.tell(format!("Copied {count} cells, also as RLE text; {key} pastes"));
        self.clipboard = Some(pattern.cells.clone());
        // A forum post wants neither the position nor the generation, unless the rule needs them.
        let cells =
            if pattern.rule.grid.is_some() { pattern.cells } else { pattern.cells.at_origin() };
        let generation = if pattern.rule.table.alternates() { pattern.generation % 2 } else { 0 };
        self.start_chore(Chore::Encode(Pattern {
            cells,
            generation,
            rule: pattern.rule,
            ..Pattern::default()
        }));
    }

    pub(super) fn paste(&mut self) {
        match &self.clipboard {
            Some(cells) => self.hold(Ghost::centred("the copy".to_owned(), cells)),
            None => {
                self.tell("Nothing has been copied here; your terminal's own paste brings in text")
            }
        }
    }

    pub(super) fn pasted(&mut self, outcome: Result<Pattern, String>) {
        match outcome {
            Ok(pattern) => {
                self.hold_pattern(pattern.name().unwrap_or("the pasted text").to_owned(), &pattern)
            }
            Err(cause) => self.complain(format!("Cannot paste that: {cause}")),
        }
    }

    pub(super) fn hold_pattern(&mut self, name: String, pattern: &Pattern) {
        if pattern.cells.is_empty() {
            return self.tell("That pattern has no cells");
        }
        if pattern.rule.table != self.frame.rule.table {
            let rule = pattern.rule.on_grid(self.frame.rule.grid);
            if self.frame.population == 0 {
                self.tell(format!("The rule is now {rule}, which it was made for"));
                self.edit(Edit::SetRule { rule, shift: Point::default() }, false);
            } else {
                self.complain(format!(
                    "It was made for the rule {rule}, and this board runs {}",
                    self.frame.rule
                ));
            }
        }
        self.hold(Ghost::centred(name, &pattern.cells));
    }

    /// Zooms out if that is what it takes to see all of it, beside whatever is there already.
    fn hold(&mut self, ghost: Ghost) {
        let room = if self.frame.population == 0 { 1 } else { 2 };
        let roomy = ghost
            .cells
            .bounds()
            .map(|bounds| Rect::new(Point::default(), room * bounds.width, room * bounds.height));
        let needed = roomy.map(|area| self.camera.fitted(area, self.camera.zoom).zoom);
        if let Some(zoom) = needed.filter(|&zoom| zoom != self.camera.zoom) {
            self.zoom(zoom, self.cursor);
        }
        self.take_up(Tool::Ghost(Box::new(ghost)));
    }

    /// The cells stay on the board until they land elsewhere, so nothing can be lost on the way.
    pub(super) fn lift(&mut self, selected: &Pattern) {
        let Some(area) = self.tool.selection() else { return };
        if selected.cells.is_empty() {
            return self.tell("There are no cells to move");
        }
        self.pause();
        if self.drag.is_none() {
            self.put_cursor(area.centre());
        }
        let mut ghost = Ghost::new("the selection".to_owned(), &selected.cells, self.cursor);
        ghost.vacates = Some(area);
        self.take_up(Tool::Ghost(Box::new(ghost)));
    }

    /// The edit that putting the ghost down here would make.
    pub(super) fn placing(&self) -> Option<(Cells, Option<Rect>)> {
        let Tool::Ghost(ghost) = &self.tool else { return None };
        Some((self.mirrored(ghost.cells.translated(self.cursor)), ghost.vacates))
    }

    pub(super) fn stamp(&mut self) {
        let Some((cells, vacated)) = self.placing() else { return };
        if let Tool::Ghost(ghost) = &mut self.tool {
            ghost.vacates = None;
        }
        self.last_selection = cells.bounds();
        self.edit(Edit::Place { cells, vacated }, false);
    }

    pub(super) fn shift_phase(&mut self, forward: bool) {
        let Tool::Ghost(ghost) = &mut self.tool else { return };
        if ghost.shift_phase(forward, &self.frame.rule) {
            self.insight.ghost_changed();
        } else if forward || ghost.phase > 0 {
            self.tell("It is too large to step while it floats");
        }
    }
}
