//! Painting a rule's icons in place of its cells, where those are large enough.

use super::bitmap::Picture;
use super::dots::Dots;
use super::paint::Paint;
use super::projection::Projection;
use crate::geometry::{Point, Rect};
use crate::rule::IconPixel;

/// An icon of seven pixels, and the gap between cells.
pub(super) const SMALLEST_CELL: f64 = 7.5;

pub(super) fn paint(dots: &Dots, projection: &Projection, picture: &mut Picture) {
    let Some((rule, states)) = &dots.icons else { return };
    let size = 1.0 / projection.cells_a_pixel;
    let side = (size - (size / 24.0).max(1.0).floor()).round() as usize;
    let Some(set) = rule.custom().and_then(|custom| custom.icons.nearest_to(side)) else { return };
    let places =
        Rect::new(Point::default(), dots.view.width as i128, dots.view.height as i128).points();
    for ((dot, &state), &own) in places.zip(states).zip(&dots.paints) {
        // A cell that something is laid over, such as a ghost, stays plain.
        let is_plain = state == 0 || own != Paint::of_state(state, rule.coding());
        let icon = set
            .icons
            .get(usize::from(state).wrapping_sub(1))
            .filter(|icon| !is_plain && !icon.is_empty());
        let Some(icon) = icon else { continue };
        let (left, top) = projection.place_of(dots.view.cell_of(dot), (0.0, 0.0));
        let (left, top) = ((left - 0.5).ceil(), (top - 0.5).ceil());
        picture.fill((left, top), (left + side as f64, top + side as f64), Paint::BACKGROUND);
        for (x, y) in (0..side * side).map(|index| (index % side, index / side)) {
            let in_icon = |pixel: usize| (2 * pixel + 1) * set.side / (2 * side);
            let paint = match icon[in_icon(y) * set.side + in_icon(x)] {
                IconPixel::Clear => continue,
                IconPixel::Own => own,
                IconPixel::Colour(index) => {
                    Paint::of_icon_colour(index, rule.states()).unwrap_or(own)
                }
            };
            picture.set(left as isize + x as isize, top as isize + y as isize, paint);
        }
    }
}
