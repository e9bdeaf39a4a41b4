//! Drawing a grid of square dots with characters.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::styles::{Depth, Styles};
use crate::geometry::Rect as Bounds;
use crate::pattern::{Pattern, Raster, Viewport};
use crate::picture::{Camera, Colours, Glow, Glyphs, SHADES, Shade, THEMES, Zoom};

/// What a dot shows. Where several share a character, the greatest gives it its colour.
///
/// It is one byte and not an enum, so that a busy board is drawn by arithmetic and not by
/// branches that no processor could predict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Dot(u8);

impl Dot {
    /// Off the grid, or with no grid wanted.
    pub const BLANK: Self = Self(0);
    pub const EMPTY: Self = Self(1);
    const FAINTEST_TRAIL: Self = Self(2);
    /// A live cell that is about to be moved, or that a preview has replaced.
    pub const FADED: Self = Self(2 + SHADES);
    const OLDEST: Self = Self(3 + SHADES);
    pub const GHOST: Self = Self(3 + 2 * SHADES);

    pub fn live(level: u8) -> Self {
        Self(Self::OLDEST.0 + level)
    }

    pub fn live_level(self) -> Option<u8> {
        self.0.checked_sub(Self::OLDEST.0).filter(|&level| level < SHADES)
    }

    fn trail_level(self) -> Option<u8> {
        self.0.checked_sub(Self::FAINTEST_TRAIL.0).filter(|&level| level < SHADES)
    }

    fn is_lit(self) -> bool {
        self >= Self::FADED
    }

    fn style(self, styles: &Styles) -> Style {
        match (self, self.live_level(), self.trail_level()) {
            (_, Some(level), _) => Style::new().fg(styles.live(level)),
            (.., Some(level)) => Style::new().fg(styles.trail(level)),
            (Self::FADED, ..) => styles.faint,
            (Self::GHOST, ..) => styles.accent,
            _ => styles.grid,
        }
    }
}

pub(super) struct Dots {
    pub view: Viewport,
    pub dots: Vec<Dot>,
}

impl Dots {
    /// `background` is what a dot with nothing to show becomes.
    pub fn of_glow(glow: &Glow, styles: &Styles, background: Dot) -> Self {
        let dot = |shade| match shade {
            Shade::Live(level) => Dot::live(level),
            Shade::Trail(level) if styles.is_rich => Dot(Dot::FAINTEST_TRAIL.0 + level),
            _ => background,
        };
        Self { view: glow.raster.view, dots: glow.shaded(dot) }
    }

    /// Changes each dot, knowing whether it lies in `area`.
    pub fn recolour(&mut self, area: Bounds, change: impl Fn(Dot, bool) -> Dot) {
        let (first, last) = (self.view.dot_of(area.corner()), self.view.dot_of(area.last()));
        let clamp = |dot: i128| dot.clamp(0, u32::MAX.into()) as usize;
        let (columns, rows) =
            (clamp(first.x)..clamp(last.x + 1), clamp(first.y)..clamp(last.y + 1));
        for (y, row) in self.dots.chunks_mut(self.view.width.max(1)).enumerate() {
            let inside = if rows.contains(&y) { columns.clone() } else { 0..0 };
            let (rest, after) = row.split_at_mut(inside.end.min(row.len()));
            let (before, inside) = rest.split_at_mut(inside.start.min(rest.len()));
            for (dots, is_inside) in [(before, false), (inside, true), (after, false)] {
                dots.iter_mut().for_each(|dot| *dot = change(*dot, is_inside));
            }
        }
    }

    /// Lays `dot` over the others wherever `raster` has cells.
    pub fn overlay(&mut self, raster: &Raster, dot: Dot) {
        self.dots
            .iter_mut()
            .zip(&raster.density)
            .filter(|(_, density)| **density > 0.0)
            .for_each(|(target, _)| *target = dot);
    }

    #[inline]
    fn at(&self, x: usize, y: usize) -> Dot {
        if x < self.view.width && y < self.view.height {
            self.dots[y * self.view.width + x]
        } else {
            Dot::BLANK
        }
    }

    pub fn paint(&self, glyphs: Glyphs, styles: &Styles, area: Rect, buffer: &mut Buffer) {
        for (y, row) in area.rows().enumerate().filter(|(_, row)| !row.is_empty()) {
            let start = buffer.index_of(row.x, row.y);
            let cells = buffer.content[start..][..row.width.into()].iter_mut();
            match glyphs {
                Glyphs::Boxes(size) => cells
                    .enumerate()
                    .for_each(|(x, cell)| self.paint_box(size.into(), x, y, styles, cell)),
                Glyphs::HalfBlocks => cells.enumerate().for_each(|(x, cell)| {
                    paint_halves(self.at(x, 2 * y), self.at(x, 2 * y + 1), styles, cell)
                }),
                Glyphs::Braille => self.paint_braille(4 * y, styles, cells),
            }
        }
    }

    /// Large cells leave a gap of one column and half a row, which is the same width each way.
    fn paint_box(&self, size: usize, x: usize, y: usize, styles: &Styles, cell: &mut Cell) {
        let (dot, column, row) = (self.at(x / (2 * size), y / size), x % (2 * size), y % size);
        let symbol = match dot {
            Dot::BLANK => return,
            Dot::EMPTY if (column, row) == (size - 1, (size - 1) / 2) => '·',
            Dot::EMPTY => return,
            _ if let Some(level) = dot.trail_level().filter(|_| size == 1) => {
                cell.set_bg(styles.trail(level));
                return;
            }
            _ if size > 1 && column == 2 * size - 1 => return,
            Dot::GHOST if !styles.is_rich => '▒',
            Dot::FADED if !styles.is_rich => '░',
            _ if size > 1 && row == size - 1 => '▀',
            _ => '█',
        };
        cell.set_char(symbol).set_style(dot.style(styles));
    }

    /// Sums up the four rows of dots from `top` first, in loops that the compiler can vectorise.
    fn paint_braille<'a>(
        &self,
        top: usize,
        styles: &Styles,
        cells: impl Iterator<Item = &'a mut Cell>,
    ) {
        const BITS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
        let width = self.view.width / 2;
        let [mut bits, mut strongest, mut levels, mut counts] = [(); 4].map(|()| vec![0u8; width]);
        for (row, [left, right]) in self.dots.chunks(self.view.width.max(1)).skip(top).zip(BITS) {
            for (x, &[a, b]) in (0..width).zip(&row.as_chunks().0[..width]) {
                bits[x] |= left * u8::from(a.is_lit()) + right * u8::from(b.is_lit());
                strongest[x] = strongest[x].max(a.0).max(b.0);
                levels[x] += a.0.saturating_sub(Dot::OLDEST.0) + b.0.saturating_sub(Dot::OLDEST.0);
                counts[x] += u8::from(a >= Dot::OLDEST) + u8::from(b >= Dot::OLDEST);
            }
        }
        for (x, cell) in (0..width).zip(cells).filter(|&(x, _)| bits[x] != 0) {
            let level = Dot(strongest[x]).live_level().map(|_| levels[x] / counts[x]);
            let style = level.map_or(Dot(strongest[x]), Dot::live).style(styles);
            // Without shades of colour, weight shows density.
            let is_dense = !styles.is_rich && self.view.scale > 0 && level > Some(SHADES / 2);
            let symbol = char::from_u32(0x2800 + u32::from(bits[x])).unwrap_or_default();
            cell.set_char(symbol).set_style(if is_dense { style.bold() } else { style });
        }
    }
}

/// Live cells are always the character and never its background, so the text alone is true.
fn paint_halves(upper: Dot, lower: Dot, styles: &Styles, cell: &mut Cell) {
    let both = match (upper.live_level(), lower.live_level()) {
        (Some(a), Some(b)) => Dot::live((a + b).div_ceil(2)),
        _ => upper.max(lower),
    };
    match (upper.is_lit(), lower.is_lit()) {
        (true, true) => cell.set_char('█').set_style(both.style(styles)),
        (true, false) => cell.set_char('▀').set_style(upper.style(styles)),
        (false, true) => cell.set_char('▄').set_style(lower.style(styles)),
        (false, false) => cell,
    };
    let trail = |dot: Dot| dot.trail_level().unwrap_or(0);
    let level = (trail(upper) + trail(lower)) / (2 - u8::from(both.is_lit()));
    if level > 0 {
        cell.set_bg(styles.trail(level));
    }
}

/// Draws a picture of `subject` in the middle of `area`, as large as fits.
pub(super) fn draw_fitted(
    subject: Bounds,
    draw: impl FnOnce(&mut Raster),
    styles: &Styles,
    area: Rect,
    buffer: &mut Buffer,
) {
    let camera = Camera::new(area.width, area.height).fitted(subject, Zoom::EXACT);
    let mut raster = Raster::new(camera.viewport());
    draw(&mut raster);
    Dots::of_glow(&Glow::default().followed_by(raster, 0), styles, Dot::BLANK).paint(
        camera.zoom.glyphs(),
        styles,
        area,
        buffer,
    );
}

/// A picture of a pattern as plain lines of text, no larger than this.
pub(crate) fn thumbnail(pattern: &Pattern, columns: u16, rows: u16) -> Vec<String> {
    let Some(bounds) = pattern.bounds() else { return Vec::new() };
    let (area, styles) =
        (Rect::new(0, 0, columns, rows), Styles::new(THEMES[0].on(Colours::DARK), Depth::Mono));
    let mut buffer = Buffer::empty(area);
    draw_fitted(bounds, |raster| pattern.cells.draw(raster), &styles, area, &mut buffer);
    let lines: Vec<String> =
        area.rows().map(|row| row.positions().map(|at| buffer[at].symbol()).collect()).collect();
    let inked = lines.iter().filter_map(|line| line.find(|c| c != ' '));
    let indent = inked.min().unwrap_or(0);
    let text = lines.iter().map(|line| line[indent..].trim_end()).collect::<Vec<_>>().join("\n");
    text.trim_matches('\n').lines().map(str::to_owned).collect()
}
