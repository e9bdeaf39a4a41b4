//! Sending a pattern through a command that the user has typed, and reading what it prints.

use std::io::{Read, Seek, Write};
use std::process::{Child, Command};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::format::{self, Format, ReadOptions, Reading};
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::text::{excerpt, printable, shortened};

const POLL: Duration = Duration::from_millis(10);
/// How much of the end of a command's messages is searched for its last line.
const MESSAGE_BYTES: i64 = 4096;

/// The command reads RLE whose box starts at the origin, and what it prints is moved back likewise.
pub(crate) fn through_command(
    pattern: &Pattern,
    command: &str,
    options: &ReadOptions,
) -> Result<Reading> {
    let own_corner = pattern.extent().map(|it| it.corner()).unwrap_or_default();
    // On a grid the cells must stay where they are, or some would lie outside it.
    let corner = if pattern.rule.grid.is_none() { own_corner } else { Point::default() };
    // Files stand in for pipes, so that nothing can block and a stray process holds nothing up.
    let [mut input, mut output, mut messages] =
        [tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?];
    let mut writer = std::io::BufWriter::new(&mut input);
    format::write_with(
        &pattern.shifted(-corner.x, -corner.y),
        Format::Rle,
        &mut writer,
        &options.limits,
    )?;
    writer.flush()?;
    drop(writer);
    input.rewind()?;

    let mut child = shell(command)
        .stdin(input)
        .stdout(output.try_clone()?)
        .stderr(messages.try_clone()?)
        .spawn()
        .context("cannot start the shell")?;
    let status = loop {
        let is_too_long = output.metadata()?.len().max(messages.metadata()?.len())
            > options.limits.memory_cap().min(1 << 30) as u64;
        if let Some(status) = child.try_wait()? {
            break status;
        } else if is_too_long || options.limits.cancel.check().is_err() {
            stop(&mut child);
            bail!(if is_too_long {
                "it printed more than fits in memory"
            } else {
                "it was stopped"
            });
        }
        std::thread::sleep(POLL);
    };
    let mut tail = Vec::new();
    messages
        .seek(std::io::SeekFrom::End(-MESSAGE_BYTES))
        .or_else(|_| messages.seek(std::io::SeekFrom::Start(0)))?;
    messages.read_to_end(&mut tail)?;
    let last_line = String::from_utf8_lossy(&tail)
        .lines()
        .rfind(|line| !line.trim().is_empty())
        .map(|line| shortened(&printable(line), 200));
    ensure!(
        status.success(),
        last_line.unwrap_or_else(|| format!("'{}' failed: {status}", excerpt(command)))
    );

    output.rewind()?;
    let options = ReadOptions {
        default_rule: pattern.rule.clone(),
        rules: options.rules.clone().preferring(&pattern.rule),
        ..options.clone()
    };
    let reading = format::read_unplaced(output, &options)
        .map_err(|error| anyhow!("the command printed no pattern ({error})"))?;
    let Point { x, y } = if reading.pattern.layout.loose { own_corner } else { corner };
    Ok(Reading { pattern: reading.pattern.without_grid().shifted(x, y), ..reading })
}

#[cfg(unix)]
fn shell(command: &str) -> Command {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("sh");
    shell.args(["-c", command]).process_group(0);
    shell
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.arg("/C").raw_arg(command);
    shell
}

/// Ends the shell, and on Unix all that it has started.
fn stop(child: &mut Child) {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::KILL,
    );
    let _ = child.kill();
    let _ = child.wait();
}
