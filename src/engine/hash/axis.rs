//! The lines along which streams of ships run.

/// Generations in which a ship returns to its shape.
pub(super) const PERIOD: usize = 4;

/// How far a ship goes *forward* in a [`PERIOD`]. Those that go *backward* move the opposite way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Axis {
    pub dx: i32,
    pub dy: i32,
}

impl Axis {
    /// The two diagonals, for gliders, and the two ways for ships at half the speed of light.
    pub const ALL: [Self; 4] = [
        Self { dx: 1, dy: 1 },
        Self { dx: -1, dy: 1 },
        Self { dx: 2, dy: 0 },
        Self { dx: 0, dy: 2 },
    ];

    pub fn reversed(self) -> Self {
        Self { dx: -self.dx, dy: -self.dy }
    }

    /// A cell's *lane*: its place across the axis, which does not change along it.
    #[inline(always)]
    pub fn lane(self, x: i32, y: i32) -> i32 {
        self.dy.signum() * x - self.dx.signum() * y
    }
}
