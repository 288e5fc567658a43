//! Collision queries, and the movers built on them.

mod collider;
mod contact;
mod extent;
mod filter;
mod hit;
mod immersion;
mod mover;
mod overlap;
mod places;
mod plane;
mod projectile;
mod ray;
mod sight;
mod sweep;
mod walk;

pub use collider::Collider;
pub use filter::{Edges, Filter};
pub use hit::Hit;
pub use immersion::Immersion;
pub use mover::{Moved, Mover};
pub use projectile::{Flight, Projectile};

use super::PixelTerrain;
use super::tile::{Channel, EMPTY, Plane, Tile, run};
use crate::tile::SIDE;

/// A view of a terrain that answers collision questions. It costs nothing to make or to copy.
///
/// Positions are in pixels, with y down, and pixel (x, y) is the unit square from (x, y). A shape
/// that only touches a pixel does not overlap it. No query allocates, and each gives the same bits
/// on every platform.
///
/// A position that is NaN, or more than 2²⁴ from the origin on either axis, is nowhere: it overlaps
/// nothing, hits nothing, and sees nothing. A distance or a size that is NaN or negative is zero.
///
/// ```
/// use gouge::{Brush, Collider, PixelTerrain};
///
/// let mut terrain = PixelTerrain::blank([200, 200])?;
/// terrain.fill(&Brush::rectangle([200, 100]), [100, 150], [120, 80, 40]);
/// let land = terrain.query();
/// assert_eq!(land.ground_below([50.0, 20.0], 500.0), Some([50.0, 100.0]));
///
/// let hit = land.sweep(Collider::circle(10.0), [50.0, 80.0], [50.0, 120.0]).unwrap();
/// assert_eq!((hit.time(), hit.normal()), (0.25, [0.0, -1.0]));
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Query<'a> {
    terrain: &'a PixelTerrain,
    filter: Filter,
}

impl PixelTerrain {
    /// Collision queries against all the land.
    #[inline]
    pub fn query(&self) -> Query<'_> {
        self.query_with(Filter::ALL)
    }

    /// Collision queries against the land that `filter` sees.
    #[inline]
    pub fn query_with(&self, filter: Filter) -> Query<'_> {
        Query { terrain: self, filter }
    }

    /// What queries find beyond each side of the level.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// Sets what queries find beyond each side of the level. Like hardness, it is saved and hashed.
    pub fn set_edges(&mut self, edges: Edges) {
        self.edges = edges;
    }

    /// [`Query::ray_cast`] against all the land.
    pub fn ray_cast(
        &self,
        origin: impl Into<[f32; 2]>,
        direction: impl Into<[f32; 2]>,
        max_distance: f32,
    ) -> Option<Hit> {
        self.query().ray_cast(origin, direction, max_distance)
    }

    /// [`Query::line_of_sight`] against all the land.
    pub fn line_of_sight(&self, a: impl Into<[f32; 2]>, b: impl Into<[f32; 2]>) -> bool {
        self.query().line_of_sight(a, b)
    }
}

/// One tile as a filter sees it.
struct Seen<'a> {
    soft: &'a Plane,
    hard: &'a Plane,
    /// Set only where pixels must be sifted one by one.
    sieve: Option<(&'a Tile, &'a Filter)>,
}

impl Seen<'_> {
    /// The solid pixels of a row that lie under `mask`.
    #[inline(always)]
    fn row(&self, y: usize, mask: u64) -> u64 {
        match self.sieve {
            None => (self.soft[y] | self.hard[y]) & mask,
            Some((tile, filter)) => filter.row(tile, y, mask),
        }
    }
}

/// The bits of word number `column` that lie in pixels `from..to`.
#[inline]
fn span_in_word(column: i32, from: i32, to: i32) -> u64 {
    let [from, to] = [from, to].map(|x| (x - column * 64).clamp(0, 64) as u32);
    run(from, to)
}

impl Query<'_> {
    #[inline]
    fn size(&self) -> [i32; 2] {
        self.terrain.bounds().max
    }

    /// A tile of the level, unless there is plainly nothing to see in it.
    #[inline(always)]
    fn seen(&self, coord: [i32; 2]) -> Option<Seen<'_>> {
        self.sift(self.terrain.tiles.get(coord.map(|v| v as u32))?)
    }

    #[inline(always)]
    fn sift<'a>(&'a self, tile: &'a Tile) -> Option<Seen<'a>> {
        if self.filter.minds_life_of(tile) {
            // The two planes only say where to look.
            return Some(Seen { soft: &[u64::MAX; SIDE], hard: &EMPTY, sieve: Some((tile, &self.filter)) });
        }
        let sieve = match &tile.materials {
            _ if self.filter.sees_every_material() => None,
            Channel::Uniform(material) if self.filter.sees(*material) => None,
            Channel::Uniform(_) => return None,
            Channel::Varied(_) => Some((tile, &self.filter)),
        };
        let soft = if self.filter.soft { &tile.soft } else { &EMPTY };
        Some(Seen { soft, hard: if self.filter.hard { tile.hard() } else { &EMPTY }, sieve })
    }

    /// The solid pixels under `mask` in word number `column` of any row, in the level or beyond it.
    #[inline]
    fn word(&self, column: i32, y: i32, mask: u64) -> u64 {
        let ([width, height], Edges { low, high }) = (self.size(), self.terrain.edges);
        if (y < 0 && low[1]) || (y >= height && high[1]) || (column < 0 && low[0]) {
            return mask;
        }
        let beyond = if high[0] && column >= 0 { mask & !span_in_word(column, 0, width) } else { 0 };
        let inside = self.terrain.bounds().contains([column * 64, y]);
        let tile = if inside { self.seen([column, y >> 6]) } else { None };
        beyond | tile.map_or(0, |tile| tile.row(y as usize & 63, mask))
    }

    /// The solid pixels `from..to` of a row: each word's first x, and its bits. Open air beside the level is left out.
    #[inline]
    fn words(&self, y: i32, [from, to]: [i32; 2]) -> impl Iterator<Item = (i32, u64)> {
        let is_open = self.terrain.edges == Edges::OPEN;
        let [from, to] = if is_open { [from.max(0), to.min(self.size()[0])] } else { [from, to] };
        (from >> 6..(to + 63) >> 6)
            .map(move |column| (column * 64, self.word(column, y, span_in_word(column, from, to))))
    }

    #[inline]
    fn is_solid(&self, [x, y]: [i32; 2]) -> bool {
        self.word(x >> 6, y, 1 << (x & 63)) != 0
    }
}
