//! What a tab is told from outside, and what it asks of the app.

use crate::files::Source;
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::render::Zoom;
use crate::rule::Rule;
use crate::store::KeptTab;
use crate::tui::jobs::Answer;
use crate::tui::runner::{BoardEvent, Change, Frame};
use crate::tui::state::dialog::Dialog;
use crate::tui::state::guide::GuideStep;

/// What a tab's runner, jobs or file have to say.
pub(crate) enum TabMessage {
    Frame(Box<Frame>),
    Board(BoardEvent),
    Answer(Answer),
    WatchedFileChanged,
}

/// What a tab cannot do by itself.
pub(in crate::tui::state) enum TabEvent {
    OpenDialog(Dialog),
    /// These cells go on the clipboard.
    Copied(Pattern),
    /// The cells changed other than by stepping.
    Changed(Change),
    /// A pattern has been read. The app knows which tab is to have it.
    Loaded(Box<Loaded>),
    /// The board, for the rule dialog, for a duplicate, or to be laid over the tab in front.
    BoardForTrials(Pattern),
    BoardToDuplicate(Pattern),
    BoardToCompare(Pattern),
    /// The rule in which to hunt, a root for the seeds, and the symmetry of the soup that is open.
    Hunt {
        rule: Rule,
        root: String,
        symmetry: Option<crate::Symmetry>,
    },
    /// An action of the guide's, now that every edit before it has been heard of.
    Guide(GuideStep),
    /// The tab has done what it can to get its drawings on disk.
    AutosaveFinished,
    /// What `--resume` needs to bring the tab back.
    ResumeEntry(Box<KeptTab>),
    /// The runner has freed its engines, and still holds this many bytes.
    Asleep(usize),
}

pub(in crate::tui::state) struct Loaded {
    pub source: Source,
    pub is_for_new_tab: bool,
    pub destination: Option<Destination>,
}

/// Where the camera goes after a newly opened pattern has been fitted.
#[derive(Clone, Copy)]
pub(in crate::tui::state) enum Destination {
    View {
        centre: Point,
        zoom: Option<Zoom>,
    },
    /// Where a soup of the hunt has settled, and the object that was chosen.
    Find {
        generation: u128,
        place: Option<Point>,
    },
}
