//! The speeds that a board can be played at.

use std::fmt;
use std::str::FromStr;

use crate::count::parse_count;
use crate::text::brief;

/// Steps a second.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ladder_runs_from_one_to_flat_out() {
        assert_eq!(Speed::Rate(1).slower(), Speed::Rate(1));
        assert_eq!(Speed::Rate(45).faster(), Speed::Rate(60));
        assert_eq!(Speed::Max.slower().faster(), Speed::Max);
    }
}
