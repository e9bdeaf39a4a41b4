//! Sixel images: bands of six rows, each written once for every colour in it.
//!
//! A character from `?` to `~` says which of a column's six pixels get the colour, `!` and a count
//! repeat it, `$` goes back to the start of the band, and `-` goes on to the next.

use ratatui::layout::Rect;

use super::image::Image;
use crate::render::{Paint, Rgb};
use crate::tui::terminal::codes::{move_to, push_number};

const BAND_ROWS: usize = 6;
const _: () = assert!(Paint::COUNT <= 128, "`share_out` needs the top bit of a paint");

/// The largest image that a terminal takes, and the most colours in it.
#[derive(Clone, Copy)]
pub(crate) struct SixelLimits {
    pub size: (u16, u16),
    pub colours: usize,
}

impl Default for SixelLimits {
    /// What a stock xterm takes, for a terminal that does not say.
    fn default() -> Self {
        Self { size: (1000, 1000), colours: 256 }
    }
}

/// Repaints an image in only the first `count` paints, if it could have more. The background stays
/// first, and each next colour is the one least like those chosen so far.
pub(super) fn fit_colours(image: &mut Image, count: usize) {
    if count >= Paint::COUNT {
        return;
    }

    let nearest = |colour: Rgb, chosen: &[Rgb]| {
        chosen
            .iter()
            .map(|&other| colour.distance_squared(other))
            .zip(0u8..)
            .min()
            .unwrap_or_default()
    };
    let all = image.palette.0;
    let mut chosen = vec![all[usize::from(Paint::BACKGROUND.0)]];
    while chosen.len() < count {
        chosen.extend(all.into_iter().max_by_key(|&colour| nearest(colour, &chosen).0));
    }
    let new_paints = all.map(|colour| nearest(colour, &chosen).1);
    image.picture.pixels.iter_mut().for_each(|pixel| *pixel = new_paints[usize::from(*pixel)]);
    image.palette.0[..chosen.len()].copy_from_slice(&chosen);
}

/// One colour's pass over a band.
#[derive(Clone, Default)]
struct ColourPass {
    codes: Vec<u8>,
    /// How many columns the codes cover.
    reach: usize,
}

impl ColourPass {
    fn set(&mut self, x: usize, count: usize, bits: u8) {
        repeat(&mut self.codes, x - self.reach, 0);
        repeat(&mut self.codes, count, bits);
        self.reach = x + count;
    }
}

pub(super) fn encode(image: &Image, patch: Rect, codes: &mut Vec<u8>) {
    let (columns, rows) = image.pixels_of(patch);
    move_to(codes, patch.x.into(), patch.y.into());
    // Pixels are square, and those that no pass sets are left alone, as below the last row.
    codes.extend(format!("\x1bP0;1q\"1;1;{};{}", columns.len(), rows.len()).bytes());
    // A colour is defined where it is first used, since a picture has few of them all.
    let mut unused = image.palette.0.map(Some);
    let (mut passes, mut stacks) =
        (vec![ColourPass::default(); Paint::COUNT], vec![0; columns.len()]);
    for top in rows.clone().step_by(BAND_ROWS) {
        let height = BAND_ROWS.min(rows.end - top);
        stacks.fill(0);
        for row in 0..height {
            let pixels = image.picture.part_of_row(top + row, columns.clone());
            stacks
                .iter_mut()
                .zip(pixels)
                .for_each(|(stack, &pixel)| *stack |= u64::from(pixel) << (8 * row));
        }
        // The background goes everywhere first, which takes a few bytes, and the rest goes over it.
        passes[usize::from(Paint::BACKGROUND.0)].set(0, columns.len(), (1 << height) - 1);
        share_out(&stacks, &mut passes);
        for (index, pass) in passes.iter_mut().enumerate().filter(|(_, pass)| pass.reach > 0) {
            if let Some(colour) = unused[index].take() {
                let [red, green, blue] = colour.0.map(|it| (u32::from(it) * 100 + 127) / 255);
                codes.extend(format!("#{index};2;{red};{green};{blue}").bytes());
            }
            codes.push(b'#');
            push_number(codes, index);
            codes.append(&mut pass.codes);
            codes.push(b'$');
            pass.reach = 0;
        }
        codes.pop();
        codes.extend((top + height < rows.end).then_some(b'-'));
    }
    codes.extend(b"\x1b\\");
}

/// Adds each run of equal columns to the passes of the colours in it. A stack is a column's six
/// paints, one to a byte.
fn share_out(stacks: &[u64], passes: &mut [ColourPass]) {
    const ONES: u64 = 0x0101_0101_0101;
    let mut x = 0;
    for run in stacks.chunk_by(|a, b| a == b) {
        let mut left = run[0];
        while left != 0 {
            let paint = (left >> (left.trailing_zeros() & !7)) as u8;
            // Paints are below 128, so adding 127 sets a byte's top bit unless the byte is zero.
            let same = !((left ^ (u64::from(paint) * ONES)) + 0x7f * ONES) >> 7 & ONES;
            // The product gathers the lowest bit of each byte into the highest byte.
            let bits = (same.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
            passes[usize::from(paint)].set(x, run.len(), bits);
            left &= !(same * 0xff);
        }
        x += run.len();
    }
}

#[inline]
fn repeat(codes: &mut Vec<u8>, count: usize, bits: u8) {
    if count > 3 {
        codes.push(b'!');
        push_number(codes, count);
        codes.push(b'?' + bits);
    } else {
        (0..count).for_each(|_| codes.push(b'?' + bits));
    }
}
