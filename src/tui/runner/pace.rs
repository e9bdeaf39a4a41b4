//! Turning a speed into bursts of generations.

use std::time::{Duration, Instant};

use super::speed::Speed;

pub(super) const FRAME_TIME: Duration = Duration::from_micros(16_667);

/// Decides when to step and how far. A burst is the generations between two frames. It is a power
/// of two, because HashLife takes that in one step, and blinkers then do not strobe.
pub(super) struct Pace {
    speed: Speed,
    /// The largest burst that the engine has shown to be worth asking for.
    ceiling: u128,
    raised_at: Instant,
    /// Since when bursts have been as large as the ceiling allows.
    flat_out_since: Option<Instant>,
    /// The size of the last burst at the ceiling, and its generations a second.
    last_at_ceiling: Option<(u128, f64)>,
    next_burst_at: Instant,
    /// The size of the burst under way, and when it began.
    burst: Option<(u128, Instant)>,
    last_burst_took: Duration,
}

impl Pace {
    const FIRST_CEILING: u128 = 64;
    const PROMPT: Duration = Duration::from_millis(125);
    /// A slower burst is worth the wait only if it covers this much more in a second.
    const WORTHWHILE_GAIN: f64 = 1.1;
    /// The least and the most time that a burst is given before it is abandoned.
    const PATIENCE: [Duration; 2] = [Duration::from_secs(2), Duration::from_secs(8)];
    /// Flat out, a gun would otherwise reach the last generation before anyone saw it go.
    const TIME_TO_DOUBLE: Duration = Duration::from_millis(60);

    pub fn new(speed: Speed, now: Instant) -> Self {
        Self {
            speed,
            ceiling: Self::FIRST_CEILING,
            raised_at: now,
            flat_out_since: None,
            last_at_ceiling: None,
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
        (self.flat_out_since, self.last_at_ceiling) = (None, None);
    }

    /// Whether it is the engine that limits the speed.
    pub fn is_flat_out(&self) -> bool {
        self.flat_out_since.is_some()
    }

    pub fn is_unlimited(&self) -> bool {
        self.speed == Speed::Max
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
        self.flat_out_since = (size == self.ceiling).then(|| self.flat_out_since.unwrap_or(now));
        Some(size)
    }

    /// Moves the ceiling. Bursts grow while they are prompt. HashLife can have a large cost for each
    /// burst, whatever its size, so they go on growing after that for as long as it pays.
    pub fn finish_burst(&mut self, now: Instant) {
        let Some((size, began)) = self.burst.take() else { return };
        let took = now - began;
        self.last_burst_took = took;
        if size != self.ceiling {
            return;
        }
        let rate = size as f64 / took.as_secs_f64();
        let (last_size, last_rate) = self.last_at_ceiling.replace((size, rate)).unwrap_or_default();
        let was_better_before = last_size > size && last_rate > Self::WORTHWHILE_GAIN * rate;
        let has_gained = last_size < size && rate > Self::WORTHWHILE_GAIN * last_rate;
        let is_running_away = self.speed == Speed::Max
            && size >= 1 << 20
            && now < self.raised_at + Self::TIME_TO_DOUBLE;
        if took >= Self::PROMPT && !has_gained && !was_better_before {
            self.ceiling = (size / 2).max(1);
        } else if (was_better_before || took < self.patience(now) / 8) && !is_running_away {
            // Where a burst twice the size took hardly longer, there is far to go.
            let is_all_fixed_cost =
                took > 2 * FRAME_TIME && last_size < size && rate > 1.7 * last_rate;
            let factor = if is_all_fixed_cost && took < 2 * Self::PROMPT { 4 } else { 2 };
            (self.ceiling, self.raised_at) = ((factor * size).min(1 << 116), now);
        }
    }

    /// How long a burst may take. It grows as the run goes on.
    fn patience(&self, now: Instant) -> Duration {
        let [least, most] = Self::PATIENCE;
        self.flat_out_since.map_or(least, |since| (now - since).clamp(least, most))
    }

    /// Gives up on a burst that is taking too long, and says whether it did.
    pub fn abandon_if_slow(&mut self, now: Instant) -> bool {
        let patience = self.patience(now);
        let slow = self.burst.take_if(|(size, began)| *size > 1 && now > *began + patience);
        let Some((size, _)) = slow else { return false };
        // Fall back to a quarter, and further the larger the burst was.
        self.ceiling = (size >> (2 + size.ilog2() / 8)).max(1);
        true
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

    /// Plays flat out for ten seconds on an engine whose bursts take `seconds(size)`. Returns how
    /// far it got, and how many bursts that took.
    fn flat_out(seconds: impl Fn(f64) -> f64) -> (f64, usize) {
        let start = Instant::now();
        let (mut pace, mut now, mut sizes) = (Pace::new(Speed::Max, start), start, Vec::new());
        while now < start + Duration::from_secs(10) {
            now = now.max(pace.next_burst_at());
            let size = pace.start_burst(now).unwrap() as f64;
            now += Duration::from_secs_f64(seconds(size));
            pace.finish_burst(now);
            sizes.push(size);
        }
        (sizes.iter().sum(), sizes.len())
    }

    #[test]
    fn flat_out_bursts_grow_past_a_fixed_cost_and_no_further() {
        let (generations, _) = flat_out(|size| 0.2 + size / 1e5);
        assert!(generations > 5e5, "{generations} of a million");
        let (generations, bursts) = flat_out(|size| size / 1e5);
        assert!(generations > 9e5 && bursts > 60, "{generations} in {bursts} bursts");
    }

    #[test]
    fn a_burst_that_is_slow_at_any_size_stays_large() {
        let bursts_done = std::cell::Cell::new(0);
        let (generations, _) = flat_out(|_| {
            bursts_done.set(bursts_done.get() + 1);
            if bursts_done.get() < 11 { 0.01 } else { 1.1 }
        });
        assert!(generations > 9.0 * 32_768.0, "{generations}");
    }

    #[test]
    fn flat_out_a_gun_takes_some_seconds_to_reach_the_last_generation() {
        let (generations, bursts) = flat_out(|size| if size < 1e34 { 1e-3 } else { 99.0 });
        assert!(generations > 1e34 && bursts > 300, "{generations} in {bursts} bursts");
    }
}
