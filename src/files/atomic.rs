//! Replacing a file so that a crash or a full disk leaves the old one whole.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::text::shown;

const PREFIX: &str = ".lifelab-";
const RANDOM_LETTERS: usize = 6;

/// The folders that this run has already cleared of abandoned temporary files.
static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// The temporary files that are being written just now.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the temporary files, for a program that is about to end without finishing them. No
/// write can begin after this.
pub(crate) fn remove_unfinished_files() {
    let paths = unfinished();
    paths.iter().for_each(|path| _ = fs::remove_file(path));
    // The lock is kept for good, so that no other thread can start a file.
    std::mem::forget(paths);
}

/// A temporary file that is listed in [`UNFINISHED`] for as long as this lives.
struct TempFileGuard(PathBuf);

impl Drop for TempFileGuard {
    fn drop(&mut self) {
        unfinished().retain(|path| *path != self.0);
    }
}

/// A new temporary file. It is locked, which tells it from one that a killed program has left.
fn temporary_in(folder: &Path) -> io::Result<(TempFileGuard, NamedTempFile)> {
    if SWEPT.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
        remove_abandoned_files(folder);
    }
    let mut paths = unfinished();
    // Unlike tempfile's own, this file gets the permissions that any new file would.
    let create = |name: &Path| {
        let file = File::options().write(true).create_new(true).open(name)?;
        // Where locks do not work, nobody can take one to remove the file either.
        let _ = file.lock();
        // Another program may have removed it before it was locked. Then another name is tried.
        if name.exists() { Ok(file) } else { Err(io::ErrorKind::AlreadyExists.into()) }
    };
    let file = tempfile::Builder::new()
        .prefix(PREFIX)
        .rand_bytes(RANDOM_LETTERS)
        .make_in(folder, create)?;
    paths.push(file.path().to_owned());
    Ok((TempFileGuard(file.path().to_owned()), file))
}

/// Removes the temporary files in `folder` that no program is writing.
pub(crate) fn remove_abandoned_files(folder: &Path) {
    let is_temporary = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        let letters = name.as_encoded_bytes().strip_prefix(PREFIX.as_bytes());
        letters.is_some_and(|it| {
            it.len() == RANDOM_LETTERS && it.iter().all(u8::is_ascii_alphanumeric)
        }) && entry.file_type().is_ok_and(|kind| kind.is_file())
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten().filter(is_temporary) {
        if let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Replaces the file at `path` with what `write` produces, or leaves it as it was. Pipes and devices
/// are written in place.
pub(crate) fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut File) -> Result<()>,
) -> Result<()> {
    let attempt = || {
        if is_written_in_place(path) {
            return write(&mut File::options().append(true).open(path)?);
        }
        let (_guard, mut fresh) = replacement_for(path)?;
        write(fresh.as_file_mut())?;
        fresh.as_file().sync_all().or_else(ignore_if_unsupported)?;
        // Windows keeps others from reading a locked file, so it is closed before it gets its name.
        let (file, mut temporary) = fresh.into_parts();
        let _lock = cfg!(unix).then_some(file);
        rename_patiently(&temporary, &follow_links(path))?;
        temporary.disable_cleanup(true);
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", shown(path)))
}

/// Network shares may refuse to flush a file to their disk, though they have taken all of it.
fn ignore_if_unsupported(error: io::Error) -> io::Result<()> {
    // macOS has a second number for "not supported", to which Rust gives no kind.
    #[cfg(unix)]
    if matches!(error.raw_os_error(), Some(libc::ENOTSUP | libc::ENOTTY)) {
        return Ok(());
    }
    match error.kind() {
        io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput => Ok(()),
        _ => Err(error),
    }
}

/// Windows will not rename over a file that is open elsewhere. Virus scanners and search indexers
/// open every new file for a moment, so there it tries for a second.
fn rename_patiently(from: &Path, to: &Path) -> io::Result<()> {
    let retries = if cfg!(windows) { 20 } else { 0 };
    for _ in 0..retries {
        match fs::rename(from, to) {
            Ok(()) => return Ok(()),
            Err(_) => std::thread::sleep(Duration::from_millis(50)),
        }
    }
    fs::rename(from, to)
}

/// Fails as writing to `path` would fail at its start, and changes nothing.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    // Opening a pipe would wait for its reader, and closing it would end that reader's input.
    let outcome = if is_written_in_place(path) { Ok(()) } else { replacement_for(path).map(drop) };
    outcome.with_context(|| format!("cannot write {}", shown(path)))
}

/// Pipes and devices cannot be replaced. `/dev/stdout` may lead to a regular file, but one that
/// somebody else holds open.
fn is_written_in_place(path: &Path) -> bool {
    let descriptors = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];
    descriptors.iter().any(|place| path.starts_with(place))
        || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// An empty temporary file that can take the place of `path`.
fn replacement_for(path: &Path) -> io::Result<(TempFileGuard, NamedTempFile)> {
    let target = follow_links(path);
    if path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    // Renaming would replace a read-only file without complaint, and would fail late on a folder.
    let permissions = match File::options().append(true).open(path) {
        Ok(existing) => Some(existing.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let folder = target.parent().filter(|parent| *parent != Path::new(""));
    let (guard, file) = temporary_in(folder.unwrap_or(Path::new(".")))?;
    if let Some(permissions) = permissions {
        file.as_file().set_permissions(permissions)?;
    }
    Ok((guard, file))
}

/// The file that a symbolic link leads to, whether or not it exists yet.
fn follow_links(path: &Path) -> PathBuf {
    const MAX_LINKS: usize = 40;
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MAX_LINKS).last().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("gun.rle");
        fs::write(&path, "old").unwrap();
        let outcome = write_atomically(&path, |file| {
            file.write_all(b"half of the new")?;
            Err(io::Error::from(io::ErrorKind::StorageFull).into())
        });
        assert!(outcome.is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_write_clears_up_what_a_kill_left_and_nothing_that_is_in_use() {
        let folder = tempfile::tempdir().unwrap();
        let paths = [".lifelab-aB3dEf", ".lifelab-in0use", ".lifelab-notes.txt"]
            .map(|name| folder.path().join(name));
        // Only the second stays open, since a program that is killed holds no file.
        paths.iter().for_each(|path| fs::write(path, "").unwrap());
        let in_use = File::create(&paths[1]).unwrap();
        in_use.lock().unwrap();
        write_atomically(&folder.path().join("a.rle"), |_| Ok(())).unwrap();
        assert_eq!(paths.map(|path| path.exists()), [false, true, true]);
    }

    #[cfg(unix)]
    #[test]
    fn a_refusal_to_flush_is_no_failure_but_a_full_disk_is() {
        let outcome = |number| ignore_if_unsupported(io::Error::from_raw_os_error(number)).is_ok();
        assert_eq!([libc::ENOTSUP, libc::EINVAL, libc::ENOSYS].map(outcome), [true; 3]);
        assert_eq!([libc::ENOSPC, libc::EIO, libc::EDQUOT].map(outcome), [false; 3]);
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_survive() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink("real", &link).unwrap();
        write_atomically(&link, |file| Ok(file.write_all(b"new")?)).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&real).unwrap(), "new");
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
}
