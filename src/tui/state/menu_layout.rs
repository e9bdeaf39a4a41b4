//! Where the parts of a dialog with a list go. Drawing and mouse hit-testing share this.

use ratatui::layout::{Margin, Position, Rect};

use super::layout::{ABOUT_WIDTH, DOCKED_LIST_HEIGHT, centred};

/// The words before a row of switches, and each switch.
const SWITCH_LABEL_WIDTH: u16 = 16;
const SWITCH_WIDTH: u16 = 4;

/// A dialog with a search field above a list, and for the picker, shelves and a preview. The rule
/// dialog has its switches in place of the shelves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MenuLayout {
    pub outline: Rect,
    pub field: Rect,
    pub shelves: Rect,
    pub list: Rect,
    pub preview: Rect,
}

impl MenuLayout {
    pub fn wide(screen: Rect) -> Self {
        Self::new(centred(screen, 82, 20), 0, u16::MAX)
    }

    pub fn palette(screen: Rect) -> Self {
        Self::new(centred(screen, 56, 16), 0, u16::MAX)
    }

    pub fn narrow(screen: Rect) -> Self {
        Self::new(centred(screen, 50, 16), 0, u16::MAX)
    }

    /// Over the "What is this?" panel.
    pub fn objects(screen: Rect) -> Self {
        let (x, height) =
            (screen.width.saturating_sub(ABOUT_WIDTH), screen.height.saturating_sub(3));
        Self::new(Rect::new(x, 1, ABOUT_WIDTH, height).intersection(screen), 0, u16::MAX)
    }

    pub fn states(screen: Rect, count: usize) -> Self {
        Self::new(centred(screen, 46, count.min(16) as u16 + 4), 0, u16::MAX)
    }

    /// It stands on the status line, so that the board can be seen above it.
    pub fn rules(screen: Rect) -> Self {
        let y = screen.height.saturating_sub(DOCKED_LIST_HEIGHT + 2);
        let layout = Self::new(
            Rect { y, height: DOCKED_LIST_HEIGHT, ..screen }.intersection(screen),
            2,
            u16::MAX,
        );
        Self {
            shelves: Rect { height: 2, ..layout.shelves }.intersection(layout.outline),
            ..layout
        }
    }

    /// In the rule dialog's place, so that the board can be seen above it.
    pub fn outcomes(screen: Rect) -> Self {
        Self::new(Self::rules(screen).outline, 0, u16::MAX)
    }

    /// Where the switch for `count` neighbours is, in the first or the second row.
    pub fn switch(&self, row: u16, count: u16) -> Rect {
        let x = self.shelves.x + SWITCH_LABEL_WIDTH + count * SWITCH_WIDTH;
        Rect::new(x, self.shelves.y + row, SWITCH_WIDTH - 1, 1).intersection(self.shelves)
    }

    /// The row and the count of the switch at this character.
    pub fn switch_at(&self, at: Position) -> Option<(u16, u16)> {
        let mut all = (0..2).flat_map(|row| (0..=8).map(move |count| (row, count)));
        all.find(|&(row, count)| self.switch(row, count).contains(at))
    }

    pub fn picker(screen: Rect) -> Self {
        let outline = centred(
            screen,
            screen.width.saturating_sub(8).clamp(80, 124),
            screen.height.saturating_sub(6).clamp(22, 38),
        );
        Self::new(
            outline,
            2,
            if outline.width >= 56 { (outline.width / 3).max(33) } else { u16::MAX },
        )
    }

    fn new(outline: Rect, shelf_rows: u16, list_width: u16) -> Self {
        let inside = outline.inner(Margin::new(2, 1));
        let below = |skipped: u16, height: u16| {
            Rect { y: inside.y + skipped, height, ..inside }.intersection(inside)
        };
        let body = below(1 + shelf_rows.max(1), inside.height);
        let list = Rect { width: list_width.min(body.width), ..body };
        let preview = Rect { x: list.right() + 2, ..body }.intersection(body);
        Self { outline, field: below(0, 1), shelves: below(1, shelf_rows.min(1)), list, preview }
    }
}
