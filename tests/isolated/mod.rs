//! The built program, kept away from the config and the boards of whoever runs the tests.

use std::path::Path;
use std::process::Command;

/// The program in this folder, which it also takes for its config and its state.
pub fn program_in(folder: &Path) -> Command {
    command_in(folder, env!("CARGO_BIN_EXE_lifelab"))
}

/// The same for another program, which may start lifelab in its turn.
pub fn command_in(folder: &Path, program: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder);
    // The last is where Windows keeps both.
    command.envs(["XDG_CONFIG_HOME", "XDG_STATE_HOME", "APPDATA"].map(|name| (name, folder)));
    command
}
