//! Finds the files that a scene names, though it was written on another system.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::spelling::{folded, nearest};

/// A name as written wins. Otherwise either slash separates folders, and letter case and the encoding
/// of accents do not count.
pub fn find(folder: &Path, name: &str) -> Result<PathBuf> {
    ensure!(!name.is_empty(), "the file's name is empty");
    if folder.join(name).exists() {
        return Ok(folder.join(name));
    }
    ensure!(!name.contains(char::REPLACEMENT_CHARACTER), "{name} has a letter that is not UTF-8: save it as UTF-8");
    if cfg!(not(windows)) && matches!(name.as_bytes(), [_, b':', b'\\' | b'/', ..]) {
        bail!("{name} is on a Windows drive: write it from the folder of the file that names it");
    }
    let step = |found: PathBuf, part: std::path::Component| match found.join(part) {
        exact if exact.exists() => Ok(exact),
        _ => entry(&found, &part.as_os_str().to_string_lossy()),
    };
    let found = Path::new(&name.replace('\\', "/")).components().try_fold(folder.to_owned(), step);
    found.with_context(|| format!("cannot find {name}"))
}

fn entry(folder: &Path, wanted: &str) -> Result<PathBuf> {
    let listed = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let entries = listed.read_dir().with_context(|| listed.display().to_string())?;
    let mut names: Vec<_> = entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect();
    names.sort();
    let key = folded(wanted);
    match Vec::from_iter(names.iter().filter(|name| folded(name) == key))[..] {
        [name] => Ok(folder.join(name)),
        [first, second, ..] => bail!("it could be {first:?} or {second:?}: write one of them exactly"),
        [] => match nearest(wanted, names.iter().map(String::as_str)) {
            Some(name) => bail!("there is no {wanted:?}; did you mean {name:?}?"),
            None => bail!("there is no {wanted:?} in {}", std::path::absolute(listed)?.display()),
        },
    }
}

/// Refuses devices and pipes too, which may never end.
pub fn read_at_most(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let about = path.metadata()?;
    ensure!(about.is_file(), "it is a folder, a device or a pipe, not a file");
    ensure!(about.len() <= limit, "too large: {} bytes, and the limit is {limit}", about.len());
    let mut bytes = Vec::with_capacity(about.len() as usize);
    std::fs::File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}
