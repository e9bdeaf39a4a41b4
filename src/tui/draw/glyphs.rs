//! A picture as characters. Live cells are the character and not its background, so the text
//! alone is true. Only two half blocks in different states need both colours.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::symbols::braille::BRAILLE;
use ratatui::symbols::pixel::{OCTANTS, SEXTANTS};

use super::styles::Styles;
use crate::render::{Camera, Graphics, Paint, Picture};

pub(super) fn encode(
    picture: &Picture,
    camera: &Camera,
    styles: &Styles,
    area: Rect,
    buffer: &mut Buffer,
) {
    let (across, down) = camera.pixels_in_character();
    let glyphs: &[char] = match camera.surface.graphics {
        Graphics::Octants => &OCTANTS,
        Graphics::Sextants => &SEXTANTS,
        _ => &BRAILLE,
    };
    let has_halos =
        camera.surface.graphics == Graphics::Braille && styles.is_rich && !camera.is_close();
    let has_states = styles.state_count > 1;
    for (y, row) in area.rows().enumerate().filter(|(_, row)| !row.is_empty()) {
        let start = buffer.index_of(row.x, row.y);
        let cells = &mut buffer.content[start..][..row.width.into()];
        let mut lines = picture.pixels.chunks(picture.width).skip(y * usize::from(down));
        if across == 2 {
            let lines = lines.take(down.into());
            encode_fine(lines.clone(), glyphs, styles, cells);
            if has_states {
                add_stains(lines, styles, cells);
            } else if has_halos {
                add_halos(lines, styles, cells);
            }
        } else if let (Some(upper), Some(lower)) = (lines.next(), lines.next()) {
            for ((cell, &upper), &lower) in cells.iter_mut().zip(upper).zip(lower) {
                encode_halves(Paint(upper), Paint(lower), styles, cell);
            }
        }
    }
}

fn encode_halves(upper: Paint, lower: Paint, styles: &Styles, cell: &mut Cell) {
    let has_own_colour = |paint: Paint| paint.state_rank().or(paint.stain_rank()).is_some();
    if styles.is_rich && upper != lower && has_own_colour(upper) && has_own_colour(lower) {
        let symbol = if upper > lower { '▀' } else { '▄' };
        cell.set_char(symbol).set_fg(styles.colour(upper.max(lower)));
        return cell.bg = styles.colour(upper.min(lower));
    }
    let both = match (upper.youth(), lower.youth()) {
        (Some(a), Some(b)) => Paint::live((a + b).div_ceil(2)),
        _ => upper.max(lower),
    };
    let symbol = match (upper.is_lit(), lower.is_lit()) {
        (true, true) => styles.solid(both),
        (true, false) => '▀',
        (false, true) => '▄',
        (false, false) if both == Paint::GRID => '·',
        (false, false) if both.is_mark() && styles.is_rich => '•',
        (false, false) if both.is_mark() => '·',
        (false, false) if let Some(rank) = both.stain_rank() => match (upper == lower, rank) {
            (_, 0) if !styles.is_rich => '·',
            _ if !styles.is_rich => '░',
            (true, _) => ' ',
            _ if upper > lower => '▀',
            _ => '▄',
        },
        (false, false) => ' ',
    };
    if symbol != ' ' {
        cell.set_char(symbol).set_style(styles.of(both));
    }
    let behind = if both.is_lit() { upper.min(lower) } else { both };
    // Many fonts draw a full block a little short, which rules thin lines through solid shapes.
    if styles.is_rich && symbol == '█' {
        cell.bg = cell.fg;
    } else if styles.is_rich
        && (behind.is_wash()
            || behind == Paint::SELECTED
            || (upper == lower && has_own_colour(upper)))
    {
        cell.bg = styles.colour(behind);
    }
}

/// Sums up the lines of pixels first, in loops that the compiler can vectorise.
fn encode_fine<'a>(
    lines: impl Iterator<Item = &'a [u8]>,
    glyphs: &[char],
    styles: &Styles,
    cells: &mut [Cell],
) {
    let (width, oldest) = (cells.len(), Paint::live(0).0);
    let [mut bits, mut greatest, mut youths, mut counts] = [(); 4].map(|()| vec![0u8; width]);
    for (y, line) in lines.enumerate() {
        for (x, &[a, b]) in (0..width).zip(&line.as_chunks().0[..width]) {
            bits[x] |= (u8::from(Paint(a).is_lit()) | u8::from(Paint(b).is_lit()) << 1) << (2 * y);
            greatest[x] = greatest[x].max(a).max(b);
            youths[x] += a.saturating_sub(oldest) + b.saturating_sub(oldest);
            counts[x] += u8::from(a >= oldest) + u8::from(b >= oldest);
        }
    }
    for (x, cell) in cells.iter_mut().enumerate().filter(|&(x, _)| bits[x] != 0) {
        let paint = Paint(greatest[x]);
        let paint = paint.youth().map_or(paint, |_| Paint::live(youths[x] / counts[x]));
        cell.set_char(glyphs[usize::from(bits[x])]).set_style(styles.of(paint));
    }
}

/// Makes each character bold, and puts the colour of any stain behind it.
fn add_stains<'a>(
    lines: impl Iterator<Item = &'a [u8]> + Clone,
    styles: &Styles,
    cells: &mut [Cell],
) {
    for (x, cell) in cells.iter_mut().enumerate() {
        let paints = lines.clone().flat_map(|line| &line[2 * x..][..2]).map(|&pixel| Paint(pixel));
        if cell.symbol() != " " {
            cell.set_style(Style::new().bold());
        }
        if let Some(stain) = paints.filter(|it| styles.is_rich && it.stain_rank().is_some()).max() {
            cell.bg = styles.colour(stain);
        }
    }
}

/// Makes each character bold, and tints its background by how dense its dots are. Braille's dots are
/// so thin that, far out, a solid machine would otherwise look as faint as a scatter of gliders.
fn add_halos<'a>(lines: impl Iterator<Item = &'a [u8]>, styles: &Styles, cells: &mut [Cell]) {
    let shade = |paint: Paint| match paint.youth() {
        Some(youth) => Some((1, youth * Paint::HUES / Paint::AGES)),
        None => paint.far_shade(),
    };
    let mut sums = vec![(0, 0); cells.len()];
    for line in lines {
        for (x, &pixel) in line.iter().enumerate().take(2 * cells.len()) {
            if let Some((density, hue)) = shade(Paint(pixel)) {
                let (weight, warmest) = &mut sums[x / 2];
                (*weight, *warmest) = (*weight + density + 1, hue.max(*warmest));
            }
        }
    }
    for (cell, (weight, hue)) in cells.iter_mut().zip(sums).filter(|(_, sum)| sum.0 > 0) {
        cell.set_style(styles.halo(weight, hue).bold());
    }
}
