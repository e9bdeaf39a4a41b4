//! What the runner is told, and what it says without being asked.

use super::aim::ViewRequest;
use super::speed::Speed;
use crate::board::{Drifts, EditError, EditKind, PatternToOpen};
use crate::pattern::Pattern;
use crate::population::Population;
use crate::universe::{StepError, Universe};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    Paused,
    Forward,
    Backward,
}

pub(crate) enum Command {
    View(Box<ViewRequest>),
    Move(Motion),
    SetSpeed(Speed),
    /// The generations that a step takes. The speed counts such steps.
    SetStep(u128),
    /// Pause on reaching this generation.
    StopAt(u128),
    StepForward,
    StepBack,
    /// Head for a generation at full speed, in either direction.
    GoTo(Target),
    /// Give up on a step, a `GoTo` or a long edit. This one jumps the queue.
    Cancel,
    Reset,
    /// Make the present generation the start.
    StartHere,
    /// An edit that `continues` the last one is undone together with it.
    Edit {
        edit: EditKind,
        continues: bool,
    },
    Open(Box<PatternToOpen>),
    /// Give the open board another document number, as a change that can be undone.
    SetDocument(u64),
    /// Pause, and free the engines' memory, since the tab is no longer in front.
    Sleep,
    /// Go on with any step or jump that [`Self::Sleep`] broke off.
    Wake,
    /// The other tabs hold this many bytes of the memory cap.
    SetOtherTabsMemory(usize),
    Undo,
    Redo,
    /// Show the universe to a function, which is how requests read the board.
    Inspect(Timing, Box<dyn FnOnce(&Universe) + Send>),
}

impl Command {
    /// Whether a new frame will follow it. Frames count these commands.
    pub fn is_shown(&self) -> bool {
        !matches!(self, Self::Inspect(..))
    }
}

/// A generation, as the keys name it. The runner works it out, since only it knows where the
/// board is or is heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Generation(u128),
    Ahead(u128),
    Behind(u128),
    /// One notch along the timeline.
    NextNotch,
    PreviousNotch,
    Start,
    Latest,
}

/// When the universe is to be inspected. It is always after the commands that came before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Timing {
    /// At once, even in the middle of a step or a jump.
    Now,
    /// At the end of any step or jump.
    OnArrival,
    /// Likewise, and without breaking off the engine's present work.
    WhenConvenient,
}

#[derive(Debug)]
pub(crate) enum BoardEvent {
    /// There is a frame in the slot.
    FrameReady,
    /// The cells changed other than by stepping. This is the board as last opened or edited.
    Changed {
        pattern: Box<Pattern>,
        drifts: Drifts,
        document: u64,
        change: Change,
    },
    /// The answer to [`Command::Sleep`], with the memory that the board still holds.
    Asleep {
        bytes: usize,
    },
    /// The runner paused by itself.
    Stopped(News),
    News(News),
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

/// Something that the person should hear. The app puts it in words, since it knows the keys.
#[derive(Debug)]
pub(crate) enum News {
    AtStart,
    /// A step back was asked for at the start.
    NoStepBack,
    /// A jump back was to go this many generations past the start.
    PastStart(u128),
    Reached(u128),
    CannotStep(StepError),
    NotEdited(EditError),
    LeftOffGrid(Population),
    ResetDroppedEdits,
    /// The ship that the camera was tracking is no longer there.
    LostShip,
    /// The name of the change, if there was one.
    Undid(Option<&'static str>),
    Redid(Option<&'static str>),
}
