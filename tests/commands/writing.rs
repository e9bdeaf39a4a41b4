//! Writing patterns, and losing nothing by it.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use crate::{Outcome, cases, lifelab, lifelab_in, program};

#[test]
fn a_chain_of_conversions_keeps_the_cells() {
    let folder = tempfile::tempdir().unwrap();
    let chain = ["glider", "a.mc.gz", "b.lif", "c.l106", "d.cells", "e.txt", "f.rle", "g.apgcode"];
    for pair in chain.windows(2) {
        assert_eq!(
            lifelab_in(folder.path(), &format!("convert {} {}", pair[0], pair[1]), "").code,
            0
        );
    }
    assert_eq!(
        fs::read_to_string(folder.path().join("f.rle")).unwrap(),
        "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    );
    assert_eq!(fs::read_to_string(folder.path().join("g.apgcode")).unwrap(), "xq4_153\n");
    let lossy = lifelab_in(folder.path(), "convert glider h.cells --rule highlife", "");
    assert!(lossy.code == 0 && lossy.messages.contains("cannot hold the rule B36/S23"));
}

#[test]
fn commands_warn_of_what_their_output_lacks() {
    let folder = tempfile::tempdir().unwrap();
    let history = "x = 2, y = 1, rule = LifeHistory\nAD!";
    fs::write(folder.path().join("table.txt"), "0,1,0\n").unwrap();
    for (arguments, input, warning) in [
        ("convert - - --format cells", history, "cannot hold the cells' states"),
        ("convert - a.rle", history, ""),
        ("convert table.txt copy.txt", "", ""),
        ("run glider --density 0.3", "", "--density does nothing here"),
        ("info glider --seed 3", "", "--seed does nothing here"),
        ("run glider --json --format mc", "", "--format does nothing here"),
        ("render glider -o a.png --fps 3", "", "--fps does nothing here"),
        ("convert glider a.mc --rule B03/S23", "", "Golly cannot open"),
        ("convert - a.rle", "o2147483648bo!", "Golly cannot open"),
    ] {
        let Outcome { code, messages, .. } = lifelab_in(folder.path(), arguments, input);
        assert!(code == 0 && messages.contains(warning), "{arguments}: {messages}");
        assert_eq!(messages.is_empty(), warning.is_empty(), "{arguments}: {messages}");
    }
}

#[test]
fn no_command_overwrites_its_input_with_less_than_it_held() {
    let folder = tempfile::tempdir().unwrap();
    let two = "x = 1, y = 1\no!\nx = 2, y = 1\n2o!\n".as_bytes();
    for (content, arguments, loss) in [
        (two, "convert a.rle a.rle", "the other patterns"),
        (two, "run a.rle -o ./a.rle", "the other patterns"),
        (b"0,1,0\n", "convert a.rle a.rle", "its form (a table)"),
        (b"#C caf\xe9\no!", "run a.rle -o a.rle", "the bytes that are not UTF-8"),
        (
            b"x = 1, y = 1, rule = B36/S23\no!",
            "convert a.rle a.rle --format cells",
            "the rule B36/S23",
        ),
        (b"x = 9, y = 1\n9o!", "run a.rle -o a.rle --edges dead --size 3x3", "the cells outside"),
    ] {
        fs::write(folder.path().join("a.rle"), content).unwrap();
        let Outcome { code, messages, .. } = lifelab_in(folder.path(), arguments, "");
        assert!(
            code == 1 && messages.contains(&format!("would lose {loss}")),
            "{arguments}: {messages}"
        );
        assert_eq!(fs::read(folder.path().join("a.rle")).unwrap(), content);
    }
    fs::write(folder.path().join("a.txt"), "X X X\n").unwrap();
    assert_eq!(lifelab_in(folder.path(), "run a.txt -o a.txt", "").code, 0);
}

/// Each of these runs would never end.
#[test]
fn a_bad_output_path_is_found_before_the_run() {
    let endless = "soup:64x64 --seed 1 --rule B2/S:T64,64 -g 1e30";
    for arguments in [
        format!("run {endless} -o missing/a.rle"),
        format!("run {endless} -o ../cases --format rle"),
        format!("render {endless} -o missing/a.png"),
    ] {
        let outcome = lifelab(&arguments, "");
        assert!(outcome.code == 1 && outcome.messages.contains("cannot write"), "{arguments}");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut command = program(cases(), "run soup:2000x2000 --seed 1");
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let done = child.wait_with_output().unwrap();
    assert!(done.status.success() && done.stderr.is_empty());
}

#[test]
fn a_file_is_written_though_nobody_reads_the_table() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in ["run gosper -g 300 --every 1", "census soup:16x16 --seed 1 --soups 5"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = program(folder.path(), &format!("{arguments} -o out.rle"));
        assert!(command.stdout(writer).status().unwrap().success());
        fs::remove_file(folder.path().join("out.rle")).expect(arguments);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn devices_can_be_written_to() {
    assert!(lifelab("run block -o /dev/stdout", "").output.ends_with("2o$2o!\n"));
    assert!(lifelab("run block -o /dev/full", "").messages.contains("No space left"));
}

#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.rle"), "o!").unwrap();
    let program = env!("CARGO_BIN_EXE_lifelab");
    let script = format!("ulimit -f 8; exec '{program}' run soup:900x900 -o old.rle");
    let done = crate::isolated::command_in(folder.path(), "sh").args(["-c", &script]).output();
    assert_eq!(done.unwrap().status.code(), Some(1));
    assert_eq!(fs::read_to_string(folder.path().join("old.rle")).unwrap(), "o!");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn an_interrupted_write_leaves_no_file() {
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Pid, Signal, kill_process};

    let folder = tempfile::tempdir().unwrap();
    let arguments = "render soup:64x64 --seed 1 --rule B2/S:T64,64 -g 20000 --step 1 -o a.gif";
    let mut child = program(folder.path(), arguments).spawn().unwrap();
    let files = || fs::read_dir(&folder).unwrap().flatten();
    while !files().any(|file| file.metadata().is_ok_and(|it| it.len() > 0)) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    assert_eq!(files().count(), 0);
}
