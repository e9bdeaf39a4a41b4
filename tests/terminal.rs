//! The built program in a pseudo-terminal: what no test of the app alone can show.

#![cfg(unix)]

mod pty;

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::time::Duration;

use lifelab::Pattern;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use pty::Terminal;
use rustix::process::{Pid, Signal, kill_process};

fn play(home: &Path, arguments: &str) -> Terminal {
    let mut terminal =
        Terminal::start_with(pty::command(home, arguments), (80, 24), pty::CONFIRMS, None);
    terminal.wait_for("gen ");
    terminal
}

#[test]
fn a_terminal_that_answers_gets_pixels_and_a_click_is_exact() {
    let home = tempfile::tempdir().unwrap();
    let command = pty::command(home.path(), "--empty");
    let mut terminal = Terminal::start_with(command, (80, 24), pty::KITTY, None);
    let pictures = terminal.picture_counter();
    terminal.wait_until(|_| pictures() > 0).wait_for("zoom 20×");
    // Two clicks in one character, on cells half as tall as it is.
    terminal.send("[").wait_for("zoom 10×");
    for (y, population) in [(203, "pop 1"), (213, "pop 2")] {
        terminal.send(&format!("\x1b[<0;403;{y}M\x1b[<0;403;{y}m")).wait_for(population);
    }
}

#[test]
fn pixels_give_way_to_text_on_a_slow_link() {
    let home = tempfile::tempdir().unwrap();
    let command = pty::command(home.path(), "soup:1200x700");
    let mut terminal = Terminal::start_with(command, (120, 36), pty::SIXEL, Some(50_000.0));
    // Only text has Braille. The notice that says so is no use here, since it goes after a while.
    terminal.wait_for("⣿");
}

fn pid(terminal: &Terminal) -> Pid {
    Pid::from_raw(terminal.child.process_id().unwrap() as i32).unwrap()
}

fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let mut tries = (0..12_000).inspect(|_| std::thread::sleep(Duration::from_millis(5)));
    assert!(tries.any(|_| holds()), "waited a minute for {what}");
}

fn assert_restored(terminal: &mut Terminal) {
    terminal.wait_until(|screen| {
        let has_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
        !(screen.alternate_screen()
            || screen.hide_cursor()
            || screen.bracketed_paste()
            || has_mouse)
    });
    let modes = format!("{:?}", terminal.master.get_termios().unwrap().local_flags);
    assert!(modes.contains("ICANON") && modes.contains("ISIG"), "{modes}");
}

fn assert_ends_well(terminal: &mut Terminal) {
    eventually("the program to end", || terminal.child.try_wait().unwrap().is_some());
    assert!(terminal.child.wait().unwrap().success());
    assert_restored(terminal);
}

#[test]
fn it_starts_with_the_gun_firing_and_stops_where_asked() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = play(home.path(), "-g 30 --speed 60");
    terminal.wait_for("Gosper glider gun").wait_for("paused    gen 30   pop 41");
    terminal.send("n").wait_for("gen 31").send(" ").wait_for("running");
}

#[test]
fn every_way_out_restores_the_terminal_and_keeps_the_board() {
    for way_out in
        [Ok("q"), Ok("\x03"), Ok("p\x03"), Err(Signal::TERM), Err(Signal::HUP), Err(Signal::INT)]
    {
        let home = tempfile::tempdir().unwrap();
        let mut terminal = play(home.path(), "--empty");
        terminal.send("dlldn").wait_for("gen 1   pop 3");
        match way_out {
            Ok(keys) => _ = terminal.send(keys),
            Err(signal) => kill_process(pid(&terminal), signal).unwrap(),
        }
        assert_ends_well(&mut terminal);
        play(home.path(), "--resume")
            .wait_for("paused    gen 1   pop 3")
            .send("b")
            .wait_for("gen 0   pop 3");
    }
}

/// Runs `script` in a shell with job control, in which `$0` is the program.
fn in_a_shell(home: &Path, script: &str) -> Terminal {
    let mut command = pty::command(home, "");
    command.get_argv_mut().splice(..0, ["/bin/sh", "-m", "-c", script].map(Into::into));
    let mut terminal = Terminal::start_with(command, (80, 24), pty::CONFIRMS, None);
    terminal.wait_for("gen ");
    terminal
}

#[test]
fn suspending_gives_the_terminal_back_until_it_is_continued() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = in_a_shell(home.path(), "$0 glider --paused; echo prompt; read line; fg");
    terminal.send("\x1a").wait_for("prompt");
    assert_restored(&mut terminal);
    terminal.send("\r").wait_until(vt100::Screen::alternate_screen);
    terminal.send("n").wait_for("gen 1 ").send("q");
    assert_ends_well(&mut terminal);
}

#[test]
fn a_suspended_program_can_be_killed() {
    let home = tempfile::tempdir().unwrap();
    let script = "$0 --empty; kill %1; bg; wait %1; echo ended with $?; read line";
    let mut terminal = in_a_shell(home.path(), script);
    terminal.send("dLd").wait_for("pop 9").send("\x1a").wait_for("ended with 0");
    assert_restored(&mut terminal);
    play(home.path(), "--resume").wait_for("pop 9");
}

#[test]
fn with_no_shell_to_continue_it_the_program_does_not_stop() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = play(home.path(), "glider --paused");
    terminal.send("\x1a").wait_for("no shell here to suspend to").send("n").wait_for("gen 1 ");
}

#[test]
fn a_terminal_that_stops_reading_stops_neither_keeping_nor_signals() {
    let home = tempfile::tempdir().unwrap();
    let pair = portable_pty::native_pty_system().openpty(pty::size((200, 60))).unwrap();
    let command = pty::command(home.path(), "soup:400x230 --seed 1 --speed 60");
    let mut child = pair.slave.spawn_command(command).unwrap();
    pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 500]).unwrap();
    let mut keyboard = pair.master.take_writer().unwrap();
    let drawings = home.path().join(".local/state/lifelab/drawings");
    // The first frames of so large a soup are more than a pseudo-terminal holds.
    keyboard.write_all(b"\r").unwrap();
    eventually("a drawing to be kept", || {
        fs::read_dir(&drawings).is_ok_and(|mut files| files.next().is_some())
    });
    kill_process(Pid::from_raw(child.process_id().unwrap() as i32).unwrap(), Signal::TERM).unwrap();
    eventually("the program to end", || child.try_wait().unwrap().is_some());
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_key_that_is_cut_in_two_is_still_that_key() {
    let home = tempfile::tempdir().unwrap();
    // If this thread is held up between the two pieces, they are Esc and typing. That try is void.
    let attempt = |_| {
        let mut terminal = play(home.path(), "glider --paused");
        terminal.send("G0,0\rv");
        for (count, (cut, gap)) in [(1, 2), (2, 2), (1, 40), (2, 40)].into_iter().enumerate() {
            let started = std::time::Instant::now();
            terminal.send_cut("\x1b[C", cut, Duration::from_millis(gap));
            if started.elapsed() > Duration::from_millis(200) {
                return None;
            }
            terminal.wait_for(&format!("selected {} × 1", count + 2));
        }
        Some(terminal)
    };
    let mut terminal = (0..100).find_map(attempt).expect("one try in a hundred is not held up");
    terminal.send("\x1b").wait_until(|screen| !screen.contents().contains("selected"));
    terminal.wait_for("gen 0   pop 5");
}

#[test]
fn a_paste_without_brackets_is_not_run_as_commands() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = play(home.path(), "block --paused");
    terminal.send("#C quit\rx = 3, y = 3, rule = B3/S23\rbo$2bo$3o!\r");
    terminal.wait_for("placing the pasted text").wait_for("gen 0   pop 4");
}

#[test]
fn it_ends_when_its_terminal_closes() {
    for gets_sighup in [true, false] {
        let home = tempfile::tempdir().unwrap();
        let pair = portable_pty::native_pty_system().openpty(pty::size((80, 24))).unwrap();
        let mut command = pty::command(home.path(), "glider --paused");
        command.set_controlling_tty(gets_sighup);
        let mut child = pair.slave.spawn_command(command).unwrap();
        pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 500]).unwrap();
        drop(pair);
        eventually("the program to end", || child.try_wait().unwrap().is_some());
    }
}

#[test]
fn a_kill_does_not_lose_a_drawing() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = play(home.path(), "--empty");
    terminal.send("dLd").wait_for("pop 9");
    let drawings = home.path().join(".local/state/lifelab/drawings");
    let is_whole = |entry: fs::DirEntry| {
        fs::read_to_string(entry.path()).is_ok_and(|text| text.contains("9o!"))
            && entry.path().extension().is_some()
    };
    eventually("the drawing to be kept", || {
        fs::read_dir(&drawings).into_iter().flatten().flatten().any(is_whole)
    });
    kill_process(pid(&terminal), Signal::KILL).unwrap();
    play(home.path(), "--resume").wait_for("pop 9");
}

#[test]
fn a_kill_during_a_save_leaves_a_whole_file() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("old.rle");
    let is_saving = || {
        let mut files = fs::read_dir(home.path()).unwrap().flatten();
        files.any(|entry| entry.file_name().to_string_lossy().starts_with(".lifelab-"))
    };
    // A save that is over before the kill shows nothing, so that is tried again.
    let is_killed_midway = |_| {
        fs::write(&path, "o!").unwrap();
        let mut terminal = play(home.path(), "soup:2000x2000 --density 0.5 --seed 1 --paused");
        terminal.send("sold.rle\ry");
        eventually("the save to start", || is_saving() || path.metadata().unwrap().len() != 2);
        kill_process(pid(&terminal), Signal::KILL).unwrap();
        terminal.child.wait().unwrap();
        is_saving()
    };
    assert!((0..50).any(is_killed_midway), "no save went through a temporary file");
    assert_eq!(fs::read_to_string(&path).unwrap(), "o!");
}

#[test]
fn a_watched_file_is_reloaded() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("seed.cells");
    fs::write(&path, "OO\n").unwrap();
    let mut terminal = play(home.path(), "seed.cells --watch --paused");
    terminal.wait_for("pop 2");
    fs::write(&path, "OO\nO?O\n").unwrap();
    terminal.wait_for("seed.cells:2: unexpected '?'").wait_for("pop 2");
    fs::write(&path, "OO\nOO\n").unwrap();
    terminal.wait_for("pop 4");
}

#[test]
fn the_rule_file_of_a_watched_pattern_is_watched_too() {
    let home = tempfile::tempdir().unwrap();
    let rule = |result| {
        format!(
            "@RULE Age\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n100{result}\n"
        )
    };
    fs::write(home.path().join("Age.rule"), rule(1)).unwrap();
    fs::write(home.path().join("a.rle"), format!("x = 1, y = 1, rule = Age\nA!\n{}", rule(1)))
        .unwrap();
    let mut terminal = play(home.path(), "a.rle --watch --paused");
    terminal.send("n").wait_for("gen 1   pop 1");
    fs::write(home.path().join("Age.rule"), rule(0) + "# edited").unwrap();
    terminal.wait_for("Reloaded").send("n").wait_for("gen 1   pop 0");
}

#[test]
fn a_drawing_that_no_disk_will_take_ends_the_program_with_a_failure() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal =
        in_a_shell(home.path(), "ulimit -f 0; $0 --empty; echo ended with $?; read line");
    terminal.send("dLdq").wait_for("Save your drawing").send("\x03");
    terminal.wait_for("could not be saved anywhere").wait_for("ended with 1");
}

#[test]
fn a_paste_is_a_ghost_and_the_terminals_answer_is_not_typing() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = play(home.path(), "--empty");
    terminal.send("\x1b]11;rgb:ffff/ffff/ffff\x1b\\\x1b[200~#C quit\rbo$2bo$3o!\x1b[201~");
    terminal.wait_for("placing the pasted text").send("\r").wait_for("gen 0   pop 5");
    let is_dark_ink = |cell: &vt100::Cell| matches!(cell.fgcolor(), vt100::Color::Rgb(red, green, _) if red < 200 && green < 100);
    terminal.wait_until(|screen| screen.cell(22, 1).is_some_and(is_dark_ink));
}

#[test]
fn the_screensaver_has_no_chrome_and_any_key_ends_it() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal =
        Terminal::start(pty::command(home.path(), "--screensaver --seed 1"), (80, 24));
    terminal.wait_until(|screen| {
        screen.contents().contains(['█', '▀', '▄'])
            && !screen.contents().contains(char::is_alphanumeric)
    });
    terminal.send("x");
    assert_ends_well(&mut terminal);
}

#[derive(Clone, Debug)]
enum Mischief {
    Send(String),
    /// A sequence, cut at some byte by a gap of so many milliseconds.
    Cut(String, prop::sample::Index, u64),
    Resize((u16, u16)),
}

fn any_mischief() -> impl Strategy<Value = Mischief> {
    // All but quitting, and what could name a file outside the test's own folder.
    let key = prop_oneof![
        12 => "[ !#-\\-0-pr-}]",
        6 => "\x1b\\[(1;[235])?[ABCD]",
        4 => "[\r\t\x12\x7f\\[\\]+nbf]",
        2 => Just("\x1b[27u".to_owned()),
        1 => "[.]\x1b\\[27u|\x1b\\[27u/",
    ];
    let mouse =
        (prop::sample::select(&[0, 0, 2, 8, 32, 32, 34, 35, 64, 65][..]), 1..130, 1..45, "[Mm]");
    let paste = prop::sample::select(
        &[
            "bo$2bo$3o!",
            "1e30",
            "B2/S:K9*,7",
            "-1e36,1e36",
            "99999999999$o!",
            "é\u{7}z",
            "xq4_6frc",
        ][..],
    );
    let sequence = prop::sample::select(
        &[
            "\x1b[C",
            "\x1b\x1b[A",
            "\x1b[1;5B",
            "\x1b[<64;9;9M",
            "\x1b]11;rgb:00/00/00\x07",
            "\x1b[?62;4c",
            "é",
        ][..],
    );
    // Tabs and searches take several keys in a row, which chance alone would seldom press.
    let errand = prop::sample::select(
        &[
            "\x14",
            "\x17",
            ":duplicate\r",
            ":compare\r",
            "<bb",
            "\"Hi\r\rbb",
            "vLJ:search\rp2\r",
            "vLJ:search\rc/4\r",
            ":another\r",
            "g-8\r",
            ":start here\r",
            ":hunt\r",
            ":bookmark\r",
        ][..],
    );
    let gap = prop_oneof![9 => 0..3u64, 1 => Just(20)];
    let cut = (sequence, any::<prop::sample::Index>(), gap);
    let click = mouse.prop_map(|(button, x, y, end)| format!("\x1b[<{button};{x};{y}{end}"));
    prop_oneof![
        6 => cut.prop_map(|(keys, cut, gap)| Mischief::Cut(keys.to_owned(), cut, gap)),
        80 => key.prop_map(Mischief::Send),
        4 => errand.prop_map(|keys| Mischief::Send(format!("\x1b[27u{keys}"))),
        16 => click.prop_map(Mischief::Send),
        3 => paste.prop_map(|text| Mischief::Send(format!("\x1b[200~{text}\x1b[201~"))),
        1 => (1..130u16, 1..45u16).prop_map(Mischief::Resize),
    ]
}

/// `LIFELAB_MONKEY=100000 cargo test --release --test terminal random` is the long version.
#[test]
fn random_input_breaks_nothing() {
    let setting = |name, usual| std::env::var(name).map_or(usual, |value| value.parse().unwrap());
    let (events, seed): (u64, u64) =
        (setting("LIFELAB_MONKEY", 3000), setting("LIFELAB_MONKEY_SEED", 1));
    let mut runner =
        TestRunner::new(Config { rng_seed: RngSeed::Fixed(seed), ..Config::default() });
    let vast = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/population-2pow68.mc");
    let all_starts = [
        "gosper --graphics braille",
        "--empty --edges wrap --graphics kitty",
        "soup:1500x1500 --graphics blocks",
        "vast.mc --graphics sextants",
        "acorn --rule B2/S34H --graphics sixel",
        "breeder --graphics iterm",
        "lidka --graphics octants",
        "pulsar --graphics ascii",
        "brain-storm",
        "wireworld-xor-gate",
        "bug-gun",
        "gosper --rule LifeHistory",
        "von-neumanns-staircase",
        "glider text:Ada one-snark",
    ];
    let wanted = std::env::var("LIFELAB_MONKEY_START").unwrap_or_default();
    let starts = Vec::from_iter(all_starts.into_iter().filter(|start| start.contains(&wanted)));
    assert!(!starts.is_empty(), "no start has the word {wanted}");
    let mischief = any_mischief();
    for start in &starts {
        let home = tempfile::tempdir().unwrap();
        // The picker's `..` leads up, so the program starts further down than chance can climb.
        let folder = home.path().join("a/".repeat(100));
        fs::create_dir_all(&folder).unwrap();
        fs::copy(vast, folder.join("vast.mc")).unwrap();
        let play = |arguments: &str| {
            let mut command = pty::command(&folder, &format!("{arguments} --memory 200 --seed 1"));
            // With no shell to be found, `pipe` cannot run what chance has typed.
            command.env("PATH", &folder);
            let mut terminal = Terminal::start_with(command, (80, 24), pty::CONFIRMS, None);
            terminal.wait_for("gen ");
            terminal
        };
        let mut terminal = play(start);
        for count in 1..=events / starts.len() as u64 {
            match mischief.new_tree(&mut runner).unwrap().current() {
                Mischief::Send(keys) => _ = terminal.send(&keys),
                Mischief::Cut(keys, cut, gap) => {
                    terminal.send_cut(&keys, cut.index(keys.len()), Duration::from_millis(gap));
                }
                Mischief::Resize(window) => terminal.master.resize(pty::size(window)).unwrap(),
            }
            if count % 50 == 0 && !answers(&mut terminal, count) {
                // The palette can quit too, and a monkey will find it.
                terminal = play("gosper");
            }
        }
        kill_process(pid(&terminal), Signal::TERM).unwrap();
        assert_ends_well(&mut terminal);
        for kept in fs::read_dir(folder.join(".local/state/lifelab/drawings")).into_iter().flatten()
        {
            fs::read_to_string(kept.unwrap().path()).unwrap().parse::<Pattern>().unwrap();
        }
    }
}

/// Waits for the program to echo a number in its palette. Returns false if it has left the screen.
fn answers(terminal: &mut Terminal, number: u64) -> bool {
    terminal.master.resize(pty::size((100, 30))).unwrap();
    terminal.send(&format!("\x1b[27u\x1b[27u:echo{number}."));
    terminal.wait_until(|screen| {
        screen.contents().contains(&format!("echo{number}.")) || !screen.alternate_screen()
    });
    let has_left = std::cell::Cell::new(false);
    terminal.wait_until(|screen| {
        assert!(!screen.contents().contains("panicked"), "{}", screen.contents());
        has_left.set(!screen.alternate_screen());
        true
    });
    if has_left.get() {
        let _ = kill_process(pid(terminal), Signal::TERM);
        assert_ends_well(terminal);
    } else {
        terminal.send("\x1b[27u");
    }
    !has_left.get()
}
