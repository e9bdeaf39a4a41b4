//! Where a rule ends, in a post that goes on with prose or a script.

use std::collections::BTreeSet;

use super::table::{state_in, words};

/// How many of these lines, which start at `@RULE`, are the rule's own.
///
/// The rule ends at the last line that is valid in its section. So a mistake above it is still
/// reported, and so is a transition with a slip in it, since most of its words are the table's.
pub(crate) fn own_line_count(lines: &[&str]) -> usize {
    let (mut section, mut variables, mut count) = ("", BTreeSet::new(), 0);
    for (number, line) in (1..).zip(lines) {
        let content = line.split('#').next().unwrap_or_default().trim();
        if let Some(definition) = content.strip_prefix("var ") {
            variables.extend(definition.split(['=', '{']).next().map(str::trim));
        }
        let is_known = |word: &&str| state_in(word).is_some() || variables.contains(word);
        let is_own = match section {
            _ if line.starts_with('@') => {
                section = line;
                true
            }
            _ if content.is_empty() => !line.is_empty(),
            _ if content.starts_with("[[") => false,
            "@TABLE" | "@TREE" => {
                let is_setting = ["var ", "n_states", "neighborhood", "symmetries", "num_"]
                    .iter()
                    .any(|it| content.starts_with(it));
                is_setting || 2 * words(content).filter(is_known).count() > words(content).count()
            }
            "@COLORS" | "@NAMES" => content.starts_with(|c: char| c.is_ascii_digit()),
            "@ICONS" => content.starts_with(['"', '/']) || !content.contains(' '),
            _ => true,
        };
        if is_own {
            count = number;
        }
    }
    count
}
