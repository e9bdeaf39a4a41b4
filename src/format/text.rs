//! Reading the bytes of one text: decode them, take out any rules, find the pattern and read it.

use super::error::{Cause, ReadError};
use super::forms::rle;
use super::input::decode;
use super::input::draft::Draft;
use super::input::lines::Lines;
use super::loss::Loss;
use super::reading::{ReadOptions, Reading};
use super::{embedded, locate};
use crate::work::Budget;

pub(super) fn read_text(
    bytes: &[u8],
    options: &ReadOptions,
    mut budget: Budget,
) -> Result<Reading, ReadError> {
    let (text, has_unreadable_bytes) = decode::decode(bytes, &mut budget)?;
    let mut draft = Draft::new(options.syntax, options.rules.clone(), budget);
    if has_unreadable_bytes {
        draft.lose(Loss::UnreadableBytes);
        draft.warn("some of its bytes are not UTF-8, and are shown as \u{fffd}");
    }
    read_decoded(decode::without_padding(&text)?, draft, options).map_err(|error| {
        let line = error.line().and_then(|number| Lines::new(&text).nth(number - 1));
        match line
            .filter(|line| has_unreadable_bytes && line.raw.contains(char::REPLACEMENT_CHARACTER))
        {
            Some(line) => Cause::NotUtf8.at(line.number),
            None => error,
        }
    })
}

fn read_decoded(text: &str, mut draft: Draft, options: &ReadOptions) -> Result<Reading, ReadError> {
    let text = embedded::take_rules(text, &mut draft.rules, &mut draft.budget)?;
    draft.pattern.rule = options.default_rule.clone();
    let own_rule =
        draft.rules.first_name().filter(|_| draft.rules.texts.len() > options.rules.texts.len());
    // A rule that comes with the cells is theirs, unless they name another. Then it is not read,
    // and may be faulty.
    if let Some(name) = own_rule.as_ref().filter(|_| {
        !Lines::new(&text).any(|line| rle::is_header(line.text())) && !text.contains("[M2]")
    }) {
        draft.set_rule(name)?;
    }
    let (form, lines) = match locate::locate(&text, &mut draft) {
        // A rule on its own is an empty board under that rule.
        Err(_) if own_rule.is_some() && locate::is_only_words(&text) => return draft.finish(None),
        located => located?,
    };
    let format = (form.read)(lines, &mut draft)?;
    draft.finish(format)
}
