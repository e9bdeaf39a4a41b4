//! What the cursor is doing.

use super::action::Context;
use crate::geometry::{Orientation, Point, Rect};
use crate::pattern::{Cells, Pattern};
use crate::rule::Rule;
use crate::universe::{Engine, Options, Universe};

pub(crate) enum Tool {
    Cursor,
    /// Draws or erases wherever the cursor goes.
    Pen {
        erases: bool,
    },
    /// A shape from `anchor` to the cursor.
    Shape {
        shape: Shape,
        anchor: Point,
    },
    /// The rectangle between two corners. Moving the cursor moves `head`.
    Selection {
        anchor: Point,
        head: Point,
    },
    Ghost(Box<Ghost>),
}

impl Tool {
    pub fn selecting(area: Rect) -> Self {
        Self::Selection { anchor: area.corner(), head: area.last().clamped() }
    }

    pub fn context(&self) -> Context {
        match self {
            Self::Selection { .. } => Context::Selecting,
            Self::Ghost(_) => Context::Placing,
            _ => Context::Always,
        }
    }

    pub fn selection(&self) -> Option<Rect> {
        match *self {
            Self::Selection { anchor, head } => Some(Rect::spanning(anchor, head)),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Line,
    Rectangle,
}

impl Shape {
    /// A slanting line repeats nothing, so unlike a rectangle it costs its whole length.
    const LONGEST_LINE: i128 = 100_000;

    pub fn cells(self, from: Point, to: Point) -> Cells {
        let (area, delta) = (Rect::spanning(from, to), to - from);
        let steps = delta.x.abs().max(delta.y.abs());
        if area.width.min(area.height) == 1 {
            Cells::filled(area)
        } else if self == Self::Rectangle {
            Cells::filled(area).without(&Cells::filled(area.grown(-1)))
        } else {
            let share = |length: i128, step: i128| {
                (length as f64 * step as f64 / steps as f64).round() as i128
            };
            (0..=steps.min(Self::LONGEST_LINE))
                .map(|step| from.offset(share(delta.x, step), share(delta.y, step)))
                .collect()
        }
    }
}

/// Cells that float at the cursor until they are put down. The cursor is at their origin.
#[derive(Clone)]
pub(crate) struct Ghost {
    pub name: String,
    pub cells: Cells,
    /// How many generations `cells` is on from `source`.
    pub phase: u32,
    source: Cells,
    /// The area that they were picked up from, which is emptied when they land.
    pub vacates: Option<Rect>,
}

impl Ghost {
    /// Stepping happens on the interface's own thread, so it is only for what is quick.
    const MAX_STEPPED_BLOCKS: u64 = 4096;

    pub fn new(name: String, cells: &Cells, handle: Point) -> Self {
        let cells = cells.translated(Point::default() - handle);
        Self { name, source: cells.clone(), cells, phase: 0, vacates: None }
    }

    pub fn centred(name: String, cells: &Cells) -> Self {
        Self::new(name, cells, cells.bounds().map(Rect::centre).unwrap_or_default())
    }

    pub fn turn(&mut self, orientation: Orientation) {
        (self.cells, self.source) =
            (self.cells.oriented(orientation), self.source.oriented(orientation));
    }

    /// Goes one generation on or back, and returns whether it could.
    pub fn shift_phase(&mut self, forward: bool, rule: &Rule) -> bool {
        let Some(phase) = self.phase.checked_add_signed(if forward { 1 } else { -1 }) else {
            return false;
        };
        let (cells, from) = if forward { (&self.cells, self.phase) } else { (&self.source, 0) };
        if cells.block_count() > Self::MAX_STEPPED_BLOCKS {
            return false;
        }
        let start = Pattern {
            cells: cells.clone(),
            rule: rule.on_grid(None),
            generation: from.into(),
            ..Pattern::default()
        };
        let mut universe =
            Universe::with_options(&start, Options::new().engine(Engine::Tile).threads(1));
        let stepped = universe.advance((phase - from).into()).is_ok();
        if stepped {
            (self.cells, self.phase) = (universe.cells(), phase);
        }
        stepped
    }
}

/// Reflects whatever is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mirror {
    /// Whether left is copied to right, and top to bottom.
    pub across: bool,
    pub down: bool,
    pub centre: Point,
    /// The axes run along the right and bottom sides of `centre`, and not through it.
    pub is_even: bool,
}

impl Mirror {
    /// Off, then left and right, then top and bottom, then all four ways, then off again.
    pub fn next(current: Option<Self>, cursor: Point) -> Option<Self> {
        match current {
            None => Some(Self { across: true, down: false, centre: cursor, is_even: false }),
            Some(mirror) if !mirror.down => Some(Self { across: false, down: true, ..mirror }),
            Some(mirror) if !mirror.across => Some(Self { across: true, ..mirror }),
            Some(_) => None,
        }
    }

    pub fn apply(self, mut cells: Cells) -> Cells {
        let even = i128::from(self.is_even);
        let across = (
            self.across,
            Orientation::new(false, true, false),
            Point::new(2 * self.centre.x + even, 0),
        );
        let down = (
            self.down,
            Orientation::new(false, false, true),
            Point::new(0, 2 * self.centre.y + even),
        );
        for (_, flip, shift) in [across, down].into_iter().filter(|(is_on, ..)| *is_on) {
            cells = cells.union(&cells.oriented(flip).translated(shift));
        }
        cells
    }
}
