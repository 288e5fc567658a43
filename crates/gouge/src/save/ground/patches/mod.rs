//! Patches: tiles of prints, less the texels that the peer has already been sent.
//!
//! A patch is read as a tile that is zero elsewhere. Prints merge by `max`, so it needs nothing of the
//! receiver's, and patches arrive in any order as whole tiles do. They are small, too small for deflate to do
//! much with, so `outline` and `depths` model them for an arithmetic `coder`.

mod coder;
mod depths;
mod outline;

use triomphe::Arc as Shared;

use self::coder::{Coder, Decoder, Encoder, Lengths};
use self::depths::DepthModel;
use self::outline::OutlineModel;
use super::numbers::tile_counts;
use crate::error::Error;
use crate::ground::SoftGround;
use crate::ground::layers::prints::PrintTile;
use crate::save::section::{In, Tag};
use crate::tile::{self, Coord, EMPTY, Plane, SIDE};

pub(super) const PATCHES: Tag = *b"GPAT";

/// The most patches in a delta. A few bytes can stand for a tile, so this bounds what a small file can ask for.
const MOST_PATCHES: usize = 512;

/// Takes from `places` the tiles that can go as patches to a peer that has been `sent` an earlier state, and
/// gives their section.
pub(super) fn take(ground: &SoftGround, sent: &SoftGround, places: &mut Vec<Coord>) -> Vec<u8> {
    // A tile of another epoch is replaced, so none of it counts.
    let old = |coord| sent.layers.prints.tiles.get(coord).filter(|_| sent.epoch(coord) == ground.epoch(coord));
    places.retain(|&coord| ground.layers.prints.tiles.get(coord) != old(coord));
    places.sort_unstable_by_key(|&[x, z]| [z, x]);

    let mut patches = Vec::new();
    for coord in places.drain(..places.len().min(MOST_PATCHES)) {
        let Some(tile) = ground.layers.prints.tiles.get(coord) else { continue };
        // A tile that has only caught up with the snow is sent again, since an empty patch could not say so.
        let outline = old(coord).and_then(|old| deepened(tile, old)).or_else(|| deepened(tile, &PrintTile::new(0)));
        patches.extend(outline.map(|outline| (coord, tile, outline)));
    }
    if patches.is_empty() {
        return Vec::new();
    }
    let (mut coder, mut model) = (Encoder::new(), Model::new(ground));
    coder.number(patches.len() as u64, &mut Lengths::even());
    for (coord, tile, outline) in patches {
        model.code(&mut coder, coord, &outline, &mut PrintTile::clone(tile)).expect("a ground's own tile is sound");
    }
    coder.finish()
}

/// The texels that merging `tile` into `old` would deepen, if there are any.
fn deepened(tile: &PrintTile, old: &PrintTile) -> Option<Plane> {
    if old.fallen > tile.fallen {
        return None;
    }
    let (refilled, mut outline) = (old.refilled(tile.fallen), EMPTY);
    for ((bits, new), old) in outline.iter_mut().zip(tile.depths.chunks(SIDE)).zip(old.depths.chunks(SIDE)) {
        let is_deeper = new.iter().zip(old).map(|(new, old)| *new > old.saturating_sub(refilled));
        *bits = is_deeper.rev().fold(0, |bits, is_deeper| bits << 1 | u64::from(is_deeper));
    }
    (outline != EMPTY).then_some(outline)
}

/// Gives a ground a tile for each patch.
pub(super) fn read(input: &mut In, ground: &mut SoftGround) -> Result<(), Error> {
    let bytes = input.vec(input.left())?;
    let (mut coder, mut model) = (Decoder::new(&bytes), Model::new(ground));
    let count = coder.number(0, &mut Lengths::even());
    if count > MOST_PATCHES as u64 {
        return Err(input.malformed(format_args!("there are {count} patches, and at most {MOST_PATCHES} may be")));
    }
    for _ in 0..count {
        let mut tile = PrintTile::new(0);
        let patch = model.code(&mut coder, [0, 0], &EMPTY, &mut tile);
        if coder.progress().is_gt() {
            return Err(input.malformed("the data ends early"));
        }
        let (coord, outline) = patch.ok_or_else(|| input.malformed("a patch's place or depth is out of range"))?;
        let [width, height] = tile::rect_of(coord).intersection(ground.land.bounds()).size();
        if outline.iter().zip(0..).any(|(&row, z)| row != 0 && (z >= height || row.ilog2() >= width)) {
            return Err(input.malformed("a print lies outside the level"));
        }
        ground.layers.prints.put(coord, Some(Shared::new(tile)));
    }
    match coder.progress().is_eq() {
        true => Ok(()),
        false => Err(input.malformed("the data does not end with its last patch")),
    }
}

/// What both sides have learnt from the patches so far.
struct Model {
    /// The level's tiles along x and z.
    counts: [u64; 2],
    /// The first tile that the next patch can be of, counted row by row.
    next: u64,
    /// The ground's total of snowfall.
    fallen: u64,
    gaps: Lengths,
    ages: Lengths,
    outlines: OutlineModel,
    depths: DepthModel,
}

impl Model {
    fn new(ground: &SoftGround) -> Model {
        Model {
            counts: tile_counts(&ground.land).map(u64::from),
            next: 0,
            fallen: ground.fallen(),
            gaps: Lengths::even(),
            ages: Lengths::even(),
            outlines: OutlineModel::new(),
            depths: DepthModel::new(),
        }
    }

    /// Writes a patch, or reads one into `tile`. It gives its place and its outline, unless it is unsound.
    fn code(
        &mut self,
        coder: &mut impl Coder,
        [x, z]: Coord,
        outline: &Plane,
        tile: &mut PrintTile,
    ) -> Option<(Coord, Plane)> {
        let [across, down] = self.counts;
        let gap = (u64::from(z) * across + u64::from(x)).wrapping_sub(self.next);
        let index = self.next.checked_add(coder.number(gap, &mut self.gaps)).filter(|&index| index < across * down)?;
        self.next = index + 1;
        // A peer's tile can be ahead of our clock, and then its age wraps.
        tile.fallen = self.fallen.wrapping_sub(coder.number(self.fallen.wrapping_sub(tile.fallen), &mut self.ages));
        let outline = self.outlines.code(coder, outline)?;
        self.depths.code(coder, &outline, &mut tile.depths)?;
        Some(([index % across, index / across].map(|v| v as u32), outline))
    }
}
