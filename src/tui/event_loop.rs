//! The loop that joins the session to the terminal, and how it is suspended and ended.
//!
//! It waits only on its inbox. So a terminal that stops reading stops the picture and nothing else:
//! drawings are still kept, and signals are still obeyed.

use std::io::{self, IsTerminal, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use crossterm::event::Event;
use ratatui::buffer::Buffer;

use super::abilities::Abilities;
use super::draw::{self, Drawn};
use super::session::Session;
use super::state::{Message, TerminalEffect};
use super::terminal::{self, Image, Scene, Sent, Terminal, TerminalEvent, TerminalReply};
use crate::files;
use crate::render::Palette;

/// Keys and frames that come faster than this are drawn together.
const DRAW_INTERVAL: Duration = Duration::from_millis(12);
/// The first frame waits this long for replies, so as not to show text and then pixels.
const REPLY_PATIENCE: Duration = Duration::from_millis(25);
/// A terminal that takes nothing for this long has stopped reading.
const TERMINAL_PATIENCE: Duration = Duration::from_secs(1);
/// How long quitting waits for a step to end before breaking it off, and then before giving up.
const STEP_PATIENCE: Duration = Duration::from_millis(500);
const RUNNER_PATIENCE: Duration = Duration::from_secs(10);
/// Writes that take longer than this at quitting are announced.
const SILENT_WAIT: Duration = Duration::from_millis(300);

/// Everything that wakes the loop.
pub(super) enum Wake {
    App(Box<Message>),
    Terminal(TerminalEvent),
    Panicked(String),
}

/// A panic on any thread ends the loop. Its message is printed once the terminal is restored.
pub(super) fn report_panics(wake: impl Fn(Wake) + Send + Sync + 'static) {
    panic::set_hook(Box::new(move |panic| wake(Wake::Panicked(panic.to_string()))));
}

pub(super) struct EventLoop {
    session: Session,
    terminal: Terminal,
    inbox: Receiver<Wake>,
    /// What the app was last told that the terminal can do.
    abilities: Abilities,
    text: Buffer,
    /// Whether the screen is behind the app, and when it may next be drawn.
    is_dirty: bool,
    next_draw: Instant,
    drawing_time: Duration,
    wants_to_suspend: bool,
    wants_to_quit: bool,
    /// Ctrl-C has come while quitting, so the writes are not to be waited for.
    wants_to_abandon: bool,
    panic: Option<String>,
}

impl EventLoop {
    pub fn new(session: Session, terminal: Terminal, inbox: Receiver<Wake>) -> Self {
        Self {
            abilities: terminal.abilities(),
            session,
            terminal,
            inbox,
            text: Buffer::default(),
            is_dirty: true,
            // The first frame waits this once, for the board.
            next_draw: Instant::now() + DRAW_INTERVAL,
            drawing_time: Duration::ZERO,
            wants_to_suspend: false,
            wants_to_quit: false,
            wants_to_abandon: false,
            panic: None,
        }
    }

    pub fn run(mut self, asks_background: bool) -> Result<()> {
        // Even after a panic here, what was drawn is worth keeping.
        let played = panic::catch_unwind(AssertUnwindSafe(|| self.play(asks_background)));
        self.wants_to_quit = true;
        let quit = panic::catch_unwind(AssertUnwindSafe(|| self.quit()));
        if quit.is_err() {
            self.terminal.leave();
            self.terminal.release();
        }
        let can_speak = self.can_speak();
        if played.is_err() || quit.is_err() || self.panic.is_some() {
            let cause = self.panic.unwrap_or_default();
            bail!("{cause}\nthat was a bug; `lifelab --resume` opens whatever you had drawn");
        }
        if self.wants_to_abandon {
            files::remove_unfinished_files();
            bail!("stopped before {} was written", self.session.unfinished_writes().join(" and "));
        }
        let has_lost_a_drawing = self.session.app.has_lost_a_drawing();
        self.session.exit_messages().iter().filter(|_| can_speak).for_each(|words| say(words));
        ensure!(!has_lost_a_drawing, "your drawing could not be saved anywhere");
        played.unwrap_or(Ok(())).context("the terminal failed")
    }

    fn play(&mut self, asks_background: bool) -> io::Result<()> {
        self.terminal.enter()?;
        self.terminal.ask(asks_background);
        let deadline = Instant::now() + REPLY_PATIENCE;
        while self.terminal.awaits_replies() && Instant::now() < deadline {
            self.wait(Some(deadline));
        }
        while !self.wants_to_quit {
            self.wait(self.next_draw_at());
            if self.wants_to_suspend {
                self.suspend()?;
            }
            if self.next_draw_at().is_some_and(|time| Instant::now() >= time) {
                self.draw();
            }
        }
        Ok(())
    }

    fn next_draw_at(&self) -> Option<Instant> {
        let ready_at = self.terminal.ready_at(self.drawing_time).filter(|_| self.is_dirty)?;
        Some(ready_at.max(self.next_draw))
    }

    /// Sleeps until something happens, `deadline` comes or the app wants its tick. Then deals with
    /// all that has come, for no longer than a frame.
    fn wait(&mut self, deadline: Option<Instant>) {
        let tick = self.session.app.next_tick().filter(|_| !self.wants_to_quit);
        let patience = deadline.into_iter().chain(tick).min();
        let patience =
            patience.map_or(Duration::MAX, |it| it.saturating_duration_since(Instant::now()));
        let mut wake = self.inbox.recv_timeout(patience).ok();
        let stop_at = Instant::now() + DRAW_INTERVAL;
        while let Some(reason) = wake {
            self.obey(reason);
            wake = if Instant::now() < stop_at { self.inbox.try_recv().ok() } else { None };
        }
        let abilities = self.terminal.abilities();
        if abilities != self.abilities {
            self.abilities = abilities.clone();
            self.update(Message::Abilities(abilities));
        }
        if tick.is_some_and(|tick| Instant::now() >= tick) {
            self.update(Message::Tick);
        }
    }

    fn obey(&mut self, reason: Wake) {
        match reason {
            Wake::App(message) => self.update(*message),
            Wake::Terminal(event) => self.obey_terminal(event),
            Wake::Panicked(cause) => {
                self.panic.get_or_insert(cause);
                self.wants_to_quit = true;
            }
        }
    }

    fn obey_terminal(&mut self, event: TerminalEvent) {
        self.terminal.observe(&event);
        match event {
            // What was typed after the key that quits is not meant for the board.
            TerminalEvent::Input(_) if self.wants_to_quit => {}
            TerminalEvent::Input(event) => self.update(Message::Input(event)),
            TerminalEvent::MaybeEscape => self.update(Message::MaybeEscape),
            TerminalEvent::NotEscape => self.update(Message::NotEscape),
            TerminalEvent::Reply(TerminalReply::Background(colour)) => {
                self.update(Message::Background(colour));
            }
            TerminalEvent::Reply(_) | TerminalEvent::Written { .. } => {}
            TerminalEvent::Resized => self.measure_window(),
            TerminalEvent::Interrupt if self.wants_to_quit => self.wants_to_abandon = true,
            TerminalEvent::Quit | TerminalEvent::Interrupt => self.wants_to_quit = true,
            TerminalEvent::Suspend => self.wants_to_suspend = true,
            TerminalEvent::Continued => {
                if self.terminal.is_entered() && !terminal::is_in_background() {
                    self.wants_to_quit |= self.take_terminal_again().is_err();
                }
            }
        }
    }

    fn update(&mut self, message: Message) {
        self.is_dirty = true;
        self.session.update(message, Instant::now());
        for effect in self.session.take_terminal_effects() {
            match effect {
                TerminalEffect::Quit => self.wants_to_quit = true,
                TerminalEffect::Suspend => self.wants_to_suspend = true,
                TerminalEffect::SetClipboard(text) => self.terminal.set_clipboard(text),
            }
        }
    }

    fn measure_window(&mut self) {
        self.terminal.measure_characters();
        let window = terminal::window();
        self.update(Message::Input(Event::Resize(window.width, window.height)));
    }

    fn draw(&mut self) {
        let started = Instant::now();
        self.next_draw = started + DRAW_INTERVAL;
        let app = &self.session.app;
        self.text.resize(app.screen);
        self.text.reset();
        let Drawn { caret, image, colours } =
            draw::draw(app, app.appearance.depth(), &mut self.text);
        self.terminal.report_mouse(app.wants_hover(), app.appearance.pixel_mouse().is_some());
        let sent = self.terminal.show(Scene {
            text: &self.text,
            caret,
            board: app.layout().board,
            image: image.map(|stage| Image {
                picture: stage.picture,
                area: stage.area,
                surface: stage.camera.surface,
                palette: Palette::new(&colours),
            }),
            may_fall_back: app.appearance.is_automatic(),
        });
        (self.is_dirty, self.drawing_time) = (sent == Sent::Part, started.elapsed());
        match sent {
            Sent::All | Sent::Part => {}
            // A key often changes nothing until the runner answers, and that answer should not wait.
            Sent::Nothing => {
                self.next_draw = self.next_draw.min(Instant::now() + self.drawing_time)
            }
            Sent::TooSlowForImages => self.update(Message::PixelsTooSlow),
        }
    }

    /// Goes on dealing with events until `is_done`, or until `patience` has run out.
    fn wait_until(&mut self, patience: Duration, is_done: impl Fn(&Self) -> bool) {
        const CHECK_INTERVAL: Duration = Duration::from_millis(20);
        let started = Instant::now();
        while !is_done(self) && started.elapsed() < patience {
            self.wait(Some(Instant::now() + CHECK_INTERVAL));
        }
    }

    /// Restores the terminal. A slow one is waited for, but not one that has stopped reading.
    fn give_terminal_back(&mut self) {
        self.terminal.leave();
        let mut unwritten = usize::MAX;
        while !self.terminal.is_quiet() && self.terminal.unwritten() < unwritten {
            unwritten = self.terminal.unwritten();
            self.wait_until(TERMINAL_PATIENCE, |this| this.terminal.is_quiet());
        }
        self.terminal.release();
    }

    fn take_terminal_again(&mut self) -> io::Result<()> {
        self.terminal.enter()?;
        self.measure_window();
        Ok(())
    }

    fn suspend(&mut self) -> io::Result<()> {
        self.wants_to_suspend = false;
        if !terminal::can_suspend() {
            self.update(Message::CannotSuspend);
            return Ok(());
        }
        self.session.keep_drawing();
        self.give_terminal_back();
        self.wait_until(Duration::from_secs(1), |this| this.session.has_kept_everything());
        while !self.wants_to_quit {
            terminal::stop_until_continued();
            if !terminal::is_in_background() {
                return self.take_terminal_again();
            }
            // `kill` continues a job so that it can end. After `bg` there is nothing to do but stop.
            self.wait_until(Duration::from_millis(300), |this| this.wants_to_quit);
        }
        Ok(())
    }

    /// Keeps the board, restores the terminal, and waits for every write.
    fn quit(&mut self) {
        self.wants_to_abandon = false;
        self.session.begin_quitting();
        self.give_terminal_back();
        self.wait_until(STEP_PATIENCE, |this| !this.session.awaits_board());
        self.session.hurry();
        self.wait_until(RUNNER_PATIENCE, |this| {
            !this.session.awaits_board() || this.panic.is_some()
        });
        self.session.do_without_board();

        let is_over = |this: &Self| !this.session.awaits_writes() || this.wants_to_abandon;
        self.wait_until(SILENT_WAIT, is_over);
        if !is_over(self) && self.can_speak() {
            let names = self.session.unfinished_writes().join(" and ");
            say(&format!("writing {names}; Ctrl-C gives up"));
        }
        // A write that has panicked will never finish.
        let patience = if self.panic.is_some() { Duration::from_secs(60) } else { Duration::MAX };
        self.wait_until(patience, is_over);
        self.wants_to_abandon &= self.session.awaits_writes();
    }

    /// Words for a terminal that has stopped reading would block for ever.
    fn can_speak(&self) -> bool {
        self.terminal.unwritten() == 0 || !io::stderr().is_terminal()
    }
}

fn say(words: &str) {
    let _ = writeln!(io::stderr(), "lifelab: {words}");
}
