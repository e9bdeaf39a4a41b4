//! Zip bundles of patterns and rules. They are read in memory, and nothing in them is run or installed.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::error::{Cause, ReadError};
use super::input::decode;
use super::kinds::MAX_TEXT_BYTES;
use super::loss::Loss;
use super::text::read_text;
use super::{ReadOptions, Reading, is_named_as_pattern};
use crate::pattern::Pattern;
use crate::rule::{MAX_RULE_BYTES, OLDER_EXTENSIONS, RuleSources, RuleText};
use crate::text::excerpt;
use crate::work::Budget;

const MAX_MEMBERS: usize = 20_000;
/// Members that are neither a pattern nor a rule.
const OTHER_ENDINGS: [&str; 9] =
    [".htm", ".html", ".doc", ".lua", ".py", ".pl", ".colors", ".icons", "/"];

fn is_rule(name: &str) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, extension)| extension == "rule" || OLDER_EXTENSIONS.contains(&extension))
}

pub(super) fn is_bundle(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// Reads the member that `options` names, or else the first pattern.
pub(super) fn read(
    bytes: &[u8],
    options: &ReadOptions,
    mut budget: Budget,
) -> Result<Reading, ReadError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(Cause::Zip)?;
    let names: Vec<String> = archive
        .file_names()
        .take(MAX_MEMBERS + 1)
        .filter_map(|it| Some(it.ok()?.into_owned()))
        .collect();
    if names.len() > MAX_MEMBERS {
        return Err(Cause::Limit("an archive may have 20,000 members").into());
    } else if names.iter().any(|name| name == "[Content_Types].xml" || name == "mimetype") {
        return Err(Cause::NotText("a spreadsheet or a document (save it as CSV or text)").into());
    }
    let mut room = MAX_TEXT_BYTES;
    let mut unpack = |name: &str, most: usize, budget: &mut Budget| -> Result<Vec<u8>, Cause> {
        let too_large = || Cause::Limit("an archive may have 1 GiB of text, and 64 MiB in a rule");
        let member = archive.by_name(name).map_err(Cause::Zip)?;
        // The size that it claims may be false, so what comes out is counted too.
        if member.size() > room.min(most) as u64 {
            return Err(too_large());
        }
        let member = member.take(room.min(most) as u64 + 1);
        let bytes = decode::read_all(member, |error| Cause::Zip(error.into()), budget)?;
        room = room.checked_sub(bytes.len()).ok_or_else(too_large)?;
        Ok(bytes)
    };
    let mut rules =
        Vec::from_iter(names.iter().filter(|name| is_rule(name) && !is_from_finder(name)));
    // A `.rule` file wins over an older one of the same name.
    rules.sort_by_key(|name| !name.ends_with(".rule"));
    let (mut options, mut bundled) = (options.clone(), RuleSources::default());
    for name in rules {
        let mut text_of = |name: &str| {
            Ok::<_, Cause>(
                decode::decode(&unpack(name, MAX_RULE_BYTES, &mut budget)?, &mut budget)?
                    .0
                    .into_owned(),
            )
        };
        match name.rsplit_once('.') {
            Some((stem, extension)) if OLDER_EXTENSIONS.contains(&extension) => {
                let colours = text_of(&format!("{stem}.colors")).unwrap_or_default();
                bundled.texts.push(RuleText::of_older_file(
                    excerpt(name),
                    name.as_ref(),
                    &text_of(name)?,
                    &colours,
                ));
            }
            _ => bundled.add_text(Some(excerpt(name)), &text_of(name)?, 0),
        }
    }

    options.rules.texts.extend(bundled.texts.iter().cloned());
    let patterns = match &options.member {
        Some(member) => {
            names.iter().filter(|name| *name == member && !is_rule(name)).cloned().collect()
        }
        None => likeliest_patterns(names.iter().cloned()),
    };
    let Some((first, others)) = patterns.split_first() else {
        if let Some(name) = bundled.first_name().filter(|_| options.member.is_none()) {
            // Rules on their own are an empty board under the first.
            let rule = bundled.rule(&name).map_err(Cause::from)?;
            return Ok(Reading::of(Pattern::default().with_rule(rule)));
        }
        let missing = options
            .member
            .map(|name| Cause::Malformed(format!("the archive has no {}", excerpt(&name))));
        return Err(missing.unwrap_or(Cause::NoPattern).into());
    };
    let packed = unpack(first, MAX_TEXT_BYTES, &mut budget)?;
    let text = decode::inflate(&packed[..], &mut budget).map_err(ReadError::from);
    let reading = text.and_then(|bytes| read_text(&bytes, &options, budget));
    let mut reading = reading.map_err(|error| Cause::InMember(excerpt(first), error.into()))?;
    if !others.is_empty() {
        let listed: Vec<String> = others.iter().take(8).map(|name| excerpt(name)).collect();
        reading.warnings.push(format!(
            "read {}, the first of {} patterns; for another add /NAME to the path: {}{}",
            excerpt(first),
            patterns.len(),
            listed.join(", "),
            if others.len() > listed.len() { ", …" } else { "" }
        ));
        reading.left_behind.push(Loss::OtherPatterns);
    }
    // A bundle has no format to write back in, since archives are not written.
    reading.left_behind.push(Loss::Form("a zip archive"));
    Ok(Reading { format: None, ..reading })
}

/// The members that are likeliest to be patterns.
pub(super) fn pattern_names(bytes: &[u8]) -> Result<Vec<String>, Cause> {
    let archive = ZipArchive::new(Cursor::new(bytes)).map_err(Cause::Zip)?;
    let names = archive.file_names().take(MAX_MEMBERS).filter_map(|it| Some(it.ok()?.into_owned()));
    Ok(likeliest_patterns(names))
}

fn likeliest_patterns(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut names = Vec::from_iter(names.filter(|name| !is_rule(name) && !is_no_pattern(name)));
    let best = names.iter().map(|name| likelihood(name)).max();
    names.retain(|name| Some(likelihood(name)) == best);
    names
}

/// Whether it is one of the extra members that macOS adds to an archive.
fn is_from_finder(name: &str) -> bool {
    name.starts_with("__MACOSX") || name.ends_with(".DS_Store")
}

fn is_no_pattern(name: &str) -> bool {
    let lower_case = name.to_lowercase();
    let is_readme =
        lower_case.split(|c: char| !c.is_alphabetic()).any(|word| word.starts_with("readme"));
    is_readme || is_from_finder(name) || OTHER_ENDINGS.iter().any(|it| lower_case.ends_with(it))
}

/// How surely a member's name says that it holds a pattern. Only the likeliest are offered.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Likelihood {
    /// A `.txt` file may be a grid, but beside anything else it is probably notes.
    Text,
    UnknownKind,
    NamedAsPattern,
}

fn likelihood(name: &str) -> Likelihood {
    if name.to_lowercase().ends_with(".txt") {
        Likelihood::Text
    } else if is_named_as_pattern(name.as_ref()) {
        Likelihood::NamedAsPattern
    } else {
        Likelihood::UnknownKind
    }
}
