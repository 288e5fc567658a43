//! The files of a level that is a folder, on disk or in memory.

use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::import::loaded::Notes;
use crate::import::read;

/// The names of the files that bear on a level, in any format.
pub const LEVEL_FILES: [&str; 15] = [
    "config.cfg",
    "material.png",
    "material.bmp",
    "map.png",
    "mask.png",
    "level.png",
    "level.bmp",
    "background.png",
    "background.bmp",
    "paralax.png",
    "paralax.bmp",
    "foreground.png",
    "foreground.bmp",
    "lightmap.png",
    "lightmap.bmp",
];

/// Whether a path ends in one of [`LEVEL_FILES`], in any letter case.
pub fn is_level_file(path: &Path) -> bool {
    is_named(path, &LEVEL_FILES)
}

fn is_named(path: &Path, names: &[&str]) -> bool {
    path.file_name().is_some_and(|file| names.iter().any(|name| file.eq_ignore_ascii_case(name)))
}

/// Each file's path, and its bytes unless it is on disk.
pub(super) struct Folder<'a>(Vec<(PathBuf, Option<&'a [u8]>)>);

impl<'a> Folder<'a> {
    pub fn list(path: &Path) -> Result<Folder<'a>, Error> {
        let mut files = Vec::new();
        for entry in path.read_dir()? {
            files.extend(Some(entry?.path()).filter(|path| is_level_file(path)).map(|path| (path, None)));
        }
        Ok(Folder::sorted(files))
    }

    /// Keeps the files nearest the top, since a level's own subfolders hold sprites of any name.
    pub fn of_bytes(files: impl Iterator<Item = (&'a str, &'a [u8])>) -> Result<Folder<'a>, Error> {
        let files = files.map(|(name, bytes)| (PathBuf::from(name.replace('\\', "/")), Some(bytes)));
        let mut files: Vec<_> = files.filter(|(path, _)| is_level_file(path)).collect();
        let top = files.iter().map(|(path, _)| path.components().count()).min();
        files.retain(|(path, _)| Some(path.components().count()) == top);
        if let Some([(one, _), (other, _)]) = files.array_windows().find(|[a, b]| a.0.parent() != b.0.parent()) {
            return Err(Error::invalid("files", [one, other], "from one folder"));
        }
        Ok(Folder::sorted(files))
    }

    /// Lower case comes first, so that it wins among names that differ only in case.
    fn sorted(mut files: Vec<(PathBuf, Option<&'a [u8]>)>) -> Folder<'a> {
        files.sort_by(|a, b| b.0.cmp(&a.0));
        Folder(files)
    }

    pub fn has(&self, names: &[&str]) -> bool {
        self.0.iter().any(|(path, _)| is_named(path, names))
    }

    /// Decodes the first of these files that there is.
    pub fn read<T>(&self, names: &[&str], decode: impl FnOnce(&[u8]) -> Result<T, Error>) -> Result<Option<T>, Error> {
        let found = names.iter().find_map(|name| self.0.iter().find(|(path, _)| is_named(path, &[name])));
        let decoded = found.map(|(path, bytes)| match bytes {
            Some(bytes) => decode(bytes).map_err(|error| error.in_file(path)),
            None => read(path, decode),
        });
        decoded.transpose()
    }

    /// A note for each name that several files have.
    pub fn clashes(&self) -> Notes {
        let mut notes = Notes::new();
        for name in LEVEL_FILES {
            let mut alike = self.0.iter().filter(|(path, _)| is_named(path, &[name]));
            if let (Some((used, _)), Some(_)) = (alike.next(), alike.next()) {
                notes.push(format!("several files are named {name} but for case, and {} is used", used.display()));
            }
        }
        notes
    }
}
