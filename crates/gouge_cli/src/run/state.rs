//! The saved state that a run starts from, and the one that it leaves.

use std::path::Path;

use anyhow::{Context, Result};
use gouge::Save;

use crate::output::Output;
use crate::scene::find;

/// Hands `resume` the save that a scene names, if it names one.
pub fn resume(
    folder: &Path,
    named: Option<&str>,
    resume: impl FnOnce(&Save) -> Result<(), gouge::Error>,
) -> Result<()> {
    let Some(path) = named.map(|name| find(folder, name)).transpose().context("`resume`")? else { return Ok(()) };
    resume(&Save::open(&path).context("`resume`")?).with_context(|| format!("`resume`: {}", path.display()))
}

pub fn write(output: &mut Output, save: &Save) {
    output.file("state.gouge", save.as_bytes().to_vec());
}
