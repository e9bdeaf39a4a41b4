//! The built program in a pseudo-terminal, with an emulator to read its screen.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// The emulator's screen is fixed, and as large as any window that is asked for.
const LARGEST: [u16; 2] = [300, 80];

pub struct Terminal {
    pub master: Box<dyn MasterPty + Send>,
    pub child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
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
    pub fn start(command: CommandBuilder, window: (u16, u16)) -> Self {
        let pair = native_pty_system().openpty(size(window)).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let [columns, rows] = LARGEST.map(|side| side.try_into().unwrap());
        let screen = Arc::new((Mutex::new(vt100::Parser::new(rows, columns, 0)), Condvar::new()));
        let (mut output, shared) = (pair.master.try_clone_reader().unwrap(), screen.clone());
        std::thread::spawn(move || {
            let mut bytes = vec![0; 1 << 16];
            while let Ok(length @ 1..) = output.read(&mut bytes) {
                shared.0.lock().unwrap().process(&bytes[..length]);
                shared.1.notify_all();
            }
        });
        Self { keyboard: pair.master.take_writer().unwrap(), master: pair.master, child, screen }
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        if self.keyboard.write_all(keys.as_bytes()).is_err() {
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
