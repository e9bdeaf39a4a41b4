//! A small picture that lies on the board, in a border: the minimap, or the magnifier.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::stage::Stage;
use super::styles::Styles;
use crate::render::{Paint, pixel_span};

/// Returns the characters that it takes, with its border.
pub(super) fn lay(
    inset: &mut Stage,
    board: &mut Stage,
    styles: &Styles,
    buffer: &mut Buffer,
) -> Rect {
    let border = inset.area.outer(Margin::new(1, 1)).intersection(board.area);
    if board.has_pixels() {
        let picture = &mut inset.picture;
        let (right, bottom) = (picture.width as f64 - 0.5, picture.height as f64 - 0.5);
        // The panel's tint would hide a grid, so that takes a stronger paint.
        let on_panel = |paint: Paint| {
            if paint == Paint::GRID { Paint::SELECTED } else { Paint::PANEL.max(paint) }
        };
        picture.pixels.iter_mut().for_each(|pixel| *pixel = on_panel(Paint(*pixel)).0);
        picture.outline(
            &[(0.5, 0.5), (right, 0.5), (right, bottom), (0.5, bottom)],
            1.0,
            Paint::FADED,
        );
        let (across, down) = inset.camera.pixels_in_character();
        let left = pixel_span(0, inset.area.x - board.area.x, across).end;
        board.picture.paste(picture, left, pixel_span(0, inset.area.y - board.area.y, down).end);
    } else {
        Clear.render(border, buffer);
        Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(styles.faint)
            .render(border, buffer);
        inset.show(styles, buffer);
    }
    border
}
