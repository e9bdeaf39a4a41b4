//! Wrapping text from files, which may be of any length.

use std::borrow::Cow;

/// No panel has room for more, and wrapping the rest would hold up a frame.
const MAX_BYTES: usize = 4000;

pub(crate) fn wrap(text: &str, width: u16) -> Vec<Cow<'_, str>> {
    textwrap::wrap(&text[..text.floor_char_boundary(MAX_BYTES)], usize::from(width.max(1)))
}
