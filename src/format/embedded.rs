//! Rule files that come in the same text as a pattern: under its cells, above them, or on their own.

use std::borrow::Cow;

use super::lines::Lines;
use super::locate::is_fence;
use super::{macrocell, rle};
use crate::rule::RuleSources;

/// Adds the rules in `text` to `rules`, and returns the rest with its lines numbered as before.
pub(super) fn take_rules<'a>(text: &'a str, rules: &mut RuleSources) -> Cow<'a, str> {
    // Nearly every file has none, and is not gone through line by line.
    if !text.contains("@RULE") {
        return text.into();
    }
    let (mut rest, mut found) = (Vec::<&str>::new(), Vec::<(usize, String)>::new());
    let mut is_in_rule = false;
    for line in Lines::new(text) {
        let own = line.text();
        let commented = own.strip_prefix(macrocell::RULE_LINE);
        if commented.unwrap_or(own).starts_with("@RULE ") {
            found.push((line.number - 1, String::new()));
            is_in_rule = commented.is_none();
        } else if is_in_rule && (rle::is_header(own) || is_fence(own)) {
            is_in_rule = false;
            // A code block that held only the rule goes with it, or it would be taken for the pattern's.
            let above = rest.iter_mut().rfind(|it| !it.trim().is_empty());
            if let Some(opening) = above.filter(|it| is_fence(own) && is_fence(it.trim())) {
                *opening = "";
                rest.push("");
                continue;
            }
        }
        let rule_line = found.last_mut().zip(commented.or(is_in_rule.then_some(own)));
        rest.push(if rule_line.is_some() { "" } else { line.raw });
        if let Some(((_, rule), content)) = rule_line {
            rule.extend([content, "\n"]);
        }
    }
    let count = found.len();
    found.into_iter().for_each(|(lines_above, rule)| rules.add_text(None, &rule, lines_above));
    // They take precedence over those that came with a bundle.
    rules.texts.rotate_right(count);
    (rest.join("\n") + "\n").into()
}
