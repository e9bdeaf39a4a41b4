//! From bytes to text: gzip, and whatever encoding the text is in.

use std::borrow::Cow;
use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use flate2::read::MultiGzDecoder;

use super::MAX_TEXT_BYTES;
use super::error::Cause;

const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
const MAX_GZIP_LAYERS: usize = 3;

/// All of the input, through gzip.
pub(super) fn inflate(input: impl Read) -> Result<Vec<u8>, Cause> {
    let mut bytes = read_limited(input, Cause::Io)?;
    for _ in 0..MAX_GZIP_LAYERS {
        if bytes.starts_with(GZIP_MAGIC) {
            bytes = read_limited(MultiGzDecoder::new(&bytes[..]), Cause::Gzip)?;
        }
    }
    Ok(bytes)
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

pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_of(bytes).decode(bytes).0
}

/// Guesses the encoding. A byte order mark wins over this guess.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    // The detector is slow, so it sees only this much, from the first byte that is not ASCII.
    const SAMPLE: usize = 1 << 17;
    match bytes {
        // The detector does not know UTF-16, so that is told by its zero bytes.
        [1..=127, 0, 1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, 0, 1..=127, ..] => UTF_16BE,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            let start = Encoding::ascii_valid_up_to(bytes).saturating_sub(2);
            let sample = &bytes[start..bytes.len().min(start + SAMPLE)];
            detector.feed(sample, sample.len() < SAMPLE);
            // Old pattern files are from western Europe and America, which this domain stands for.
            detector.guess(Some(b"uk"), Utf8Detection::Allow)
        }
    }
}

/// The text without the NULs or the Ctrl-Z with which old systems ended a file.
pub(super) fn without_padding(text: &str) -> Result<&str, Cause> {
    let text = text.trim_end_matches(['\0', '\x1a']);
    if text.contains('\0') { Err(Cause::NotText("binary data")) } else { Ok(text) }
}
