//! How fast the terminal takes what is written, and so when to write and how much.
//!
//! Whatever waits in a pipe or a network buffer stands between a key and its effect on the screen.
//! So frames are paced to the link, and a slow one gets fewer and smaller writes, not a backlog.
//!
//! Nearly every terminal confirms each write when asked, which measures the link exactly. For one
//! that does not, the only sign of a backlog is a write that blocks.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// A write may be as much as the link takes in this time, and this much whatever the link.
const WRITE_TIME: Duration = Duration::from_millis(80);
const LEAST_ALLOWANCE: usize = 1024;
/// A confirmation this much later than expected means that a backlog is forming.
const LATENESS: Duration = Duration::from_millis(40);
/// One that has not come in this time is taken to be lost.
const LOST_AFTER: Duration = Duration::from_secs(5);
/// A write this small takes no time on any link, so its confirmation times the round trip.
const SMALL_WRITE: usize = 200;
/// It takes this much to tell a slow link from a fast one.
pub(super) const TELLING_BYTES: usize = 4096;
/// The share of the measurements so far that counts, each time that another is added.
const MEMORY: f64 = 0.75;

/// A write that took this long was blocked by a full buffer, of about this size.
const BLOCKED: Duration = Duration::from_millis(40);
const BUFFER_BYTES: f64 = 20_000.0;
const LEAST_GUESS: f64 = 8_000.0;

pub(super) struct Link {
    /// Bytes a second.
    rate: f64,
    /// When all that has been written should have left.
    free_at: Instant,
    /// When each unconfirmed write was made, and its size.
    unconfirmed: VecDeque<(Instant, usize)>,
    /// Known once the terminal has confirmed anything.
    round_trip: Option<Duration>,
    last_confirmed_at: Instant,
    /// Bytes confirmed and seconds spent on them, with older ones counting less.
    measured: (f64, f64),
    /// When a rate that was guessed from a blocked write may next be doubled.
    recovers_at: Option<Instant>,
}

impl Link {
    pub fn new(now: Instant) -> Self {
        Self {
            rate: f64::INFINITY,
            free_at: now,
            unconfirmed: VecDeque::new(),
            round_trip: None,
            last_confirmed_at: now,
            measured: (0.0, 0.0),
            recovers_at: None,
        }
    }

    pub fn time_for(&self, bytes: f64) -> Duration {
        Duration::from_secs_f64(bytes / self.rate)
    }

    /// Whether the terminal is known to confirm writes.
    pub fn confirms(&self) -> bool {
        self.round_trip.is_some()
    }

    /// Whether any write has been large enough to show how fast the link is.
    pub fn is_measured(&self) -> bool {
        self.measured.0 >= TELLING_BYTES as f64
    }

    pub fn has_unconfirmed(&self) -> bool {
        !self.unconfirmed.is_empty()
    }

    /// How many bytes the next write should stop at.
    pub fn allowance(&self) -> usize {
        ((self.rate * WRITE_TIME.as_secs_f64()) as usize).max(LEAST_ALLOWANCE)
    }

    /// When the next frame may be written, unless a confirmation comes first.
    pub fn ready_at(&self, now: Instant) -> Instant {
        let oldest = self.unconfirmed.front().zip(self.round_trip);
        let Some((&(sent_at, bytes), round_trip)) = oldest else { return self.free_at };
        let began = (sent_at + round_trip).max(self.last_confirmed_at);
        let is_late = now > began + self.time_for(bytes as f64) + LATENESS;
        if is_late { began + LOST_AFTER } else { self.free_at }
    }

    /// Records a write, which may have asked to be confirmed.
    pub fn record_queued(&mut self, bytes: usize, asks_confirmation: bool, now: Instant) {
        if self.recovers_at.is_some_and(|time| now >= time) {
            (self.rate, self.recovers_at) = (2.0 * self.rate, Some(now + Duration::from_secs(1)));
        }
        if now >= self.last_confirmed_at + LOST_AFTER {
            self.unconfirmed.retain(|&(sent_at, _)| now < sent_at + LOST_AFTER);
        }
        self.free_at = self.free_at.max(now) + self.time_for(bytes as f64);
        self.unconfirmed.extend(asks_confirmation.then_some((now, bytes)));
    }

    /// The terminal has dealt with the oldest unconfirmed write.
    pub fn confirmed(&mut self, now: Instant) {
        let Some((sent_at, bytes)) = self.unconfirmed.pop_front() else { return };
        let had_the_link_to_itself = sent_at >= self.last_confirmed_at && bytes <= SMALL_WRITE;
        let round_trip = match self.round_trip {
            Some(known) if !had_the_link_to_itself => known.min(now - sent_at),
            _ => now - sent_at,
        };
        if bytes > SMALL_WRITE {
            let took = now - (sent_at + round_trip).max(self.last_confirmed_at);
            let (all_bytes, seconds) = self.measured;
            self.measured =
                (MEMORY * all_bytes + bytes as f64, MEMORY * seconds + took.as_secs_f64());
            (self.rate, self.recovers_at) = (self.measured.0 / self.measured.1, None);
        }
        (self.round_trip, self.last_confirmed_at) = (Some(round_trip), now);
        let on_the_way: usize = self.unconfirmed.iter().map(|(_, bytes)| bytes).sum();
        self.free_at = now + self.time_for(on_the_way as f64).saturating_sub(round_trip);
    }

    /// A write has been taken by the system, after blocking for `took`.
    pub fn record_accepted(&mut self, bytes: usize, took: Duration, now: Instant) {
        if self.confirms() || took < BLOCKED {
            return;
        }
        // The buffer is full now. The guess is low, so that it empties and then stays empty.
        let drained = (bytes as f64 - BUFFER_BYTES).max(bytes as f64 / 2.0);
        self.rate = (0.7 * self.rate.min(drained / took.as_secs_f64())).max(LEAST_GUESS);
        self.free_at = now + self.time_for(BUFFER_BYTES / 2.0).min(Duration::from_millis(500));
        // A brief block may be only a hiccup, and is soon forgotten.
        self.recovers_at = Some(now + (50 * took).min(Duration::from_secs(30)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays ten seconds of 60 kB frames over a link of this speed and round trip. Returns the
    /// frames written, and the longest that a frame's first byte took to show after three seconds.
    fn simulate(rate: f64, round_trip: f64, confirms: bool) -> (usize, f64) {
        let start = Instant::now();
        let at = |seconds: f64| start + Duration::from_secs_f64(seconds);
        let mut link = Link::new(start);
        link.record_queued(20, true, start);
        let mut confirmations = VecDeque::from_iter(confirms.then_some(round_trip));
        let (mut wire_free_at, mut write_ends, mut last_write) = (0.0f64, None, 0.0f64);
        let (mut frames, mut worst) = (0, 0.0f64);
        for now in (0..10_000).map(|millisecond| f64::from(millisecond) / 1e3) {
            while confirmations.pop_front_if(|time| *time <= now).is_some() {
                link.confirmed(at(now));
            }
            if let Some((bytes, _)) = write_ends.take_if(|&mut (_, end)| end <= now) {
                link.record_accepted(bytes, Duration::from_secs_f64(now - last_write), at(now));
            }
            if write_ends.is_some() || now < last_write + 0.016 || at(now) < link.ready_at(at(now))
            {
                continue;
            }
            if now > 3.0 {
                worst = worst.max(wire_free_at.max(now) - last_write);
            }
            let bytes = link.allowance().min(60_000);
            wire_free_at = wire_free_at.max(now) + bytes as f64 / rate;
            confirmations.extend(link.confirms().then_some(wire_free_at + round_trip));
            link.record_queued(bytes, link.confirms(), at(now));
            write_ends = Some((bytes, wire_free_at - BUFFER_BYTES / rate));
            (frames, last_write) = (frames + 1, now);
        }
        (frames, worst)
    }

    #[test]
    fn a_slow_link_has_no_backlog() {
        for (round_trip, confirms) in [(0.001, true), (0.1, true), (0.001, false)] {
            let (frames, worst) = simulate(50_000.0, round_trip, confirms);
            assert!(frames > 80 && worst < 0.15, "{round_trip}, {confirms}: {frames}, {worst}");
        }
    }

    #[test]
    fn a_fast_link_gets_every_frame_however_far_it_goes() {
        for (round_trip, confirms) in [(0.001, true), (0.2, true), (0.001, false)] {
            let (frames, _) = simulate(50e6, round_trip, confirms);
            assert!(frames > 560, "{round_trip}, {confirms}: {frames}");
        }
    }
}
