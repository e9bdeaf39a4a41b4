//! A small terminal that decodes each protocol, to check that it ends up showing what was painted.

use std::collections::BTreeMap;
use std::io::Cursor;

use base64::prelude::*;
use proptest::prelude::*;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::*;
use crate::render::{Colours, Palette, Picture, Surface, THEMES, UNDER_IMAGE};
use crate::testing::seeded;

const AREA: Rect = Rect::new(1, 1, 9, 4);
const CHARACTER: (usize, usize) = (4, 7);
const LIMITS: SixelLimits = SixelLimits { size: (20, 15), colours: 256 };

type Pixels = BTreeMap<(usize, usize), u8>;

fn numbers(text: &str) -> Vec<usize> {
    text.split(';').map(|digits| digits.parse().unwrap()).collect()
}

fn decode_png(base64: &str) -> Pixels {
    let bytes = BASE64_STANDARD.decode(base64).unwrap();
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    assert_eq!(reader.info().palette.as_deref(), Some(&palette().bytes()[..]));
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    pixels.into_iter().enumerate().map(|(at, pixel)| ((at % width, at / width), pixel)).collect()
}

fn decode_sixel(mut text: &str) -> Pixels {
    let (mut pixels, mut x, mut y, mut paint, mut count) = (Pixels::new(), 0, 0, 0, 1);
    while let Some(code) = text.bytes().next() {
        let end = text[1..]
            .find(|c: char| c != ';' && !c.is_ascii_digit())
            .map_or(text.len(), |at| at + 1);
        let given = if end > 1 { numbers(&text[1..end]) } else { Vec::new() };
        match (code, &given[..]) {
            (b'"', &[1, 1, width, height]) => assert!(width <= 20 && height <= 15),
            (b'#', &[index, 2, red, green, blue]) => {
                for (percent, wanted) in [red, green, blue].into_iter().zip(palette().0[index].0) {
                    assert!((percent * 255 / 100).abs_diff(wanted.into()) <= 2);
                }
            }
            (b'#', &[index]) => paint = index as u8,
            (b'!', &[times]) => count = times,
            (b'$', []) => x = 0,
            (b'-', []) => (x, y) = (0, y + 6),
            (b'?'..=b'~', []) => {
                for row in (0..6).filter(|row| (code - b'?') >> row & 1 == 1) {
                    pixels.extend((x..x + count).map(|x| ((x, y + row), paint)));
                }
                (x, count) = (x + count, 1);
            }
            other => panic!("not sixel: {other:?}"),
        }
        text = &text[end..];
    }
    pixels
}

fn obey(codes: &[u8], screen: &mut Pixels) {
    let (mut caret, mut chunks) = ((0, 0), String::new());
    for code in str::from_utf8(codes).unwrap().split(['\x1b', '\x07']) {
        let pixels = if let Some(place) = code.strip_prefix('[') {
            let place = numbers(place.strip_suffix('H').unwrap());
            caret = ((place[1] - 1) * CHARACTER.0, (place[0] - 1) * CHARACTER.1);
            continue;
        } else if let Some((keys, chunk)) =
            code.strip_prefix("_G").and_then(|it| it.split_once(';'))
        {
            chunks += chunk;
            if keys.ends_with("m=1") {
                continue;
            }
            decode_png(&std::mem::take(&mut chunks))
        } else if let Some(sixels) = code.strip_prefix("P0;1q") {
            decode_sixel(sixels)
        } else if code.starts_with("]1337;File=inline=1") {
            decode_png(code.split_once(':').unwrap().1)
        } else {
            continue;
        };
        screen
            .extend(pixels.into_iter().map(|((x, y), pixel)| ((caret.0 + x, caret.1 + y), pixel)));
    }
}

fn palette() -> Palette {
    Palette::new(&THEMES[0].on(Colours::DARK))
}

fn image(graphics: Graphics, picture: Picture) -> Image {
    let character = (CHARACTER.0 as u16, CHARACTER.1 as u16);
    Image { picture, area: AREA, surface: Surface { graphics, character }, palette: palette() }
}

#[test]
fn a_sixel_image_keeps_to_the_terminals_colour_registers() {
    let mut picture = Picture::new(Paint::COUNT, 1);
    picture.pixels = (0..Paint::COUNT as u8).collect();
    let mut fitted = image(Graphics::Sixel, picture);
    sixel::fit_colours(&mut fitted, 16);
    assert!(fitted.picture.pixels.iter().all(|&pixel| pixel < 16));
    let shown =
        |paint: Paint| fitted.palette.0[usize::from(fitted.picture.pixels[usize::from(paint.0)])];
    assert_eq!(shown(Paint::EMPTY), Colours::DARK);
    assert!((0..Paint::AGES).all(|youth| shown(Paint::live(youth)).contrast(Colours::DARK) > 2.0));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_terminal_ends_up_showing_each_picture_around_the_text(
        graphics in prop::sample::select(vec![Graphics::Kitty, Graphics::Sixel, Graphics::Iterm]),
        frames in prop::collection::vec((
            prop::collection::vec((0..36u8, 0..28u8, 1..9u8, 0..Paint::COUNT as u8), 0..12),
            prop::collection::vec((0..10u16, 0..6u16), 0..3),
        ), 1..5),
    ) {
        let (mut images, mut screen, mut picture) = (Images::default(), Pixels::new(), Picture::new(36, 28));
        for (squares, labels) in frames {
            for (x, y, side, paint) in squares {
                picture.fill((x.into(), y.into()), ((x + side).into(), (y + side).into()), Paint(paint));
            }
            let mut frame = Buffer::empty(Rect::new(0, 0, 11, 6));
            AREA.positions().for_each(|at| _ = frame[at].set_char(UNDER_IMAGE));
            labels.into_iter().for_each(|(x, y)| frame.set_string(x, y, "ab", Style::new()));
            let is_text = |(x, y): (usize, usize)| {
                !frame[((x / CHARACTER.0) as u16, (y / CHARACTER.1) as u16)].symbol().starts_with(UNDER_IMAGE)
            };
            screen.retain(|&at, _| !is_text(at));
            obey(&images.show(image(graphics, picture.clone()), &frame, LIMITS), &mut screen);

            for (x, y) in (0..44).flat_map(|x| (0..42).map(move |y| (x, y))) {
                let seen = screen.get(&(x, y)).copied();
                match (is_text((x, y)), graphics) {
                    (true, Graphics::Kitty) => prop_assert_eq!(seen.unwrap_or(0), Paint::BACKGROUND.0),
                    (true, _) => prop_assert_eq!(seen, None),
                    (false, _) => prop_assert_eq!(seen, Some(picture.at(x - CHARACTER.0, y - CHARACTER.1).0)),
                }
            }
            prop_assert!(images.show(image(graphics, picture.clone()), &frame, LIMITS).is_empty());
        }
    }
}
