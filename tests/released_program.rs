//! What every release printed and stored, which later releases must still print and open.
//!
//! Each folder in `released/` was made by the release of its name. Add to them; never edit them.

mod isolated;
#[cfg(unix)]
#[expect(dead_code, reason = "the terminal tests use more of it")]
mod pty;

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use isolated::program_in;
use serde_json::Value;

/// Each release, with what the status line says of its kept board.
const RELEASES: [(&str, &str); 2] = [("e50349f", "gen 13   pop 15"), ("9b3d4dd", "gen 5   pop 43")];

fn folder_of(release: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(release)
}

fn read(release: &str, name: &str) -> String {
    fs::read_to_string(folder_of(release).join(name)).unwrap()
}

fn output_of(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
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
    let cases_of =
        |(release, _)| serde_json::from_str::<Vec<Value>>(&read(release, "commands.json")).unwrap();
    let cases = RELEASES.map(cases_of);
    assert!(cases.iter().all(|cases| cases.len() >= 10));
    for case in cases.concat() {
        let arguments: Vec<&str> =
            case["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect();
        let mut command = Command::from(program_in(&folder_of("9b3d4dd")));
        let said = output_of(command.args(&arguments).write_stdin(case["stdin"].as_str().unwrap()));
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
    for (release, _) in RELEASES {
        let names = read(release, "preset-names.txt");
        let lost: Vec<&str> =
            names.lines().filter(|name| lifelab::presets::find(name).is_none()).collect();
        assert!(!names.is_empty() && lost.is_empty(), "{lost:?}");
    }
}

#[test]
fn stored_files_open_whole() {
    for row in read("9b3d4dd", "files.tsv").lines().skip(1) {
        let [file, generations, population] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let mut command = Command::from(program_in(&folder_of("9b3d4dd").join("files")));
        let said = output_of(command.args(["run", file, "-g", generations, "--json"]));
        assert!(said.contains(&format!("\"population\":{population},")), "{row}: {said}");
    }
}

/// The config names every released key and action, so the program starts only if it knows all.
#[cfg(unix)]
#[test]
fn a_kept_drawing_resumes_under_the_released_config() {
    use std::time::{Duration, SystemTime};

    for (release, status) in RELEASES {
        let home = tempfile::tempdir().unwrap();
        let [config, drawings] =
            [".config/lifelab", ".local/state/lifelab/drawings"].map(|path| home.path().join(path));
        fs::create_dir_all(&config).unwrap();
        fs::create_dir_all(&drawings).unwrap();
        fs::write(config.join("config.toml"), read(release, "config.toml")).unwrap();
        for entry in fs::read_dir(folder_of(release).join("state/drawings")).unwrap().flatten() {
            // A checkout gives the files any times, and the latest stage has to be the newest.
            let name = entry.file_name().into_string().unwrap();
            let age = [".later", ".edited", ""].iter().position(|it| name.contains(it)).unwrap();
            fs::write(drawings.join(&name), fs::read(entry.path()).unwrap()).unwrap();
            let file = fs::File::options().write(true).open(drawings.join(name)).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(age as u64)).unwrap();
        }
        let mut terminal = pty::Terminal::start(pty::command(home.path(), "--resume"), (80, 24));
        terminal.wait_for(status);
        // F2 steps only under this release's config. The other's takes the step key away.
        if release == "e50349f" {
            terminal.send("\x1bOQ").wait_until(|it| !it.contents().contains(status));
        } else {
            terminal.wait_until(|it| {
                it.contents().contains("q quit") && !it.contents().contains("n step")
            });
        }
    }
}
