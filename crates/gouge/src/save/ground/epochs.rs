//! The epochs of the level, its clock and its tiles.
//!
//! Tiles' epochs go in blocks, and blocks in districts that open with a byte for each. That costs
//! little once deflated, and keeps the declared size in step with the directory that a reader builds.

use std::collections::BTreeMap;

use super::numbers::{read_pair, read_u64, tile_counts};
use crate::error::Error;
use crate::ground::SoftGround;
use crate::save::section::{In, Tag};
use crate::tile::Coord;

pub(super) const EPOCHS: Tag = *b"GEPO";

/// Tiles along a block's side, and blocks along a district's.
const BLOCK: u32 = 8;
const DISTRICT: u32 = 32;
const TILES: usize = (BLOCK * BLOCK) as usize;
const BLOCKS: usize = (DISTRICT * DISTRICT) as usize;

pub(super) fn encode(ground: &SoftGround, places: &[Coord]) -> Vec<u8> {
    let (epochs, mut out) = (&ground.epochs, Vec::new());
    // By row and then column, which is the order in the file.
    let mut districts = BTreeMap::<[u32; 2], BTreeMap<usize, [u64; TILES]>>::new();
    for &[x, z] in places.iter().filter(|&&coord| epochs.own(coord) > epochs.level) {
        let index = |[x, z]: [u32; 2], side: u32| (z % side * side + x % side) as usize;
        let blocks = districts.entry([z, x].map(|v| v / BLOCK / DISTRICT)).or_default();
        let block = blocks.entry(index([x / BLOCK, z / BLOCK], DISTRICT)).or_insert([0; TILES]);
        block[index([x, z], BLOCK)] = epochs.own([x, z]);
    }
    if epochs.level > 0 || epochs.clock > 0 || !districts.is_empty() {
        out.extend([epochs.level, epochs.clock].map(u64::to_le_bytes).as_flattened());
    }
    for ([z, x], blocks) in districts {
        out.extend([x, z].map(u32::to_le_bytes).as_flattened());
        out.extend(std::array::from_fn::<u8, BLOCKS, _>(|index| blocks.contains_key(&index).into()));
        blocks.values().for_each(|block| out.extend(block.map(u64::to_le_bytes).as_flattened()));
    }
    out
}

pub(super) fn read(input: &mut In, ground: &mut SoftGround) -> Result<(), Error> {
    let (level, clock) = (read_u64(input)?, read_u64(input)?);
    ground.epochs.level = level;
    ground.epochs.clock = clock;
    ground.epochs.latest = level.max(clock);
    let (counts, mut last) = (tile_counts(&ground.land), None);
    // Whether a square of `side` tiles starts in the level, and the place of a square's `i`th part.
    let inside = |place: [u32; 2], side: u32| (0..2).all(|axis| place[axis] < counts[axis].div_ceil(side));
    let child = |[x, z]: [u32; 2], side: u32, i: usize| [x * side + i as u32 % side, z * side + i as u32 / side];
    while input.left() > 0 {
        let [x, z] = read_pair(input)?;
        if !inside([x, z], BLOCK * DISTRICT) || last.replace([z, x]) >= Some([z, x]) {
            return Err(input.malformed("a district is out of order, or outside the level"));
        }
        for (block, _) in input.array::<BLOCKS>()?.into_iter().enumerate().filter(|&(_, present)| present != 0) {
            let epochs = input.array::<{ 8 * TILES }>()?;
            for (tile, epoch) in epochs.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes)).enumerate() {
                let coord = child(child([x, z], DISTRICT, block), BLOCK, tile);
                match epoch {
                    0 => {}
                    _ if epoch > level && inside(coord, 1) => ground.set_epoch(coord, epoch),
                    _ => return Err(input.malformed("a tile's epoch is too early, or outside the level")),
                }
            }
        }
    }
    Ok(())
}
