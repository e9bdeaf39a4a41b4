//! Frames as a looping GIF.

use std::io::Write;

use anyhow::Result;

use crate::render::{Camera, Paint, Palette, Picture};

const UNCHANGED: u8 = Paint::COUNT as u8;

/// How a film's frames are shown.
pub(super) struct Timing {
    pub frames_per_second: u16,
    pub is_reversed: bool,
    /// Whether the first of the frames, which in reverse is shown last, stays for a second.
    pub lingers: bool,
}

pub(super) fn write(
    camera: &Camera,
    palette: &Palette,
    pictures: impl Iterator<Item = Result<Picture>>,
    Timing { frames_per_second: rate, is_reversed, lingers }: Timing,
    output: impl Write,
) -> Result<()> {
    let colours = [palette.bytes(), vec![0; 3]].concat();
    let mut encoder = gif::Encoder::new(output, camera.columns, camera.rows, &colours)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;

    // A frame is stored as its changes from the one shown before it. In reverse that is the next
    // one, and the frames wait, compressed, until the last has been made.
    let (mut pictures, mut previous, mut waiting) =
        (pictures.enumerate().peekable(), Vec::new(), Vec::new());
    while let Some((index, picture)) = pictures.next() {
        let pixels = picture?.pixels;
        let shown_before = match pictures.peek() {
            _ if !is_reversed => &previous[..],
            Some((_, Ok(next))) => &next.pixels[..],
            _ => &[],
        };
        let changes = changes(&pixels, shown_before);
        let mut frame =
            gif::Frame::from_indexed_pixels(camera.columns, camera.rows, changes, Some(UNCHANGED));
        // Delays are in hundredths of a second, and viewers slow down anything under two.
        frame.delay = if lingers && index == 0 { 100 } else { ((100 + rate / 2) / rate).max(2) };
        frame.dispose = gif::DisposalMethod::Keep;
        frame.make_lzw_pre_encoded();
        match is_reversed {
            true => waiting.push(frame),
            false => encoder.write_lzw_pre_encoded_frame(&frame)?,
        }
        previous = pixels;
    }
    waiting.iter().rev().try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame))?;
    encoder.into_inner()?;
    Ok(())
}

/// Leaving the unchanged pixels transparent makes the file several times smaller.
fn changes(pixels: &[u8], before: &[u8]) -> Vec<u8> {
    let mut changes = pixels.to_vec();
    changes
        .iter_mut()
        .zip(before)
        .filter(|(now, was)| *now == *was)
        .for_each(|(now, _)| *now = UNCHANGED);
    changes
}
