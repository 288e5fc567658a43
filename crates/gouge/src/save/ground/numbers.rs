//! The numbers that several sections of a ground read.

use crate::error::Error;
use crate::ground::level::Land;
use crate::save::section::In;
use crate::tile::SIDE;

pub(super) fn read_u64(input: &mut In) -> Result<u64, Error> {
    input.array().map(u64::from_le_bytes)
}

pub(super) fn read_pair(input: &mut In) -> Result<[u32; 2], Error> {
    Ok([input.array()?, input.array()?].map(u32::from_le_bytes))
}

/// Tiles along x and z.
pub(super) fn tile_counts(land: &Land) -> [u32; 2] {
    land.texels.map(|side| side.div_ceil(SIDE as u32))
}
