//! The built program in a pseudo-terminal, with an emulator to read its screen.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// The emulator's screen is fixed, and as large as any window that is asked for.
const LARGEST: [u16; 2] = [300, 80];

/// What a terminal is asked, and what it answers.
pub type Replies = &'static [(&'static str, &'static str)];
/// A terminal that confirms what it has been sent, as nearly all do.
pub const CONFIRMS: Replies = &[("\x1b[5n", "\x1b[0n")];

/// Terminals with characters of 10 by 20 pixels, which speak one image protocol each.
pub const KITTY: Replies = &[
    ("a=q", "\x1b_Gi=31;OK\x1b\\"),
    ("\x1b[16t", "\x1b[6;20;10t"),
    ("\x1b[?1016$p", "\x1b[?1016;2$y"),
    CONFIRMS[0],
];
pub const SIXEL: Replies = &[
    ("\x1b[c", "\x1b[?62;4c"),
    ("\x1b[16t", "\x1b[6;20;10t"),
    ("\x1b[?2;1;0S", "\x1b[?2;0;4096;4096S"),
    CONFIRMS[0],
];
/// The end of an image in either, and then the end of the frame.
const PICTURE_END: &str = "\x1b\\\x1b[?2026l";

pub struct Terminal {
    pub master: Box<dyn MasterPty + Send>,
    pub child: Box<dyn Child + Send + Sync>,
    keyboard: Arc<Mutex<Box<dyn Write + Send>>>,
    pictures: Arc<AtomicUsize>,
    screen: Arc<(Mutex<vt100::Parser>, Condvar)>,
}

pub fn size((cols, rows): (u16, u16)) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

/// The program with `home` as its working, config and state folder.
pub fn command(home: &Path, arguments: &str) -> CommandBuilder {
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_lifelab"));
    command.args(arguments.split_whitespace());
    command.env_clear();
    command.cwd(home);
    command.env("HOME", home);
    command.env("TERM", "xterm-256color");
    command.env("COLORTERM", "truecolor");
    command
}

impl Terminal {
    /// A terminal that never answers.
    pub fn start(command: CommandBuilder, window: (u16, u16)) -> Self {
        Self::start_with(command, window, &[], None)
    }

    /// A terminal that gives these replies, and takes at most `rate` bytes a second.
    pub fn start_with(
        command: CommandBuilder,
        window: (u16, u16),
        replies: Replies,
        rate: Option<f64>,
    ) -> Self {
        let pair = native_pty_system().openpty(size(window)).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let [columns, rows] = LARGEST.map(|side| side.try_into().unwrap());
        let screen = Arc::new((Mutex::new(vt100::Parser::new(rows, columns, 0)), Condvar::new()));
        let keyboard = Arc::new(Mutex::new(pair.master.take_writer().unwrap()));
        let (mut output, shared) = (pair.master.try_clone_reader().unwrap(), screen.clone());
        let pictures = Arc::new(AtomicUsize::new(0));
        let counted = pictures.clone();
        let (answer, answers) = std::sync::mpsc::channel::<&str>();
        std::thread::spawn(move || {
            let (mut bytes, mut recent) =
                (vec![0; if rate.is_some() { 500 } else { 1 << 16 }], Vec::new());
            while let Ok(length @ 1..) = output.read(&mut bytes) {
                std::thread::sleep(Duration::from_secs_f64(
                    rate.map_or(0.0, |rate| length as f64 / rate),
                ));

                // A question may have begun in the last read.
                let old = recent.len();
                recent.extend(&bytes[..length]);
                let new = &recent[old.saturating_sub(PICTURE_END.len() - 1)..];
                counted.fetch_add(
                    memchr::memmem::find_iter(new, PICTURE_END).count(),
                    Ordering::Relaxed,
                );
                shared.0.lock().unwrap().process(&bytes[..length]);
                shared.1.notify_all();
                for (question, reply) in replies {
                    let new = &recent[old.saturating_sub(question.len() - 1)..];
                    memchr::memmem::find_iter(new, question).for_each(|_| _ = answer.send(reply));
                }
                recent.drain(..recent.len().saturating_sub(64));
            }
        });
        let typist = keyboard.clone();
        std::thread::spawn(move || {
            answers.iter().for_each(|reply| _ = typist.lock().unwrap().write_all(reply.as_bytes()));
        });
        Self { keyboard, pictures, master: pair.master, child, screen }
    }

    /// Counts, from now on, the frames that have held an image.
    pub fn picture_counter(&self) -> impl Fn() -> usize + use<> {
        let (pictures, before) = (self.pictures.clone(), self.pictures.load(Ordering::Relaxed));
        move || pictures.load(Ordering::Relaxed) - before
    }

    /// Sends a key in two pieces, with nothing between them but a gap.
    pub fn send_cut(&mut self, key: &str, cut: usize, gap: Duration) -> &mut Self {
        let mut keyboard = self.keyboard.lock().unwrap();
        keyboard.write_all(&key.as_bytes()[..cut]).unwrap();
        std::thread::sleep(gap);
        keyboard.write_all(&key.as_bytes()[cut..]).unwrap();
        drop(keyboard);
        self
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        if self.keyboard.lock().unwrap().write_all(keys.as_bytes()).is_err() {
            panic!("the program has gone:\n{}", self.screen.0.lock().unwrap().screen().contents());
        }
        self
    }

    #[track_caller]
    pub fn wait_until(&mut self, holds: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let (parser, changed) = &*self.screen;
        let (parser, wait) = changed
            .wait_timeout_while(parser.lock().unwrap(), PATIENCE, |parser| !holds(parser.screen()))
            .unwrap();
        assert!(!wait.timed_out(), "the screen stayed like this:\n{}", parser.screen().contents());
        drop(parser);
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(|screen| screen.contents().contains(text))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}
