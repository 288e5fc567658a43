//! The sections that hold a terrain's whole state, alone or as a difference from its level.

use std::borrow::Cow;

use super::channel::{step_by, step_to};
use super::listed::Listed;
use super::living;
use super::tiles::{self, Bases};
use crate::error::{Error, require};
use crate::image::{Image, check_size};
use crate::pixel::store::Store;
use crate::pixel::{Edges, PixelTerrain};
use crate::save::TerrainKind;
use crate::save::container::{Container, Form, Header, Writer};
use crate::save::section::{In, Out, Tag};
use crate::tile::Coord;

pub(super) const TILES: Tag = *b"TILE";
const BACKGROUND: Tag = *b"BACK";
const HARDNESS: Tag = *b"HARD";
const EDGES: Tag = *b"EDGE";
const COLOURLESS: Tag = *b"BARE";

/// A header that gives no name and no hash.
pub(super) fn header(terrain: &PixelTerrain, form: Form) -> Header {
    Header { kind: TerrainKind::Pixel, form, size: terrain.size, hash: 0, level_hash: 0, name: String::new() }
}

/// Fails unless the file holds pixel terrain that this version knows.
pub(super) fn check(file: &Container) -> Result<(), Error> {
    file.expect(
        TerrainKind::Pixel,
        &[TILES, BACKGROUND, HARDNESS, EDGES, COLOURLESS, living::SUBSTANCES, living::CLOCK],
    )?;
    check_size(file.header.size).map(drop).map_err(|error| file.malformed(error))
}

/// A colourless terrain differs from its level's shape alone, so either kind of level serves it.
fn base(level: &PixelTerrain, coloured: bool) -> Cow<'_, PixelTerrain> {
    if level.coloured && !coloured { Cow::Owned(level.without_colour()) } else { Cow::Borrowed(level) }
}

/// The places where two terrains of one size do not share a tile.
pub(super) fn unshared(ours: &PixelTerrain, theirs: &PixelTerrain) -> Vec<Coord> {
    let mut coords = Vec::new();
    ours.tiles.differences(&theirs.tiles, |coord, _, _| coords.push(coord));
    coords
}

pub(super) fn write(terrain: &PixelTerrain, form: Form, level: Option<&PixelTerrain>) -> Result<Container, Error> {
    let size = terrain.size;
    let start = match level {
        None => Cow::Owned(PixelTerrain::blank(size)?),
        Some(level) => {
            require(level.size == size, "level.size()", level.size, format_args!("the terrain's, {size:?}"))?;
            base(level, terrain.coloured)
        }
    };
    // The outer option says whether it differs, and the inner whether there is one: a difference can remove it.
    let background = (terrain.background != start.background).then(|| terrain.background());
    let background_bytes = background.flatten().map_or(0, |image| 8 + 4 * image.pixels().len() as u64);
    let listed = Listed::new(terrain, unshared(terrain, &start), Bases::both(&start), background_bytes)?;

    let (level_hash, name) = level.map_or((0, terrain.name()), |level| (start.land_hash(), level.name()));
    let mut file =
        Writer::new(&Header { hash: terrain.hash(), level_hash, name: name.into(), ..header(terrain, form) })?;
    write_settings(&mut file, terrain);
    file.section(TILES, |out| listed.write(out));
    if let Some(background) = background {
        file.section(BACKGROUND, |out| write_background(out, background));
    }
    file.finish()
}

/// Reads a file that has passed [`check`].
pub(super) fn read(file: &Container, level: Option<&PixelTerrain>) -> Result<PixelTerrain, Error> {
    let (header, coloured) = (&file.header, is_coloured(file)?);
    let start = match level {
        None => Cow::Owned(PixelTerrain::blank(header.size)?),
        Some(level) => {
            let start = base(level, coloured);
            if start.size != header.size || start.land_hash() != header.level_hash {
                let reason = "their pixels differ, so this is another level, or has been edited since it was loaded";
                return Err(header.wrong_level(level.name(), start.size, start.land_hash(), reason));
            }
            start
        }
    };
    // It is built aside, so that a file that fails halfway has changed nothing.
    let mut terrain = PixelTerrain { coloured, ..start.snapshot() };
    let mut store = Store::default();
    terrain.set_name(&header.name);
    read_settings(file, &mut terrain)?;
    file.section(TILES, |input| {
        tiles::read(input, header.size, Bases::both(&start), terrain.living.is_some(), |coord, tile, _| {
            store.put(&mut terrain.tiles, coord, if coloured { tile } else { tile.without_colour() });
        })
    })?;
    store.flush(&mut terrain.tiles);
    // The checksum showed that the bytes are as written. This shows that they mean the same here.
    file.check_hash(terrain.hash())?;
    terrain.sort_since(0);
    if let Some(background) = file.section(BACKGROUND, read_background)? {
        terrain.background = background.filter(|_| coloured);
    }
    Ok(terrain)
}

/// Each is left out while it has its default.
pub(super) fn write_settings(file: &mut Writer, terrain: &PixelTerrain) {
    if !terrain.coloured {
        file.section(COLOURLESS, |out| out.bytes(&[1]));
    }
    if terrain.hardness != [0; 256] {
        file.section(HARDNESS, |out| out.bytes(&terrain.hardness));
    }
    if terrain.edges != Edges::OPEN {
        file.section(EDGES, |out| out.bytes(&terrain.edges.sides().map(u8::from)));
    }
    if let Some(state) = &terrain.living {
        living::write(file, state);
    }
}

/// Sets the hardness, the edges, and what living land holds beside its tiles.
pub(super) fn read_settings(file: &Container, terrain: &mut PixelTerrain) -> Result<(), Error> {
    terrain.hardness = file.section(HARDNESS, |input| input.array())?.unwrap_or([0; 256]);
    let [left, right, top, bottom] = file.section(EDGES, read_flags)?.unwrap_or_default();
    terrain.edges = Edges::OPEN.left(left).right(right).top(top).bottom(bottom);
    terrain.living = living::read(file, terrain)?;
    Ok(())
}

pub(super) fn is_coloured(file: &Container) -> Result<bool, Error> {
    Ok(file.section(COLOURLESS, read_flags)? != Some([true]))
}

fn read_flags<const N: usize>(input: &mut In) -> Result<[bool; N], Error> {
    let bytes: [u8; N] = input.array()?;
    match bytes.iter().all(|&byte| byte < 2) {
        true => Ok(bytes.map(|byte| byte == 1)),
        false => Err(input.malformed("a flag is neither 0 nor 1")),
    }
}

/// Its size, which is zero for none, and then each pixel as its step from the last.
fn write_background(out: &mut Out, background: Option<&Image>) {
    out.bytes(background.map_or([0; 2], Image::size).map(u32::to_le_bytes).as_flattened());
    let mut last = [0; 4];
    // In batches, so that a large picture is not copied whole.
    for pixels in background.map_or(&[][..], Image::pixels).chunks(4096) {
        let steps: Vec<_> = pixels.iter().map(|&pixel| step_to(&mut last, pixel)).collect();
        out.bytes(steps.as_flattened());
    }
}

fn read_background(input: &mut In) -> Result<Option<Image>, Error> {
    let size = [input.array()?, input.array()?].map(u32::from_le_bytes);
    if size == [0; 2] {
        return Ok(None);
    }
    let [width, height] = check_size(size).map_err(|error| input.malformed(error))?.map(u64::from);
    let mut bytes = input.vec(4 * width * height)?;
    let mut last = [0; 4];
    for pixel in bytes.as_chunks_mut().0 {
        *pixel = step_by(&mut last, *pixel);
    }
    Image::from_rgba(size, bytes).map(Some)
}
