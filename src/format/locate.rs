//! Finding the pattern in a text that may have a title, prose or a forum's markup around it.

use super::error::{Cause, ReadError};
use super::forms::rows::{is_faulty_row, is_prose, is_row, is_spacer};
use super::forms::{self, Form, rle};
use super::input::draft::{Draft, check_comment_size};
use super::input::lines::{Line, Lines};
use super::kinds::Syntax;
use super::loss::Loss;
use crate::text::excerpt;

/// A post may say a lot before its pattern, but a book is not a pattern file.
const MAX_LINES_OF_PROSE: usize = 1000;

/// Code blocks inside one another. Each is searched to its end, so they have to be few.
const MAX_FENCES: usize = 8;

/// What opens and closes a code block, in Markdown, on forums and in HTML.
pub(super) const FENCES: [(&str, &str); 5] = [
    ("```", "```"),
    ("~~~", "~~~"),
    ("[code]", "[/code]"),
    ("[CODE]", "[/CODE]"),
    ("<pre>", "</pre>"),
];

/// A line of prose, with the comments that lead up to it.
type Title<'a> = (Line<'a>, Lines<'a>);

/// Returns the pattern's form and its own lines, comments included. Prose above them goes to the
/// notes.
pub(super) fn locate<'a>(
    text: &'a str,
    draft: &mut Draft,
) -> Result<(&'static Form, Lines<'a>), ReadError> {
    let mut lines = Lines::new(text);
    // Where the comments that lead up to the current line began.
    let mut start = lines.clone();
    let mut titles: Vec<Title> = Vec::new();
    let (mut fences, mut look_ahead) = (0, LookAhead::default());
    let (mut comment_lines, mut comment_bytes) = (0, 0);
    while let (here, Some(line)) = (lines.clone(), lines.next()) {
        let content = line.text();
        let is_under_title = titles.last().is_some_and(|(it, _)| it.number + 1 == line.number);
        draft.budget.check_cancelled().map_err(Cause::from)?;
        // Trying every form on endless comment is slow, so twice the limit is refused here. The exact
        // limit is the reader's, since only it knows which of these lines are names or rules.
        if line.is_comment() && !is_row(content) {
            (comment_lines, comment_bytes) = (comment_lines + 1, comment_bytes + content.len());
            check_comment_size(comment_lines / 2, comment_bytes / 2)
                .map_err(|cause| cause.at(line.number))?;
        }
        if content.is_empty() && !is_under_title {
            // No form starts at a blank line, and there may be millions of them.
        } else if content.starts_with("[[ ")
            && content.ends_with(" ]]")
            && !content.contains(',')
            && is_prose(content)
        {
            // A script, which would pass for a list in brackets.
            draft.add_note(&format!("#C {content}")).map_err(|cause| cause.at(line.number))?;
            start = lines.clone();
        } else if let Some((inside, after)) = fenced(content, &here) {
            fences += 1;
            if fences > MAX_FENCES {
                return Err(Cause::Limit("code blocks may be 8 deep").at(line.number));
            }
            draft.lose(Loss::TextAround);
            if after.lines().any(|line| announces_a_format(line.trim())) {
                draft.warn_of_more_patterns();
            }
            (lines, start, titles) = (inside.clone(), inside, Vec::new());
        } else if is_decoration(line, is_under_title, &lines, &mut look_ahead) {
            if !content.starts_with('#') {
                start = lines.clone();
            }
        } else if let Some(form) = forms::recognise(&here, draft) {
            return keep_titles(titles, draft).map(|()| (form, start));
        } else if is_spacer(content) || is_comment_or_rule(content) {
        } else if is_prose(content) && titles.len() < MAX_LINES_OF_PROSE {
            titles.push((line, std::mem::replace(&mut start, lines.clone())));
        } else {
            // The reader that the line was probably meant for can say what is wrong with it.
            let syntax = draft.syntax.or(is_faulty_row(content).then_some(Syntax::Rows));
            let syntax = syntax.ok_or_else(|| unrecognised(line))?;
            return keep_titles(titles, draft).map(|()| (forms::plainest(syntax), start));
        }
    }
    match titles.first() {
        Some(&(line, _)) => Err(unrecognised(line)),
        // An empty picture is written as comments alone.
        None if start.clone().any(|line| line.text().starts_with('!')) => {
            Ok((forms::plainest(Syntax::Rows), start))
        }
        None => Err(Cause::NoPattern.into()),
    }
}

/// Whether a line opens or closes a code block.
pub(super) fn is_fence(line: &str) -> bool {
    FENCES.iter().any(|(opening, closing)| line.starts_with(opening) || line.starts_with(closing))
}

/// Whether the text has nothing but prose, comments and a code block's fences.
pub(super) fn is_only_words(text: &str) -> bool {
    Lines::new(text).content().all(|line| is_fence(line.text()) || is_prose(line.text()))
}

fn unrecognised(line: Line) -> ReadError {
    Cause::Unrecognised(excerpt(line.text())).at(line.number)
}

fn is_comment_or_rule(line: &str) -> bool {
    line.starts_with(['#', '!']) || line.bytes().all(|byte| byte == b'=')
}

/// Finds whether a format is announced further down, without going over the same lines again.
#[derive(Default)]
struct LookAhead {
    announced_at: usize,
}

impl LookAhead {
    fn finds_a_format_below(&mut self, line: Line, after: &Lines) -> bool {
        if self.announced_at <= line.number {
            let found =
                after.clone().take(MAX_LINES_OF_PROSE).find(|it| announces_a_format(it.text()));
            self.announced_at = found.map_or(0, |it| it.number);
        }
        self.announced_at > line.number
    }
}

/// Whether a line that could be taken for cells only sets a title or a post off from what follows.
fn is_decoration(
    line: Line,
    is_under_title: bool,
    after: &Lines,
    look_ahead: &mut LookAhead,
) -> bool {
    let content = line.text();
    if is_spacer(content) {
        return is_under_title;
    }
    let is_underline = is_under_title
        && content.bytes().all(|byte| byte == b'-')
        && after.clone().next().is_some_and(|next| !is_row(next.text()));
    let is_unreadable = content.contains(char::REPLACEMENT_CHARACTER)
        && !content.starts_with(['#', '!'])
        && is_faulty_row(content);
    let is_shape_only = (is_row(content) || is_unreadable) && !rle::is_bare_body(content);
    let is_bracketed = content.starts_with(['[', '(', '{']) && !announces_a_format(content);
    is_underline
        || ((is_shape_only || (is_bracketed && !is_prose(content)))
            && look_ahead.finds_a_format_below(line, after))
}

/// Whether a line opens a pattern that no picture could contain.
fn announces_a_format(line: &str) -> bool {
    rle::is_header(line) || line.starts_with("[M2]") || line.starts_with("#Life 1.0")
}

fn keep_titles(titles: Vec<Title>, draft: &mut Draft) -> Result<(), ReadError> {
    for (title, comments) in titles {
        for comment in comments.take_while(|line| line.number < title.number) {
            draft.add_note(comment.text()).map_err(|cause| cause.at(comment.number))?;
        }
        draft.add_title(title.text()).map_err(|cause| cause.at(title.number))?;
    }
    Ok(())
}

/// If this line opens a Markdown or forum code block, the lines inside it and the text after it.
fn fenced<'a>(content: &str, from_here: &Lines<'a>) -> Option<(Lines<'a>, &'a str)> {
    let inline = content.ends_with('`').then_some(("`", "`"));
    let (opening, closing) = FENCES.into_iter().chain(inline).find(|(opening, _)| {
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
    let (code, after) = inside.rest.split_once(closing).unwrap_or((inside.rest, ""));
    inside.rest = code;
    Some((inside, after))
}
