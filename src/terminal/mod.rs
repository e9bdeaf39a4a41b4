//! The event loop, and all that touches the real terminal.

mod background;
mod modes;
mod screen;
#[cfg(unix)]
mod signals;

use std::io::{self, Write};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use crossterm::clipboard::CopyToClipboard;
use crossterm::execute;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::app::{Message, Request};
use crate::session::{Session, Signal};
use crate::ui::{self, Depth};
use background::Answer;
pub(crate) use background::guess_background;
use screen::Screen;

/// Keys and frames that come faster than this are drawn together.
const DRAW_INTERVAL: Duration = Duration::from_millis(12);

/// The window, or the classic size for a terminal that will not tell.
pub(crate) fn window() -> Rect {
    let known = crossterm::terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
    let (columns, rows) = known.unwrap_or((80, 24));
    Rect::new(0, 0, columns, rows)
}

/// Plays a session to its end, and returns its parting remarks.
pub(crate) fn play(mut session: Session, asks_background: bool) -> Result<Vec<String>> {
    modes::restore_on_panic(session.sender());
    #[cfg(unix)]
    signals::forward(session.sender())?;
    // Even after a panic here, what was drawn is worth keeping.
    let ending = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        modes::enter()?;
        EventLoop::new(&mut session).run(asks_background)
    }));
    modes::restore();
    let has_panicked = !matches!(ending, Ok(Ok(Ending::Quit) | Err(_)));
    let remarks = session.close(!has_panicked);
    match ending {
        Ok(Err(error)) => bail!("the terminal failed: {error}"),
        _ if has_panicked => {
            bail!("that was a bug; `lifelab --resume` opens whatever you had drawn")
        }
        _ => Ok(remarks),
    }
}

enum Ending {
    Quit,
    Panic,
}

struct EventLoop<'a> {
    session: &'a mut Session,
    frame: Buffer,
    screen: Screen,
    depth: Depth,
    answer: Answer,
    reports_hover: bool,
}

impl<'a> EventLoop<'a> {
    fn new(session: &'a mut Session) -> Self {
        let depth = Depth::from_environment(|name| std::env::var(name).ok());
        let (frame, screen) = (Buffer::default(), Screen::default());
        Self { session, frame, screen, depth, answer: Answer::default(), reports_hover: false }
    }

    fn run(mut self, asks_background: bool) -> io::Result<Ending> {
        spawn_reader(self.session.sender());
        if asks_background && self.depth != Depth::Mono {
            background::ask()?;
        }
        // The first frame waits this once too, for the board and for the terminal's answer.
        let (mut next_draw, mut is_dirty) = (Instant::now() + DRAW_INTERVAL, true);
        loop {
            let mut signal = Some(self.session.receive(is_dirty.then_some(next_draw)));
            let draw_by = Instant::now() + DRAW_INTERVAL;
            while let Some(received) = signal {
                if let Some(ending) = self.obey(received)? {
                    return Ok(ending);
                }
                signal = if Instant::now() < draw_by { self.session.try_receive() } else { None };
            }
            is_dirty = Instant::now() < next_draw;
            if !is_dirty {
                next_draw = Instant::now() + DRAW_INTERVAL;
                self.draw()?;
            }
        }
    }

    fn obey(&mut self, signal: Signal) -> io::Result<Option<Ending>> {
        let mut requests = Vec::new();
        match signal {
            Signal::App(Message::Input(event))
                if self.answer.takes(&event, &mut self.session.app.background) => {}
            Signal::App(message) => self.session.update(message, Instant::now()),
            Signal::Request(request) => requests.push(request),
            #[cfg(unix)]
            Signal::Continued => self.take_screen_again()?,
            Signal::Panicked => return Ok(Some(Ending::Panic)),
        }
        for request in requests.into_iter().chain(self.session.take_requests()) {
            match request {
                Request::Quit => return Ok(Some(Ending::Quit)),
                Request::SetClipboard(text) => {
                    execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))?
                }
                #[cfg(unix)]
                Request::Suspend => {
                    self.session.keep_drawing();
                    modes::restore();
                    signals::stop_until_continued()?;
                    self.take_screen_again()?;
                }
                #[cfg(not(unix))]
                Request::Suspend => {}
            }
        }
        Ok(None)
    }

    #[cfg(unix)]
    fn take_screen_again(&mut self) -> io::Result<()> {
        modes::enter()?;
        self.reports_hover = false;
        let Rect { width, height, .. } = window();
        self.session
            .update(Message::Input(crossterm::event::Event::Resize(width, height)), Instant::now());
        self.screen = Screen::default();
        Ok(())
    }

    fn draw(&mut self) -> io::Result<()> {
        let app = &self.session.app;
        self.frame.resize(app.screen);
        self.frame.reset();
        let caret = ui::draw(app, self.depth, &mut self.frame);
        modes::while_entered(|| {
            if std::mem::replace(&mut self.reports_hover, app.wants_hover()) != app.wants_hover() {
                modes::report_hover(app.wants_hover())?;
            }
            // A whole frame goes out in one write, so that no half of it is ever seen.
            let mut output = io::stdout().lock();
            output.write_all(self.screen.show(&self.frame, caret))?;
            output.flush()
        })
    }
}

/// The thread is never joined: once the terminal has closed, crossterm may never return.
fn spawn_reader(sender: Sender<Signal>) {
    std::thread::spawn(move || {
        while let Ok(event) = crossterm::event::read() {
            if sender.send(Signal::App(Message::Input(event))).is_err() {
                return;
            }
        }
        let _ = sender.send(Signal::Request(Request::Quit));
    });
}
