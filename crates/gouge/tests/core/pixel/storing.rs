//! Saves on a real file system.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::Path;
use std::time::{Duration, SystemTime};

use gouge::{Error, PixelTerrain, Save};

use super::dirt;

fn save(side: u32) -> Save {
    dirt([side; 2]).to_save().unwrap()
}

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn a_save_removes_abandoned_drafts_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let leave = |name: &str, hours_ago: u64| {
        let file = File::create(folder.path().join(name)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(3600 * hours_ago)).unwrap();
        file
    };
    drop([leave(".gouge-draft-killed.tmp", 0), leave(".gouge-draft-0", 1), leave(".gouge-draft-7", 1)]);
    drop([leave(".gouge-draft-1", 0), leave("notes.tmp", 1)]);
    let busy = leave(".gouge-draft-busy.tmp", 1);
    busy.lock().unwrap();
    save(8).store(folder.path().join("slot")).unwrap();
    assert_eq!(names(folder.path()), [".gouge-draft-1", ".gouge-draft-busy.tmp", "notes.tmp", "slot"]);
}

#[test]
fn writers_in_one_folder_never_fail_each_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("slot");
    std::thread::scope(|scope| {
        for side in 1..=6 {
            scope.spawn(move || (0..25).for_each(|_| save(side).store(path).unwrap()));
        }
    });
    assert!(PixelTerrain::load(path).unwrap().size()[0] <= 6);
    assert_eq!(names(folder.path()), ["slot"]);
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("slot");
    save(8).store(&path).unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let error = save(9).store(&path).unwrap_err();
    assert!(matches!(error.cause(), Error::Io(cause) if cause.kind() == ErrorKind::PermissionDenied));
    assert!(error.to_string().ends_with("slot: the file is read-only"));
    assert_eq!((Save::open(&path).unwrap(), names(folder.path()).len()), (save(8), 1));
}

#[cfg(unix)]
#[test]
fn a_save_keeps_the_old_files_mode_and_a_new_one_has_the_usual() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let [path, other] = ["slot", "other"].map(|name| folder.path().join(name));
    let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
    fs::write(&other, "").unwrap();
    save(8).store(&path).unwrap();
    assert_eq!(mode(&path), mode(&other));
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    save(9).store(&path).unwrap();
    assert_eq!(mode(&path), 0o640);
}

#[cfg(unix)]
#[test]
fn a_pipe_is_refused_without_being_opened() {
    let folder = tempfile::tempdir().unwrap();
    let [pipe, link] = [".gouge-draft-pipe.tmp", "link"].map(|name| folder.path().join(name));
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    std::os::unix::fs::symlink(&pipe, &link).unwrap();
    for path in [&pipe, &link] {
        let loads = [Save::open(path).err(), PixelTerrain::load(path).err(), gouge::SoftGround::load(path).err()];
        assert!(loads.into_iter().all(|error| error.unwrap().to_string().contains("a pipe")));
        assert!(save(8).store(path).is_err() && save(8).store(path.join("slot")).is_err());
    }
    save(8).store(folder.path().join("slot")).unwrap();
    assert_eq!(names(folder.path()).len(), 3);
}

#[cfg(unix)]
#[test]
fn a_save_through_a_link_replaces_the_file_at_its_far_end() {
    let folder = tempfile::tempdir().unwrap();
    let [path, link] = ["slot", "latest"].map(|name| folder.path().join(name));
    save(8).store(&path).unwrap();
    std::os::unix::fs::symlink(&path, &link).unwrap();
    save(9).store(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(Save::open(&path).unwrap(), save(9));
}
