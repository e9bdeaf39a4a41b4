//! A session without a terminal. Its clock stands still, and it waits for replies, not for time.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tempfile::TempDir;

use crate::app::{App, Chord, Keymap, Launch, Message, Request, Start};
use crate::files::{Kept, Origin};
use crate::pattern::Cells;
use crate::presets;
use crate::rule::Rule;
use crate::runner::{Command, Purpose, Report};
use crate::session::{Session, Signal, Surroundings};
use crate::testing::{pattern, point_set};
use crate::ui::{self, Depth};
use crate::universe::Options;
use crate::view::{Colours, THEMES};

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Rig {
    session: Session,
    now: Instant,
    folder: TempDir,
}

impl Rig {
    pub fn new(preset: &str) -> Self {
        Self::start(Some(preset), None)
    }

    pub fn blank() -> Self {
        Self::start(None, None)
    }

    pub fn keeping(preset: Option<&str>, kept: Kept) -> Self {
        Self::start(preset, Some(kept))
    }

    fn start(preset: Option<&str>, kept: Option<Kept>) -> Self {
        static RUNS: AtomicU64 = AtomicU64::new(0);
        let folder = tempfile::tempdir().unwrap();
        let load = |name| {
            Start::Pattern(Box::new(Origin::Preset(presets::find(name).unwrap()).load().unwrap()))
        };
        let launch = Launch {
            start: preset.map_or(Start::Blank(Rule::life()), load),
            paused: true,
            speed: None,
            stop_at: None,
            theme: &THEMES[0],
            background: Colours::DARK,
            keymap: Keymap::default(),
            folder: folder.path().to_owned(),
            seed: 1,
            run: RUNS.fetch_add(1 << 32, Ordering::Relaxed),
        };
        let kept = kept.or(Some(Kept::in_folder(folder.path().join(".state"))));
        let surroundings =
            Surroundings { options: Options::new(), kept, folders: Vec::new(), reloader: None };
        let now = Instant::now();
        let mut rig = Self {
            session: Session::start(launch, surroundings, Rect::new(0, 0, 80, 24)),
            now,
            folder,
        };
        rig.settle();
        rig
    }

    pub fn resized(mut self, columns: u16, rows: u16) -> Self {
        self.input(Event::Resize(columns, rows));
        self
    }

    pub fn app(&self) -> &App {
        &self.session.app
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn requests(&mut self) -> Vec<Request> {
        self.session.take_requests()
    }

    pub fn quit(self) {
        assert!(self.session.close(true).iter().all(|remark| remark.contains("is kept")));
    }

    /// Keys as the config file names them, set apart by spaces.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        keys.split_whitespace().fold(self, |rig, key| rig.type_ahead(key))
    }

    /// Presses keys without waiting for the answer to any.
    pub fn type_ahead(&mut self, keys: &str) -> &mut Self {
        for Chord { code, modifiers } in keys.split_whitespace().map(|key| key.parse().unwrap()) {
            self.session
                .update(Message::Input(Event::Key(KeyEvent::new(code, modifiers))), self.now);
        }
        self.settle();
        self
    }

    pub fn pass_seconds(&mut self, seconds: u64) -> &mut Self {
        self.now += Duration::from_secs(seconds);
        self.session.update(Message::Tick, self.now);
        self.settle();
        self
    }

    pub fn type_text(&mut self, text: &str) -> &mut Self {
        text.chars().fold(self, |rig, c| rig.input(Event::Key(KeyCode::Char(c).into())))
    }

    pub fn mouse(&mut self, kind: MouseEventKind, (column, row): (u16, u16)) -> &mut Self {
        self.input(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
    }

    pub fn drag(&mut self, button: MouseButton, from: (u16, u16), to: (u16, u16)) -> &mut Self {
        self.mouse(MouseEventKind::Down(button), from)
            .mouse(MouseEventKind::Drag(button), to)
            .mouse(MouseEventKind::Up(button), to)
    }

    pub fn input(&mut self, event: Event) -> &mut Self {
        self.session.update(Message::Input(event), self.now);
        self.settle();
        self
    }

    fn next_message(&self) -> Message {
        match self.session.inbox.recv_timeout(PATIENCE) {
            Ok(Signal::App(message)) => message,
            _ => panic!("no reply came, and the screen is:\n{}", self.text()),
        }
    }

    /// Asks the runner for its cells, and so passes all that it had to say before.
    fn round_trip(&mut self) -> Cells {
        self.session.runner.send(Command::Snapshot(Purpose::Quit, None));
        loop {
            match self.next_message() {
                Message::Report(Report::Snapshot(Purpose::Quit, board)) => return board.cells,
                message => self.session.update(message, self.now),
            }
        }
    }

    /// Goes on until the runner and the chores have answered everything.
    fn settle(&mut self) {
        loop {
            let before = self.session.effects_seen;
            while !self.app().is_frame_current() || self.session.chores.is_busy() {
                match self.session.inbox.recv_timeout(Duration::from_millis(1)) {
                    Ok(Signal::App(message)) => self.session.update(message, self.now),
                    _ => assert!(self.now.elapsed() < 3 * PATIENCE, "stuck at:\n{}", self.text()),
                }
            }
            self.round_trip();
            if self.session.effects_seen == before {
                return;
            }
        }
    }

    pub fn wait_for(&mut self, text: &str) {
        while !self.text().contains(text) {
            self.session.update(self.next_message(), self.now);
        }
    }

    pub fn cells(&mut self) -> Cells {
        self.round_trip()
    }

    /// All that undo should bring back.
    pub fn state(&mut self) -> String {
        let cells = point_set(&self.cells());
        format!("{} {} {cells:?}", self.app().documents.current().title, self.app().frame.rule)
    }

    pub fn screen(&self, depth: Depth) -> Buffer {
        let mut buffer = Buffer::empty(self.app().screen);
        ui::draw(self.app(), depth, &mut buffer);
        buffer
    }

    pub fn text(&self) -> String {
        let (screen, buffer) = (self.app().screen, self.screen(Depth::Mono));
        let line = |row: Rect| {
            row.positions().map(|at| buffer[at].symbol()).collect::<String>().trim_end().to_owned()
        };
        screen.rows().map(line).collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    pub fn assert_shows(&mut self, text: &str) -> &mut Self {
        assert!(self.text().contains(text), "{text:?} is not on the screen:\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn assert_shape(&mut self, rle: &str) -> &mut Self {
        assert!(
            self.cells().at_origin() == pattern(rle).cells,
            "the board is not {rle}:\n{}",
            self.text()
        );
        self
    }
}
