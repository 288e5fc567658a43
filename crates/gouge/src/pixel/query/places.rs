//! The lie of the land: its normal, and places where things fit.

use std::f64::consts::FRAC_1_SQRT_2 as DIAGONAL;

use super::contact::with_pixel;
use super::plane::{Path, Vector, ceil, floor, place, split, within};
use super::{Collider, Filter, Mover, Query};
use crate::noise::Random;
use crate::pixel::tile::ones;
use crate::rect::Rect;
use crate::vector::{add, along, dot, narrow, sub, wide};

const UP: Vector = [0.0, -1.0];

/// The normals to fall back on where the smooth one points into land, in order of preference.
const WAYS_OUT: [Vector; 8] = [
    UP,
    [-1.0, 0.0],
    [1.0, 0.0],
    [0.0, 1.0],
    [-DIAGONAL, -DIAGONAL],
    [DIAGONAL, -DIAGONAL],
    [-DIAGONAL, DIAGONAL],
    [DIAGONAL, DIAGONAL],
];

/// The furthest that a free place is looked for, in pixels. The search's time grows with the square of it.
const FURTHEST: f32 = 256.0;

/// The height of the cells that each give at most one spawn place.
const SPAWN_CELL: i32 = 32;

impl<'a> Query<'a> {
    /// The direction out of the land around `at`, smoothed over `radius`, which is held from 2 to 64.
    ///
    /// It is always a finite unit vector. In a slot it runs along the slot, and with no surface in
    /// reach it is straight up.
    pub fn normal(&self, at: impl Into<[f32; 2]>, radius: f32) -> [f32; 2] {
        narrow(place(at).map_or(UP, |at| self.smooth_normal(at, within(radius, 2.0, 64.0).into())))
    }

    /// Each solid pixel in the disc pushes `at` away from itself, and the normal is the way of the sum.
    pub(super) fn smooth_normal(&self, at: Vector, radius: f64) -> Vector {
        let disc = Collider::circle(radius as f32);
        // Weights fade to nothing at the rim, so the answer does not jump as pixels come into reach.
        let mut away = [0.0; 2];
        let mut air = false;
        for y in disc.rows(at) {
            let columns = disc.columns(at, y);
            let mut solid = 0;
            for x in self.words(y, columns).flat_map(|(left, word)| ones(word).map(move |x| left + x as i32)) {
                let offset = sub(at, [f64::from(x) + 0.5, f64::from(y) + 0.5]);
                let weight = radius * radius - dot(offset, offset);
                if weight > 0.0 {
                    away = along(away, offset, weight * weight);
                }
                solid += 1;
            }
            air |= solid < columns[1] - columns[0];
        }
        let (normal, strength) = split(away);
        // Deep in land, in open air, or where the pushes cancel, the sum is only rounding.
        let normal = if air && strength > 1e-6 { normal } else { UP };
        let is_free = |way: &Vector| !self.is_solid(add(at, *way).map(floor));
        if is_free(&normal) {
            return normal;
        }
        // Looking two pixels on rules out the ways that cross a slot at a slant.
        let free = WAYS_OUT.into_iter().filter(|way| is_free(way) && is_free(&way.map(|v| 2.0 * v)));
        free.reduce(|best, way| if dot(way, normal) > dot(best, normal) + 1e-9 { way } else { best }).unwrap_or(normal)
    }

    /// The nearest position where the collider overlaps nothing, among those a whole number of
    /// pixels from `at` on each axis. Of equals, the highest wins. `max_distance` is held to 256.
    ///
    /// It may lie beyond a wall.
    pub fn nearest_free(&self, collider: Collider, at: impl Into<[f32; 2]>, max_distance: f32) -> Option<[f32; 2]> {
        self.nearest_free_where(collider, place(at)?, within(max_distance, 0.0, FURTHEST).into(), |_| true).map(narrow)
    }

    /// Where a collider that may be buried comes out: the nearest free place that it can reach in a straight
    /// line without crossing indestructible land.
    pub(super) fn way_out(&self, collider: Collider, at: Vector, max_distance: f32) -> Option<Vector> {
        if self.blocker(&collider, at).is_none() {
            return Some(wide(narrow(at)));
        }
        let reach = f64::from(within(max_distance, 0.0, FURTHEST));
        let rock = Query { filter: Filter { soft: false, ..self.filter }, ..*self };
        // A collider that is partly in rock cannot be swept. It first comes out on the side that its centre is on.
        let centre_is_in_rock = rock.is_solid(at.map(floor));
        let is_on_this_side = |there: Vector| centre_is_in_rock || rock.line_of_sight(narrow(at), narrow(there));
        let from = rock.nearest_free_where(collider, at, reach, is_on_this_side)?;

        // The pixel that blocked one way most likely blocks the next, and is quick to check.
        let mut blocker = None;
        let is_reachable = |there: Vector| {
            let (direction, length) = split(sub(there, from));
            let path = Path { from, direction, length };
            let blocks = |pixel| with_pixel(&collider, &path, pixel).is_some_and(|contact| contact.distance < length);
            if !blocker.is_some_and(blocks) {
                blocker = rock.cast_from_air(&collider, &path).map(|(_, pixel)| pixel);
            }
            blocker.is_none()
        };
        self.nearest_free_where(collider, from, reach - split(sub(from, at)).1, is_reachable)
    }

    /// Searches square rings outwards, until no ring can hold a nearer place than the best so far.
    fn nearest_free_where(
        &self,
        collider: Collider,
        at: Vector,
        reach: f64,
        mut is_allowed: impl FnMut(Vector) -> bool,
    ) -> Option<Vector> {
        // The caller keeps a float, so it is the rounded position that must be free.
        let moved = |x: i32, y: i32| wide(narrow(add(at, [x, y].map(f64::from))));
        // Places are ranked by the square of the distance, then y, then x. This one stands for none: it is beaten by
        // any within reach.
        let mut best = (floor(reach * reach), i32::MAX, 0);
        // The pixel that blocked one try most likely blocks the next on that side of the ring, and is quick to check.
        let mut blockers = [None; 4];
        for ring in 0..=floor(reach) {
            if ring * ring > best.0 {
                break;
            }
            let on_each_side = |i| [[i, -ring], [-ring, i], [ring, i], [i, ring]].into_iter().enumerate();
            for (side, [x, y]) in (-ring..=ring).flat_map(on_each_side) {
                let (rank, there, blocker) = ((x * x + y * y, y, x), moved(x, y), &mut blockers[side]);
                if rank < best && !blocker.is_some_and(|pixel| collider.covers(there, pixel)) {
                    *blocker = self.blocker(&collider, there);
                    best = if blocker.is_none() && is_allowed(there) { rank } else { best };
                }
            }
        }
        (best.1 != i32::MAX).then(|| moved(best.2, best.1))
    }

    /// The centres of free boxes of this size that stand on land, within the level, in an order
    /// shuffled by `seed`. No two overlap, each has ground under its middle within its width, and a
    /// default [`Mover`] of this size stays where it is put.
    ///
    /// The level is cut into cells as wide as the box and 32 pixels high, and each gives one place at
    /// most. They are searched as the iterator is read.
    pub fn spawn_places<S: Into<[f32; 2]>>(&self, size: S, seed: u64) -> impl Iterator<Item = [f32; 2]> + use<'a, S> {
        let query = *self;
        let half = super::mover::half_size(size.into());
        let size = narrow(half.map(|v| 2.0 * v));
        let (mover, body) = (Mover::new(size), Collider::rectangle(size));
        let width = ceil(2.0 * half[0]);
        let across = self.size()[0] / width;
        let down = (self.size()[1] + SPAWN_CELL - 1) / SPAWN_CELL;
        shuffled((across * down) as u32, seed).filter_map(move |cell| {
            let (left, top) = (cell as i32 % across * width, cell as i32 / across * SPAWN_CELL);
            let x = f64::from(left) + f64::from(width) / 2.0;
            let has_land = |y: i32| query.words(y, [left, left + width]).any(|(_, word)| word != 0);
            // A floor is a row with land under a row with none, low enough for the box to be within the level.
            let floors = top.max(ceil(2.0 * half[1]))..(top + SPAWN_CELL).min(query.size()[1]);
            // A cell of open air is passed in one look.
            let highest =
                query.first_land(Rect { min: [left, floors.start], max: [left + width, floors.end] }, 1, true)?;
            (highest..floors.end).filter(|&y| has_land(y) && !has_land(y - 1)).find_map(|y| {
                let centre = [x, f64::from(y) - half[1]];
                let fits = query.blocker(&body, centre).is_none() && mover.can_stand(query, centre);
                (fits && query.ground_below([x as f32, y as f32], width as f32).is_some()).then(|| narrow(centre))
            })
        })
    }
}

/// Each number below `count` once, with no list to allocate.
///
/// A product with an odd number, a sum and an xorshift are each one-to-one on the numbers below a power of two. So
/// three rounds of them shuffle those, and the ones that come out too large are skipped.
fn shuffled(count: u32, seed: u64) -> impl Iterator<Item = u32> {
    let (mut random, all) = (Random(seed), count.next_power_of_two());
    let keys = [(); 3].map(|()| random.bits());
    let mix = move |index: u32, key: &u64| {
        let index = index.wrapping_mul(*key as u32 | 1).wrapping_add((key >> 32) as u32) & (all - 1);
        index ^ index >> (all.ilog2() / 2 + 1)
    };
    (0..all).map(move |index| keys.iter().fold(index, mix)).filter(move |&index| index < count)
}
