//! How a dialog answers an event.

use std::path::PathBuf;

use super::list::Pick;
use crate::analysis::Candidate;
use crate::board::EditKind;
use crate::files::Origin;
use crate::format::{Format, Loss};
use crate::geometry::Point;
use crate::pattern::{HashSoup, Notes, Pattern};
use crate::render::Framing;
use crate::rule::Rule;
use crate::tui::runner::Target;
use crate::tui::state::documents::Version;
use crate::tui::state::keeping::KeptEdit;
use crate::tui::state::keys::Action;

pub(crate) enum Response {
    Stay,
    Close,
    /// The dialog closes, and the event goes to the board.
    PassOn,
    /// The dialog closes, having got what it was for.
    Choose(Choice),
    /// The dialog stays open while this is written, so that a failure can be put right.
    Save(Box<Saving>),
    /// The dialog stays open, and the board behind it runs under this rule.
    TryRule(Rule),
    /// The dialog stays open, and these words float on the board.
    TryWords(Option<Box<Pattern>>),
}

/// A picture or a film to be made.
pub(crate) struct Export {
    pub pattern: Pattern,
    pub path: PathBuf,
    pub framing: Framing,
    pub is_reversed: bool,
}

/// A version of the open document, and where it is to be written.
pub(crate) struct Saving {
    pub pattern: Pattern,
    pub version: Version,
    pub path: PathBuf,
    pub format: Format,
    pub losses: Vec<Loss>,
    /// The edit that this saves in place of the state folder, at quitting.
    pub rescues: Option<KeptEdit>,
}

pub(crate) enum Choice {
    Action(Action),
    Puzzle(usize),
    Open(Origin),
    OpenInNewTab(Origin),
    Place(Origin),
    State(u8),
    /// Where and how the ghost is to land.
    Candidate(Box<Candidate>),
    /// A soup of the hunt, and the object in it that is wanted.
    Find {
        soup: HashSoup,
        rule: Rule,
        apgcode: Option<String>,
    },
    /// An object of the census, by its code.
    Object(String),
    Edit(EditKind),
    Generation(Target),
    Cell(Point),
    ForecastDistance(u128),
    StepSize(u128),
    Notes(Notes),
    Pick(Pick),
    Label(String),
    Bookmark(String),
    /// A command for the shell.
    Command(String),
    Export(Box<Export>),
    /// The words to hold, if any.
    Words(Option<Box<Pattern>>),
}
