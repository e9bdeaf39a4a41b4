//! A session without a terminal. Its clock stands still, and it waits for answers, not for time.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tempfile::TempDir;

use crate::files::Origin;
use crate::pattern::Cells;
use crate::render::{Colours, THEMES};
use crate::rule::Rule;
use crate::store::{List, StateFolder};
use crate::testing::{cells_of, point_set};
use crate::tui::abilities::Depth;
use crate::tui::draw;
use crate::tui::jobs::Tools;
use crate::tui::session::Session;
use crate::tui::state::{App, Chord, Keymap, Launch, Message, Preferences, Start, TerminalEffect};
use crate::work::Options;

/// Only a hang takes this long. It turns one into a failure that shows the screen.
const HANG: Duration = Duration::from_secs(120);

pub struct Rig {
    session: Session,
    inbox: Receiver<Message>,
    now: Instant,
    folder: TempDir,
}

impl Rig {
    /// Starts paused, on anything that a PATTERN argument can name.
    pub fn new(argument: &str) -> Self {
        Self::start(Some(argument), None, None)
    }

    pub fn blank() -> Self {
        Self::start(None, None, None)
    }

    pub fn keeping(argument: Option<&str>, kept: StateFolder) -> Self {
        Self::start(argument, Some(kept), None)
    }

    /// Starts on the gun, knowing only what `kept` says of the tour and the puzzles.
    pub fn remembering(kept: &StateFolder) -> Self {
        Self::start(Some("gosper"), Some(kept.clone()), Some(kept.entries(List::Progress)))
    }

    /// Starts as `--resume` does.
    pub fn resuming(kept: &StateFolder) -> Self {
        let read = |path| Ok(Origin::File(path).load(&Default::default())?.reading);
        let resume = |it: crate::store::Resumable| {
            Start::Resumed(Box::new(it.load(read, &Options::new()).unwrap()))
        };
        Self::launch(
            kept.to_resume().into_iter().map(resume).collect(),
            None,
            Some(kept.clone()),
            None,
        )
    }

    /// Starts as `lifelab A B` does.
    pub fn with_tabs(arguments: &[&str], kept: Option<StateFolder>) -> Self {
        let load = |text: &&str| {
            let origin = Origin::of_argument(text.as_ref(), 0.5, 1).unwrap();
            Start::Pattern(Box::new(origin.load(&Default::default()).unwrap()))
        };
        Self::launch(arguments.iter().map(load).collect(), None, kept, None)
    }

    fn start(
        argument: Option<&str>,
        kept: Option<StateFolder>,
        progress: Option<Vec<String>>,
    ) -> Self {
        let origin = argument.map(|text| Origin::of_argument(text.as_ref(), 0.5, 1).unwrap());
        let load =
            |origin: Origin| Start::Pattern(Box::new(origin.load(&Default::default()).unwrap()));
        Self::launch(
            vec![origin.clone().map_or(Start::Blank(Rule::life()), load)],
            origin,
            kept,
            progress,
        )
    }

    /// A message that the watched file has changed reloads `origin`.
    fn launch(
        starts: Vec<Start>,
        origin: Option<Origin>,
        kept: Option<StateFolder>,
        progress: Option<Vec<String>>,
    ) -> Self {
        static RUNS: AtomicU64 = AtomicU64::new(0);
        let folder = tempfile::tempdir().unwrap();
        let launch = Launch {
            starts,
            warnings: Vec::new(),
            paused: true,
            takes_tour: false,
            speed: None,
            stop_at: None,
            usual_speed: Default::default(),
            step: None,
            preferences: Preferences {
                theme: &THEMES[0],
                background: Colours::DARK,
                graphics: None,
                has_trails: true,
                glides: false,
            },
            keymap: Keymap::default(),
            drawing: progress.as_ref().and(kept.as_ref()).and_then(StateFolder::latest_drawing),
            progress: progress.unwrap_or(vec!["tour".to_owned()]),
            folder: folder.path().to_owned(),
            seed: 1,
            run: RUNS.fetch_add(1 << 32, Ordering::Relaxed),
        };
        let kept = kept.or(Some(StateFolder::in_folder(folder.path().join(".state"))));
        let tools = Tools::for_tests(kept)
            .reloading(Box::new(move |_| origin.clone().unwrap().load(&Default::default())));
        let ((sender, inbox), screen) = (mpsc::channel(), Rect::new(0, 0, 80, 24));
        let post = move |message| _ = sender.send(message);
        let session = Session::start(
            launch,
            screen,
            Default::default(),
            Options::new().memory(64 << 20),
            tools,
            post,
        );
        let mut rig = Self { session, inbox, now: Instant::now(), folder };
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

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder().join(name)
    }

    pub fn terminal_effects(&mut self) -> Vec<TerminalEffect> {
        self.session.take_terminal_effects()
    }

    /// Returns the parting words, and the working folder.
    pub fn quit(mut self) -> (Vec<String>, TempDir) {
        self.session.begin_quitting();
        while self.session.awaits_board() || self.session.awaits_writes() {
            self.take_message();
        }
        (self.session.exit_messages(), self.folder)
    }

    /// Keys as the config file names them, set apart by spaces.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        keys.split_whitespace().fold(self, |rig, key| rig.type_ahead(key))
    }

    /// Presses keys without waiting for the answer to any but the last.
    pub fn type_ahead(&mut self, keys: &str) -> &mut Self {
        self.start_keys(keys).settle()
    }

    /// Presses keys and waits for nothing.
    pub fn start_keys(&mut self, keys: &str) -> &mut Self {
        for Chord { code, modifiers } in keys.split_whitespace().map(|key| key.parse().unwrap()) {
            let key = Event::Key(KeyEvent::new(code, modifiers));
            self.session.update(Message::Input(key), self.now);
        }
        self
    }

    /// Moves the app's clock on, without waiting for anything.
    pub fn start_seconds(&mut self, seconds: u64) -> &mut Self {
        self.now += Duration::from_secs(seconds);
        self.session.update(Message::Tick, self.now);
        self
    }

    pub fn pass_seconds(&mut self, seconds: u64) -> &mut Self {
        self.start_seconds(seconds).settle()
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
        self.send(Message::Input(event))
    }

    pub fn send(&mut self, message: Message) -> &mut Self {
        self.session.update(message, self.now);
        self.settle()
    }

    fn take_message(&mut self) {
        let message = self.inbox.recv_timeout(HANG);
        let message = message.unwrap_or_else(|_| panic!("stuck at:\n{}", self.text()));
        self.session.update(message, self.now);
    }

    /// Goes on until the runner and the jobs have answered everything.
    pub fn settle(&mut self) -> &mut Self {
        while !self.session.is_idle() {
            self.take_message();
        }
        self
    }

    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(|screen| screen.contains(text))
    }

    pub fn wait_until(&mut self, is_reached: impl Fn(&str) -> bool) -> &mut Self {
        while !is_reached(&self.text()) {
            self.take_message();
        }
        self
    }

    pub fn board(&self) -> crate::Pattern {
        self.session.board()
    }

    pub fn cells(&self) -> Cells {
        self.session.board().cells.live().clone()
    }

    /// All that undo should bring back.
    pub fn state(&self) -> String {
        let board = self.session.board();
        format!(
            "{} {} {:?}",
            self.app().tab().documents.title(),
            board.rule,
            point_set(board.cells.live())
        )
    }

    pub fn screen(&self, depth: Depth) -> Buffer {
        let mut buffer = Buffer::empty(self.app().screen);
        draw::draw(self.app(), depth, &mut buffer);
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
    pub fn assert_lacks(&mut self, text: &str) -> &mut Self {
        assert!(!self.text().contains(text), "{text:?} is on the screen:\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn assert_shape(&mut self, rle: &str) -> &mut Self {
        let is_right = self.cells().at_origin() == cells_of(rle);
        assert!(is_right, "the board is not {rle}:\n{}", self.text());
        self
    }
}
