//! Rule files that come in the same text as a pattern: under its cells, above them, or on their own.

use std::borrow::Cow;

use super::error::{Cause, ReadError};
use super::forms::{macrocell, rle};
use super::input::lines::Lines;
use super::locate::{FENCES, is_fence};
use crate::rule::{MAX_RULE_BYTES, RuleSources, own_line_count};
use crate::work::Budget;

const MAX_RULES: usize = 1000;

/// Adds the rules in `text` to `rules`, and returns the rest with its lines numbered as before.
pub(super) fn take_rules<'a>(
    text: &'a str,
    rules: &mut RuleSources,
    budget: &mut Budget,
) -> Result<Cow<'a, str>, ReadError> {
    // Nearly every file has none, and is not gone through line by line.
    if !text.contains("@RULE") {
        return Ok(text.into());
    }
    budget
        .spend(2 * text.len() + Lines::new(text).count() * 2 * size_of::<&str>())
        .map_err(Cause::from)?;
    let (mut rest, lines): (Vec<&str>, Vec<&str>) =
        Lines::new(text).map(|line| (line.raw, line.text())).unzip();
    let (mut start, mut count) = (0, 0);
    while start < lines.len() {
        let Some(own) = rule_at(&lines[start..]) else {
            start += 1;
            continue;
        };
        let (rule, end) = (own.join("\n"), start + own.len());
        count += 1;
        if count > MAX_RULES || rule.len() > MAX_RULE_BYTES {
            return Err(Cause::Limit("a file may have 1,000 rules, of 64 MiB each").at(start + 1));
        }
        rules.add_text(None, &rule, start);
        rest[start..end].fill("");
        remove_emptied_block(&mut rest, &lines, start, end);
        start = end;
    }
    // They take precedence over those that came with a bundle.
    rules.texts.rotate_right(count);
    Ok(rest.join("\n").into())
}

/// The lines of the rule that starts at the first of these, if one does.
fn rule_at<'a>(lines: &[&'a str]) -> Option<Vec<&'a str>> {
    let opens_rule = |line: &str| without_fence(line).starts_with("@RULE ");
    if lines[0].strip_prefix(macrocell::RULE_LINE).is_some_and(opens_rule) {
        let rest = lines[1..].iter().map_while(|line| {
            line.strip_prefix(macrocell::RULE_LINE)
                .or((*line == macrocell::RULE_LINE.trim()).then_some(""))
        });
        return Some(
            lines[0]
                .strip_prefix(macrocell::RULE_LINE)
                .into_iter()
                .chain(rest.take_while(|line| !opens_rule(line)))
                .collect(),
        );
    } else if !opens_rule(lines[0]) {
        return None;
    }
    // Until its last section, a rule may have free text, which may well show a pattern.
    let length = 1 + lines[1..].iter().take_while(|line| !opens_rule(line)).count();
    let is_section =
        |line: &&str| ["@TABLE", "@TREE", "@COLORS", "@NAMES", "@ICONS"].contains(line);
    let last_section = lines[..length].iter().rposition(is_section).unwrap_or(length);
    let mut own = vec![without_fence(lines[0])];
    for (index, &line) in lines[..length].iter().enumerate().skip(1) {
        let may_end = index > last_section;
        if may_end && (rle::is_header(line) || is_fence(line)) {
            break;
        }
        let closed =
            FENCES.iter().find_map(|(_, closing)| line.strip_suffix(closing)).filter(|_| may_end);
        own.push(closed.unwrap_or(line));
        if closed.is_some() {
            break;
        }
    }
    own.truncate(own_line_count(&own));
    Some(own)
}

fn without_fence(line: &str) -> &str {
    FENCES.iter().find_map(|(opening, _)| line.strip_prefix(opening)).map_or(line, str::trim_start)
}

/// A code block that held only a rule goes with it, or it would be taken for the pattern's.
fn remove_emptied_block(rest: &mut [&str], lines: &[&str], start: usize, end: usize) {
    let has_text = |index: &usize| !rest[*index].trim().is_empty();
    let opening = if is_fence(lines[start]) {
        Some(start)
    } else {
        (0..start).rev().take(100).find(has_text).filter(|&index| is_fence(lines[index]))
    };
    let is_closed_in_line = FENCES.iter().any(|(_, closing)| lines[end - 1].ends_with(closing));
    let closing = if is_closed_in_line {
        Some(end - 1)
    } else {
        (end..rest.len()).take(100).find(has_text).filter(|&index| is_fence(lines[index]))
    };
    if let Some((opening, closing)) = opening.zip(closing) {
        (rest[opening], rest[closing]) = ("", "");
    }
}
