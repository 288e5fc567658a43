//! Writing one terrain into another.
//!
//! It maps backwards: each free pixel of the level asks which pixel of the piece lies under its centre. Mapping the
//! piece's pixels forwards would leave pinholes once it is turned. The map is in fixed point, so every machine agrees.

use triomphe::Arc;

use super::twins::Twins;
use crate::error::{Error, require};
use crate::pixel::tile::{Channel, EMPTY, Pixel, Plane, Tile, ones};
use crate::pixel::{PixelTerrain, Report};
use crate::rect::Rect;
use crate::tile::{self, Coord, SIDE};

/// Fraction bits of a place, and of a sine. Two products of them, for the largest piece, fit an `i64`.
const PLACE: u32 = 16;
const SINE: u32 = 28;

/// Where a piece lies in the level, in fixed point.
struct Placement {
    corner: [i64; 2],
    sin: i64,
    cos: i64,
    /// The pixels of the level that it may cover.
    reach: Rect,
}

impl Placement {
    fn new(size: [u32; 2], corner: [f32; 2], radians: f32, level: Rect) -> Placement {
        let corner = corner.map(f64::from);
        let (sin, cos) = libm::sincos(radians.into());
        let [width, height] = size.map(f64::from);
        // For each axis of the level, how far the piece's top side and its left side run along it.
        let sides = [[width * cos, -height * sin], [width * sin, height * cos]];
        let extreme = |pick: fn(f64, f64) -> f64, margin: f64| {
            [0, 1].map(|axis| (corner[axis] + pick(sides[axis][0], 0.0) + pick(sides[axis][1], 0.0) + margin) as i64)
        };
        // A pixel each way covers the rounding, and one more makes the far side exclusive.
        let reach = Rect::clamped(extreme(f64::min, -1.0), extreme(f64::max, 2.0)).intersection(level);
        let fixed = |value: f64, bits: u32| (value * f64::from(1 << bits)).round() as i64;
        Placement { corner: corner.map(|v| fixed(v, PLACE)), sin: fixed(sin, SINE), cos: fixed(cos, SINE), reach }
    }

    /// The pixel of the piece under the centre of a pixel in `reach`. It may lie outside the piece.
    #[inline]
    fn source(&self, at: [i32; 2]) -> [i32; 2] {
        let centre = at.map(|v| (2 * i64::from(v) + 1) << (PLACE - 1));
        let [x, y] = [0, 1].map(|axis| centre[axis] - self.corner[axis]);
        let turned_back = [x * self.cos + y * self.sin, y * self.cos - x * self.sin];
        turned_back.map(|v| (v >> (PLACE + SINE)) as i32)
    }

    /// A rectangle of the piece that holds the source of each pixel of a tile. The map is linear, so the corners tell.
    fn sources(&self, coord: Coord) -> Rect {
        let Rect { min, max } = tile::rect_of(coord).intersection(self.reach);
        let corners = [min, [max[0] - 1, min[1]], [min[0], max[1] - 1], [max[0] - 1, max[1] - 1]];
        corners.iter().fold(Rect::default(), |all, &corner| all.union(Rect::new(self.source(corner), [1, 1])))
    }
}

/// Copies the values under `mask`. `alone` says that no other pixel is in use.
fn copy<V: Copy + PartialEq>(from: &Channel<V>, to: &mut Channel<V>, mask: &Plane, alone: bool) {
    match from {
        _ if *mask == EMPTY => {}
        _ if alone => *to = from.clone(),
        Channel::Uniform(value) => to.set(mask, *value, false),
        Channel::Varied(from) => {
            let to = to.values_mut();
            (0..SIDE).for_each(|y| ones(mask[y]).for_each(|x| to[y * SIDE + x] = from[y * SIDE + x]));
        }
    }
}

/// Adds `new`, which is solid only where `tile` is not, and merely drawn only where `tile` is clear.
fn merge(tile: &mut Tile, new: &Tile) {
    let add = |to: &mut Plane, from: &Plane| to.iter_mut().zip(from).for_each(|(to, from)| *to |= from);
    let (solid, alone) = (new.solid(), tile.is_clear());
    copy(&new.colours, &mut tile.colours, &new.drawn(), alone);
    copy(&new.materials, &mut tile.materials, &solid, alone);
    tile.clear_decor(&solid);
    add(&mut tile.soft, &new.soft);
    if let Some(hard) = &new.hard {
        add(Arc::make_mut(tile.hard.get_or_insert_with(|| Arc::new(EMPTY))), hard);
    }
    if let Some(decor) = &new.decor {
        add(tile.decor.get_or_insert_with(|| Box::new(EMPTY)), decor);
    }
}

impl PixelTerrain {
    /// Writes `piece` into the empty pixels, with its top left corner at `corner` and turned
    /// clockwise about that. Its layers, colours and materials are kept.
    ///
    /// Each pixel takes the piece's pixel under its centre, so there are no pinholes, and the result
    /// is the same on every machine. It fails if `corner` or `radians` is not finite.
    pub fn stamp(&mut self, piece: &PixelTerrain, corner: impl Into<[f32; 2]>, radians: f32) -> Result<Report, Error> {
        let corner = corner.into();
        require(corner.iter().all(|v| v.is_finite()), "corner", corner, "finite")?;
        require(radians.is_finite(), "radians", radians, "finite")?;
        let placement = Placement::new(piece.size, corner, radians, self.bounds());
        Ok(self.add_matter(|terrain| terrain.stamp_placed(piece, &placement)))
    }

    fn stamp_placed(&mut self, piece: &PixelTerrain, placement: &Placement) -> Report {
        let (mut report, mut twins) = (Report::default(), Twins::default());
        for coord in tile::touching(placement.reach) {
            let sources = placement.sources(coord).intersection(piece.bounds());
            if tile::touching(sources).all(|source| piece.tiles.get(source).is_none()) {
                continue;
            }
            let [left, top] = tile::rect_of(coord).min;
            let [solid, drawn] = self.tiles.get(coord).map_or([EMPTY; 2], |tile| [tile.solid(), tile.drawn()]);
            if solid == [u64::MAX; SIDE] {
                continue;
            }
            let new = Tile::from_fn([SIDE as u32; 2], |x, y| {
                let at = [left + x as i32, top + y as i32];
                let free = placement.reach.contains(at) && solid[y] >> x & 1 == 0;
                let Some((tile, u, v)) = free.then(|| piece.pixel(placement.source(at))).flatten() else {
                    return Pixel::default();
                };
                let layer = tile.layer(u, v);
                // The piece's land replaces merely drawn pixels, but its own merely drawn pixels replace nothing.
                // Its liquid and gas are left out.
                let is_decor = tile.decor()[v] >> u & 1 != 0;
                let shown = self.coloured && (layer.is_some() || (is_decor && drawn[y] >> x & 1 == 0));
                let colour = if shown { tile.colour(u, v) } else { [0; 4] };
                Pixel { layer, colour, material: tile.materials.get(u, v) }
            });
            let Some(new) = new else { continue };
            report.added += report.include(coord, &new.solid());
            report.drawn_changed = true;
            let shared = self.tiles.slot(coord).get_or_insert_with(Arc::default);
            merge(Arc::make_mut(shared), &new);
            twins.share(shared);
        }
        report
    }
}
