//! Which level a difference or a delta is for.

use super::numbers::read_u64;
use crate::error::Error;
use crate::ground::SoftGround;
use crate::ground::level::Land;
use crate::save::container::{Container, Form, Writer};
use crate::save::section::Tag;

/// The header's level hash without the soils' looks, where that is another. A reader can do without it.
const LEVEL: Tag = *b"glev";

const LAND_DIFFERS: &str = "their heights, layer depths, origins, reaches, masks, roofs or soils differ";

/// Starts a file that needs `land`, under prints and stains whose hash is `marks`.
pub(super) fn writer(ground: &SoftGround, form: Form, land: &Land, marks: u64) -> Result<Writer, Error> {
    let hash = if form == Form::Delta { 0 } else { ground.hash() };
    let [with_looks, without] = [land.hash_with_looks(), land.hash_without_looks()].map(|v| v.wrapping_add(marks));
    let mut writer = Writer::new(&ground.header(form, hash, with_looks))?;
    if without != with_looks {
        writer.section(LEVEL, |out| out.bytes(&without.to_le_bytes()));
    }
    Ok(writer)
}

/// Fails unless `ground` can be saved as a difference from `level`.
pub(super) fn check_shared(ground: &SoftGround, level: &SoftGround) -> Result<(), Error> {
    if ground.shares_land(level) {
        return Ok(());
    }
    let header = ground.header(Form::Difference, 0, ground.land.hash_with_looks());
    let reason = ground.land.what_differs(&level.land);
    Err(header.wrong_level(level.name(), level.land.texels, level.land.hash_with_looks(), reason))
}

/// What a difference or a delta is read over: `ground`'s land, and its prints and stains if the file needs them.
pub(super) fn base(file: &Container, ground: &SoftGround) -> Result<SoftGround, Error> {
    let (land, header) = (&ground.land, &file.header);
    let needed = file.section(LEVEL, read_u64)?.unwrap_or(header.level_hash);
    if land.answers_to(needed) {
        return Ok(ground.untouched());
    }
    let marks = if header.form == Form::Delta { 0 } else { ground.marks_hash() };
    if land.answers_to(needed.wrapping_sub(marks)) {
        let mut level = ground.untouched();
        level.layers = ground.layers.clone();
        return Ok(level);
    }
    let reason = match header.form {
        Form::Delta => LAND_DIFFERS.to_owned(),
        _ => format!("{LAND_DIFFERS}, or that level had prints or stains of its own and this has not just those"),
    };
    Err(header.wrong_level(ground.name(), land.texels, land.hash_with_looks().wrapping_add(marks), &reason))
}
