//! Playing in the terminal.
//!
//! | Part | Job |
//! |---|---|
//! | [`runner`] | The thread that owns the universe, its timeline and its undo log |
//! | [`exercises`] | The tour and the puzzles, and how an answer is judged |
//! | [`jobs`] | Files and analysis, on threads of their own |
//! | [`state`] | What the interface knows, and how each message changes it |
//! | [`draw`] | Draws the state |
//! | [`terminal`] | Input, output and signals |
//!
//! A [`session`] joins the runner, the jobs and the state, and the [`event_loop`] joins that to the
//! terminal.

mod abilities;
mod draw;
mod event_loop;
mod exercises;
mod jobs;
mod runner;
mod session;
mod settings;
mod state;
mod terminal;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::{Arc, mpsc};

use anyhow::{Context, Result};
pub(crate) use draw::thumbnail;
use event_loop::{EventLoop, Wake};
use jobs::{Reload, Tools};
pub(crate) use runner::Speed;
use session::Session;
pub(crate) use settings::Settings;
pub(crate) use state::{Docked, Guide, Launch, Panels, Preferences, ScreenLayout, Start, facts};
use state::{Message, TabId, TabMessage};
use terminal::Terminal;
pub(crate) use terminal::{guess_background, window};

use crate::files::Stamp;
use crate::rule::RuleSources;
use crate::store::StateFolder;
use crate::work::Options;

/// What playing works with, apart from the app's own settings.
pub(crate) struct Resources {
    pub options: Options,
    /// Where boards are kept, if there is a home folder.
    pub kept: Option<StateFolder>,
    pub folders: Vec<PathBuf>,
    pub rules: RuleSources,
    pub watched: Option<WatchedFile>,
}

/// A pattern to reload whenever its file changes, or that of its rule.
pub(crate) struct WatchedFile {
    /// Each with its state from before it was read, so that no change can slip by.
    pub files: Vec<(PathBuf, Option<Stamp>)>,
    pub reload: Reload,
}

/// Plays until the person quits, and until every file is written.
pub(crate) fn play(launch: Launch, resources: Resources, asks_background: bool) -> Result<()> {
    let Resources { options, kept, folders, rules, watched } = resources;
    let (sender, inbox) = mpsc::channel();
    // Sending fails only once the loop has ended, when nothing matters any more.
    let wake = move |reason: Wake| _ = sender.send(reason);

    let wake_for_terminal = wake.clone();
    let notify = Arc::new(move |event| wake_for_terminal(Wake::Terminal(event)));
    let terminal = Terminal::open(notify).context("cannot use the terminal")?;
    event_loop::report_panics(wake.clone());

    let post = move |message: Message| wake(Wake::App(Box::new(message)));
    let reload = watched.map(|WatchedFile { files, reload }| {
        for (path, stamp) in files {
            let post = post.clone();
            jobs::watch_file(path, stamp, move || {
                post(Message::Tab(TabId::FIRST, TabMessage::WatchedFileChanged))
            });
        }
        reload
    });
    let tools = Tools::new(&options, kept, folders, rules, reload);
    let session = Session::start(launch, window(), terminal.abilities(), options, tools, post);
    EventLoop::new(session, terminal, inbox).run(asks_background)
}
