//! What a tab remembers of its searches and its commands, and the one that is under way.

use std::time::{Duration, Instant};

use crate::geometry::Rect;
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::search::Search;
use crate::work::CancelToken;

/// A key that repeats this soon is being held down.
const KEY_REPEAT: Duration = Duration::from_millis(600);

/// Work that goes on beside a live board.
pub(super) struct Work {
    /// What it is doing, in words.
    pub doing: String,
    pub began: Instant,
    pub cancel: CancelToken,
}

/// A board's way back in time.
#[derive(Clone)]
pub(super) struct Past {
    /// What the board was, and the ancestor that stands in for it, so many generations earlier.
    pub present: Pattern,
    pub earliest: Pattern,
    pub depth: u32,
}

#[derive(Clone)]
pub(super) struct SelectionSearch {
    pub search: Search,
    pub area: Rect,
    /// What it is for, in words.
    pub name: String,
    pub rule: Rule,
    pub has_found: bool,
}

#[derive(Default)]
pub(super) struct Finds {
    pub work: Option<Work>,
    pub past: Option<Past>,
    pub has_offered_past: bool,
    /// When the board last stepped back through its own history, or the key for that last repeated.
    pub stepped_back_at: Option<Instant>,
    /// The last search in a selection that found something, with its finds ruled out.
    pub last_search: Option<SelectionSearch>,
    pub last_command: String,
}

impl Finds {
    pub fn board_changed(&mut self) {
        self.has_offered_past = false;
    }

    /// Whether the start was reached by holding the key down, which is no request for a past.
    pub fn is_key_held(&mut self, now: Instant) -> bool {
        self.stepped_back_at =
            self.stepped_back_at.filter(|&then| now < then + KEY_REPEAT).map(|_| now);
        self.stepped_back_at.is_some()
    }

    /// Stops the work, and returns whether there was any.
    pub fn stop(&mut self) -> bool {
        self.work.take().inspect(|work| work.cancel.cancel()).is_some()
    }

    /// The seconds that the work has taken are shown, so it is drawn again at each.
    pub fn next_tick(&self, now: Instant) -> Option<Instant> {
        self.work
            .as_ref()
            .map(|work| work.began + Duration::from_secs((now - work.began).as_secs() + 1))
    }
}
