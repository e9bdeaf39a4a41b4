//! Where everything goes on the screen. Drawing and mouse hit-testing share this.

use ratatui::layout::{Constraint, Margin, Rect};

use crate::render::Graphics;

/// A list under the board. The rule dialog needs a border, the field, two rows of switches and a
/// few rules.
pub(super) const DOCKED_LIST_HEIGHT: u16 = 9;
/// The panels and overlays that can be switched on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Panels {
    pub timeline: bool,
    pub explain: bool,
    /// The "What is this?" panel, by the topic that has the most room in it.
    pub about: Option<Topic>,
    pub magnifier: bool,
}

/// The parts of the "What is this?" panel, from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Notes,
    Identity,
    Objects,
}

pub(super) const ABOUT_WIDTH: u16 = 32;

/// What else takes room from the board, for as long as it lasts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Docked {
    /// The line that offers the tour, or an earlier drawing.
    pub offer: bool,
    pub exercise: bool,
    pub hint: bool,
    /// A dialog that leaves the board in sight: the rules, or the placements.
    pub list: bool,
}

/// A part that does not fit has no area.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ScreenLayout {
    pub header: Rect,
    /// The offer of the tour, or the exercise in hand.
    pub guide: Rect,
    pub board: Rect,
    pub about: Rect,
    pub explain: Rect,
    pub timeline: Rect,
    pub status: Rect,
    pub hints: Rect,
}

impl ScreenLayout {
    pub fn new(screen: Rect, panels: Panels, docked: Docked) -> Self {
        let rows = |height: u16, least: u16| if screen.height >= least { height } else { 0 };
        let mut rest = screen;
        let mut cut = |height: u16| {
            let height = height.min(rest.height);
            rest.height -= height;
            Rect { y: rest.bottom(), height, ..rest }
        };
        let (hints, status) = (cut(rows(1, 5)), cut(rows(1, 1)));
        cut(rows(DOCKED_LIST_HEIGHT, DOCKED_LIST_HEIGHT + 7) * u16::from(docked.list));
        let timeline = cut(rows(4, 12) * u16::from(panels.timeline && !docked.list));
        let explain = cut(rows(2, 10) * u16::from(panels.explain && !docked.list));
        let header = Rect { height: rows(1, 8), ..screen };
        let guide_height = match docked {
            Docked { list: true, .. } => 0,
            // Three lines at 80 columns, two more for a hint, and a border.
            Docked { exercise: true, hint, .. } => {
                2 + (if hint { 5 } else { 3 } * 76u16).div_ceil(screen.width.clamp(24, 80) - 4)
            }
            Docked { offer, .. } => rows(1, 16) * u16::from(offer),
        };
        let height = guide_height.min((rest.height - header.height) * 2 / 3);
        let guide = Rect { y: header.bottom(), height, ..screen };
        let side = if panels.about.is_some() && screen.width >= 50 { ABOUT_WIDTH } else { 0 };
        let board = Rect {
            y: guide.bottom(),
            height: rest.height - header.height - guide.height,
            width: rest.width - side,
            ..rest
        };
        let about = Rect { x: board.right(), width: side, ..board };
        Self { header, guide, board, about, explain, timeline, status, hints }
    }

    /// The board and nothing else. An image among the text would scroll it from the last row.
    pub fn bare(screen: Rect, graphics: Graphics) -> Self {
        let spare = u16::from(matches!(graphics, Graphics::Sixel | Graphics::Iterm));
        Self {
            board: Rect { height: screen.height.saturating_sub(spare), ..screen },
            ..Self::default()
        }
    }

    /// Where a minimap of this size goes, with room around it for a border.
    pub fn minimap(&self, columns: u16, rows: u16) -> Option<Rect> {
        let corner = Rect::new(
            self.board.right().checked_sub(columns + 2)?,
            self.board.y + 1,
            columns,
            rows,
        );
        (self.board.width >= 40 && self.board.height >= 12)
            .then_some(corner.intersection(self.board))
    }

    /// Where the magnifier goes, below any minimap and with room around it for a border.
    pub fn magnifier(&self) -> Option<Rect> {
        let Rect { width, height, .. } = self.board;
        let (columns, rows) = ((width / 6 * 2).min(48), (height / 2).saturating_sub(1).min(16));
        let corner = (
            self.board.right().checked_sub(columns + 2)?,
            self.board.bottom().checked_sub(rows + 1)?,
        );
        (width >= 30 && height >= 8).then(|| Rect::new(corner.0, corner.1, columns, rows))
    }

    /// The text of the "What is this?" panel, inside its border.
    pub fn about_text(&self) -> Rect {
        Rect { x: self.about.x + 2, ..self.about }.intersection(self.about)
    }

    /// The part of the timeline along which the generations run.
    pub fn track(&self) -> Rect {
        self.timeline.inner(Margin::new(1, 0))
    }
}

/// A dialog of at most this size, in the middle of the screen.
pub(crate) fn centred(screen: Rect, width: u16, height: u16) -> Rect {
    // The status line stays in sight where there is room.
    let above_status =
        Rect { height: screen.height - if screen.height >= 16 { 2 } else { 0 }, ..screen };
    above_status.centered(Constraint::Length(width), Constraint::Length(height))
}
