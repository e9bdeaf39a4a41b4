//! `cargo bench --bench screen`: how the built program feels in a pseudo-terminal.
//! Processor times are read from `/proc`, so those lines need Linux.

#[expect(dead_code, reason = "the tests use more of it")]
#[path = "../tests/pty/mod.rs"]
mod pty;

use std::time::{Duration, Instant};

use pty::Terminal;

const WINDOW: (u16, u16) = (120, 36);

fn play(
    arguments: &str,
    window: (u16, u16),
    measure: impl FnOnce(&mut Terminal, Instant) -> String,
) {
    let (home, started) = (tempfile::tempdir().unwrap(), Instant::now());
    let mut terminal =
        Terminal::start_with(pty::command(home.path(), arguments), window, pty::CONFIRMS, None);
    println!("{}  (lifelab {arguments})", measure(&mut terminal, started));
}

fn milliseconds(time: Duration) -> String {
    format!("{:.1} ms", time.as_secs_f64() * 1e3)
}

/// The median and the worst time from a key to its effect on the screen.
fn latency(
    terminal: &mut Terminal,
    presses: impl Iterator<Item = (&'static str, String)>,
) -> String {
    let mut times: Vec<Duration> = Vec::new();
    for (key, effect) in presses {
        std::thread::sleep(Duration::from_millis(37));
        let pressed = Instant::now();
        terminal.send(key).wait_for(&effect);
        times.push(pressed.elapsed());
    }
    times.sort();
    format!(
        "median {}, worst {}",
        milliseconds(times[times.len() / 2]),
        milliseconds(times[times.len() - 1])
    )
}

/// The share of one core that the program's threads use over `time`.
fn load(terminal: &Terminal, time: Duration) -> f64 {
    let used = || {
        let stat =
            std::fs::read_to_string(format!("/proc/{}/stat", terminal.child.process_id()?)).ok()?;
        let ticks = stat.rsplit(')').next()?.split_whitespace().skip(11).take(2);
        ticks.map(|field| field.parse::<f64>().ok()).sum::<Option<f64>>()
    };
    let before = used();
    std::thread::sleep(time);
    used()
        .zip(before)
        .map_or(f64::NAN, |(after, before)| (after - before) / 100.0 / time.as_secs_f64())
}

/// Images of 1920 by 1080 pixels.
fn pixels() {
    const BUSY: &str = "soup:470x250 --edges wrap --size 470x250 --rule B3678/S34678 --speed 60";
    const FINER: &str = "soup:950x500 --edges wrap --size 950x500 --speed 60";
    const FINEST: &str = "soup:1900x1000 --edges wrap --size 1900x1000 --speed 60";
    for (replies, protocol) in [(pty::KITTY, "kitty"), (pty::SIXEL, "sixel")] {
        let start = |home: &tempfile::TempDir, arguments| {
            Terminal::start_with(pty::command(home.path(), arguments), (192, 54), replies, None)
        };
        let (home, started) = (tempfile::tempdir().unwrap(), Instant::now());
        let mut terminal = start(&home, "gosper");
        let pictures = terminal.picture_counter();
        terminal.wait_until(|_| pictures() > 0);
        println!("first {protocol} picture: {}", milliseconds(started.elapsed()));
        drop(terminal);
        for arguments in [BUSY, FINER, FINEST] {
            let mut terminal = start(&home, arguments);
            // The first large picture waits until the link has been measured.
            let pictures = terminal.wait_for("running").picture_counter();
            terminal.wait_until(|_| pictures() > 0);
            let pictures = terminal.picture_counter();
            std::thread::sleep(Duration::from_secs(4));
            let rate = pictures() as f64 / 4.0;
            let presses = (0..30).flat_map(|_| [(" ", "paused"), (" ", "running")]);
            let keys =
                latency(&mut terminal, presses.map(|(key, effect)| (key, effect.to_owned())));
            println!("{protocol}: {rate:.1} pictures a second; keys {keys}  (lifelab {arguments})");
        }
    }
}

fn main() {
    pixels();
    play("gosper", WINDOW, |terminal, started| {
        terminal.wait_for("pop 3");
        format!("first frame: {}", milliseconds(started.elapsed()))
    });
    for arguments in [
        "soup:8192x8192 --speed max",
        "soup:2048x2048 --speed max --engine hash",
        "soup:1024x1024 --rule maze --speed max --engine hash --memory 400",
    ] {
        play(arguments, WINDOW, |terminal, _| {
            terminal.wait_for("follow");
            // Only the engine's thread can say that there is nothing to undo, so it must break off.
            let presses = (0..40).flat_map(|_| [("u", "Nothing to undo"), (" ", "running")]);
            format!(
                "key to answer: {}",
                latency(terminal, presses.map(|(key, effect)| (key, effect.to_owned())))
            )
        });
    }
    for (replies, kind) in [(pty::CONFIRMS, "confirms"), (&[], "never answers")] {
        let home = tempfile::tempdir().unwrap();
        let command = pty::command(home.path(), "soup:230x130 --edges wrap --rule day-and-night");
        let mut terminal = Terminal::start_with(command, WINDOW, replies, Some(50_000.0));
        terminal.wait_for("running");
        let presses = (0..20).flat_map(|_| [(" ", "paused"), (" ", "running")]);
        let presses = presses.map(|(key, effect)| (key, effect.to_owned()));
        let slowly = presses.inspect(|_| std::thread::sleep(Duration::from_millis(400)));
        std::thread::sleep(Duration::from_secs(2));
        println!("pause at 50 kB/s, if the terminal {kind}: {}", latency(&mut terminal, slowly));
    }
    play("soup:512x512 --speed max -g 10000", WINDOW, |terminal, _| {
        terminal.wait_for("paused    gen 10,000");
        let steps = (900..1000).rev().map(|generation| ("b", format!("gen 9,{generation}")));
        format!("step back: {}", latency(terminal, steps))
    });
    play(
        "soup:4096x4096 --seed 1 --engine tile --speed max -g 30000 --paused",
        WINDOW,
        |terminal, _| {
            terminal.wait_for("follow");
            let started = Instant::now();
            terminal.send(" ").wait_for("gen 30,000");
            let (playing, started) = (started.elapsed(), Instant::now());
            let run = [
                "run",
                "soup:4096x4096",
                "--seed",
                "1",
                "--engine",
                "tile",
                "-g",
                "30000",
                "--json",
            ];
            std::process::Command::new(env!("CARGO_BIN_EXE_lifelab")).args(run).output().unwrap();
            format!(
                "playing against `run`: {} and {}",
                milliseconds(playing),
                milliseconds(started.elapsed())
            )
        },
    );
    // In Seeds every character changes in every frame. The smaller grid is drawn in half blocks.
    for (size, rule) in [("590x300", "life"), ("590x300", "seeds"), ("290x150", "seeds")] {
        let arguments = format!("soup:{size} --edges wrap --size {size} --rule {rule} --speed 60");
        play(&arguments, (300, 80), |terminal, _| {
            let frame = load(terminal.wait_for("gen 6"), Duration::from_secs(4)) / 60.0;
            format!("a frame of 300x80: {}", milliseconds(Duration::from_secs_f64(frame.max(0.0))))
        });
    }
    for (arguments, seconds) in [("gosper --paused", 3), ("--screensaver", 20)] {
        play(arguments, WINDOW, |terminal, _| {
            std::thread::sleep(Duration::from_millis(500));
            format!("share of a core: {:.1}%", 100.0 * load(terminal, Duration::from_secs(seconds)))
        });
    }
}
