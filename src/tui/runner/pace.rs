//! Turning a speed into bursts of generations.

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

use crate::count::{brief, parse_count};

pub(super) const FRAME_TIME: Duration = Duration::from_micros(16_667);

/// Generations a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Speed {
    Rate(u128),
    Max,
}

impl Default for Speed {
    fn default() -> Self {
        Self::Rate(30)
    }
}

impl Speed {
    fn ladder() -> impl DoubleEndedIterator<Item = Self> {
        let watchable = [1, 2, 4, 8, 15, 30, 60, 120, 250, 500, 1000, 3000];
        watchable
            .into_iter()
            .chain((4..=30).map(|power| 10u128.pow(power)))
            .map(Self::Rate)
            .chain([Self::Max])
    }

    pub fn faster(self) -> Self {
        Self::ladder().find(|&speed| speed > self).unwrap_or(self)
    }

    pub fn flat_out_or_normal(self) -> Self {
        if self == Self::Max { Self::default() } else { Self::Max }
    }

    pub fn slower(self) -> Self {
        Self::ladder().rfind(|&speed| speed < self).unwrap_or(self)
    }
}

impl FromStr for Speed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match parse_count(text) {
            _ if text.trim().eq_ignore_ascii_case("max") => Ok(Self::Max),
            Ok(rate @ 1..) => Ok(Self::Rate(rate)),
            _ => Err("expected generations a second, from 1 up, or max".to_owned()),
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rate(rate) => write!(f, "{}/s", brief(rate)),
            Self::Max => write!(f, "max"),
        }
    }
}

/// Decides when to step and how far. A burst is the generations between two frames. It is a power
/// of two, because HashLife takes that in one step, and blinkers then do not strobe.
pub(super) struct Pace {
    speed: Speed,
    /// The largest burst that the engine has shown it can finish promptly.
    ceiling: u128,
    raised_at: Instant,
    next_burst_at: Instant,
    /// The size of the burst under way, and when it began.
    burst: Option<(u128, Instant)>,
    last_burst_took: Duration,
}

impl Pace {
    const FIRST_CEILING: u128 = 64;
    const PROMPT: Duration = Duration::from_millis(100);
    const SLOW: Duration = Duration::from_millis(600);

    pub fn new(speed: Speed, now: Instant) -> Self {
        Self {
            speed,
            ceiling: Self::FIRST_CEILING,
            raised_at: now,
            next_burst_at: now,
            burst: None,
            last_burst_took: Duration::ZERO,
        }
    }

    pub fn set_speed(&mut self, speed: Speed, now: Instant) {
        self.speed = speed;
        self.next_burst_at = self.next_burst_at.min(now + self.wanted().1);
    }

    /// The cells have changed, and may be far harder work.
    pub fn forget_ceiling(&mut self) {
        (self.ceiling, self.last_burst_took) = (Self::FIRST_CEILING, Duration::ZERO);
    }

    pub fn next_burst_at(&self) -> Instant {
        self.next_burst_at
    }

    /// The size of a burst, and the time from one to the next.
    fn wanted(&self) -> (u128, Duration) {
        let Speed::Rate(rate) = self.speed else { return (self.ceiling, FRAME_TIME) };
        // Four generations cost an engine little more than one, so a board that is too large to
        // show every generation in time can still keep to the speed.
        let is_behind = self.last_burst_took.as_secs_f64() * rate as f64 > 1.0;
        let least = if is_behind { 4 } else { 1 };
        let size = rate.div_ceil(60).next_power_of_two().max(least).min(self.ceiling);
        (size, Duration::from_secs_f64(size as f64 / rate as f64).max(FRAME_TIME))
    }

    /// Starts a burst if one is due, and returns its size.
    pub fn start_burst(&mut self, now: Instant) -> Option<u128> {
        if now < self.next_burst_at {
            return None;
        }
        let (size, interval) = self.wanted();
        // A little lateness is made up for. A pause or a slow stretch is not.
        let is_on_time = now < self.next_burst_at + interval;
        self.next_burst_at = if is_on_time { self.next_burst_at } else { now } + interval;
        self.burst = Some((size, now));
        Some(size)
    }

    pub fn finish_burst(&mut self, now: Instant) {
        let Some((size, began)) = self.burst.take() else { return };
        self.last_burst_took = now - began;
        // Flat out, a gun would otherwise reach the last generation before anyone saw it go.
        let is_running_away =
            self.speed == Speed::Max && size >= 1 << 20 && now < self.raised_at + 3 * Self::PROMPT;
        if size == self.ceiling && now < began + Self::PROMPT && !is_running_away {
            (self.ceiling, self.raised_at) = ((2 * size).min(1 << 116), now);
        }
    }

    /// Gives up on a burst that is taking too long, and says whether it did.
    pub fn abandon_if_slow(&mut self, now: Instant) -> bool {
        let slow = self.burst.take_if(|(size, began)| *size > 1 && now > *began + Self::SLOW);
        slow.inspect(|(size, _)| self.ceiling = (size >> (2 + size.ilog2() / 8)).max(1)).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn generations_in(seconds: u64, speed: Speed) -> u128 {
        let start = Instant::now();
        let mut pace = Pace::new(speed, start);
        let bursts = (0..1000 * seconds).filter_map(|millisecond| {
            let now = start + Duration::from_millis(millisecond);
            pace.start_burst(now).inspect(|_| pace.finish_burst(now))
        });
        bursts.sum()
    }

    #[test]
    fn bursts_add_up_to_the_speed() {
        for rate in [1, 30, 250, 3000, 10u128.pow(9)] {
            let share = generations_in(20, Speed::Rate(rate)) as f64 / (20 * rate) as f64;
            assert!((0.97..1.03).contains(&share), "{rate}/s gave {share}");
        }
    }

    #[test]
    fn a_board_that_falls_behind_goes_four_generations_at_a_time() {
        let mut now = Instant::now();
        let mut pace = Pace::new(Speed::Rate(30), now);
        let sizes = [80, 80, 5, 5].map(|milliseconds| {
            now = now.max(pace.next_burst_at());
            let size = pace.start_burst(now);
            now += Duration::from_millis(milliseconds);
            pace.finish_burst(now);
            size.unwrap()
        });
        assert_eq!(sizes, [1, 4, 4, 1]);
    }

    #[test]
    fn the_ladder_runs_from_one_to_flat_out() {
        assert_eq!(Speed::Rate(1).slower(), Speed::Rate(1));
        assert_eq!(Speed::Rate(45).faster(), Speed::Rate(60));
        assert_eq!(Speed::Max.slower().faster(), Speed::Max);
    }
}
