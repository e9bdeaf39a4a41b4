//! What the app is told: how to start, and then each thing that happens.

use std::path::PathBuf;

use crossterm::event::Event;

use crate::files::Source;
use crate::render::Rgb;
use crate::rule::Rule;
use crate::store::{Resumable, Resumed};
use crate::tui::abilities::Abilities;
use crate::tui::runner::Speed;
use crate::tui::state::appearance::Preferences;
use crate::tui::state::keys::Keymap;
use crate::tui::state::tab::TabMessage;
use crate::tui::state::tab_id::TabId;

/// How the app is to start.
pub(crate) struct Launch {
    /// One for each tab.
    pub starts: Vec<Start>,
    /// What the person should know of their options, or of the kept board.
    pub warnings: Vec<String>,
    pub paused: bool,
    pub takes_tour: bool,
    pub speed: Option<Speed>,
    /// The speed where neither a flag nor the pattern gives one.
    pub usual_speed: Speed,
    pub step: Option<u128>,
    pub stop_at: Option<u128>,
    pub preferences: Preferences,
    pub keymap: Keymap,
    /// What has been seen of the tour, and which puzzles have been solved.
    pub progress: Vec<String>,
    /// The drawing to offer from an earlier run, and what to call it.
    pub drawing: Option<(String, Resumable)>,
    /// The working folder.
    pub folder: PathBuf,
    /// For soups and random fills.
    pub seed: u64,
    /// A number that no other run of the program has.
    pub run: u64,
}

pub(crate) enum Start {
    Pattern(Box<Source>),
    Resumed(Box<Resumed>),
    Blank(Rule),
    Screensaver,
}

/// Everything that can happen to the app.
pub(crate) enum Message {
    Input(Event),
    /// A lone ESC has come. It is probably the Esc key, but could still be the start of another.
    MaybeEscape,
    /// It was the start of something else.
    NotEscape,
    /// The terminal has said what colour it is.
    Background(Rgb),
    Abilities(Abilities),
    /// The terminal or the link cannot take pictures as fast as they come.
    PixelsTooSlow,
    Tab(TabId, TabMessage),
    /// There is no shell that could continue the program.
    CannotSuspend,
    /// The time that the app asked to be woken at has come.
    Tick,
}
