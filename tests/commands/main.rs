//! The commands that need no screen, through the built program.

mod analysis;
mod messages;
mod opening;
mod pictures;
mod rules;
mod running;
mod writing;

#[path = "../isolated/mod.rs"]
mod isolated;

use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;

struct Outcome {
    code: i32,
    output: String,
    messages: String,
}

fn program(folder: &Path, arguments: &str) -> std::process::Command {
    let mut command = isolated::program_in(folder);
    command.args(arguments.split(' '));
    command
}

fn lifelab_in(folder: &Path, arguments: &str, input: &str) -> Outcome {
    let done = Command::from(program(folder, arguments)).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome {
        code: done.status.code().unwrap(),
        output: text(done.stdout),
        messages: text(done.stderr),
    }
}

fn cases() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases"))
}

fn lifelab(arguments: &str, input: &str) -> Outcome {
    lifelab_in(cases(), arguments, input)
}

fn json_of(arguments: &str) -> Value {
    let outcome = lifelab(&format!("{arguments} --json"), "");
    serde_json::from_str(&outcome.output)
        .unwrap_or_else(|_| panic!("{arguments}: {}", outcome.messages))
}
