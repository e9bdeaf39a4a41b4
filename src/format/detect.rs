//! Finding the pattern in a text, and telling its format from its content.

use super::draft::Draft;
use super::error::{Cause, ReadError};
use super::lines::{Line, Lines};
use super::{apgcode, life106, picture, rle};
use crate::text::excerpt;

/// A post may say a lot before its pattern, but a book is not a pattern file.
const MAX_LINES_OF_PROSE: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Syntax {
    Rle,
    /// Plaintext, or the X and - grid.
    Picture,
    Life105,
    Life106,
    Macrocell,
    Apgcode,
}

/// Returns the pattern's own lines, comments included. A title above them goes to the notes.
pub(super) fn locate<'a>(
    text: &'a str,
    draft: &mut Draft,
) -> Result<(Syntax, Lines<'a>), ReadError> {
    let mut lines = Lines::new(text);
    // Where the comments that lead up to the current line began.
    let mut start = lines.clone();
    let mut prose = Vec::new();
    let mut has_block_marks = false;
    loop {
        let here = lines.clone();
        let Some(line) = lines.next() else { break };
        let content = line.text();
        if let Some(inside) = fenced(content, &here) {
            (lines, start) = (inside.clone(), inside);
            prose.clear();
            continue;
        }
        has_block_marks |= content.starts_with("#P ");
        let kind = match kind_of(content, &here) {
            _ if content.starts_with("#MCell") => return Err(Cause::MCell.at(line.number)),
            // A rule of dashes or dots may underline a post's title.
            Some(Syntax::Picture) if has_coded_pattern(lines.clone()) => {
                start = if content.starts_with('#') { start } else { lines.clone() };
                continue;
            }
            Some(Syntax::Picture) if has_block_marks => Syntax::Life105,
            Some(Syntax::Picture) if is_underline(content, &prose, line, &lines) => {
                start = lines.clone();
                continue;
            }
            Some(kind) => kind,
            None if picture::is_spacer(content)
                && prose
                    .last()
                    .is_some_and(|(title, _): &(Line, _)| title.number + 1 == line.number) =>
            {
                start = lines.clone();
                continue;
            }
            None if picture::is_spacer(content)
                || content.bytes().all(|byte| byte == b'=')
                || content.starts_with(['#', '!']) =>
            {
                continue;
            }
            None if picture::is_prose(content) && prose.len() < MAX_LINES_OF_PROSE => {
                prose.push((line, std::mem::replace(&mut start, lines.clone())));
                continue;
            }
            None if picture::is_faulty_row(content) => Syntax::Picture,
            None => return Err(Cause::Unrecognised(excerpt(content)).at(line.number)),
        };
        for (title, before) in prose {
            for comment in before.take_while(|line| line.number < title.number) {
                draft.add_note(comment.text()).map_err(|cause| cause.at(comment.number))?;
            }
            draft.add_title(title.text());
        }
        return Ok((kind, start));
    }
    match prose.first() {
        Some((line, _)) => Err(Cause::Unrecognised(excerpt(line.text())).at(line.number)),
        // An empty picture is written as comments alone.
        None if start.clone().any(|line| line.text().starts_with('!')) => {
            Ok((Syntax::Picture, start))
        }
        None => Err(Cause::NoPattern.into()),
    }
}

/// Whether a line of dashes belongs to the title above it, with a code block or a gap to follow.
fn is_underline(content: &str, prose: &[(Line, Lines)], line: Line, after: &Lines) -> bool {
    let next = after.clone().next().map(|next| next.text());
    prose.last().is_some_and(|(title, _)| title.number + 1 == line.number)
        && content.bytes().all(|byte| byte == b'-')
        && next.is_some_and(|next| !picture::is_row(next))
}

/// Whether one of the next lines opens a pattern that no picture could contain.
fn has_coded_pattern(lines: Lines) -> bool {
    let opens = |text: &str| {
        rle::is_header(text) || text.starts_with("[M2]") || text.starts_with("#Life 1.0")
    };
    lines.take(MAX_LINES_OF_PROSE).any(|line| opens(line.text()))
}

/// The format that this line opens, if it opens one. `from_here` starts with the line.
fn kind_of(content: &str, from_here: &Lines) -> Option<Syntax> {
    let starts = |prefix: &str| {
        content.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
    };
    if starts("[M2]") {
        Some(Syntax::Macrocell)
    } else if starts("#Life 1.05") {
        Some(Syntax::Life105)
    } else if starts("#Life 1.06") {
        Some(Syntax::Life106)
    } else if rle::is_header(content) || rle::is_bare_body(content) {
        Some(Syntax::Rle)
    } else if apgcode::is_code(content) {
        Some(Syntax::Apgcode)
    } else if life106::is_list(from_here.clone()) {
        Some(Syntax::Life106)
    } else {
        picture::is_row(content).then_some(Syntax::Picture)
    }
}

/// If this line opens a Markdown or forum code block, the lines inside it.
fn fenced<'a>(content: &str, from_here: &Lines<'a>) -> Option<Lines<'a>> {
    let pairs = [
        ("```", "```"),
        ("~~~", "~~~"),
        ("[code]", "[/code]"),
        ("[CODE]", "[/CODE]"),
        ("<pre>", "</pre>"),
    ];
    let inline = content.ends_with('`').then_some(("`", "`"));
    let (opening, closing) = pairs.into_iter().chain(inline).find(|(opening, _)| {
        content.starts_with(opening)
            || (opening.len() > 3 && !content.starts_with(['#', '!']) && content.contains(opening))
    })?;
    let mut inside = from_here.clone();
    inside.rest = inside.rest.split_once(opening)?.1.trim_start_matches(['`', '~']);
    // Markdown may name a language after its fence.
    if opening.len() == 3
        && content.trim_start_matches(['`', '~', ' ']).chars().all(char::is_alphanumeric)
    {
        inside.next();
    }
    inside.rest = inside.rest.split_once(closing).map_or(inside.rest, |(code, _)| code);
    Some(inside)
}
