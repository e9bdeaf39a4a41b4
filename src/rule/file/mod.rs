//! Reading Golly's `.rule` files.

mod extent;
mod older;
mod ring;
mod table;
mod tree;
mod xpm;

pub(crate) use extent::own_line_count;
pub(crate) use older::OLDER_EXTENSIONS;
pub(super) use older::as_rule_text;

use super::custom::{CustomRule, Icons};
use crate::text::printable;

pub(crate) const MAX_BYTES: usize = 64 << 20;
const MAX_LINES: usize = 1_000_000;

/// What is wrong with a rule file. Lines count from 1.
#[derive(Debug)]
pub(crate) struct RuleFileError {
    pub line: usize,
    pub cause: String,
}

/// A line of a section, with its number.
type Line<'a> = (usize, &'a str);

fn error_at<T>(line: usize, cause: impl Into<String>) -> Result<T, RuleFileError> {
    Err(RuleFileError { line, cause: cause.into() })
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let ends_in_returns = !text.contains('\n');
    (1..).zip(text.split(if ends_in_returns { '\r' } else { '\n' }).map(str::trim))
}

/// The name after `@RULE`.
pub(super) fn name_of(text: &str) -> Option<&str> {
    lines(text).find_map(|(_, line)| line.strip_prefix("@RULE")?.split_whitespace().next())
}

/// The first section that has one of these headings: the heading, its line, and the lines under it.
fn section<'a>(text: &'a str, headings: &[&str]) -> Option<(Line<'a>, Vec<Line<'a>>)> {
    let mut lines = lines(text).skip_while(|(_, line)| !headings.contains(line));
    Some((lines.next()?, lines.take_while(|(_, line)| !line.starts_with('@')).collect()))
}

/// Whether two files spell out their transitions alike.
pub(super) fn has_same_lines(a: &str, b: &str) -> bool {
    let words = |text| {
        let (_, body) = section(text, &["@TABLE", "@TREE"])?;
        Some(Vec::from_iter(body.into_iter().flat_map(|(_, line)| line.split_whitespace())))
    };
    words(a) == words(b)
}

pub(super) fn has_transitions(text: &str) -> bool {
    lines(text).any(|(_, line)| matches!(line, "@TABLE" | "@TREE"))
}

pub(super) fn built_in(text: &str) -> CustomRule {
    let rule = read(text, name_of(text).unwrap_or_default(), None);
    CustomRule { text: None, ..rule.expect("tests run every built-in rule") }
}

/// Reads the file for the rule `name`. It takes the names, colours and icons that it lacks from
/// `shared`.
pub(super) fn read(
    text: &str,
    name: &str,
    shared: Option<&str>,
) -> Result<CustomRule, RuleFileError> {
    if text.len() > MAX_BYTES || lines(text).nth(MAX_LINES).is_some() {
        return error_at(1, "a rule file may have 64 MiB of text, in a million lines");
    }
    let Some(((line, heading), body)) = section(text, &["@TABLE", "@TREE"]) else {
        return error_at(1, "there is no @TABLE or @TREE in it");
    };
    let content = body
        .into_iter()
        .map(|(number, line)| (number, line.split('#').next().unwrap_or("").trim()));
    let content: Vec<Line> = content.filter(|(_, line)| !line.is_empty()).collect();
    let read_section = if heading == "@TABLE" { table::read } else { tree::read };
    let rule = read_section(line, &content)?;

    // The name that found it replaces the one inside, so that a saved copy finds it again.
    let mut whole = vec![format!("@RULE {}", printable(name))];
    let own_lines = lines(text).filter(|(_, line)| !line.starts_with("@RULE"));
    whole.extend(own_lines.map(|(_, line)| commented_out_if_ambiguous(line)));
    let [names, colours, icons] = ["@NAMES", "@COLORS", "@ICONS"].map(|heading| {
        let borrowed = || {
            let (_, body) = section(shared?, &[heading])?;
            whole.push(heading.to_owned());
            whole.extend(body.iter().map(|(_, line)| commented_out_if_ambiguous(line)));
            Some(body)
        };
        section(text, &[heading]).map(|(_, body)| body).or_else(borrowed).unwrap_or_default()
    });
    let names = read_names(&names, rule.states);
    let rule = CustomRule {
        name: printable(name),
        colours: read_colours(&colours, rule.states),
        icons: xpm::read(&icons, rule.states).unwrap_or_else(|| Icons::arrows(&names)),
        text: Some(whole.join("\n").trim_end().to_owned()),
        names,
        ..rule
    };
    match rule.next(|_| 0) {
        0 => Ok(rule),
        _ => error_at(
            line,
            "it brings empty space to life, which has no meaning on an endless plane",
        ),
    }
}

/// A line as it can stand under a pattern's cells, where an RLE header or a code fence would end
/// the rule.
fn commented_out_if_ambiguous(line: &str) -> String {
    let is_key =
        |key: &str| ["x", "y", "rule"].iter().any(|it| key.trim_end().eq_ignore_ascii_case(it));
    let is_header = line.split_once('=').is_some_and(|(key, _)| is_key(key));
    let mark = if is_header || line.starts_with(['`', '[', '~', '<']) { "# " } else { "" };
    format!("{mark}{}", printable(line))
}

fn read_names(lines: &[Line], states: usize) -> Vec<Option<String>> {
    let mut names = vec![None; states];
    for (state, name) in lines.iter().filter_map(|(_, line)| line.split_once(char::is_whitespace)) {
        if let Some(slot) = state.parse().ok().and_then(|state: usize| names.get_mut(state)) {
            *slot = Some(printable(name.trim()));
        }
    }
    names
}

fn read_colours(lines: &[Line], states: usize) -> Vec<Option<[u8; 3]>> {
    let mut colours = vec![None; states];
    for (_, line) in lines {
        let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        match words.map_while(|word| word.parse::<u8>().ok()).take(6).collect::<Vec<u8>>()[..] {
            // A gradient, from state 1 to the last.
            [r0, g0, b0, r1, g1, b1] => {
                for (step, colour) in colours[1..].iter_mut().enumerate() {
                    let share = step as f32 / (states - 2).max(1) as f32;
                    let mix = |(from, to): (u8, u8)| {
                        f32::from(from) * (1.0 - share) + f32::from(to) * share
                    };
                    *colour =
                        Some([(r0, r1), (g0, g1), (b0, b1)].map(|pair| mix(pair).round() as u8));
                }
            }
            [state, red, green, blue, ..] if usize::from(state) < states => {
                colours[usize::from(state)] = Some([red, green, blue]);
            }
            _ => {}
        }
    }
    colours
}

#[cfg(test)]
mod tests;
