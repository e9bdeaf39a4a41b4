//! Frames as a looping GIF.

use std::io::Write;

use anyhow::Result;

use crate::render::{Camera, Paint, Palette, Picture};

pub(super) fn write(
    camera: &Camera,
    palette: &Palette,
    frames: impl Iterator<Item = Result<Picture>>,
    rate: u16,
    output: impl Write,
) -> Result<()> {
    const UNCHANGED: u8 = Paint::COUNT as u8;
    let colours = [palette.bytes(), vec![0; 3]].concat();
    let mut encoder = gif::Encoder::new(output, camera.columns, camera.rows, &colours)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut previous: Vec<u8> = Vec::new();
    for picture in frames {
        let pixels = picture?.pixels;
        // Leaving the unchanged pixels transparent makes the file several times smaller.
        let mut changes = pixels.clone();
        changes
            .iter_mut()
            .zip(&previous)
            .filter(|(now, was)| *now == *was)
            .for_each(|(now, _)| *now = UNCHANGED);
        let mut frame =
            gif::Frame::from_indexed_pixels(camera.columns, camera.rows, changes, Some(UNCHANGED));
        // Delays are in hundredths of a second, and viewers slow down anything under two.
        frame.delay = ((100 + rate / 2) / rate).max(2);
        frame.dispose = gif::DisposalMethod::Keep;
        encoder.write_frame(&frame)?;
        previous = pixels;
    }
    encoder.into_inner()?;
    Ok(())
}
