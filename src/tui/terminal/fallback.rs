//! Deciding whether images can keep up, or text has to do.

use std::time::Duration;

use super::link::Link;

/// Pictures that each take this long are too slow once there are this many in a row.
const SLOW_PICTURE: Duration = Duration::from_millis(150);
const SLOW_PICTURES: u32 = 6;
/// One that would take this long is not even sent.
const HOPELESS_PICTURE: Duration = Duration::from_secs(2);
/// One of this size waits until the link has been measured.
const LARGE_PICTURE_BYTES: usize = 64 << 10;

#[derive(Clone, Copy)]
pub(super) enum Verdict {
    Send,
    /// Once begun, an image cannot be taken back, and on a slow link it could take minutes.
    MeasureLinkFirst,
    TooSlow,
}

#[derive(Default)]
pub(super) struct Fallback {
    /// How many pictures in a row have been slow.
    slow_pictures: u32,
}

impl Fallback {
    /// What to do with the next picture, which takes this many bytes.
    pub fn weigh(&mut self, bytes: usize, link: &Link) -> Verdict {
        if bytes > LARGE_PICTURE_BYTES && link.confirms() && !link.is_measured() {
            return Verdict::MeasureLinkFirst;
        }
        let time = link.time_for(bytes as f64);
        self.slow_pictures = if time > SLOW_PICTURE { self.slow_pictures + 1 } else { 0 };
        let is_too_slow = time > HOPELESS_PICTURE || self.slow_pictures >= SLOW_PICTURES;
        if is_too_slow { Verdict::TooSlow } else { Verdict::Send }
    }
}
