//! The app does no I/O and no long work. It asks for these, and is told how they went.

use std::path::PathBuf;

use crossterm::event::Event;

use crate::analysis::{Identity, Sighting};
use crate::files::{DrawingId, Listed, Origin, Source, Stage, Stamp};
use crate::format::Format;
use crate::geometry::Rect;
use crate::pattern::{Cells, Pattern};
use crate::population::Population;
use crate::runner::{Command, Frame, Report};
use crate::view::Colours;

/// Everything that can happen to the app.
pub(crate) enum Message {
    Input(Event),
    Frame(Box<Frame>),
    Report(Report),
    Done(Done),
    /// The time that the app asked to be woken at has come.
    Tick,
}

pub(crate) enum Effect {
    Command(Command),
    Chore(Box<Chore>),
    Terminal(Request),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Request {
    SetClipboard(String),
    Suspend,
    Quit,
}

pub(crate) enum Chore {
    Load(Origin, Intent),
    /// Read text that was pasted into the terminal.
    Parse(String),
    /// Write cells as RLE, for the clipboard.
    Encode(Pattern),
    Save(Saving),
    Export(Pattern, PathBuf, Colours),
    /// Find out whether writing here would replace a file.
    Probe(PathBuf),
    /// Write a stage of a drawing to the state folder, or else the last board.
    Keep(Option<(DrawingId, Stage)>, Pattern),
    /// A drawing has been saved, perhaps exactly as one of its stages.
    Retire(DrawingId, Option<Stage>),
    CompletePath(String),
    ListFolder(PathBuf),
    /// List the kept boards, and the files in the configured folders.
    Survey,
    Preview(PathBuf),
    /// Find the objects, leaving out any that the edge of this area may have cut.
    Spot(Pattern, Option<Rect>),
    Identify(Pattern),
    /// Find when the pattern settles, within this many generations.
    Settle {
        pattern: Pattern,
        effort: u64,
        revision: u64,
    },
    Forecast(Pattern, u128),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Intent {
    Open,
    Place,
    /// The watched file has changed.
    Reload,
}

pub(crate) struct Saving {
    pub pattern: Pattern,
    pub path: PathBuf,
    pub format: Format,
}

pub(crate) enum Done {
    Loaded(Result<Box<Source>, String>, Intent),
    Parsed(Result<Pattern, String>),
    Encoded(Option<String>),
    Saved(Box<Saving>, Result<Option<Stamp>, String>),
    NotKept(String),
    Probed(Option<Stamp>),
    Completed(String, Vec<String>),
    Listed(PathBuf, Vec<Listed>),
    Surveyed {
        kept: Vec<Listed>,
        library: Vec<Listed>,
    },
    Previewed(PathBuf, Result<Pattern, String>),
    /// The objects among this many cells, or `None` if those were too many to look through.
    Spotted(Option<Vec<Sighting>>, Population),
    Identified(Identity),
    Settled {
        generation: Option<u128>,
        revision: u64,
    },
    Forecast(Result<Cells, String>),
    /// All that some chores have to say.
    Remark(Result<String, String>),
}
