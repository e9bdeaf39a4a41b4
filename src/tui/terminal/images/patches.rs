//! Cuts an image's place on the screen into rectangles of characters.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::image::Image;
use crate::render::UNDER_IMAGE;

/// Rectangles that together make up the part of `area` that shows the image, or else the text.
pub(super) fn find(frame: &Buffer, area: Rect, wants_image: bool) -> Vec<Rect> {
    let mut found: Vec<Rect> = Vec::new();
    for row in area.rows() {
        let is_wanted = |at| frame[at].symbol().starts_with(UNDER_IMAGE) == wants_image;
        let (wanted, mut x) = (row.positions().map(is_wanted).collect::<Vec<bool>>(), row.x);
        for run in wanted.chunk_by(|a, b| a == b) {
            let width = run.len() as u16;
            if run[0] {
                match found
                    .iter_mut()
                    .rfind(|it| (it.x, it.width, it.bottom()) == (x, width, row.y))
                {
                    Some(above) => above.height += 1,
                    None => found.push(Rect { x, width, ..row }),
                }
            }
            x += width;
        }
    }
    found
}

/// The smallest part of `patch` that holds every character in which two images differ.
pub(super) fn changed_part(patch: Rect, old: &Image, new: &Image) -> Option<Rect> {
    let differs = |characters: &Rect| {
        let (columns, mut rows) = new.pixels_of(*characters);
        rows.any(|y| {
            old.picture.part_of_row(y, columns.clone())
                != new.picture.part_of_row(y, columns.clone())
        })
    };
    let rows = patch.rows().find(differs)?.union(patch.rows().rfind(differs)?);
    Some(rows.columns().find(differs)?.union(rows.columns().rfind(differs)?))
}

/// `patch` in pieces of at most this many columns and rows.
pub(super) fn tiles(patch: Rect, columns: u16, rows: u16) -> impl Iterator<Item = Rect> {
    let (columns, rows) = (columns.max(1), rows.max(1));
    (patch.top()..patch.bottom()).step_by(rows.into()).flat_map(move |y| {
        let tile = move |x| Rect::new(x, y, columns, rows).intersection(patch);
        (patch.left()..patch.right()).step_by(columns.into()).map(tile)
    })
}
