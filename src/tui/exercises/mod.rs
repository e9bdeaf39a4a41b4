//! The tour's steps and the puzzles. Both are exercises, read from `assets/exercises/`.

mod exercise;
mod judge;

use std::sync::LazyLock;

pub(crate) use exercise::{Exercise, RequiredAction};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Series {
    Tour,
    Puzzles,
}

impl Series {
    pub fn exercises(self) -> &'static [Exercise] {
        static TOUR: LazyLock<Vec<Exercise>> =
            LazyLock::new(|| parse(include_str!("../../../assets/exercises/tour.toml")));
        static PUZZLES: LazyLock<Vec<Exercise>> =
            LazyLock::new(|| parse(include_str!("../../../assets/exercises/puzzles.toml")));
        match self {
            Self::Tour => &TOUR,
            Self::Puzzles => &PUZZLES,
        }
    }
}

fn parse(text: &str) -> Vec<Exercise> {
    #[derive(Deserialize)]
    struct File {
        exercise: Vec<Exercise>,
    }
    toml::from_str::<File>(text).expect("tests play every exercise").exercise
}
