//! What every release printed and stored, which later releases must still print and open.
//!
//! The files in `released/` were made by release e50349f. Add to them; never edit them.

#[cfg(unix)]
#[expect(dead_code, reason = "the terminal tests use more of it")]
mod pty;

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;

fn released() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released"))
}

/// Whether `new` says all that `old` did. Keys may be added, and a null may gain a value.
fn keeps(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| keeps(old, new)))
        }
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| keeps(old, new))
        }
        _ => old.is_null() || old == new,
    }
}

#[test]
fn commands_print_what_they_did() {
    let text = fs::read_to_string(released().join("commands.json")).unwrap();
    let cases: Vec<Value> = serde_json::from_str(&text).unwrap();
    assert_eq!(cases.len(), 19);
    for case in cases {
        let arguments: Vec<&str> =
            case["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect();
        let mut command = Command::new(env!("CARGO_BIN_EXE_lifelab"));
        let run = command.args(&arguments).write_stdin(case["stdin"].as_str().unwrap());
        let said = String::from_utf8(run.output().unwrap().stdout).unwrap();
        let wanted = case["stdout"].as_str().unwrap();
        if arguments.contains(&"--json") {
            let [old, new] = [wanted, &said].map(|text| serde_json::from_str(text).unwrap());
            assert!(keeps(&old, &new), "{arguments:?} printed {said}");
        } else {
            assert_eq!(said, wanted, "{arguments:?}");
        }
    }
}

#[test]
fn preset_names_are_still_found() {
    let names = fs::read_to_string(released().join("preset-names.txt")).unwrap();
    let lost: Vec<&str> =
        names.lines().filter(|name| lifelab::presets::find(name).is_none()).collect();
    assert_eq!((names.lines().count(), lost), (230, Vec::new()));
}

/// The config names every released key and action, so the program starts only if it knows all.
#[cfg(unix)]
#[test]
fn a_kept_drawing_resumes_under_the_released_config() {
    use std::time::{Duration, SystemTime};

    let home = tempfile::tempdir().unwrap();
    let [config, drawings] =
        [".config/lifelab", ".local/state/lifelab/drawings"].map(|path| home.path().join(path));
    fs::create_dir_all(&config).unwrap();
    fs::create_dir_all(&drawings).unwrap();
    fs::copy(released().join("config.toml"), config.join("config.toml")).unwrap();
    for (age, stage) in [".later", ".edited", ""].into_iter().enumerate() {
        let name = format!("4ef2162375-1{stage}.rle");
        fs::copy(released().join("state/drawings").join(&name), drawings.join(&name)).unwrap();
        let file = fs::File::options().write(true).open(drawings.join(name)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(age as u64)).unwrap();
    }
    let mut terminal = pty::Terminal::start(pty::command(home.path(), "--resume"), (80, 24));
    terminal.wait_for("gen 13   pop 15").send("\x1bOQ").wait_for("gen 14 ");
}
