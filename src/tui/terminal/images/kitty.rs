//! The kitty graphics protocol: a PNG with a clear background, laid over the text.

use base64::prelude::*;

use super::image::Image;
use crate::tui::terminal::codes::move_to;

const CHUNK_BYTES: usize = 4096;
/// Sending an id again takes its image off the screen at once, which flickers. So two take turns.
const IDS: [u32; 2] = [0x4c_4901, 0x4c_4902];

#[derive(Default)]
pub(super) struct KittyImages {
    /// Which of the [`IDS`] was sent last.
    latest: Option<usize>,
}

impl KittyImages {
    pub fn replace(&mut self, image: &Image, codes: &mut Vec<u8>) {
        let turn = self.latest.map_or(0, |latest| 1 - latest);
        let (area, id) = (image.area, IDS[turn]);
        let png = BASE64_STANDARD.encode(image.picture.quick_png(&image.palette, true));
        move_to(codes, area.x.into(), area.y.into());
        // Show a PNG without a reply, and leave the caret where it is. It is not put under the
        // text, since kitty can then fail to clear its window between frames.
        let mut keys = format!("a=T,f=100,q=2,C=1,i={id},c={},r={},", area.width, area.height);
        let mut chunks = png.as_bytes().chunks(CHUNK_BYTES).peekable();
        while let Some(chunk) = chunks.next() {
            codes.extend(format!("\x1b_G{keys}m={};", u8::from(chunks.peek().is_some())).bytes());
            codes.extend(chunk);
            codes.extend(b"\x1b\\");
            keys = "q=2,".to_owned();
        }
        codes.extend(delete(IDS[1 - turn]));
        self.latest = Some(turn);
    }

    /// Deletes both, since the codes that sent the latest may have been held back.
    pub fn remove(&mut self) -> Vec<u8> {
        self.latest.take().map_or(Vec::new(), |_| IDS.into_iter().flat_map(delete).collect())
    }
}

fn delete(id: u32) -> Vec<u8> {
    format!("\x1b_Ga=d,d=I,q=2,i={id}\x1b\\").into_bytes()
}
