//! A list of tiles, each whole or coded against one that the reader has.
//!
//! Tiles are numbered in reading order. A record is the count of tiles skipped since the last, its [`Forms`], and
//! then whatever those call for: coded planes, colours and materials.

use triomphe::Arc;

use super::channel;
use super::plane::{self, FULL};
use crate::error::{Error, within};
use crate::pixel::PixelTerrain;
use crate::pixel::life::{LIFELESS, Life};
use crate::pixel::tile::{EMPTY, Plane, Tile, run};
use crate::rect::Rect;
use crate::save::section::In;
use crate::tile::{self, Coord, SIDE};

/// The forms of a plane: as in the base, no pixel, every pixel, or coded.
pub(super) const SAME: u8 = 0;
pub(super) const NONE: u8 = 1;
pub(super) const ALL: u8 = 2;
pub(super) const CODED: u8 = 3;

/// How each part of a tile is stored.
#[derive(Clone, Copy)]
pub(super) struct Forms {
    /// Of the soft, hard and merely drawn pixels.
    pub planes: [u8; 3],
    /// Whether the planes of living land follow those, after a byte of their own forms.
    pub lives: bool,
    pub colours: u8,
    pub materials: u8,
}

impl Forms {
    /// Two bits for each plane, and then four for each channel.
    pub fn to_bytes(self) -> [u8; 2] {
        let [soft, hard, decor] = self.planes;
        [soft | hard << 2 | decor << 4 | u8::from(self.lives) << 6, self.colours | self.materials << 4]
    }

    fn read(input: &mut In, may_live: bool) -> Result<Forms, Error> {
        let [planes, channels] = input.array()?;
        let lives = planes >> 6 == 1;
        if planes >> 6 > u8::from(may_live) {
            return Err(input.malformed("a tile has a fourth plane"));
        }
        let planes = [0, 2, 4].map(|shift| planes >> shift & 0b11);
        Ok(Forms { planes, lives, colours: channels & 0b1111, materials: channels >> 4 })
    }
}

/// The memory that a tile of living land takes besides.
pub(super) const LIFE_BYTES: u64 = size_of::<Life>() as u64;
/// 1.25 GiB.
const MAX_MEMORY: u64 = 1280 << 20;

/// Two odd pixels take few bytes in a file, and a whole tile's values in memory.
pub(super) fn check_memory(bytes: u64) -> Result<(), Error> {
    within("bytes of memory for colours and materials", bytes, MAX_MEMORY)
}

/// What the reader is known to have, each of the size of the terrain that is written.
#[derive(Clone, Copy)]
pub(super) struct Bases<'a> {
    /// For planes and materials. Tiles that are as here are left out.
    pub land: Option<&'a PixelTerrain>,
    pub colours: Option<&'a PixelTerrain>,
}

impl<'a> Bases<'a> {
    pub fn both(level: &'a PixelTerrain) -> Bases<'a> {
        Bases { land: Some(level), colours: Some(level) }
    }

    /// The tiles at `coord` of the land and of the colours.
    pub fn at(self, coord: Coord) -> [Option<&'a Tile>; 2] {
        [self.land, self.colours].map(|base| base?.tiles.get(coord).map(|tile| &**tile))
    }
}

/// A tile's soft, hard and merely drawn pixels.
pub(super) fn planes(tile: Option<&Tile>) -> [&Plane; 3] {
    tile.map_or([&EMPTY; 3], |tile| [&tile.soft, tile.hard(), tile.decor()])
}

/// A tile's liquid and gas, and the bits of its pixels' speeds.
pub(super) fn life_planes(tile: Option<&Tile>) -> [&Plane; 4] {
    let Life { fluid, speed: [ones, twos, fours], .. } = tile.map_or(&LIFELESS, Tile::life);
    [fluid, ones, twos, fours]
}

fn read_life(input: &mut In, base: Option<&Tile>) -> Result<Box<Life>, Error> {
    let ([forms], mut life) = (input.array()?, Box::new(LIFELESS.clone()));
    let planes = [&mut life.fluid].into_iter().chain(&mut life.speed);
    for (index, (plane, base)) in planes.zip(life_planes(base)).enumerate() {
        *plane = read_plane(input, forms >> (2 * index) & 0b11, base)?;
    }
    Ok(life)
}

fn read_plane(input: &mut In, form: u8, base: &Plane) -> Result<Plane, Error> {
    Ok(match form {
        SAME => *base,
        NONE => EMPTY,
        ALL => FULL,
        _ => plane::decode(&input.array()?, base),
    })
}

/// Gives `each` every tile listed, which may be clear, and its pixels whose colours were left to the base.
pub(super) fn read(
    input: &mut In,
    size: [u32; 2],
    bases: Bases,
    may_live: bool,
    mut each: impl FnMut(Coord, Tile, &Plane),
) -> Result<(), Error> {
    let [across, down] = size.map(|side| side.div_ceil(SIDE as u32));
    // The number of the tile after the last that was read.
    let mut passed = 0u32;
    let mut memory = 0;
    while input.left() > 0 {
        let skipped = input.varint()?;
        if skipped >= u64::from(across * down - passed) {
            return Err(input.malformed("a tile lies outside the level"));
        }
        let number = passed + skipped as u32;
        let coord = [number % across, number / across];
        passed = number + 1;

        // The forms tell what the tile will cost, before any of it is allocated.
        let forms = Forms::read(input, may_live)?;
        memory += channel::memory(forms.colours, forms.materials) + if forms.lives { LIFE_BYTES } else { 0 };
        check_memory(memory)?;

        let [land, painted] = bases.at(coord);
        let [soft, hard, decor] = planes(land);
        let soft = read_plane(input, forms.planes[0], soft)?;
        let hard = read_plane(input, forms.planes[1], hard)?;
        let decor = read_plane(input, forms.planes[2], decor)?;
        let life = forms.lives.then(|| read_life(input, land)).transpose()?;
        let mut tile = Tile {
            life,
            soft,
            hard: (hard != EMPTY).then(|| Arc::new(hard)),
            decor: (decor != EMPTY).then(|| Box::new(decor)),
            ..Tile::default()
        };

        check_planes(&tile, coord, size).map_err(|reason| input.malformed(reason))?;

        // The planes say which pixels have values: a colour for each that is drawn, and a material for all matter.
        let (colours, kept) = channel::read(input, forms.colours, &tile.drawn(), painted.map(|base| &base.colours))?;
        tile.colours = colours;
        tile.materials = channel::read(input, forms.materials, &tile.matter(), land.map(|base| &base.materials))?.0;
        each(coord, tile, &kept);
    }
    Ok(())
}

/// Edits and queries count on these rules, and do not check them.
fn check_planes(tile: &Tile, coord: Coord, size: [u32; 2]) -> Result<(), &'static str> {
    let ([soft, hard, decor], life) = (planes(Some(tile)), tile.life());
    let [width, height] = tile::rect_of(coord).intersection(Rect::new([0, 0], size)).size();
    for y in 0..SIDE {
        if soft[y] & hard[y] | (soft[y] | hard[y]) & decor[y] | (soft[y] | hard[y] | decor[y]) & life.fluid[y] != 0 {
            return Err("a pixel is in two layers");
        }
        let inside = if y < height as usize { run(0, width) } else { 0 };
        if (soft[y] | hard[y] | decor[y] | life.fluid[y] | life.moving(y)) & !inside != 0 {
            return Err("a pixel lies outside the level");
        }
    }
    Ok(())
}
