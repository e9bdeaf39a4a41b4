//! The small picture that `lifelab info` prints.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::stage::Stage;
use super::styles::Styles;
use crate::pattern::Pattern;
use crate::render::{Camera, Colours, Graphics, Surface, THEMES};
use crate::tui::abilities::Depth;

/// A picture of a pattern as plain lines of text, no larger than this.
pub(crate) fn thumbnail(pattern: &Pattern, columns: u16, rows: u16) -> Vec<String> {
    let Some(bounds) = pattern.cells.extent() else { return Vec::new() };
    let (area, camera) =
        (Rect::new(0, 0, columns, rows), Camera::new(1, 1, Surface::text(Graphics::Braille)));
    let mut buffer = Buffer::empty(area);
    let styles = Styles::new(THEMES[0].on(Colours::DARK).for_rule(&pattern.rule), Depth::Mono);
    Stage::fitted(bounds, |raster| pattern.cells.draw(raster, pattern.rule.coding()), camera, area)
        .show(&styles, &mut buffer);
    let lines: Vec<String> =
        area.rows().map(|row| row.positions().map(|at| buffer[at].symbol()).collect()).collect();
    let indent = lines.iter().filter_map(|line| line.find(|c| c != ' ')).min().unwrap_or(0);
    let text = lines.iter().map(|line| line[indent..].trim_end()).collect::<Vec<_>>().join("\n");
    text.trim_matches('\n').lines().map(str::to_owned).collect()
}
