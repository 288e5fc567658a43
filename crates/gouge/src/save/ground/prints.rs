//! Tiles of depths, each texel as its miss from the plane through three neighbours.
//!
//! A tile is written as it is stored, without taking off later snowfall, so that a peer has its prints
//! too if the clock goes back. Its record is as large as it is in memory, so a section cannot ask for
//! much more memory than it declares.

use triomphe::Arc as Shared;

use super::{read_place, read_u64};
use crate::error::Error;
use crate::ground::SoftGround;
use crate::ground::tile::{Marks, Tile};
use crate::save::section::{In, Out, Tag};
use crate::tile::{self, AREA, Coord, SIDE};

pub(super) const PRINTS: Tag = *b"GPRT";
/// The bytes of a tile: its place, its snowfall and its depths.
pub(super) const RECORD: u64 = 8 + 8 + 2 * AREA as u64;

fn predicted(depths: &[u16; AREA], i: usize) -> u16 {
    let back = |exists: bool, steps: usize| if exists { i32::from(depths[i - steps]) } else { 0 };
    let (left, above) = (!i.is_multiple_of(SIDE), i >= SIDE);
    (back(left, 1) + back(above, SIDE) - back(left && above, SIDE + 1)).clamp(0, u16::MAX.into()) as u16
}

/// A place that has no tile is written as zeros, which removes the level's.
pub(super) fn write(out: &mut Out, ground: &SoftGround, mut tiles: Vec<Coord>) {
    tiles.sort_unstable_by_key(|&[x, z]| [z, x]);
    let (empty, mut planes) = (Tile::new(0), [0; 2 * AREA]);
    for coord in tiles {
        let tile = ground.tiles.get(coord).map_or(&empty, |tile| tile);
        for (i, depth) in tile.depths.iter().enumerate() {
            let miss = depth.wrapping_sub(predicted(&tile.depths, i)) as i16;
            [planes[i], planes[AREA + i]] = (miss << 1 ^ miss >> 15).to_le_bytes();
        }
        out.bytes(coord.map(u32::to_le_bytes).as_flattened());
        out.bytes(&tile.fallen.to_le_bytes());
        out.bytes(&planes);
    }
}

pub(super) fn read(input: &mut In, ground: &mut SoftGround) -> Result<(), Error> {
    let (mut last, mut planes) = (None, [0; 2 * AREA]);
    while input.left() > 0 {
        let [x, z] = read_place(input, ground, &mut last)?;
        let mut tile = Tile::new(read_u64(input)?);
        input.fill(&mut planes)?;
        for i in 0..AREA {
            let folded = u16::from_le_bytes([planes[i], planes[AREA + i]]);
            tile.depths[i] = predicted(&tile.depths, i).wrapping_add(folded >> 1 ^ (folded & 1).wrapping_neg());
        }
        let [width, height] = tile::rect_of([x, z]).intersection(ground.land.bounds()).size().map(|side| side as usize);
        let mut rows = tile.depths.chunks(SIDE).enumerate();
        if rows.any(|(j, row)| row[if j < height { width } else { 0 }..].iter().any(|&depth| depth > 0)) {
            return Err(input.malformed("a print lies outside the level"));
        }
        *ground.tiles.slot([x, z]) = (!tile.is_filled(0)).then(|| Shared::new(tile));
    }
    Ok(())
}
