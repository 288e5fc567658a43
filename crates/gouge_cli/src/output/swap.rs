//! Puts a set of files in a folder, all or none.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// The files are first written to a folder of their own inside `folder`, so that only renames remain.
pub fn write(folder: &Path, files: &[(String, Vec<u8>)]) -> Result<()> {
    let made: Vec<_> = folder.ancestors().take_while(|folder| !folder.exists()).collect();
    let staging = folder.join(format!(".gouge-{}", std::process::id()));
    let mut renamed = Vec::new();
    let written = swap(folder, &staging, files, &mut renamed);
    // If an old file cannot be put back, the staging folder holds its only copy, and stays.
    if written.is_ok() || renamed.iter().rev().all(|[from, to]| fs::rename(to, from).is_ok()) {
        drop(fs::remove_dir_all(&staging));
    }
    if written.is_err() {
        made.iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }
    written.with_context(|| folder.display().to_string())
}

fn swap(folder: &Path, staging: &Path, files: &[(String, Vec<u8>)], renamed: &mut Vec<[PathBuf; 2]>) -> Result<()> {
    fs::create_dir_all(staging)?;
    for (name, bytes) in files {
        fs::write(staging.join(name), bytes).with_context(|| name.clone())?;
    }
    let mut rename = |from: PathBuf, to: PathBuf| fs::rename(&from, &to).map(|()| renamed.push([from, to]));
    // Every old file leaves before a new one comes, so that not even a killed run leaves a mix.
    for (name, _) in files {
        let Ok(old) = folder.join(name).symlink_metadata() else { continue };
        ensure!(!old.is_dir(), "{name} is a folder");
        rename(folder.join(name), staging.join(format!("old-{name}"))).with_context(|| name.clone())?;
    }
    files.iter().try_for_each(|(name, _)| rename(staging.join(name), folder.join(name)).with_context(|| name.clone()))
}
