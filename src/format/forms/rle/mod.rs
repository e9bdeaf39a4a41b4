//! Run-length encoding, with Golly's `#CXRLE` line for position and generation.

mod body;
mod write;

use body::BodyReader;
pub(crate) use write::{fits, write};

use crate::format::Format;
use crate::format::error::{Cause, ReadError};
use crate::format::input::coordinates::parse_point;
use crate::format::input::draft::Draft;
use crate::format::input::lines::{Lines, split_tag};
use crate::format::loss::Loss;
use crate::geometry::Point;
use crate::text::with_commas;

/// Whether this is an `x = …` line. The `=` is required, because old synthesis files also use `x`
/// for marked cells.
pub(crate) fn is_header(line: &str) -> bool {
    let is_key = |key: &str| {
        // U+FFFD may stand for a no-break space in another encoding. Such a line is still a header.
        let key =
            key.trim_end_matches(|c: char| c.is_whitespace() || c == char::REPLACEMENT_CHARACTER);
        ["x", "y", "rule"].iter().any(|known| key.eq_ignore_ascii_case(known))
    };
    line.starts_with(['x', 'X', 'y', 'r', 'R'])
        && line.split_once('=').is_some_and(|(key, _)| is_key(key))
}

/// Whether this could only be the first line of an RLE that has lost its header.
pub(crate) fn is_bare_body(line: &str) -> bool {
    let (body, ended) = line.split_once('!').map_or((line, false), |(body, _)| (body, true));
    body.bytes().all(|byte| byte.is_ascii_digit() || b"bo$ ".contains(&byte))
        && body.contains(['b', 'o', '$'])
        && (ended || body.contains(|c| c != 'o' && c != ' '))
}

pub(crate) fn opens(lines: &Lines) -> bool {
    is_header(lines.first_text())
        || is_bare_body(lines.first_text())
        || opens_bare_body_of_states(lines)
}

/// Whether these lines are an RLE of many states that has lost its header. Words and pictures have
/// the same letters, so it takes a `$`, or a `!` after a count or a dot.
fn opens_bare_body_of_states(lines: &Lines) -> bool {
    let is_symbol = |c: char| matches!(c, '0'..='9' | '.' | 'A'..='X' | 'p'..='y' | '$');
    let bodies = lines
        .clone()
        .take(100)
        .map(|line| line.text().split_inclusive('!').next().unwrap_or_default());
    let mut bodies = bodies.take_while(|body| {
        body.strip_suffix('!').unwrap_or(body).chars().all(is_symbol) && body.len() > 1
    });
    bodies.any(|body| {
        body.contains('$')
            || (body.ends_with('!')
                && body.contains(|c| matches!(c, 'A'..='X'))
                && body.trim_end_matches(['.', '!']).contains(|c| matches!(c, '0'..='9' | '.')))
    })
}

pub(crate) fn read(mut lines: Lines, draft: &mut Draft) -> Result<Option<Format>, ReadError> {
    let (mut position, mut has_rule) = (None, false);
    let mut body: Option<BodyReader> = None;
    let mut after_the_end = None;
    while let Some(line) = lines.next() {
        let at_line = |cause: Cause| cause.at(line.number);
        let mut text = line.text();
        if text.starts_with('#') {
            read_comment(text, draft, &mut position, has_rule).map_err(at_line)?;
            continue;
        }
        if body.is_none() && is_header(text) {
            text = read_header(text, draft, &mut has_rule).map_err(at_line)?;
        } else if body.is_none()
            && text.starts_with('!')
            && lines.clone().take(1000).any(|next| is_header(next.text()))
        {
            // Plaintext's comments, left on top of an RLE.
            draft.add_note(text).map_err(at_line)?;
            continue;
        }
        if text.is_empty() {
            continue;
        }
        let has_two_states = draft.pattern.rule.states() == 2;
        let body = body.get_or_insert_with(|| {
            BodyReader::new(position.unwrap_or_default(), text, has_two_states)
        });
        after_the_end = body.read_line(text, draft).map_err(at_line)?.break_value();
        if after_the_end.is_some() {
            break;
        }
    }
    if let Some(body) = &mut body {
        body.flush(draft)?;
        if body.ends_in_a_count() {
            draft.warn(match after_the_end {
                Some(_) => "the count before its '!' has no cell after it, and was passed over",
                None => "it ends in a count with no cell after it, so it is probably cut short",
            });
        }
    }
    let rows = body.map_or(0, |body| body.row() - position.unwrap_or_default().y + 1);
    match (after_the_end, draft.pattern.layout.claimed_size) {
        (Some(rest_of_line), _) => read_notes_after(rest_of_line, lines, draft)?,
        (None, Some((_, height))) if rows < height => draft.warn(&format!(
            "it ends without '!' after {} of its {} rows, so it is probably cut short",
            with_commas(rows),
            with_commas(height)
        )),
        _ => {}
    }
    draft.pattern.layout.loose = position.is_none();
    Ok(Some(Format::Rle))
}

/// Keeps whatever follows the `!` as comments, up to any other pattern.
fn read_notes_after(rest_of_line: &str, lines: Lines, draft: &mut Draft) -> Result<(), Cause> {
    let mut end = usize::MAX;
    if let Some(header) = lines.clone().find(|line| is_header(line.text())) {
        draft.warn_of_more_patterns();
        // The comments just above its header are that pattern's own.
        let before = lines.clone().take_while(|line| line.number < header.number);
        end = before.filter(|line| !line.text().starts_with('#')).last().map_or(0, |it| it.number);
    }
    let first = rest_of_line.trim_start_matches('!').trim();
    let rest = lines.take_while(|line| line.number <= end).map(|line| line.raw.trim_end());
    let (mut blank_lines, mut has_begun) = (0, false);
    for text in std::iter::once(first).chain(rest) {
        if text.is_empty() {
            blank_lines += usize::from(has_begun);
            continue;
        }
        for text in std::iter::repeat_n("", blank_lines).chain([text]) {
            let added = match split_tag(text).0 {
                "#C" | "#c" | "#D" | "#N" | "#O" => draft.add_note(text),
                _ => draft.make_room_for_note(text).map(|()| draft.pattern.notes.add_comment(text)),
            };
            if matches!(added, Err(Cause::Limit(_))) {
                draft.lose(Loss::SurplusComments);
                return Ok(());
            }
            added?;
        }
        (blank_lines, has_begun) = (0, true);
    }
    Ok(())
}

fn read_comment(
    line: &str,
    draft: &mut Draft,
    position: &mut Option<Point>,
    has_rule: bool,
) -> Result<(), Cause> {
    let (tag, text) = split_tag(line);
    match tag {
        "#CXRLE" => {
            let tight = text.split_whitespace().collect::<Vec<_>>().join(" ");
            let tight = tight.replace(" =", "=").replace("= ", "=").replace(", ", ",");
            for (key, value) in tight.split(' ').filter_map(|field| field.split_once('=')) {
                match key.to_ascii_lowercase().as_str() {
                    "pos" => *position = Some(parse_point(value)?),
                    "gen" => draft.set_generation(value)?,
                    _ => {}
                }
            }
            Ok(())
        }
        // The corner as old programs gave it. Golly ignores it too.
        "#P" | "#R" if parse_point(text).is_ok() => Ok(()),
        "#r" | "#R" if has_rule => Ok(()),
        "#r" => draft.set_rule(text),
        "#R" => draft.set_rule(text).or_else(|_| {
            if is_bare_rule(text) && !text.contains(' ') {
                draft.warn("its #R line is not a rule that is known, and was kept as a comment");
            }
            draft.add_note(line)
        }),
        _ => draft.add_note(line),
    }
}

/// Reads `x = 3, y = 3, rule = B3/S23`. Returns the body, if a chat window joined it to the line.
fn read_header<'a>(
    line: &'a str,
    draft: &mut Draft,
    has_rule: &mut bool,
) -> Result<&'a str, Cause> {
    let last_value = line.rfind('=').map_or(0, |at| line.len() - line[at + 1..].trim_start().len());
    let (header, body) = match line[last_value..].split_once(char::is_whitespace) {
        Some((value, rest)) if rest.contains(['$', '!']) => {
            (&line[..last_value + value.len()], rest)
        }
        _ => (line, ""),
    };
    // A comment may follow. In a rule of long range, though, `,N#` is a neighbourhood.
    let is_comment = |&(at, _): &(usize, &str)| !header[..at].to_ascii_uppercase().ends_with(",N");
    let header = header.match_indices('#').find(is_comment).map_or(header, |(at, _)| &header[..at]);
    let lower = header.to_ascii_lowercase();
    let (sizes, rule) = header.split_at(lower.find("rule").unwrap_or(header.len()));
    let size = |key: char| {
        let value = lower[..sizes.len()].split_once(key)?.1.trim_start_matches([' ', '\t', '=']);
        value[..value.find(|c: char| !c.is_ascii_digit()).unwrap_or(value.len())]
            .parse::<i64>()
            .ok()
    };
    if let (Some(width), Some(height)) = (size('x'), size('y')) {
        draft.pattern.layout.claimed_size = Some((width.into(), height.into()));
    }
    let rule = match rule.split_once('=') {
        Some((key, value)) if key.trim_end().chars().all(char::is_alphabetic) => value,
        // People also type `rule: B3/S23`, or leave out the sign, or the word.
        _ if !rule.is_empty() => rule["rule".len()..].trim_start_matches([' ', '\t', ':']),
        _ => sizes.split(',').map(str::trim).find(|it| is_bare_rule(it)).unwrap_or(""),
    };
    // A rule may hold commas, so only another `key =` ends it.
    let next_field =
        rule.trim_end_matches(['=', ' ']).find('=').and_then(|at| rule[..at].rfind(','));
    let rule = rule[..next_field.unwrap_or(rule.len())].trim_matches([',', ';', '"', ' ', '\t']);
    if !rule.is_empty() {
        draft.set_rule(rule)?;
        *has_rule = true;
    }
    Ok(body)
}

fn is_bare_rule(field: &str) -> bool {
    field.contains('/') && !field.contains('=')
}
