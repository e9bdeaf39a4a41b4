//! Rule files that come in the same text as a pattern: under its cells, above them, or on their own.

use std::borrow::Cow;

use super::error::{Cause, ReadError};
use super::forms::{macrocell, rle};
use super::input::lines::Lines;
use super::locate::is_fence;
use crate::rule::{MAX_RULE_BYTES, RuleSources};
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
    // Each line is copied, and those of a rule twice.
    budget.spend(2 * text.len()).map_err(Cause::from)?;
    let (mut rest, mut found) = (String::new(), Vec::<(usize, String)>::new());
    // Until it has its transitions, a rule is free text, which may well show a pattern.
    let (mut is_in_rule, mut has_transitions) = (false, false);
    // Where the last line of `rest` that is not blank lies, if it is a fence.
    let mut fence = None;
    for line in Lines::new(text) {
        let own = line.text();
        let commented = own.strip_prefix(macrocell::RULE_LINE).filter(|_| !is_in_rule);
        has_transitions |= matches!(own, "@TABLE" | "@TREE");
        if commented.unwrap_or(own).starts_with("@RULE ") {
            found.push((line.number - 1, String::new()));
            (is_in_rule, has_transitions) = (commented.is_none(), false);
        } else if is_in_rule && has_transitions && (rle::is_header(own) || is_fence(own)) {
            is_in_rule = false;
            // A code block that held only the rule goes with it, or it would be taken for the pattern's.
            if let Some(opening) = fence.take().filter(|_| is_fence(own)) {
                rest.replace_range(opening, "");
                rest.push('\n');
                continue;
            }
        }
        match found.last_mut().zip(commented.or(is_in_rule.then_some(own))) {
            Some(((_, rule), content)) => rule.extend([content, "\n"]),
            None if own.is_empty() => rest += line.raw,
            None => {
                fence = is_fence(own).then_some(rest.len()..rest.len() + line.raw.len());
                rest += line.raw;
            }
        }
        rest.push('\n');
        if found.len() > MAX_RULES || found.last().is_some_and(|it| it.1.len() > MAX_RULE_BYTES) {
            return Err(Cause::Limit("a file may have 1,000 rules, of 64 MiB each").at(line.number));
        }
    }
    let count = found.len();
    found.into_iter().for_each(|(lines_above, rule)| rules.add_text(None, &rule, lines_above));
    // They take precedence over those that came with a bundle.
    rules.texts.rotate_right(count);
    Ok(rest.into())
}
