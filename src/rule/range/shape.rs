//! The neighbourhoods of rules of long range.

#[derive(Debug)]
pub(super) enum Shape {
    /// Those whose cells all weigh 1: the test of an offset within the range.
    Plain(fn(i64, i64, i64) -> bool),
    /// It reaches twice the range across.
    Triangle,
    Gaussian,
    /// A weight for each cell of the square, in reading order.
    Listed(Vec<i8>),
}

impl Shape {
    /// The shape that a letter or a sign stands for, if it needs no more than that.
    pub fn named(code: char) -> Option<Self> {
        Some(Self::Plain(match code {
            'L' => return Some(Self::Triangle),
            'G' => return Some(Self::Gaussian),
            'M' => |_, _, _| true,
            'N' => |r, x, y| x.abs() + y.abs() <= r,
            'C' => |r, x, y| x * x + y * y <= r * r + r,
            '2' => |r, x, y| x * x + y * y <= r * r,
            'B' => |_, x, y| (x + y) % 2 != 0,
            'D' => |_, x, y| (x + y) % 2 == 0,
            '+' => |_, x, y| x == 0 || y == 0,
            'X' => |_, x, y| x.abs() == y.abs(),
            '*' => |_, x, y| x == 0 || y == 0 || x.abs() == y.abs(),
            '#' => |_, x, y| x.abs() == 1 || y.abs() == 1,
            'H' => |r, x, y| (x - y).abs() <= r,
            'A' => |_, x, y| x == 0 || y == 0 || x == y,
            '3' => |_, x, y| (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0),
            _ => return None,
        }))
    }

    pub fn longest_range(&self) -> i64 {
        match self {
            Self::Triangle => 250,
            Self::Gaussian => 50,
            Self::Plain(_) | Self::Listed(_) => 500,
        }
    }

    pub fn weight(&self, range: i64, x: i64, y: i64) -> i64 {
        let is_centre = (x, y) == (0, 0);
        match self {
            _ if y.abs() > range => 0,
            Self::Triangle => {
                (!is_centre && x.abs() <= 2 * range - if y >= 0 { y } else { -y - 1 }).into()
            }
            _ if x.abs() > range => 0,
            Self::Plain(holds) => (!is_centre && holds(range, x, y)).into(),
            Self::Gaussian => (range + 1 - x.abs()) * (range + 1 - y.abs()),
            Self::Listed(weights) => {
                weights[((y + range) * (2 * range + 1) + x + range) as usize].into()
            }
        }
    }
}
