//! The period and displacement of a still life, oscillator or spaceship.

use crate::geometry::Point;

/// After `period` generations, the cells are the same again, moved by `shift`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PeriodicMotion {
    pub period: u64,
    pub shift: Point,
}

impl PeriodicMotion {
    /// Such as `c/4 diagonal`, if it moves.
    pub fn speed(self) -> Option<String> {
        let Self { period, shift } = self.in_lowest_terms();
        let (x, y) = (shift.x.unsigned_abs() as u64, shift.y.unsigned_abs() as u64);
        let (far, near) = (x.max(y), x.min(y));
        let unless_one = |number, text| if number == 1 { String::new() } else { text };
        let (cells, per) =
            (unless_one(far, far.to_string()), unless_one(period, format!("/{period}")));
        match near {
            _ if far == 0 => None,
            0 => Some(format!("{cells}c{per} orthogonal")),
            _ if near == far => Some(format!("{cells}c{per} diagonal")),
            _ => Some(format!("({far},{near})c{per} oblique")),
        }
    }

    /// The same velocity over the shortest period, so that equal velocities are equal values.
    pub fn in_lowest_terms(self) -> Self {
        let Self { period, shift: Point { x, y } } = self;
        let common = gcd(gcd(x.unsigned_abs() as u64, y.unsigned_abs() as u64), period);
        let shift = Point::new(x / i128::from(common), y / i128::from(common));
        Self { period: period / common, shift }
    }

    pub fn moves(self) -> bool {
        self.shift != Point::default()
    }

    /// The shift after the whole periods that have passed by `time`, which may be negative.
    pub fn shift_by(self, time: i128) -> Point {
        let laps = time.div_euclid(self.period.into());
        Point::new(self.shift.x * laps, self.shift.y * laps)
    }

    /// The motion of both together, if they have one velocity and the period fits.
    pub fn shared_with(self, other: Self) -> Option<Self> {
        let period = lcm(self.period, other.period)?;
        let shift = self.shift_by(period.into());
        (shift == other.shift_by(period.into())).then_some(Self { period, shift })
    }
}

pub(crate) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

pub(crate) fn lcm(a: u64, b: u64) -> Option<u64> {
    (a / gcd(a, b)).checked_mul(b)
}
