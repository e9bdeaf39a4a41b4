//! How a dialog answers an event.

use std::path::PathBuf;

use crate::format::Format;
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::store::Origin;
use crate::tui::runner::{Edit, Target};
use crate::tui::state::documents::Version;
use crate::tui::state::keys::Action;

pub(crate) enum Response {
    Stay,
    Close,
    /// The dialog closes, and the event goes to the board.
    PassOn,
    /// The dialog closes, having got what it was for.
    Choose(Choice),
    /// The dialog stays open while this is written, so that a failure can be put right.
    Save {
        pattern: Box<Pattern>,
        version: Version,
        path: PathBuf,
        format: Format,
    },
}

pub(crate) enum Choice {
    Action(Action),
    Open(Origin),
    Place(Origin),
    Edit(Edit),
    Generation(Target),
    Cell(Point),
    ForecastDistance(u128),
    Export(Box<Pattern>, PathBuf),
}
