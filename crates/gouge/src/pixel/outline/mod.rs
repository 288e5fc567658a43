//! Polygons round the land, for physics engines.
//!
//! Each tile is outlined alone, so an edit costs only the tiles that it changed. `trace` follows the pixels' edges,
//! `simplify` drops corners, and `region` keeps the loops. Where land goes on into the next tile, a loop is closed along
//! the border by a *cut*, whose ends never move, so neighbours meet exactly. Only on request does `pieces` divide a
//! region into convex polygons, or `join` drop the cuts to make the loops of the whole level.

mod join;
mod pieces;
mod polygon;
mod region;
mod simplify;
mod trace;

pub use region::Region;

use self::polygon::{Corner, Lists};
use self::simplify::{Simplifier, UNIT};
use self::trace::{Rim, rim, trace};
use super::tile::{EMPTY, Plane};
use super::{Filter, PixelTerrain};
use crate::Cursor;
use crate::error::{Error, require};
use crate::order::Order;
use crate::rect::Rect;
use crate::tile::{self, Coord, SIDE};

/// The outlines of a terrain, kept tile by tile and recomputed only where it changed.
///
/// Points are in terrain pixels with y down, and pixel (x, y) is the unit square from (x, y).
///
/// ```
/// use gouge::{Brush, Outlines, PixelTerrain};
///
/// let mut terrain = PixelTerrain::builder().size([256, 256]).solid([120, 80, 40]).build()?;
/// let mut outlines = Outlines::new(1.0)?;
/// assert_eq!(outlines.update(&terrain).len(), 16);
///
/// terrain.carve(&Brush::circle(10), [100, 100]);
/// let changed = outlines.update(&terrain).to_vec();
/// assert_eq!(changed.len(), 1);
/// assert_eq!(outlines.region(changed[0]).unwrap().loops().count(), 2);
/// # Ok::<(), gouge::Error>(())
/// ```
pub struct Outlines {
    /// In 256ths of a pixel.
    tolerance: i64,
    filter: Filter,
    max_corners: usize,
    cursor: Cursor,
    /// How many columns and rows of tiles `cells` holds.
    tiles: [u32; 2],
    cells: Vec<Cell>,
    changed: Vec<Rect>,
    /// This and the rest are buffers, kept so that an update seldom allocates.
    stale: Vec<Coord>,
    walks: Lists<Corner>,
    simplifier: Simplifier,
    draft: Region,
}

#[derive(Clone, Default)]
struct Cell {
    rim: Rim,
    region: Option<Box<Region>>,
}

impl Outlines {
    /// Outlines that stray at most `tolerance` pixels from the pixels' edges. At 0 they are exact.
    /// They are empty until the first [`update`](Self::update).
    pub fn new(tolerance: f32) -> Result<Outlines, Error> {
        require(tolerance.is_finite() && tolerance >= 0.0, "tolerance", tolerance, "finite and at least 0")?;
        Ok(Outlines {
            // No two points of a tile are further apart than this.
            tolerance: (tolerance.min(2.0 * SIDE as f32) * UNIT as f32) as i64,
            filter: Filter::ALL,
            max_corners: usize::MAX,
            cursor: Cursor::new(),
            tiles: [0; 2],
            cells: Vec::new(),
            changed: Vec::new(),
            stale: Vec::new(),
            walks: Lists::default(),
            simplifier: Simplifier::default(),
            draft: Region::empty(usize::MAX),
        })
    }

    /// Outlines only the land that `filter` sees. The next update starts afresh.
    #[must_use]
    pub fn filter(self, filter: Filter) -> Outlines {
        Outlines { filter, cursor: Cursor::new(), ..self }
    }

    /// Gives no [piece](Region::pieces) more corners than this, or than 3 if it is less. Box2D takes 8.
    /// The next update starts afresh.
    #[must_use]
    pub fn max_corners(self, corners: usize) -> Outlines {
        Outlines { max_corners: corners.max(3), cursor: Cursor::new(), ..self }
    }

    /// Catches up with `terrain`, and lists each region whose loops changed, emptied ones included.
    /// After a new terrain that is all of its regions, and those of the old one that are gone.
    pub fn update(&mut self, terrain: &PixelTerrain) -> &[Rect] {
        let packet = self.cursor.collect(&terrain.tiles);
        self.changed.clear();
        if packet.span.is_whole() {
            self.changed.extend(self.cells.drain(..).filter_map(|cell| Some(cell.region?.rect())));
            self.tiles = terrain.size.map(|side| side.div_ceil(SIDE as u32));
            self.cells.resize((self.tiles[0] * self.tiles[1]) as usize, Cell::default());
        }

        // Every rim is brought up to date before any tile is traced, since a cut depends on both its sides.
        let mut stale = std::mem::take(&mut self.stale);
        for &(coord, _) in &packet.tiles {
            let index = self.index(coord);
            let new = rim(&seen(terrain, coord, self.filter));
            let old = std::mem::replace(&mut self.cells[index].rim, new);
            stale.push(coord);
            // A neighbour depends on this tile only through the cut between them.
            let moved = |&side: &usize| (old[side] ^ new[side]) & self.facing(coord, side) != 0;
            stale.extend((0..4).filter(moved).filter_map(|side| self.neighbour(coord, side)));
        }
        stale.order();
        stale.dedup();
        for coord in stale.drain(..) {
            self.retrace(terrain, coord);
        }
        self.stale = stale;

        self.changed.order_by(|rect| (rect.min[1], rect.min[0], rect.max));
        self.changed.dedup();
        &self.changed
    }

    /// The region with exactly this rectangle, if it holds any land.
    pub fn region(&self, rect: Rect) -> Option<&Region> {
        let level = Rect::new([0, 0], self.tiles.map(|count| count * SIDE as u32));
        let coord = level.contains(rect.min).then(|| tile::locate(rect.min).0)?;
        self.cells[self.index(coord)].region.as_deref().filter(|region| region.rect() == rect)
    }

    /// Every region that holds land, row by row.
    pub fn regions(&self) -> impl Iterator<Item = &Region> {
        self.cells.iter().filter_map(|cell| cell.region.as_deref())
    }

    /// The loops of the whole level, joined across tiles and wound as a [`Region`]'s are. Each call
    /// joins them anew.
    pub fn loops(&self) -> Vec<Vec<[f32; 2]>> {
        join::join(self.regions().flat_map(|region| &region.surface).copied().collect())
    }

    /// Outlines one tile afresh, and lists it as changed if its loops are.
    fn retrace(&mut self, terrain: &PixelTerrain, coord: Coord) {
        let (index, rect) = (self.index(coord), tile::rect_of(coord).intersection(terrain.bounds()));
        let cuts = std::array::from_fn(|side| self.cells[index].rim[side] & self.facing(coord, side));
        trace(&seen(terrain, coord, self.filter), cuts, &mut self.walks);
        self.simplifier.run(&self.walks, self.tolerance);
        self.draft.draft(rect, &self.simplifier.kept);
        let region = &mut self.cells[index].region;
        let changed = match self.walks.items.is_empty() {
            true => region.take().is_some(),
            false => region.get_or_insert_with(|| Box::new(Region::empty(self.max_corners))).adopt(&self.draft),
        };
        self.changed.extend(changed.then_some(rect));
    }

    fn index(&self, [column, row]: Coord) -> usize {
        (row * self.tiles[0] + column) as usize
    }

    fn neighbour(&self, mut coord: Coord, side: usize) -> Option<Coord> {
        let axis = side / 2;
        coord[axis] = coord[axis].checked_add_signed([-1, 1][side % 2])?;
        (coord[axis] < self.tiles[axis]).then_some(coord)
    }

    /// The land just beyond one side of a tile.
    fn facing(&self, coord: Coord, side: usize) -> u64 {
        self.neighbour(coord, side).map_or(0, |next| self.cells[self.index(next)].rim[side ^ 1])
    }
}

impl std::fmt::Debug for Outlines {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Outlines").field("regions", &self.regions().count()).finish_non_exhaustive()
    }
}

/// The pixels of a tile that `filter` sees.
fn seen(terrain: &PixelTerrain, coord: Coord, filter: Filter) -> Plane {
    terrain.tiles.get(coord).map_or(EMPTY, |tile| filter.pixels(tile, &[u64::MAX; SIDE]))
}
