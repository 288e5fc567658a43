//! The files of a level that is a folder.

use std::path::{Path, PathBuf};

use crate::error::Error;

pub(super) struct Folder(Vec<PathBuf>);

impl Folder {
    pub fn list(path: &Path) -> Result<Folder, Error> {
        let mut files = path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, Error>>()?;
        files.sort();
        Ok(Folder(files))
    }

    /// Decodes the file of this name in any letter case, if there is one.
    pub fn read<T>(&self, name: &str, decode: impl FnOnce(&[u8]) -> Result<T, Error>) -> Result<Option<T>, Error> {
        let found = self.0.iter().find(|path| path.file_name().is_some_and(|file| file.eq_ignore_ascii_case(name)));
        found.map(|path| super::read(path, decode)).transpose()
    }
}
