//! One generation as an SVG, which stays sharp on a slide.

use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::geometry::{Point, Rect};
use crate::pattern::Label;
use crate::render::{Camera, Colours, Dots, Paint, Rgb};

/// Each dot is a square or a hexagon, and the dots of one colour are one path.
pub(super) fn write<'a>(
    dots: &Dots,
    camera: &Camera,
    caption: Option<u128>,
    labels: impl Iterator<Item = &'a Label>,
    colours: &Colours,
    output: &mut impl Write,
) -> io::Result<()> {
    let (projection, view) = (camera.projection(), dots.view);
    let (width, height) = (projection.width, projection.height);
    let code = |Rgb([red, green, blue]): Rgb| format!("#{red:02x}{green:02x}{blue:02x}");
    let pitch = 2f64.powi(view.scale as i32) / projection.cells_a_pixel;
    // Large cells have a gap between them, as on the screen.
    let side = if pitch >= 4.0 { pitch * 0.92 } else { pitch };
    let (half, slope) = (side / 2.0, side / 12f64.sqrt());
    let outline = match projection.is_hexagonal {
        true => format!(
            "m{:.2} {:.2}l{half:.2} {:.2}l{half:.2} {slope:.2}v{:.2}l{:.2} {slope:.2}l{:.2} {:.2}z",
            -half,
            -slope,
            -slope,
            2.0 * slope,
            -half,
            -half,
            -slope
        ),
        false => format!("m{0:.2} {0:.2}h{side:.2}v{side:.2}h{1:.2}z", -half, -side),
    };
    let mut paths = BTreeMap::<Paint, String>::new();
    let places = Rect::new(Point::default(), view.width as i128, view.height as i128).points();
    for (dot, &paint) in places.zip(&dots.paints).filter(|(_, paint)| **paint > Paint::EMPTY) {
        let middle = 2f64.powi(view.scale as i32) / 2.0;
        let (x, y) = projection.place_of(view.cell_of(dot), (middle, middle));
        *paths.entry(paint).or_default() += &format!("M{x:.2} {y:.2}{outline}");
    }
    writeln!(
        output,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
    )?;
    writeln!(
        output,
        r#"<rect width="{width}" height="{height}" fill="{}"/>"#,
        code(colours.background)
    )?;
    for (paint, path) in paths {
        writeln!(output, r#"<path fill="{}" d="{path}"/>"#, code(paint.colour(colours)))?;
    }
    let (size, accent) = ((height / 36).max(12), code(colours.accent));
    for Label { cell, lines } in labels.filter(|label| projection.shows(label.cell)) {
        let (x, y) = projection.centre_of(*cell);
        for (index, line) in lines.iter().enumerate() {
            let y = y
                + (index as f64 - (lines.len() - 1) as f64 / 2.0) * 1.2 * size as f64
                + 0.35 * size as f64;
            let text = escaped(line);
            writeln!(
                output,
                r#"<text x="{x:.1}" y="{y:.1}" text-anchor="middle" font-family="sans-serif" font-size="{size}" fill="{accent}">{text}</text>"#
            )?;
        }
    }
    if let Some(generation) = caption {
        // A digit is about two thirds as wide as the font is high.
        let widest = (width * 3 / (2 * generation.to_string().len() + 3)).max(1);
        let (size, ink) = ((height / 28).max(12).min(widest), code(colours.ink));
        let (x, y) = (size / 2, height.saturating_sub(size / 2));
        writeln!(
            output,
            r#"<text x="{x}" y="{y}" font-family="sans-serif" font-size="{size}" fill="{ink}">{generation}</text>"#
        )?;
    }
    writeln!(output, "</svg>")
}

/// Text as XML can hold it. Notes never have control characters.
fn escaped(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
