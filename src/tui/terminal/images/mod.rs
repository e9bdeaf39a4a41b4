//! Turns each picture into the codes that change the last one into it, in any image protocol.
//!
//! A kitty image leaves the text alone, so it is sent whole, with holes where there is text. Sixel and
//! iTerm2 images replace the characters that they cover, so they are sent as patches around the text.

mod image;
mod iterm;
mod kitty;
mod patches;
mod sixel;
#[cfg(test)]
mod tests;

pub(crate) use image::Image;
use ratatui::buffer::Buffer;
pub(super) use sixel::SixelLimits;

use crate::render::{Graphics, Paint};

/// Marks the pixels behind text. It is no real paint, so they count as changed once the text goes.
const HIDDEN: Paint = Paint(u8::MAX);

/// The image that the terminal shows.
#[derive(Default)]
pub(super) struct Images {
    shown: Option<Image>,
    kitty: kitty::KittyImages,
}

impl Images {
    pub fn is_showing(&self) -> bool {
        self.shown.is_some()
    }

    /// The codes for the last image were not sent after all.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    /// Whether the terminal may hold pixels that only clearing the screen will remove.
    pub fn must_clear_before(&self, next: Option<&Image>) -> bool {
        self.shown
            .as_ref()
            .is_some_and(|shown| next.is_none_or(|next| next.surface != shown.surface))
    }

    /// Frees what the terminal holds. Clearing the screen removes the other kinds of image.
    pub fn remove(&mut self) -> Vec<u8> {
        self.shown = None;
        self.kitty.remove()
    }

    /// The codes that show `image` wherever the `frame` has no text. None if it is there already.
    pub fn show(&mut self, mut image: Image, frame: &Buffer, limits: SixelLimits) -> Vec<u8> {
        let (graphics, mut codes) = (image.surface.graphics, Vec::new());
        if graphics == Graphics::Sixel {
            sixel::fit_colours(&mut image, limits.colours);
        }
        let behind_text = if graphics == Graphics::Kitty { Paint::BACKGROUND } else { HIDDEN };
        for text in patches::find(frame, image.area, false) {
            image.paint_over(text, behind_text);
        }
        let shown = self.shown.take().filter(|shown| {
            (shown.area, shown.surface, shown.palette) == (image.area, image.surface, image.palette)
        });
        if graphics == Graphics::Kitty {
            if !image.area.is_empty() && shown.is_none_or(|shown| shown.picture != image.picture) {
                self.kitty.replace(&image, &mut codes);
            }
        } else {
            let (width, height) = limits.size;
            let (across, down) = image.surface.character;
            let changed =
                patches::find(frame, image.area, true).into_iter().filter_map(
                    |patch| match &shown {
                        Some(shown) => patches::changed_part(patch, shown, &image),
                        None => Some(patch),
                    },
                );
            for patch in changed {
                if graphics == Graphics::Iterm {
                    iterm::encode(&image, patch, &mut codes);
                } else {
                    let tiles = patches::tiles(patch, width / across, height / down);
                    tiles.for_each(|tile| sixel::encode(&image, tile, &mut codes));
                }
            }
        }
        self.shown = Some(image);
        codes
    }
}
