//! PNG, JPEG, GIF, BMP and Netpbm pictures as cells.
//!
//! A picture of two colours has a cell for each pixel. Any other is scaled, and then dithered.

use std::io::Cursor;

use image::imageops::{self, BiLevel, FilterType};
use image::{
    DynamicImage, GrayImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Luma, Rgba,
    RgbaImage,
};

use super::error::{Cause, ReadError};
use super::forms::pbm;
use super::input::draft::Draft;
use super::input::lines::Lines;
use super::loss::Loss;
use super::reading::{PictureSize, ReadOptions, Reading};
use crate::work::Budget;

/// The most pixels in a picture, and cells in its board. The largest cameras make about 100 million.
const MAX_PIXELS: u64 = 1 << 27;
const TOO_MANY_PIXELS: Cause = Cause::Limit("a picture may have 134 million pixels");

/// The format of the picture that these bytes are, if they are one.
pub(super) fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    let head = &bytes[..bytes.len().min(4096)];
    let is_picture = |format: &ImageFormat| match format {
        // Plain PBM is a form of text, in which 1 is alive even where it is the commoner.
        ImageFormat::Pnm => {
            !bytes.starts_with(b"P1") && pbm::opens(&Lines::new(&String::from_utf8_lossy(head)))
        }
        // The title of a pattern could start like any of the others, but it would have no NUL.
        _ => head.contains(&0),
    };
    image::guess_format(bytes).ok().filter(is_picture)
}

pub(super) fn read(
    bytes: &[u8],
    format: ImageFormat,
    options: &ReadOptions,
    mut budget: Budget,
) -> Result<Reading, ReadError> {
    let pixels = decode(bytes, format, &mut budget)?;
    let exact = two_colours(&pixels);
    let is_exact = exact.is_some();
    let cells = match exact {
        Some(cells) => cells,
        None => dithered(&pixels, options.picture_size, &mut budget)?,
    };

    let mut draft = Draft::new(None, options.rules.clone(), budget);
    draft.pattern.rule = options.default_rule.clone();
    for (y, row) in (0..).zip(cells.rows()) {
        draft.add_cells(y, row.map(|&Luma([level])| Ok(level > 0)))?;
    }
    if is_exact && matches!(options.picture_size, PictureSize::Width(_)) {
        draft.warn("it has two colours, so each pixel is a cell, whatever width is asked for");
    }
    draft.set_frame(cells.width().into(), cells.height().into());
    draft.lose(Loss::Form("a picture"));
    let mut reading = draft.finish(None)?;
    reading.pattern.layout.is_artwork = true;
    Ok(reading)
}

/// The pixels, the right way up.
fn decode(bytes: &[u8], format: ImageFormat, budget: &mut Budget) -> Result<RgbaImage, Cause> {
    let refusal = |error| match error {
        ImageError::Limits(_) => TOO_MANY_PIXELS,
        error => Cause::Picture(crate::text::printable(&error.to_string())),
    };
    if !format.reading_enabled() {
        return Err(Cause::NotText(
            "a kind of picture that lifelab cannot open (save it as PNG or JPEG)",
        ));
    } else if format == ImageFormat::Jpeg && is_cut_short(bytes) {
        return Err(Cause::Picture("its end is missing".to_owned()));
    }
    let mut decoder =
        ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(refusal)?;
    let (width, height) = decoder.dimensions();
    let count = u64::from(width) * u64::from(height);
    if count > MAX_PIXELS {
        return Err(TOO_MANY_PIXELS);
    } else if count == 0 {
        return Err(Cause::NoPattern);
    }
    // The picture as it is stored, a turned copy, a copy in four channels, and one in grey.
    budget.spend((2 * decoder.total_bytes() + 5 * count) as usize)?;
    let orientation = decoder.orientation().map_err(refusal)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(refusal)?;
    picture.apply_orientation(orientation);
    budget.check_cancelled()?;
    Ok(picture.into_rgba8())
}

/// Whether a JPEG lacks its end marker. The decoder would fill the rest with grey, and say nothing.
fn is_cut_short(jpeg: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    // The segments before the scan are passed over, since one may hold a thumbnail with an end of
    // its own.
    let mut rest = &jpeg[2..];
    while let &[0xff, kind, high, low, ..] = rest
        && kind != START_OF_SCAN
    {
        let length =
            if kind == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    memchr::memmem::find(rest, &[0xff, 0xd9]).is_none()
}

/// From 0 for black to 255 for white.
fn brightness(Rgba([red, green, blue, _]): Rgba<u8>) -> u32 {
    (54 * u32::from(red) + 183 * u32::from(green) + 19 * u32::from(blue)) / 256
}

/// The pixels of the rarer colour, or of the darker where they are even. `None` if there are over two.
fn two_colours(pixels: &RgbaImage) -> Option<GrayImage> {
    // A pixel that cannot be seen may have any colour.
    let seen = |pixel: &Rgba<u8>| if pixel[3] == 0 { Rgba([255, 255, 255, 0]) } else { *pixel };
    let first = seen(pixels.get_pixel(0, 0));
    let (mut second, mut second_count) = (None, 0);
    for colour in pixels.pixels().map(seen).filter(|&colour| colour != first) {
        if *second.get_or_insert(colour) != colour {
            return None;
        }
        second_count += 1;
    }
    let counts = second
        .map(|second| [(pixels.pixels().len() - second_count, first), (second_count, second)]);
    let rarer =
        counts.into_iter().flatten().min_by_key(|&(count, colour)| (count, brightness(colour)));
    let alive = rarer.map(|(_, colour)| colour);
    Some(GrayImage::from_fn(pixels.width(), pixels.height(), |x, y| {
        Luma([u8::from(Some(seen(pixels.get_pixel(x, y))) == alive)])
    }))
}

/// How densely each pixel should be alive. Live cells glow, so that is its brightness, except in ink on
/// white paper or on nothing.
fn densities(pixels: &RgbaImage) -> GrayImage {
    let (mut light, mut opacity) = (0, 0);
    for &pixel in pixels.pixels() {
        light += u64::from(brightness(pixel) * u32::from(pixel[3]));
        opacity += u64::from(pixel[3]);
    }
    let is_cut_out = opacity < 230 * pixels.pixels().len() as u64;
    let mean = light / opacity.max(1);
    let is_ink = if is_cut_out { mean < 80 } else { mean > 200 };
    GrayImage::from_fn(pixels.width(), pixels.height(), |x, y| {
        let pixel = *pixels.get_pixel(x, y);
        let level = if is_ink { 255 - brightness(pixel) } else { brightness(pixel) };
        Luma([(level * u32::from(pixel[3]) / 255) as u8])
    })
}

fn dithered(
    pixels: &RgbaImage,
    size: PictureSize,
    budget: &mut Budget,
) -> Result<GrayImage, Cause> {
    let aspect = f64::from(pixels.height()) / f64::from(pixels.width());
    let width = match size {
        PictureSize::Width(width) => f64::from(width),
        PictureSize::Within(width, height) => {
            f64::from(width).min(f64::from(height) / aspect).floor()
        }
    };
    // Dithering passes each cell's error to the next column, so there have to be two.
    let (width, height) = (width.max(2.0), (width * aspect).round().max(1.0));
    // Scaling keeps 16 bytes for each pixel of a picture with the old width and the new height.
    let scaled_pixels = width.max(pixels.width().into()) * height;
    if scaled_pixels > MAX_PIXELS as f64 {
        return Err(TOO_MANY_PIXELS);
    }
    budget.spend(17 * scaled_pixels as usize)?;
    let mut cells =
        imageops::resize(&densities(pixels), width as u32, height as u32, FilterType::Triangle);
    imageops::dither(&mut cells, &BiLevel);
    Ok(cells)
}

#[cfg(test)]
mod tests {
    use image::{Rgb, RgbImage};

    use super::*;
    use crate::format;
    use crate::geometry::{Point, Rect};
    use crate::pattern::Pattern;

    const LOSSLESS: [ImageFormat; 4] =
        [ImageFormat::Png, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::Pnm];

    fn encoded(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
        let (width, height) = picture.dimensions();
        let mut bytes = Cursor::new(Vec::new());
        match format {
            ImageFormat::Pnm => {
                return [format!("P6 {width} {height} 255\n").as_bytes(), picture.as_raw()]
                    .concat();
            }
            _ => picture.write_to(&mut bytes, format).unwrap(),
        }
        bytes.into_inner()
    }

    /// Black at the left, and white at the right.
    fn gradient() -> RgbImage {
        RgbImage::from_fn(512, 256, |x, _| Rgb([(x / 2) as u8; 3]))
    }

    #[test]
    fn two_colours_are_exact_and_the_rarer_is_alive() {
        let glider: Pattern = "bo$2bo$3o!".parse().unwrap();
        for colours in [[[255; 3], [0; 3]], [[0, 0, 90], [255, 200, 0]]] {
            let picture = RgbImage::from_fn(5, 4, |x, y| {
                Rgb(colours[usize::from(glider.is_alive((x.into(), y.into())))])
            });
            for format in LOSSLESS {
                assert_eq!(
                    format::read(&encoded(&picture, format)[..]).unwrap().pattern,
                    glider,
                    "{format:?}"
                );
            }
        }
    }

    #[test]
    fn a_photo_is_scaled_and_as_dense_as_it_is_bright() {
        let pattern = format::read(&encoded(&gradient(), ImageFormat::Jpeg)[..]).unwrap().pattern;
        for quarter in 0..4 {
            let strip = pattern.cropped(Rect::new(Point::new(64 * quarter, 0), 64, 128));
            let share = strip.population().to_f64() / (64.0 * 128.0);
            assert!((share - (quarter as f64 + 0.5) / 4.0).abs() < 0.02, "{quarter}: {share}");
        }
    }

    #[test]
    fn a_photo_is_turned_as_its_camera_says() {
        let jpeg = encoded(&gradient(), ImageFormat::Jpeg);
        let quarter_turn = b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
        let pattern =
            format::read(&[&jpeg[..2], quarter_turn, &jpeg[2..]].concat()[..]).unwrap().pattern;
        let half =
            |top| pattern.cropped(Rect::new(Point::new(0, top), 256, 256)).population().to_f64();
        assert!(half(256) > 2.5 * half(0));
    }

    #[test]
    fn a_damaged_or_oversized_picture_is_refused() {
        for format in LOSSLESS.into_iter().chain([ImageFormat::Jpeg]) {
            let bytes = encoded(&gradient(), format);
            let error = format::read(&bytes[..bytes.len() / 2]).unwrap_err().to_string();
            assert!(error.contains("damaged or cut short"), "{format:?}: {error}");
        }
        let error = format::read(&b"P5 60000 60000 255\n\0"[..]).unwrap_err().to_string();
        assert!(error.contains("134 million pixels"), "{error}");
    }
}
