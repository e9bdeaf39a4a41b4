//! What the interface knows, and how each message changes it. There is no I/O here.
//!
//! ```text
//! key -> keymap -> Action -> App::update -> a part -> Effect -> runner, jobs, terminal
//!                            draw(&App)  <- Message <-
//! ```
//!
//! [`App`] routes each message to a [`tab`] or to another of its parts. A tab has one board, and all
//! that goes with it. What a part wants done outside goes in a tab's [`outbox`].

mod about;
mod app;
mod appearance;
mod cycle;
mod dialog;
mod dialog_slot;
mod documents;
mod editing;
mod explain;
mod finds;
mod ghost;
mod guide;
mod guiding;
mod hints;
mod input_queue;
mod insight;
mod keeping;
mod keys;
mod layout;
mod menu_layout;
mod navigation;
mod outbox;
mod playback;
mod quitting;
mod screensaver;
mod tab;
mod tab_bar;
mod tab_id;
mod tabs;
mod waiting;
pub(crate) mod wrap;

pub(crate) use about::AboutLine;
pub(crate) use app::{App, Launch, Message, Start};
pub(crate) use appearance::Preferences;
pub(crate) use dialog::{
    Deletion, Dialog, Entry, HELP_COLUMN_WIDTH, HelpDialog, Hunt, List, Menu, MenuItem,
    NotesEditor, Outcomes, Page, Picker, PickerItem, Prompt, RuleChooser, SaveDialog, Selectors,
    Setting, Shelf, Switch, Switches, WordsField, facts,
};
pub(crate) use editing::Tool;
pub(crate) use explain::{Fate, Lesson, Subject};
pub(crate) use guide::{Attempt, AttemptStatus, Guide, Offer};
#[cfg(test)]
pub(crate) use keys::Chord;
pub(crate) use keys::{Action, Keymap};
pub(crate) use layout::{Docked, Panels, ScreenLayout, centred};
pub(crate) use menu_layout::MenuLayout;
pub(crate) use outbox::{Effect, TerminalEffect};
pub(crate) use tab::TabMessage;
pub(crate) use tab_id::TabId;
