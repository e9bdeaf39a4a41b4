//! Turns each frame into the escape codes that change the last frame into it.
//!
//! ratatui's `Terminal` does this for any text. On a large, busy board, measuring every character
//! and formatting every colour that way costs more than all the rest of a frame.

use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier};

use super::codes::{move_to, sequence};
use crate::render::UNDER_IMAGE;

const BEGIN_FRAME: &[u8] = b"\x1b[?2026h\x1b[?25l";
const END_FRAME: &[u8] = b"\x1b[?2026l";
const RESET_STYLE: &[u8] = b"\x1b[0m";
const CLEAR: &[u8] = b"\x1b[2J";
const SHOW_CARET: &[u8] = b"\x1b[?25h";

const MODIFIERS: [(Modifier, &[u8]); 5] = [
    (Modifier::BOLD, b"\x1b[1m"),
    (Modifier::DIM, b"\x1b[2m"),
    (Modifier::ITALIC, b"\x1b[3m"),
    (Modifier::UNDERLINED, b"\x1b[4m"),
    (Modifier::REVERSED, b"\x1b[7m"),
];

/// The colours and modifiers that text is written in.
#[derive(Clone, Copy, Default, PartialEq)]
struct Pen {
    fg: Color,
    bg: Color,
    modifier: Modifier,
}

/// What a character on the terminal looks like, unless it is made of several code points.
#[derive(Clone, Copy, PartialEq)]
struct Shown {
    symbol: char,
    pen: Pen,
}

impl Shown {
    #[inline]
    fn of(cell: &Cell) -> Option<Self> {
        let mut characters = cell.symbol().chars();
        let symbol = characters.next().filter(|_| characters.as_str().is_empty())?;
        let pen = if symbol == UNDER_IMAGE { Pen::default() } else { Pen::of(cell) };
        Some(Self { symbol, pen })
    }

    /// Whether it is surely one column wide. All that a board is made of is, and is not measured.
    #[inline]
    fn is_plain(&self) -> bool {
        let is_text = matches!(self.symbol, ' '..='~' | '·' | '•' | '─'..='▟' | UNDER_IMAGE);
        let is_braille = matches!(self.symbol, '\u{2800}'..='\u{28ff}');
        let is_sextant = matches!(self.symbol, '\u{1fb00}'..='\u{1fb3b}');
        let is_octant = matches!(self.symbol, '\u{1cd00}'..='\u{1cde5}');
        is_text || is_braille || is_sextant || is_octant
    }
}

/// What the terminal shows. It starts by clearing it.
#[derive(Default)]
pub(super) struct Screen {
    area: Rect,
    /// `None` for the rare character that has to be written again in every frame.
    shown: Vec<Option<Shown>>,
    caret: Option<Position>,
    /// The row of the board at which the last frame ran out of bytes.
    resume_at: u16,
}

impl Screen {
    /// Whether showing this frame starts by clearing the screen.
    pub fn clears_for(&self, frame: &Buffer) -> bool {
        self.area != frame.area
    }

    /// The codes that show this frame, with the caret in it or hidden, and whether that is all of it.
    ///
    /// The rows around the `board` always go, since they answer the keys. The board's own stop once
    /// the codes pass `allowance`, and the next frame starts with those that were left. The codes of
    /// the `images` go last, since writing a character wipes out a sixel image there.
    pub fn show(
        &mut self,
        frame: &Buffer,
        caret: Option<Position>,
        board: Rect,
        allowance: usize,
        images: &[u8],
    ) -> (Vec<u8>, bool) {
        let mut codes = [BEGIN_FRAME, RESET_STYLE].concat();
        let (empty_length, mut pen) = (codes.len(), Pen::default());
        if self.clears_for(frame) {
            codes.extend(CLEAR);
            (self.area, self.shown) =
                (frame.area, vec![Shown::of(&Cell::EMPTY); frame.content.len()]);
        }
        for y in (0..board.top()).chain(board.bottom()..frame.area.height) {
            self.write_row(frame, y, &mut pen, &mut codes);
        }
        let first = self.resume_at.clamp(board.top(), board.bottom());
        let mut rows = (first..board.bottom()).chain(board.top()..first).peekable();
        let limit = allowance.max(codes.len());
        while let Some(y) = rows.next_if(|_| codes.len() <= limit) {
            self.write_row(frame, y, &mut pen, &mut codes);
        }
        self.resume_at = rows.peek().copied().unwrap_or(0);
        if codes.len() == empty_length && images.is_empty() && caret == self.caret {
            return (Vec::new(), true);
        }
        self.caret = caret;
        codes.extend(RESET_STYLE);
        codes.extend(images);
        if let Some(Position { x, y }) = caret {
            move_to(&mut codes, x.into(), y.into());
            codes.extend(SHOW_CARET);
        }
        codes.extend(END_FRAME);
        (codes, rows.peek().is_none())
    }

    fn write_row(&mut self, frame: &Buffer, y: u16, pen: &mut Pen, codes: &mut Vec<u8>) {
        let (width, y) = (usize::from(frame.area.width), usize::from(y));
        let (cells, shown) = (&frame.content[y * width..][..width], &mut self.shown[y * width..]);
        // The column that the next character would land in, where that is certain.
        let (mut x, mut landing) = (0, None);
        while let Some(cell) = cells.get(x) {
            let wanted = Shown::of(cell);
            let is_plain = wanted.as_ref().is_some_and(Shown::is_plain);
            let columns = if is_plain { 1 } else { usize::from(cell.cell_width()).max(1) };
            if wanted.is_none() || wanted != shown[x] {
                if landing != Some(x) {
                    move_to(codes, x, y);
                }
                pen.change_to(wanted.map_or_else(|| Pen::of(cell), |it| it.pen), codes);
                let is_under_image = wanted.is_some_and(|it| it.symbol == UNDER_IMAGE);
                let symbol = if is_under_image { " " } else { cell.symbol() };
                symbol.bytes().for_each(|byte| codes.push(byte));
                shown[x] = wanted;
                shown[x + 1..width.min(x + columns)].fill(None);
                landing = is_plain.then_some(x + 1);
            }
            x += columns;
        }
    }
}

impl Pen {
    fn of(cell: &Cell) -> Self {
        Self { fg: cell.fg, bg: cell.bg, modifier: cell.modifier }
    }

    #[inline]
    fn change_to(&mut self, wanted: Self, codes: &mut Vec<u8>) {
        if self.modifier != wanted.modifier {
            *self = Self::default();
            codes.extend(RESET_STYLE);
            let set = MODIFIERS.iter().filter(|(modifier, _)| wanted.modifier.contains(*modifier));
            set.for_each(|(_, code)| codes.extend(*code));
        }
        for (base, now, next) in [(30, self.fg, wanted.fg), (40, self.bg, wanted.bg)] {
            if now != next {
                set_colour(codes, base, next);
            }
        }
        *self = wanted;
    }
}

/// `base` is 30 for the text's colour, and 40 for its background's.
#[inline]
fn set_colour(codes: &mut Vec<u8>, base: u8, colour: Color) {
    match colour {
        Color::Rgb(red, green, blue) => {
            sequence(codes, [base + 8, 2, red, green, blue].map(usize::from), b'm')
        }
        // The first sixteen have codes of their own, which are all that some terminals know.
        Color::Indexed(index @ ..8) => sequence(codes, [usize::from(base + index)], b'm'),
        Color::Indexed(index @ ..16) => sequence(codes, [usize::from(base + 52 + index)], b'm'),
        Color::Indexed(index) => sequence(codes, [base + 8, 5, index].map(usize::from), b'm'),
        _ => sequence(codes, [usize::from(base + 9)], b'm'),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use ratatui::style::Style;

    use super::*;
    use crate::testing::seeded;

    const COLOURS: [(Color, vt100::Color); 5] = [
        (Color::Reset, vt100::Color::Default),
        (Color::Indexed(7), vt100::Color::Idx(7)),
        (Color::Indexed(9), vt100::Color::Idx(9)),
        (Color::Indexed(200), vt100::Color::Idx(200)),
        (Color::Rgb(0, 17, 255), vt100::Color::Rgb(0, 17, 255)),
    ];

    fn any_frame() -> impl Strategy<Value = Buffer> {
        let text = prop::sample::select(vec!["ab c", "█▀⣿", "生命", "é→", "e\u{301}"]);
        let piece = (0..12u16, 0..3u16, text, 0..5usize, 0..5usize, 0..3usize);
        prop::collection::vec(piece, 0..8).prop_map(|pieces| {
            let mut frame = Buffer::empty(Rect::new(0, 0, 12, 3));
            for (x, y, text, fg, bg, modifier) in pieces {
                let modifier = [Modifier::empty(), Modifier::BOLD, Modifier::REVERSED][modifier];
                let style =
                    Style::reset().fg(COLOURS[fg].0).bg(COLOURS[bg].0).add_modifier(modifier);
                frame.set_string(x, y, text, style);
            }
            frame
        })
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_terminal_ends_up_showing_each_frame(frames in prop::collection::vec(any_frame(), 1..5)) {
            let [rows, columns] = [3, 12].map(|size: u16| size.try_into().unwrap());
            let (mut screen, mut terminal) = (Screen::default(), vt100::Parser::new(rows, columns, 0));
            let meaning = |colour| COLOURS.iter().find(|(ours, _)| *ours == colour).unwrap().1;
            for frame in frames {
                terminal.process(&screen.show(&frame, Some(Position::new(4, 1)), frame.area, usize::MAX, &[]).0);
                prop_assert_eq!(terminal.screen().cursor_position(), (1, 4));
                for at in frame.area.positions() {
                    let (wanted, seen) = (&frame[at], terminal.screen().cell(at.y, at.x).unwrap());
                    if !seen.is_wide_continuation() {
                        prop_assert_eq!(seen.contents().trim(), wanted.symbol().trim());
                        prop_assert_eq!((seen.fgcolor(), seen.bgcolor()), (meaning(wanted.fg), meaning(wanted.bg)));
                        prop_assert_eq!(seen.bold(), wanted.modifier.contains(Modifier::BOLD));
                        prop_assert_eq!(seen.inverse(), wanted.modifier.contains(Modifier::REVERSED));
                    }
                }
            }
        }
    }

    #[test]
    fn an_unchanged_board_is_not_written_again() {
        let (mut screen, frame) = (Screen::default(), Buffer::with_lines(["█▀⣿ x ▸ 生"]));
        assert!(
            String::from_utf8_lossy(&screen.show(&frame, None, frame.area, 99, &[]).0)
                .contains('⣿')
        );
        assert_eq!(screen.show(&frame, None, frame.area, 99, &[]), (Vec::new(), true));
    }

    #[test]
    fn a_slow_link_gets_the_status_first_and_the_board_by_rows() {
        let (mut screen, frame) = (Screen::default(), Buffer::with_lines(["A", "B", "C", "S"]));
        let mut show = || {
            let (codes, is_whole) = screen.show(&frame, None, Rect::new(0, 0, 1, 3), 0, &[]);
            (String::from_utf8(codes).unwrap().replace(|c| !"ABCS".contains(c), ""), is_whole)
        };
        let wanted = [("SA", false), ("B", false), ("C", false), ("", true)];
        assert_eq!(
            [show(), show(), show(), show()],
            wanted.map(|(text, all)| (text.to_owned(), all))
        );
    }
}
