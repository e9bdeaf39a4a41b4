//! All that touches the real terminal: its input, its output, its modes and its signals.
//!
//! Nothing here blocks the caller. Threads read and write, and say what happened in
//! [`TerminalEvent`]s.

mod codes;
mod environment;
mod event;
mod fallback;
mod images;
mod input;
#[cfg(test)]
mod known;
mod link;
mod modes;
mod output;
mod profile;
mod reply;
mod screen;
mod signals;

use std::io;
use std::time::{Duration, Instant};

use crossterm::Command;
use crossterm::clipboard::CopyToClipboard;
use environment::Environment;
pub(crate) use event::{Notify, TerminalEvent};
use fallback::{Fallback, Verdict};
pub(crate) use images::Image;
use images::Images;
use input::Reader;
use link::Link;
use output::Output;
use profile::Profile;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
pub(crate) use reply::TerminalReply;
use screen::Screen;
pub(crate) use signals::{can_suspend, is_in_background, stop_until_continued};

use super::abilities::Abilities;
use crate::render::{Colours, Rgb};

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

/// One screen's worth of text and pixels.
pub(crate) struct Scene<'a> {
    pub text: &'a Buffer,
    pub caret: Option<Position>,
    /// The rows that may lag behind on a slow link.
    pub board: Rect,
    pub image: Option<Image>,
    /// Whether text will do instead of the image, if the terminal or the link is too slow.
    pub may_fall_back: bool,
}

/// How much of a scene has been sent.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sent {
    All,
    /// The screen showed it already.
    Nothing,
    /// The rest goes when it is shown again.
    Part,
    TooSlowForImages,
}

pub(crate) struct Terminal {
    reader: Reader,
    output: Output,
    link: Link,
    profile: Profile,
    screen: Screen,
    images: Images,
    fallback: Fallback,
    last_frame_bytes: usize,
    is_entered: bool,
    reports_hover: bool,
    reports_pixels: bool,
    /// When the terminal was asked its questions.
    asked_at: Option<Instant>,
}

impl Terminal {
    pub fn open(notify: Notify) -> io::Result<Self> {
        let mut profile = Profile::new(Environment::of_process());
        profile.measure(crossterm::terminal::window_size().ok());
        signals::forward(notify.clone())?;
        Ok(Self {
            reader: Reader::spawn(notify.clone())?,
            output: Output::spawn(notify)?,
            link: Link::new(Instant::now()),
            profile,
            screen: Screen::default(),
            images: Images::default(),
            fallback: Fallback::default(),
            last_frame_bytes: 0,
            is_entered: false,
            reports_pixels: false,
            reports_hover: false,
            asked_at: None,
        })
    }

    /// Takes the terminal over, or again after something else may have changed it.
    pub fn enter(&mut self) -> io::Result<()> {
        modes::enter_raw_mode()?;
        self.reader.set_listening(true);
        (self.screen, self.is_entered, self.reports_hover) = (Screen::default(), true, false);
        self.reports_pixels = false;
        self.write([modes::ENTER, modes::mouse_reports(false)].concat());
        Ok(())
    }

    pub fn is_entered(&self) -> bool {
        self.is_entered
    }

    /// Asks all the questions at once. The replies come as events, or never.
    pub fn ask(&mut self, about_background: bool) {
        let questions = self.profile.questions(about_background);
        if !questions.is_empty() {
            self.asked_at = Some(Instant::now());
            self.link.record_queued(questions.len(), true, Instant::now());
            self.output.write(questions);
        }
    }

    /// Whether the replies to those questions are still to come.
    pub fn awaits_replies(&self) -> bool {
        self.asked_at.is_some() && !self.link.confirms()
    }

    pub fn abilities(&self) -> Abilities {
        self.profile.abilities()
    }

    /// The window has changed, and so perhaps has its font.
    pub fn measure_characters(&mut self) {
        self.profile.measure(crossterm::terminal::window_size().ok());
        if self.profile.tells_character_size() && self.is_entered {
            self.write(reply::ASK_CHARACTER_SIZE.to_vec());
        }
    }

    fn write(&mut self, mut bytes: Vec<u8>) {
        let asks_confirmation = self.link.confirms() && self.is_entered;
        if asks_confirmation {
            bytes.extend(reply::ASK_STATUS);
        }
        self.link.record_queued(bytes.len(), asks_confirmation, Instant::now());
        self.output.write(bytes);
    }

    /// Takes note of an event that tells what the terminal is, or how the link is doing.
    pub fn observe(&mut self, event: &TerminalEvent) {
        if let TerminalEvent::Reply(reply) = event {
            self.profile.learn(reply);
        }
        match *event {
            TerminalEvent::Reply(TerminalReply::Status) => {
                let is_first = !self.link.confirms();
                self.link.confirmed(Instant::now());
                if is_first && self.is_entered && !self.abilities().protocols.is_empty() {
                    self.measure_link();
                }
            }

            TerminalEvent::Written { bytes, took } => {
                self.link.record_accepted(bytes, took, Instant::now())
            }
            _ => {}
        }
    }

    /// When to start on the next frame, if it takes `drawing_time` to make. `None` means after the
    /// next event, at the earliest.
    pub fn ready_at(&self, drawing_time: Duration) -> Option<Instant> {
        // A picture takes about as long to paint as to send, so the next is begun while one leaves.
        let overlaps = self.link.confirms() && self.images.is_showing();
        let (backlog, lead) =
            if overlaps { (self.last_frame_bytes, drawing_time) } else { (0, Duration::ZERO) };
        (self.is_entered && self.output.unwritten() <= backlog)
            .then(|| self.link.ready_at(Instant::now()) - lead)
    }

    /// Writes what has changed since the last scene, or as much of it as the link can take.
    pub fn show(&mut self, scene: Scene) -> Sent {
        let Scene { text, caret, board, image, may_fall_back } = scene;
        let mut image_codes = Vec::new();
        if self.screen.clears_for(text) || self.images.must_clear_before(image.as_ref()) {
            (self.screen, image_codes) = (Screen::default(), self.images.remove());
        }
        let (mut allowance, mut sent) = (self.link.allowance(), Sent::All);
        if let Some(image) = image {
            let codes = self.images.show(image, text, self.profile.sixel_limits);
            let is_weighed = may_fall_back && !codes.is_empty();
            match is_weighed.then(|| self.fallback.weigh(codes.len(), &self.link)) {
                None | Some(Verdict::Send) => image_codes.extend(codes),
                Some(Verdict::MeasureLinkFirst) => {
                    if !self.link.has_unconfirmed() {
                        self.measure_link();
                    }
                    self.images.forget();
                    sent = Sent::Part;
                }
                Some(Verdict::TooSlow) => return Sent::TooSlowForImages,
            }
            // A row of text that came later would wipe out its part of the image.
            allowance = usize::MAX;
        }
        let (codes, is_whole) = self.screen.show(text, caret, board, allowance, &image_codes);
        if codes.is_empty() {
            return if sent == Sent::All { Sent::Nothing } else { sent };
        }
        self.last_frame_bytes = codes.len();
        self.write(codes);
        if is_whole { sent } else { Sent::Part }
    }

    /// Writes enough bytes that do nothing for their confirmation to show the link's speed.
    fn measure_link(&mut self) {
        self.write(modes::NOTHING.repeat(link::TELLING_BYTES.div_ceil(modes::NOTHING.len())));
    }

    pub fn report_mouse(&mut self, with_hover: bool, in_pixels: bool) {
        if self.reports_hover != with_hover {
            self.write(modes::mouse_reports(with_hover).to_vec());
        }
        if self.reports_pixels != in_pixels {
            self.write(modes::mouse_units(in_pixels).to_vec());
        }
        (self.reports_hover, self.reports_pixels) = (with_hover, in_pixels);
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
            self.report_mouse(self.reports_hover, false);
            self.is_entered = false;
            let removal = self.images.remove();
            self.write([&removal, modes::LEAVE].concat());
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
