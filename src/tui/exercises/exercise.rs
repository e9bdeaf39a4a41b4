//! One step of the tour, or one puzzle, as its file describes it.

use serde::{Deserialize, Deserializer};

use crate::pattern::{Cells, Pattern};

/// Something for the person to do or to make. `assets/README.md` describes the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Exercise {
    pub name: String,
    pub title: String,
    pub task: String,
    pub hint: Option<String>,
    pub praise: String,
    #[serde(default, deserialize_with = "cells")]
    pub board: Option<Cells>,
    #[serde(default, deserialize_with = "cells")]
    pub piece: Option<Cells>,
    /// The cells of the board that one right answer changes.
    #[serde(default, deserialize_with = "cells")]
    pub solution: Option<Cells>,
    #[serde(default)]
    pub is_marked: bool,
    pub cursor: Option<(i64, i64)>,
    pub speed: Option<u64>,
    pub does: Option<RequiredAction>,
    pub makes: Option<Requirements>,
}

/// Something that the person does, by whatever key or gesture.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RequiredAction {
    /// Goes forward, or back, by this many generations.
    Run(u64),
    Rewind(u64),
    /// Asks for at least this many generations a second.
    Speed(u64),
    /// Moves the cursor this many times in the explain view.
    Visit(u64),
    Explain,
    Open,
}

/// What an answer has to be. `assets/README.md` describes the fields.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Requirements {
    pub(super) least_cells: Option<u64>,
    pub(super) most_cells: Option<u64>,
    pub(super) most_changes: Option<u64>,
    pub(super) keeps_board: bool,
    pub(super) starts_as: Option<Vec<String>>,
    pub(super) is: Option<String>,
    pub(super) other_than: Option<String>,
    pub(super) heading: Option<(i64, i64)>,
    pub(super) least_lifespan: Option<u64>,
    pub(super) leaves: Option<Vec<String>>,
    pub(super) spares: Option<(u32, u32)>,
}

fn cells<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Cells>, D::Error> {
    let rle = format!("x = 0, y = 0\n{}", String::deserialize(input)?);
    Ok(Some(rle.parse::<Pattern>().map_err(serde::de::Error::custom)?.cells.live().clone()))
}

impl Exercise {
    /// Whether these changes to its board are more than an attempt at it, and so are worth keeping.
    pub fn is_exceeded_by(&self, changes: &Cells) -> bool {
        let solution = self.solution.clone().unwrap_or_default();
        match self.is_marked && self.piece.is_none() {
            true => !changes.without(&solution).is_empty(),
            false => changes.population() > solution.population(),
        }
    }
    /// Its board with the solution applied, if it has both.
    pub fn solved_board(&self) -> Option<Cells> {
        Some(self.board.as_ref()?.differences(self.solution.as_ref()?))
    }
}
