//! What the interface knows, and how each message changes it. There is no I/O here.
//!
//! ```text
//! key -> keymap -> Action -> App::update -> a part -> Effect -> runner, jobs, terminal
//!                            draw(&App)  <- Message <-
//! ```
//!
//! [`App`] routes. Each part below it changes only its own fields, though a dialog may read the
//! others. What a part wants done outside goes in the [`outbox`].

mod app;
mod appearance;
mod dialog;
mod documents;
mod editing;
mod explain;
mod ghost;
mod guide;
mod hints;
mod insight;
mod keeping;
mod keys;
mod layout;
mod menu_layout;
mod navigation;
mod outbox;
mod playback;
mod screensaver;
mod waiting;

pub(crate) use app::{App, Launch, Message, Start};
pub(crate) use appearance::Preferences;
pub(crate) use dialog::{
    Deletion, Dialog, Entry, HELP_COLUMN_WIDTH, HelpDialog, Hunt, Menu, MenuItem, NotesEditor,
    Outcomes, Page, Picker, PickerItem, Prompt, RuleChooser, SaveDialog, Setting, Switch, Tab,
    facts,
};
pub(crate) use documents::Resumed;
pub(crate) use editing::Tool;
pub(crate) use explain::{Fate, Lesson, Subject};
pub(crate) use guide::{Attempt, Guide, Standing};
#[cfg(test)]
pub(crate) use keys::Chord;
pub(crate) use keys::{Action, Keymap};
pub(crate) use layout::{Docked, Panels, ScreenLayout, centred};
pub(crate) use menu_layout::MenuLayout;
pub(crate) use outbox::{Effect, TerminalEffect};
