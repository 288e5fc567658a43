//! Sinking solids into the tiles, a column of lanes at a time.
//!
//! Opening a tile allocates or unshares it, and marks it as changed. So columns are first drawn aside and
//! compared with the tile, and a press that deepens nothing leaves it alone.

use super::capping::hold_to_caps;
use super::column::Column;
use super::coverage::Coverage;
use super::frame::{Bounds, Frame};
use super::lanes::{self, LANES, greater, lesser};
use super::solid::Solid;
use super::stepper::CellScale;
use crate::ground::SoftGround;
use crate::ground::layers::prints::PrintTile;
use crate::ground::level::{Field, Land};
use crate::ground::press::bearing::Caps;
use crate::rect::Rect;
use crate::tile::{self, SIDE};

/// The first whole number above a value.
#[inline(always)]
fn above(value: f32) -> i32 {
    (value as i32).saturating_add(i32::from(value >= (value as i32) as f32))
}

/// The level's texels between two corners in a frame.
#[inline]
pub(super) fn texels(land: &Land, frame: &Frame, x: [f32; 2], z: [f32; 2]) -> Rect {
    let corner =
        |end: usize| [above(x[end]).saturating_add(frame.anchor[0]), above(z[end]).saturating_add(frame.anchor[1])];
    Rect { min: corner(0), max: corner(1) }.intersection(land.bounds())
}

/// The heights in a frame between which a solid can mark these texels.
fn touchable(land: &Land, frame: &Frame, rect: Rect, heap: f64) -> [f32; 2] {
    let (min, max) = (rect.min.map(f64::from), rect.max.map(f64::from));
    let range = |field: &Field| match field.map.range() {
        level @ [low, high] if low == high => level.map(|value| f64::from(value) + field.raised),
        _ => field.range(min, max).map(f64::from),
    };
    let [low, high] = range(&land.bare);
    [low - land.reach, high + range(&land.layer)[1] + heap].map(|height| (height - frame.height) as f32)
}

/// The heights of some solids that matter, unless they miss the level. Their boxes alone say what ground lies under them.
#[inline(always)]
pub(super) fn heights_under(
    land: &Land,
    frame: &Frame,
    solids: &[impl Solid],
    heap: impl Fn(Rect) -> f64,
) -> Option<[f32; 2]> {
    let cover = |[min, max]: Bounds| texels(land, frame, [min[0], max[0]], [min[2], max[2]]);
    let rough = solids.iter().fold(Rect::default(), |all, solid| all.union(cover(solid.bounds())));
    (!rough.is_empty()).then(|| touchable(land, frame, rough, heap(rough)))
}

/// The first texel of each column that is covered in `part` of a tile, and how many rows it has. Columns start at
/// multiples of `LANES`, so none straddles two tiles.
#[inline(always)]
pub(super) fn columns(coverage: &Coverage, frame: &Frame, part: Rect) -> impl Iterator<Item = ([i32; 2], usize)> {
    let limits = [part.min[1], part.max[1]].map(|z| (z - frame.anchor[1]) as f32);
    (part.min[0] & -(LANES as i32)..part.max[0]).step_by(LANES).filter_map(move |left| {
        let [from, to] = coverage.span((left - frame.anchor[0]) as f32);
        // Adding one and truncating gives the first row after each end, as `above` does.
        let [from, to] = [greater(from + 1.0, limits[0]), lesser(to + 1.0, limits[1])];
        let [from, to] = [from, to].map(|z| (z - limits[0]) as u8);
        (from < to).then(|| ([left, part.min[1] + i32::from(from)], usize::from(to - from)))
    })
}

/// Presses solids into the ground.
pub fn rasterise(ground: &mut SoftGround, frame: &Frame, solids: &[impl Solid], caps: Option<&Caps>) {
    let Some(heights) = heights_under(&ground.land, frame, solids, |texels| ground.highest_heap_near(texels)) else {
        return;
    };
    let wanted = u64::MAX;
    let fallen = ground.fallen();
    let land = &*ground.land;
    let (tiles, moved) = (&mut ground.layers.prints.tiles, &ground.layers.moved.tiles);
    let mut spare = [[0; LANES]; SIDE];
    let scales = &[CellScale::of(&land.bare), CellScale::of(&land.layer)];
    for solid in solids {
        let Some(coverage) = Coverage::new(solid, heights) else { continue };
        let rect = texels(land, frame, coverage.x, coverage.z);
        for coord in tile::touching(rect) {
            let mut columns = columns(&coverage, frame, tile::rect_of(coord).intersection(rect));
            let rises = moved.get(coord).map(|tile| &tile.rises);
            let draw_aside = |corner: [i32; 2], depths: &mut [[u16; LANES]]| {
                depths.fill([0; LANES]);
                let rows = depths.len();
                lanes::run(Column { land, scales, frame, solid, corner, rows, wanted, rises, depths, stride: 1 });
                if let Some(caps) = caps {
                    hold_to_caps(caps, land, frame, solid, corner, depths);
                }
            };
            // The tile is left alone until a column would change it.
            let old = tiles.get(coord).map(|tile| &**tile);
            let mut first = None;
            for (corner, rows) in &mut columns {
                draw_aside(corner, &mut spare[..rows]);
                if deepens(old, fallen, tile::locate(corner).1, &spare[..rows]) {
                    first = Some((corner, rows));
                    break;
                }
            }
            let Some((corner, rows)) = first else { continue };
            let tile = PrintTile::open(tiles.slot(coord), fallen);
            deepen(tile, tile::locate(corner).1, &spare[..rows]);

            // The rest go straight into the tile, unless they are capped: a cap must not lift an older print.
            for (corner, rows) in columns {
                let [x, z] = tile::locate(corner).1;
                if caps.is_some() {
                    draw_aside(corner, &mut spare[..rows]);
                    deepen(tile, [x, z], &spare[..rows]);
                } else {
                    let depths = &mut tile.depths.as_chunks_mut().0[(z * SIDE + x) / LANES..];
                    let stride = SIDE / LANES;
                    lanes::run(Column { land, scales, frame, solid, corner, rows, wanted, rises, depths, stride });
                }
            }
        }
    }
}

/// Whether a column of depths, which starts at a place in a tile, is anywhere deeper than the tile.
#[inline(always)]
pub(super) fn deepens(tile: Option<&PrintTile>, fallen: u64, [x, z]: [usize; 2], depths: &[[u16; LANES]]) -> bool {
    let Some(tile) = tile else { return depths.iter().any(|&row| row != [0; LANES]) };
    let (refilled, rows) = (tile.refilled(fallen), &tile.depths.as_chunks::<SIDE>().0[z..]);
    rows.iter().zip(depths).any(|(row, new)| lanes::exceeds(new, &row.as_chunks().0[x / LANES], refilled))
}

/// Merges such a column into a tile.
#[inline(always)]
pub(super) fn deepen(tile: &mut PrintTile, [x, z]: [usize; 2], depths: &[[u16; LANES]]) {
    for (row, &new) in tile.depths.as_chunks_mut::<SIDE>().0[z..].iter_mut().zip(depths) {
        let old = &mut row.as_chunks_mut::<LANES>().0[x / LANES];
        *old = std::array::from_fn(|i| old[i].max(new[i]));
    }
}
