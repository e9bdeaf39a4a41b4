//! From bytes to text: gzip, byte order marks and legacy encodings.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use flate2::read::MultiGzDecoder;

use super::MAX_TEXT_BYTES;
use super::error::Cause;

const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
const MAX_GZIP_LAYERS: usize = 3;

pub(super) fn decode(input: impl Read) -> Result<String, Cause> {
    let mut bytes = read_limited(input, Cause::Io)?;
    for _ in 0..MAX_GZIP_LAYERS {
        if bytes.starts_with(GZIP_MAGIC) {
            bytes = read_limited(MultiGzDecoder::new(&bytes[..]), Cause::Gzip)?;
        }
    }
    if bytes.starts_with(b"PK\x03\x04") {
        return Err(Cause::NotText(
            "a zip archive or a spreadsheet (unpack it, or save it as CSV)",
        ));
    }
    let mut text = match wide_encoding(&bytes) {
        Some(encoding) => encoding.decode_with_bom_removal(&bytes).0.into_owned(),
        None => String::from_utf8(bytes).unwrap_or_else(|error| decode_mixed(error.as_bytes())),
    };
    // Old systems padded a file's end with NULs or closed it with Ctrl-Z.
    text.truncate(text.trim_end_matches(['\0', '\x1a']).len());
    if text.contains('\0') {
        return Err(Cause::NotText("binary data"));
    }
    Ok(text)
}

fn read_limited(input: impl Read, on_error: fn(io::Error) -> Cause) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::new();
    input.take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(on_error)?;
    if bytes.len() > MAX_TEXT_BYTES {
        return Err(Cause::Limit("a pattern may have 1 GiB of text, after gzip"));
    }
    bytes.shrink_to_fit();
    Ok(bytes)
}

/// Without a byte order mark, UTF-16 shows by the zero half of each ASCII character.
fn wide_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [0xff, 0xfe, ..] | [1..=127, 0, 1..=127, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=127, 0, 1..=127, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Files that passed through many editors can hold both UTF-8 and Latin-1.
fn decode_mixed(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text += &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
    }
    text
}
