//! What the runner is told, and what it says back.

use super::{Edit, Look, Speed};
use crate::geometry::Rect;
use crate::pattern::Pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    Paused,
    Forward,
    Backward,
}

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Look(Look),
    Move(Motion),
    SetSpeed(Speed),
    /// Pause on reaching this generation.
    StopAt(u128),
    StepForward,
    StepBack,
    /// Head for a generation at full speed, in either direction.
    GoTo(u128),
    /// Give up on a step or a `GoTo`. This one jumps the queue.
    Cancel,
    Reset,
    /// An edit that `continues` the last one is undone together with it.
    Edit {
        edit: Edit,
        continues: bool,
    },
    Open(Box<Opening>),
    Undo,
    Redo,
    /// Send back the cells, or only those in an area.
    Snapshot(Purpose, Option<Rect>),
}

impl Command {
    /// Whether a new frame will follow it. Frames count these commands.
    pub fn is_shown(&self) -> bool {
        !matches!(self, Self::Snapshot(..))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Opening {
    pub pattern: Pattern,
    /// A later generation of it to start from, with `pattern` as its past.
    pub present: Option<Pattern>,
    /// The app's own number for the pattern's name, notes and file. Undo brings it back.
    pub document: u64,
}

/// Why a snapshot was asked for. The runner only hands it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Copy,
    Cut,
    Lift,
    SelectAll,
    Save,
    SaveAs,
    Export,
    Identify,
    Forecast,
    Spot,
    Quit,
}

#[derive(Debug)]
pub(crate) enum Report {
    /// There is a frame in the slot.
    Frame,
    /// The cells changed other than by stepping, and now stand like this.
    Changed {
        pattern: Pattern,
        document: u64,
        change: Change,
    },
    /// The runner paused by itself, for this reason.
    Stopped(String),
    Notice(String),
    Snapshot(Purpose, Pattern),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Opened,
    Edited,
    /// By undo, redo or reset. `drawn` tells whether the cells still owe anything to an edit.
    Restored {
        drawn: bool,
    },
}
