//! All that touches the real terminal: its input, its output, its modes and its signals.
//!
//! Nothing here blocks the caller. Threads read and write, and say what happened in
//! [`TerminalEvent`]s.

mod event;
mod input;
mod link;
mod modes;
mod output;
mod reply;
mod screen;
mod signals;

use std::io;
use std::time::{Duration, Instant};

use crossterm::Command;
use crossterm::clipboard::CopyToClipboard;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

pub(crate) use event::{Notify, TerminalEvent};
pub(crate) use reply::TerminalReply;
pub(crate) use signals::{can_suspend, is_in_background, stop_until_continued};

use crate::picture::{Colours, Rgb};
use input::Reader;
use link::Link;
use output::Output;
use screen::Screen;

/// The window, or the classic size for a terminal that will not tell.
pub(crate) fn window() -> Rect {
    let known = crossterm::terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
    let (columns, rows) = known.unwrap_or((80, 24));
    Rect::new(0, 0, columns, rows)
}

/// The colour to assume until the terminal answers.
pub(crate) fn guess_background() -> Rgb {
    let hint = std::env::var("COLORFGBG").unwrap_or_default();
    if matches!(hint.rsplit(';').next(), Some("7" | "15")) { Colours::LIGHT } else { Colours::DARK }
}

pub(crate) struct Terminal {
    reader: Reader,
    output: Output,
    link: Link,
    screen: Screen,
    is_entered: bool,
    reports_hover: bool,
    /// When the terminal was asked its questions.
    asked_at: Option<Instant>,
}

impl Terminal {
    pub fn open(notify: Notify) -> io::Result<Self> {
        signals::forward(notify.clone())?;
        Ok(Self {
            reader: Reader::spawn(notify.clone())?,
            output: Output::spawn(notify)?,
            link: Link::new(Instant::now()),
            screen: Screen::default(),
            is_entered: false,
            reports_hover: false,
            asked_at: None,
        })
    }

    /// Takes the terminal over, or again after something else may have changed it.
    pub fn enter(&mut self) -> io::Result<()> {
        modes::enter_raw_mode()?;
        self.reader.set_listening(true);
        (self.screen, self.is_entered, self.reports_hover) = (Screen::default(), true, false);
        self.write([modes::ENTER, modes::mouse_reports(false)].concat());
        Ok(())
    }

    pub fn is_entered(&self) -> bool {
        self.is_entered
    }

    /// Asks all the questions at once. The replies come as events, or never.
    pub fn ask(&mut self, about_background: bool) {
        // Windows delivers replies differently, and the Linux console prints what it does not know.
        let term = std::env::var("TERM").unwrap_or_default();
        if cfg!(windows) || term == "dumb" {
            return;
        }
        let background =
            if about_background && term != "linux" { reply::ASK_BACKGROUND } else { b"" };
        let questions = [background, reply::ASK_STATUS].concat();
        self.asked_at = Some(Instant::now());
        self.link.wrote(questions.len(), true, Instant::now());
        self.output.write(questions);
    }

    fn write(&mut self, mut bytes: Vec<u8>) {
        let asks_confirmation = self.link.confirms() && self.is_entered;
        if asks_confirmation {
            bytes.extend(reply::ASK_STATUS);
        }
        self.link.wrote(bytes.len(), asks_confirmation, Instant::now());
        self.output.write(bytes);
    }

    /// Takes note of an event that tells how the link is doing.
    pub fn observe(&mut self, event: &TerminalEvent) {
        match *event {
            TerminalEvent::Reply(TerminalReply::Status) => self.link.confirmed(Instant::now()),
            TerminalEvent::Written { bytes, took } => {
                self.link.written(bytes, took, Instant::now())
            }
            _ => {}
        }
    }

    /// When the next frame may be written. `None` means after the next event, at the earliest.
    pub fn ready_at(&self) -> Option<Instant> {
        (self.is_entered && self.output.unwritten() == 0)
            .then(|| self.link.ready_at(Instant::now()))
    }

    /// Writes what has changed since the last frame. If the link cannot take it all, some rows of
    /// the `board` are left for the next time, and this returns false.
    pub fn show(&mut self, frame: &Buffer, caret: Option<Position>, board: Rect) -> bool {
        let (codes, is_whole) = self.screen.show(frame, caret, board, self.link.allowance());
        if !codes.is_empty() {
            self.write(codes);
        }
        is_whole
    }

    pub fn report_hover(&mut self, wanted: bool) {
        if self.reports_hover != wanted {
            self.reports_hover = wanted;
            self.write(modes::mouse_reports(wanted).to_vec());
        }
    }

    pub fn set_clipboard(&mut self, text: String) {
        let mut code = String::new();
        if CopyToClipboard::to_clipboard_from(text).write_ansi(&mut code).is_ok() {
            self.write(code.into_bytes());
        }
    }

    /// Starts giving the terminal back. Once it [`is_quiet`](Self::is_quiet), [`Self::release`] it.
    pub fn leave(&mut self) {
        if self.is_entered {
            self.is_entered = false;
            self.write(modes::LEAVE.to_vec());
        }
    }

    /// Whether all has been written, and no reply is on its way that the shell would get instead.
    pub fn is_quiet(&self) -> bool {
        const FIRST_REPLY_PATIENCE: Duration = Duration::from_millis(300);
        let may_yet_answer = self.asked_at.is_some_and(|at| at.elapsed() < FIRST_REPLY_PATIENCE);
        let expects_reply = self.link.has_unconfirmed() && (self.link.confirms() || may_yet_answer);
        self.output.unwritten() == 0 && !expects_reply
    }

    /// How many bytes the terminal has yet to take.
    pub fn unwritten(&self) -> usize {
        self.output.unwritten()
    }

    pub fn release(&mut self) {
        self.reader.set_listening(false);
        if !is_in_background() {
            modes::leave_raw_mode();
        }
    }
}
