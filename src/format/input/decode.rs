//! From bytes to text: gzip, and then UTF-8 or what a byte order mark says.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

use crate::format::error::Cause;
use crate::format::kinds::MAX_TEXT_BYTES;
use crate::work::Budget;

const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
const MAX_GZIP_LAYERS: usize = 3;
/// Input is read, and charged to the budget, this much at a time.
const CHUNK_BYTES: u64 = 1 << 20;

/// All of the input, through gzip.
pub(crate) fn inflate(input: impl Read, budget: &mut Budget) -> Result<Vec<u8>, Cause> {
    let mut bytes = read_all(input, Cause::Io, budget)?;
    for _ in 0..MAX_GZIP_LAYERS {
        if bytes.starts_with(GZIP_MAGIC) {
            bytes = read_all(MultiGzDecoder::new(&bytes[..]), Cause::Gzip, budget)?;
        }
    }
    Ok(bytes)
}

pub(crate) fn read_all(
    mut input: impl Read,
    on_error: fn(io::Error) -> Cause,
    budget: &mut Budget,
) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::new();
    while let length @ 1.. =
        (&mut input).take(CHUNK_BYTES).read_to_end(&mut bytes).map_err(on_error)?
    {
        budget.spend(length)?;
        if bytes.len() > MAX_TEXT_BYTES {
            return Err(Cause::Limit("a pattern may have 1 GiB of text, after gzip"));
        }
    }
    bytes.shrink_to_fit();
    Ok(bytes)
}

/// The text, and whether any bytes could not be read and stand as U+FFFD in it.
pub(crate) fn decode<'a>(
    bytes: &'a [u8],
    budget: &mut Budget,
) -> Result<(Cow<'a, str>, bool), Cause> {
    // Anything but UTF-8 is copied, and each byte of it may become three.
    budget.spend(if str::from_utf8(bytes).is_ok() { 0 } else { 3 * bytes.len() })?;
    let (text, _, has_unreadable_bytes) = encoding_rs::UTF_8.decode(bytes);
    Ok((text, has_unreadable_bytes))
}

/// The text without the NULs or the Ctrl-Z with which old systems ended a file.
pub(crate) fn without_padding(text: &str) -> Result<&str, Cause> {
    let text = text.trim_end_matches(['\0', '\x1a']);
    if text.contains('\0') { Err(Cause::Binary) } else { Ok(text) }
}
