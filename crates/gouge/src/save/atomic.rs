//! Replacing a file all at once, by way of a draft beside it.
//!
//! A writer holds a lock on its draft, which the system releases if the process dies. That is how the
//! next save in the folder tells an abandoned draft from one that is being written.

use std::fs::{self, DirEntry, File, Permissions};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::{Duration, SystemTime};

use tempfile::NamedTempFile;

const PREFIX: &str = ".gouge-draft-";
/// Marks a draft that its writer locks. Some releases write drafts with neither the mark nor the lock.
const LOCKING: &str = ".tmp";
/// Where no lock can tell, a draft that has not been written for this long is abandoned.
const PATIENCE: Duration = Duration::from_secs(600);

/// Has `write` fill a new file beside `path`, and renames that over it once it is on the disk. Until
/// then the old file stands, and if anything fails the new one is removed.
pub(super) fn replace(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    // Through a link, it is the file at the far end that is replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let permissions = check_replaceable(&path)?;
    let mut draft = locked_draft(folder)?;
    // Neither of these is a reason to lose the save. Sweeping comes before writing, as it may free the room.
    sweep(folder, &draft).ok();
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions).ok();
    }
    write(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    // This makes the rename itself last. Windows cannot open a folder, and does not need to.
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
    Ok(())
}

/// The permissions of the file at `path`, if there is one. A rename would not heed them, so this does.
fn check_replaceable(path: &Path) -> io::Result<Option<Permissions>> {
    let Ok(old) = fs::metadata(path) else { return Ok(None) };
    if !old.is_file() {
        return Err(io::Error::new(ErrorKind::InvalidInput, "something other than a file has that name"));
    }
    // The first test holds for root too, and the second for a file that only another user may write.
    let denied = |error: io::Error| error.kind() == ErrorKind::PermissionDenied;
    if old.permissions().readonly() || File::options().write(true).open(path).is_err_and(denied) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    Ok(Some(old.permissions()))
}

fn locked_draft(folder: &Path) -> io::Result<NamedTempFile> {
    loop {
        // Unlike `tempfile_in`, this gives a new save the permissions of any other new file.
        let create = |path: &Path| File::create_new(path);
        let draft = tempfile::Builder::new().prefix(PREFIX).suffix(LOCKING).make_in(folder, create)?;
        // A file system that has no locks refuses the sweeper's too.
        draft.as_file().lock().ok();
        // Another writer may have swept it away in the moment before it was locked.
        if draft.path().try_exists()? {
            return Ok(draft);
        }
    }
}

/// Removes the folder's abandoned drafts.
fn sweep(folder: &Path, own: &NamedTempFile) -> io::Result<()> {
    // The file system's clock stamped the others, and on a network it is not ours.
    let now = own.as_file().metadata()?.modified()?;
    for entry in fs::read_dir(folder)?.flatten() {
        // Opening a pipe would block.
        if entry.file_name().to_string_lossy().starts_with(PREFIX) && entry.file_type()?.is_file() {
            remove_if_abandoned(&entry, now).ok();
        }
    }
    Ok(())
}

fn remove_if_abandoned(entry: &DirEntry, now: SystemTime) -> io::Result<()> {
    // Its lock is held until the draft is gone, which `locked_draft` counts on.
    let file = File::open(entry.path())?;
    let abandoned = match file.try_lock_shared() {
        Err(fs::TryLockError::WouldBlock) => false,
        Ok(()) if entry.file_name().to_string_lossy().ends_with(LOCKING) => true,
        _ => now.duration_since(file.metadata()?.modified()?).is_ok_and(|idle| idle > PATIENCE),
    };
    if abandoned { fs::remove_file(entry.path()) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_full_disk_leaves_the_old_file_and_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("slot.gouge");
        replace(&path, |file| file.write_all(b"old")).unwrap();
        let failed = replace(&path, |file| {
            file.write_all(b"half of the n")?;
            // A crash now would find the old file too.
            assert_eq!(fs::read(&path)?, b"old");
            Err(ErrorKind::StorageFull.into())
        });
        assert_eq!(failed.unwrap_err().kind(), ErrorKind::StorageFull);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_draft_that_is_being_written_outlives_other_saves_however_long_it_takes() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("slot.gouge");
        let slow = |file: &mut File| {
            file.write_all(b"slow")?;
            file.set_modified(SystemTime::UNIX_EPOCH)?;
            replace(&path, |file| file.write_all(b"quick"))
        };
        replace(&path, slow).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"slow");
    }
}
