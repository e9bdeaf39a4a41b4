//! iTerm2's inline images: a PNG that fills some characters.

use base64::prelude::*;
use ratatui::layout::Rect;

use super::image::Image;
use crate::tui::terminal::codes::move_to;

pub(super) fn encode(image: &Image, patch: Rect, codes: &mut Vec<u8>) {
    let (columns, rows) = image.pixels_of(patch);
    let png = image.picture.cropped(columns, rows).quick_png(&image.palette, false);
    move_to(codes, patch.x.into(), patch.y.into());
    let size = format!("size={};width={};height={}", png.len(), patch.width, patch.height);
    codes.extend(
        format!("\x1b]1337;File=inline=1;{size};preserveAspectRatio=0;doNotMoveCursor=1:").bytes(),
    );
    codes.extend(BASE64_STANDARD.encode(png).bytes());
    codes.push(b'\x07');
}
