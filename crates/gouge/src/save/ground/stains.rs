//! Tiles of stains, as planes of bytes.
//!
//! Like prints, a tile is written as it is stored, and its record is as large as it is in memory.

use triomphe::Arc as Shared;

use super::{read_place, read_u64};
use crate::error::Error;
use crate::ground::SoftGround;
use crate::ground::stain::tile::{HIDING_SNOW, Spot, StainTile};
use crate::ground::tile::Marks;
use crate::save::section::{In, Out, Tag};
use crate::tile::{self, AREA, Coord, SIDE};

pub(super) const STAINS: Tag = *b"GSTN";

/// Bytes to a texel.
const PLANES: usize = 12;
/// The bytes of a tile: its place, its snowfall and its planes.
pub(super) const RECORD: u64 = 8 + 8 + (PLANES * AREA) as u64;

fn to_bytes(spot: &Spot) -> [u8; PLANES] {
    let ([r, g, b, a], [t0, t1, t2, t3]) = (spot.colour, spot.tick.to_le_bytes());
    let [[s0, s1], [a0, a1]] = [spot.snow, spot.author].map(u16::to_le_bytes);
    [r, g, b, a, s0, s1, a0, a1, t0, t1, t2, t3]
}

fn from_bytes([r, g, b, a, s0, s1, a0, a1, tick @ ..]: [u8; PLANES]) -> Spot {
    let [snow, author] = [[s0, s1], [a0, a1]].map(u16::from_le_bytes);
    Spot { colour: [r, g, b, a], snow, author, tick: u32::from_le_bytes(tick) }
}

/// A place that has no tile is written as zeros, which removes the level's.
pub(super) fn write(out: &mut Out, ground: &SoftGround, mut tiles: Vec<Coord>) {
    tiles.sort_unstable_by_key(|&[x, z]| [z, x]);
    for coord in tiles {
        let (tile, mut planes) = (ground.stains.get(coord), [[0; AREA]; PLANES]);
        for (i, spot) in tile.iter().flat_map(|tile| &tile.spots).enumerate() {
            planes.iter_mut().zip(to_bytes(spot)).for_each(|(plane, byte)| plane[i] = byte);
        }
        out.bytes(coord.map(u32::to_le_bytes).as_flattened());
        out.bytes(&tile.map_or(0, |tile| tile.fallen).to_le_bytes());
        out.bytes(planes.as_flattened());
    }
}

pub(super) fn read(input: &mut In, ground: &mut SoftGround) -> Result<(), Error> {
    let (mut last, mut planes) = (None, [[0; AREA]; PLANES]);
    while input.left() > 0 {
        let coord = read_place(input, ground, &mut last)?;
        let mut tile = StainTile::new(read_u64(input)?);
        input.fill(planes.as_flattened_mut())?;
        let [width, height] = tile::rect_of(coord).intersection(ground.land.bounds()).size().map(|side| side as usize);
        for (i, spot) in tile.spots.iter_mut().enumerate() {
            *spot = from_bytes(std::array::from_fn(|plane| planes[plane][i]));
            let shows = spot.colour[3] > 0 && spot.snow < HIDING_SNOW && i % SIDE < width && i / SIDE < height;
            if !shows && *spot != Spot::default() {
                return Err(input.malformed("a stain is clear, is under too much snow, or lies outside the level"));
            }
            ground.stains.tick = ground.stains.tick.max(spot.tick);
        }
        ground.stains.put(ground.land.texels, coord, (!tile.is_filled(0)).then(|| Shared::new(tile)));
    }
    Ok(())
}
