//! Words as cells, in the pixel font of `assets/font.txt`.
//!
//! An accented letter is split into its base and its marks, so each accent is drawn only once.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::canonical_combining_class;

use super::{Cells, Layout, Pattern};
use crate::geometry::{Point, Rect};
use crate::text::excerpt;

const MAX_CHARACTERS: usize = 100_000;
/// The first row below a capital letter.
const BASELINE: i128 = 7;
/// This leaves room for a descender above an accented capital.
const LINE_HEIGHT: i128 = 13;
const SPACE_WIDTH: i128 = 3;

/// Why some words cannot be written in cells.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LetteringError {
    /// The font lacks this character.
    #[error("the font has no {0:?}; it has Latin, Greek and Cyrillic letters")]
    NotInFont(char),
    /// The text is empty, or all spaces.
    #[error("there are no words to write")]
    Blank,
    /// The text is past the limit.
    #[error("a text may have 100,000 characters")]
    TooLong,
}

#[derive(Clone, Default)]
struct Glyph {
    width: i128,
    cells: Vec<Point>,
}

static FONT: LazyLock<FxHashMap<char, Glyph>> = LazyLock::new(|| {
    let lines = Vec::from_iter(include_str!("../../assets/font.txt").lines());
    lines.split(|line| line.is_empty()).flat_map(read_strip).collect()
});

/// Reads glyphs that stand side by side, each under the characters that it is for.
fn read_strip(lines: &[&str]) -> Vec<(char, Glyph)> {
    let mut glyphs = Vec::new();
    for (index, heading) in lines[0].split_whitespace().enumerate() {
        let mut glyph = Glyph::default();
        for (y, row) in
            (0..).zip(lines[1..].iter().filter_map(|line| line.split_whitespace().nth(index)))
        {
            glyph.width = row.len() as i128;
            glyph.cells.extend(row.match_indices('#').map(|(x, _)| Point::new(x as i128, y)));
        }
        let by_code = heading
            .strip_prefix("U+")
            .and_then(|hex| char::from_u32(u32::from_str_radix(hex, 16).ok()?));
        let characters = by_code.map_or(heading.to_owned(), String::from);
        glyphs.extend(characters.chars().map(|character| (character, glyph.clone())));
    }
    glyphs
}

/// Greek and Cyrillic are drawn only as capitals.
fn glyph_of(character: char) -> Option<&'static Glyph> {
    FONT.get(&character).or_else(|| FONT.get(&character.to_uppercase().next()?))
}

impl Glyph {
    /// Puts a mark above the glyph or under its baseline, in the middle.
    fn add_mark(&mut self, mark: &Self, is_below: bool) {
        let rows = |glyph: &Self| Vec::from_iter(glyph.cells.iter().map(|cell| cell.y));
        let (own_top, mark_bottom) = (rows(self).into_iter().min(), rows(mark).into_iter().max());
        let y =
            if is_below { BASELINE } else { own_top.unwrap_or(0) - 2 - mark_bottom.unwrap_or(0) };
        let x = (self.width - mark.width + 1) / 2;
        self.cells.extend(mark.cells.iter().map(|cell| cell.offset(x, y)));
    }
}

/// The glyphs of one line, with their accents on them.
fn glyphs_of(line: &str) -> Result<Vec<Glyph>, LetteringError> {
    // Unicode's classes of the marks that go under a letter.
    const BELOW: [u8; 2] = [202, 220];
    let (mut glyphs, mut last_letter) = (Vec::<Glyph>::new(), None);
    // Emoji keyboards follow a heart with a selector of its style.
    for character in line.nfkd().filter(|&character| character != '\u{fe0f}') {
        if character.is_whitespace() {
            glyphs.push(Glyph { width: SPACE_WIDTH, cells: Vec::new() });
            last_letter = None;
            continue;
        }
        let glyph = glyph_of(character).ok_or(LetteringError::NotInFont(character))?;
        match (canonical_combining_class(character), glyphs.last_mut()) {
            (0, _) | (_, None) => {
                glyphs.push(glyph.clone());
                last_letter = Some(character);
            }
            (class, Some(base)) if BELOW.contains(&class) => base.add_mark(glyph, true),
            (_, Some(base)) => {
                // An accent takes the place of the dot.
                match last_letter.take() {
                    Some('i') => *base = FONT[&'ı'].clone(),
                    Some('j') => *base = FONT[&'ȷ'].clone(),
                    _ => {}
                }
                base.add_mark(glyph, false);
            }
        }
    }
    Ok(glyphs)
}

/// The cells of `text`, with each line centred on column 0. The top of the first line's capitals is
/// row 0.
pub(crate) fn lettering(text: &str) -> Result<Cells, LetteringError> {
    if text.chars().nth(MAX_CHARACTERS).is_some() {
        return Err(LetteringError::TooLong);
    }
    let mut cells = Vec::new();
    for (row, line) in (0..).zip(text.lines()) {
        let glyphs = glyphs_of(line.trim())?;
        let mut x = -glyphs.iter().map(|glyph| glyph.width + 1).sum::<i128>() / 2;
        for glyph in glyphs {
            cells.extend(glyph.cells.iter().map(|cell| cell.offset(x, row * LINE_HEIGHT)));
            x += glyph.width + 1;
        }
    }
    Ok(cells.into_iter().collect())
}

impl Pattern {
    /// Words in the built-in font, whose capitals are 7 cells tall. It has Latin letters with their
    /// accents, and Greek and Cyrillic capitals. Lines are centred.
    ///
    /// ```
    /// let name = lifelab::Pattern::from_words("Ada")?;
    /// assert_eq!(name.bounds().map(|it| (it.width, it.height)), Some((17, 7)));
    /// # Ok::<(), lifelab::LetteringError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// See [`LetteringError`].
    pub fn from_words(text: &str) -> Result<Self, LetteringError> {
        let cells = lettering(text)?;
        let Rect { width, height, .. } = cells.bounds().ok_or(LetteringError::Blank)?;
        let frame = Some(Rect::new(Point::default(), width, height));
        let layout = Layout { loose: true, frame, is_artwork: true, ..Layout::default() };
        let mut pattern = Self { cells: cells.at_origin().into(), layout, ..Self::default() };
        pattern.notes.add_name(&excerpt(text));
        Ok(pattern)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(text: &str) -> Cells {
        lettering(text).unwrap().at_origin()
    }

    #[test]
    fn every_printable_ascii_character_looks_like_no_other() {
        let glyphs = Vec::from_iter(('!'..='~').map(|it| lettering(&it.to_string()).unwrap()));
        for (index, glyph) in glyphs.iter().enumerate() {
            assert!(!glyph.is_empty() && !glyphs[..index].contains(glyph), "{index}");
        }
    }

    #[test]
    fn names_keep_their_accents_however_they_are_encoded() {
        for name in
            ["Zoë", "François", "Łukasz", "Søren", "Nguyễn", "Şükrü", "Þóra", "Ζωή", "Андрей"]
        {
            assert_eq!(cells(name), cells(&String::from_iter(name.nfd())));
        }
        let population = |text| cells(text).population().to_u128().unwrap();
        assert_eq!([population("é"), population("ï")], [population("e") + 2, population("i") + 1]);
    }

    #[test]
    fn what_cannot_be_written_is_named() {
        assert_eq!(Pattern::from_words("a猫"), Err(LetteringError::NotInFont('猫')));
        assert_eq!(Pattern::from_words(" \n"), Err(LetteringError::Blank));
    }
}
