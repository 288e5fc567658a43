//! A layer's section: for each tile, row by row, its place, its total of snowfall and its own bytes.

use super::numbers::{read_pair, read_u64, tile_counts};
use crate::error::Error;
use crate::ground::layers::DynLayer;
use crate::ground::level::Land;
use crate::save::section::{In, Out};
use crate::tile::{self, Coord};

/// The bytes that each tile takes before it is deflated.
pub(super) fn record_bytes(layer: &DynLayer) -> u64 {
    (size_of::<Coord>() + size_of::<u64>() + layer.section().tile_bytes) as u64
}

pub(super) fn write(out: &mut Out, layer: &DynLayer, mut places: Vec<Coord>) {
    places.sort_unstable_by_key(|&[x, z]| [z, x]);
    let mut bytes = Vec::new();
    for coord in places {
        bytes.resize(layer.section().tile_bytes, 0);
        let fallen = layer.encode(coord, &mut bytes);
        out.bytes(coord.map(u32::to_le_bytes).as_flattened());
        out.bytes(&fallen.to_le_bytes());
        out.bytes(&bytes);
    }
}

pub(super) fn read(input: &mut In, layer: &mut DynLayer, land: &Land) -> Result<(), Error> {
    let [across, down] = tile_counts(land);
    let mut bytes = vec![0; layer.section().tile_bytes];
    let mut last = None;
    while input.left() > 0 {
        let coord @ [x, z] = read_pair(input)?;
        if x >= across || z >= down || Some([z, x]) <= last {
            return Err(input.malformed("a tile is out of order, or outside the level"));
        }
        last = Some([z, x]);
        let fallen = read_u64(input)?;
        input.fill(&mut bytes)?;
        let inside = tile::rect_of(coord).intersection(land.bounds()).size().map(|side| side as usize);
        layer.decode(coord, fallen, &bytes, inside).map_err(|reason| input.malformed(reason))?;
    }
    Ok(())
}
