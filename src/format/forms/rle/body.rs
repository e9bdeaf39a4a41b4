//! The cells of an RLE: counts, states, `$` and `!`.

use std::ops::ControlFlow;

use crate::format::error::Cause;
use crate::format::input::draft::Draft;
use crate::format::input::lines::is_blank;
use crate::geometry::{COORDINATE_LIMIT, Point};

/// The bytes that [`BodyReader::read_short_runs`] handles: digits, `b` and `o`.
const IS_IN_SHORT_RUNS: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < table.len() {
        table[byte] = matches!(byte as u8, b'0'..=b'9' | b'b' | b'o');
        byte += 1;
    }
    table
};

/// Reads the cells of an RLE a line at a time, and adds them to a draft.
pub(super) struct BodyReader {
    left: i128,
    /// The cell that bit 0 of `bits` stands for.
    start: Point,
    /// Cells not yet handed to the draft, and how many columns they cover: fewer than 64.
    bits: u128,
    columns: u32,
    /// The digits read so far. A count may be split across lines.
    count: u128,
    /// The body was typed or converted in capitals, so `B` and `O` are not states 2 and 15.
    capitals: bool,
}

impl BodyReader {
    pub fn new(corner: Point, first_line: &str, has_two_states: bool) -> Self {
        let symbols = first_line.bytes().take_while(|&byte| byte != b'!');
        let capitals = has_two_states
            && symbols.clone().all(|byte| b"BO$ 0123456789".contains(&byte))
            && symbols.clone().any(|byte| byte == b'O');
        Self { left: corner.x, start: corner, bits: 0, columns: 0, count: 0, capitals }
    }

    /// The row that the next cell would be in.
    pub fn row(&self) -> i128 {
        self.start.y
    }

    pub fn ends_in_a_count(&self) -> bool {
        self.count != 0
    }

    /// Breaks at the `!` that ends the pattern, with what follows it on the line.
    pub fn read_line<'a>(
        &mut self,
        line: &'a str,
        draft: &mut Draft,
    ) -> Result<ControlFlow<&'a str>, Cause> {
        let mut rest = line;
        loop {
            let taken = self.read_short_runs(rest.as_bytes());
            if self.columns >= 64 {
                self.flush(draft)?;
            }
            let mut symbols = rest[taken..].chars();
            if self.count == 0 && rest[..taken].ends_with('0') {
                draft.warn("a count of 0 was read as 1; is it a slip for the letter o?");
            }
            match symbols.next() {
                None => return Ok(ControlFlow::Continue(())),
                Some('!') => return Ok(ControlFlow::Break(symbols.as_str())),
                Some(digit @ '0'..='9') => {
                    self.count = 10 * self.count + u128::from(digit as u8 - b'0');
                    if self.count > 2 * COORDINATE_LIMIT as u128 {
                        return Err(Cause::TOO_FAR);
                    }
                }
                Some('$') => {
                    self.flush(draft)?;
                    self.start = Point::new(self.left, self.start.y + self.take_count());
                }
                Some(blank) if is_blank(blank) => {}
                Some(symbol) => {
                    let (state, length) = (self.state(symbol, &mut symbols)?, self.take_count());
                    self.flush(draft)?;
                    draft.add_run(self.start, length, state)?;
                    self.start.x += length;
                }
            }
            if self.start.x.max(self.start.y) > 2 * COORDINATE_LIMIT {
                return Err(Cause::TOO_FAR);
            }
            rest = symbols.as_str();
        }
    }

    /// Takes digits, `b` and `o` while the runs are short, and returns how many bytes that was.
    ///
    /// In a soup these come in random order, so arithmetic stands in for unpredictable branches.
    fn read_short_runs(&mut self, bytes: &[u8]) -> usize {
        if self.count >= 64 {
            return 0;
        }
        let (mut count, mut bits, mut columns, mut taken) =
            (self.count as u32, self.bits, self.columns, 0);
        for &byte in bytes {
            if !IS_IN_SHORT_RUNS[usize::from(byte)] || (count | columns) >= 64 {
                break;
            }
            // In ASCII, letters have bit 6 and digits do not; `o` is odd and `b` is even.
            let is_letter = u32::from(byte >> 6);
            let length = count.max(1) * is_letter;
            bits |= u128::from(((1u64 << length) - 1) * u64::from(byte & 1)) << columns;
            columns += length;
            count = (10 * count + u32::from(byte & 15)) * (1 - is_letter);
            taken += 1;
        }
        (self.count, self.bits, self.columns) = (count.into(), bits, columns);
        taken
    }

    fn take_count(&mut self) -> i128 {
        std::mem::take(&mut self.count).max(1) as i128
    }

    fn state(&self, symbol: char, following: &mut std::str::Chars) -> Result<u32, Cause> {
        let capital = |c: char| ('A'..='X').contains(&c).then(|| c as u32 - 'A' as u32 + 1);
        match symbol {
            'b' | '.' => Ok(0),
            // Old files mark some live cells with `x`, `y` and `z`.
            'o' | 'z' => Ok(1),
            'B' | 'O' if self.capitals => Ok((symbol == 'O').into()),
            'p'..='y' => Ok(following.clone().next().and_then(capital).map_or(1, |low| {
                following.next();
                24 * (symbol as u32 - 'o' as u32) + low
            })),
            _ => capital(symbol).ok_or(Cause::Symbol(symbol, "a count, 'b', 'o', '$' or '!'")),
        }
    }

    pub fn flush(&mut self, draft: &mut Draft) -> Result<(), Cause> {
        draft.add_row(self.start, self.bits as u64)?;
        draft.add_row(self.start.offset(64, 0), (self.bits >> 64) as u64)?;
        self.start.x += i128::from(self.columns);
        (self.bits, self.columns) = (0, 0);
        Ok(())
    }
}
