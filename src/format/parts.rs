//! The patterns of a file that holds several.

use std::io::Read;

use super::error::ReadError;
use super::forms::rle;
use super::input::decode;
use super::input::lines::Lines;
use super::{bundle, embedded};
use crate::rule::RuleSources;
use crate::work::Options;

pub(crate) enum Part {
    /// A file in a zip archive.
    Member(String),
    /// An RLE with its comments and any rule that it names, and the line that its header is on.
    Text { line: usize, text: String },
}

/// The parts of `input`. There may be none, if it is one pattern in another format.
pub(crate) fn parts_of(input: impl Read, limits: &Options) -> Result<Vec<Part>, ReadError> {
    let budget = &mut limits.budget();
    let bytes = decode::inflate(input, budget)?;
    if bundle::is_bundle(&bytes) {
        return Ok(bundle::pattern_names(&bytes)?.into_iter().map(Part::Member).collect());
    }
    let (text, mut rules) = (decode::decode(&bytes, budget)?.0, RuleSources::default());
    let text = embedded::take_rules(&text, &mut rules, budget)?;
    let (mut parts, mut comments, mut is_in_body) = (Vec::new(), String::new(), false);
    for line in Lines::new(&text) {
        let content = line.text();
        if rle::is_header(content) {
            let named = rules
                .texts
                .iter()
                .filter(|it| it.name().is_some_and(|name| content.contains(name)));
            let rule_texts = String::from_iter(named.map(|it| format!("{}\n", it.text)));
            budget.spend(rule_texts.len()).map_err(super::error::Cause::from)?;
            parts.push((line.number, std::mem::take(&mut comments), rule_texts));
            is_in_body = true;
        }
        match parts.last_mut() {
            Some((_, text, _)) if is_in_body => text.extend([content, "\n"]),
            _ if content.starts_with('#') => comments.extend([content, "\n"]),
            _ => {}
        }
        is_in_body &= content.starts_with('#') || !content.contains('!');
    }
    Ok(parts
        .into_iter()
        .map(|(line, text, rules)| Part::Text { line, text: text + &rules })
        .collect())
}
