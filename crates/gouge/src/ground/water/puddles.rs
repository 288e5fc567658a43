//! The brims of the hollows that prints and pits make.
//!
//! The ground is cut into cells of 4x4 texels, and only those that are sunk take part. Water leaves a cell over its *lip*,
//! which is the untouched top round it, or through a sunk neighbour. So its brim is the least, over all ways through sunk
//! cells to a lip, of the highest floor on the way (as in Barnes, Lehman and Mulla's priority flood, 2014). Rims and heaps
//! are loose, and hold nothing back.
//!
//! That is a function of the prints alone, but it is kept up to date by following their changes. A floor that sinks can
//! only lower brims, which spreads from it. One that rises first resets the brims that may have drained through it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};
use triomphe::Arc as Shared;

use crate::ground::layers::Layers;
use crate::ground::layers::moved::DEPTHS_TO_A_RISE;
use crate::ground::layers::prints::DEPTH_UNIT;
use crate::ground::level::{DRY, Land};
use crate::ground::tuning::FREEBOARD;
use crate::noise::hash2;
use crate::tile::{self, Coord, Grid, Packet, Reading, SIDE};

/// The texels along a cell's side.
pub const BRIM_CELL: usize = 4;
/// The cells along a tile's.
const CELLS: usize = SIDE / BRIM_CELL;
/// Snowfall is taken off a tile's floors in steps of this many units of depth, and tiles take turns.
const SNOW_STEP: u64 = 100;
/// The floor of a cell that is not sunk.
const UNSUNK: f32 = f32::INFINITY;

/// The brim over each cell of a tile, row by row, in metres above the origin. It is `DRY` where there is no water.
/// A brim reaches one cell beyond its water, so that the shore is where the drawn surface rises through it.
#[derive(PartialEq)]
pub struct BrimTile(pub [f32; CELLS * CELLS]);

/// Heights are in metres above the origin, without the snow that has piled up.
#[derive(Clone, Copy)]
struct Cell {
    floor: f32,
    brim: f32,
    /// The untouched top at its middle, and its lip. They are worked out when it first sinks, and are NaN till then.
    top: f32,
    lip: f32,
}

/// A cell's column and row in the level.
type Spot = [i32; 2];

struct Hollows {
    /// Each tile that has prints or moved soil, even if no cell of it is sunk.
    tiles: FxHashMap<Coord, Box<[Cell; CELLS * CELLS]>>,
    /// How far the prints and the moved soil have been followed, and the total of snowfall then.
    readings: [Reading; 2],
    fallen: u64,
    shown: Grid<BrimTile>,
}

/// It takes no memory until the ground is wet. A clone starts empty.
#[derive(Default)]
pub(crate) struct Puddles(Mutex<Option<Box<Hollows>>>);

/// What puddles are worked out from.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub land: &'a Land,
    pub layers: &'a Layers,
    /// The total of snowfall.
    pub fallen: u64,
}

impl Clone for Puddles {
    fn clone(&self) -> Puddles {
        Puddles::default()
    }
}

impl Puddles {
    pub fn brim_at(&self, ground: Source, texel: [i32; 2]) -> f32 {
        let (coord, [x, z]) = tile::locate(texel);
        let hollows = self.current(ground);
        let tile = hollows.as_ref().and_then(|hollows| hollows.shown.get(coord));
        tile.map_or(DRY, |tile| tile.0[z / BRIM_CELL * CELLS + x / BRIM_CELL])
    }

    /// The tiles of brims that have changed since a reading.
    pub fn changes(&self, ground: Source, reading: &mut Reading) -> Option<Packet<BrimTile>> {
        self.current(ground).as_ref().map(|hollows| reading.collect(&hollows.shown))
    }

    fn current(&self, ground: Source) -> MutexGuard<'_, Option<Box<Hollows>>> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // A clear of everything can bring new grids.
        kept.take_if(|hollows| !hollows.readings[0].is_of(&ground.layers.prints.tiles));
        kept.take_if(|hollows| !hollows.readings[1].is_of(&ground.layers.moved.tiles));
        kept.get_or_insert_with(|| Box::new(Hollows::new(ground.land))).follow(ground);
        kept
    }
}

/// The total of snowfall as a tile's floors have it. It is rounded up, so a tile that may be freed has none sunk.
fn snow_on([x, z]: Coord, fallen: u64) -> u64 {
    let turn = u64::from(hash2(x as i32, z as i32, 0)) % SNOW_STEP;
    if fallen == 0 { 0 } else { fallen.saturating_add(SNOW_STEP - 1 - (fallen % SNOW_STEP + turn) % SNOW_STEP) }
}

fn locate(spot: Spot) -> (Coord, usize) {
    let [x, z] = spot.map(|v| v as u32 as usize);
    ([x, z].map(|v| (v / CELLS) as u32), z % CELLS * CELLS + x % CELLS)
}

fn spot_of(coord: Coord, index: usize) -> Spot {
    [coord[0] as usize * CELLS + index % CELLS, coord[1] as usize * CELLS + index / CELLS].map(|v| v as i32)
}

fn beside([x, z]: Spot) -> [Spot; 4] {
    [[x - 1, z], [x + 1, z], [x, z - 1], [x, z + 1]]
}

/// A number that orders heights as they are ordered.
fn rank(height: f32) -> i32 {
    let bits = height.to_bits() as i32;
    if bits < 0 { bits ^ i32::MAX } else { bits }
}

/// How far the lowest texel of each cell of a tile is under the untouched top, in the unit of depths.
fn sinkings(ground: Source, coord: Coord) -> Option<[i32; CELLS * CELLS]> {
    let (prints, moved) = (ground.layers.prints.tiles.get(coord), ground.layers.moved.tiles.get(coord));
    let refilled = prints.map_or(0, |tile| tile.refilled(snow_on(coord, ground.fallen)));
    let mut cells = (prints.is_some() || moved.is_some()).then_some([0; CELLS * CELLS])?;
    for (row, cells) in cells.chunks_mut(CELLS).enumerate() {
        let mut lowest = [0; SIDE];
        for z in row * BRIM_CELL..(row + 1) * BRIM_CELL {
            let depths = prints.map_or([0; SIDE], |tile| tile.depths.as_chunks().0[z]);
            let rises = moved.map_or([0; SIDE], |tile| tile.rises.as_chunks().0[z]);
            for x in 0..SIDE {
                let sunk =
                    i32::from(depths[x].saturating_sub(refilled)) - i32::from(rises[x]) * i32::from(DEPTHS_TO_A_RISE);
                lowest[x] = lowest[x].max(sunk);
            }
        }
        cells
            .iter_mut()
            .zip(lowest.chunks(BRIM_CELL))
            .for_each(|(cell, four)| *cell = four.iter().fold(0, |a, &b| a.max(b)));
    }
    Some(cells)
}

impl Cell {
    const NEW: Cell = Cell { floor: UNSUNK, brim: UNSUNK, top: f32::NAN, lip: f32::NAN };

    /// The lip is the lowest top of the cell and its neighbours, so that no water stands over those. In a basin, it is the basin's brim.
    fn survey(&mut self, land: &Land, spot: Spot) {
        let middle = spot.map(|v| (f64::from(v) + 0.5) * BRIM_CELL as f64);
        let reach = 1.5 * BRIM_CELL as f64;
        let corners = [[-reach, -reach], [reach, -reach], [-reach, reach], [reach, reach]];
        self.top = land.top_as_built(middle);
        let lowest =
            corners.iter().fold(self.top, |low, [x, z]| low.min(land.top_as_built([middle[0] + x, middle[1] + z])));
        self.lip = lowest.max(land.basins().brim_at(middle));
    }

    fn is_wet(&self) -> bool {
        self.brim - self.floor > FREEBOARD as f32
    }
}

/// What one update has yet to do.
#[derive(Default)]
struct Work {
    /// Cells that rose, each with the brim that it had.
    risen: Vec<(Spot, f32)>,
    /// Cells whose brims are to be found again.
    open: Vec<Spot>,
    /// Tiles in which what is shown may have changed.
    stale: FxHashSet<Coord>,
}

impl Work {
    /// A cell shows in its neighbours, which may be of other tiles.
    fn note(&mut self, [x, z]: Spot) {
        let [low, high] = [-1, 1].map(|step| locate([(x + step).max(0), (z + step).max(0)]).0);
        for row in low[1]..=high[1] {
            self.stale.extend((low[0]..=high[0]).map(|column| [column, row]));
        }
    }
}

impl Hollows {
    fn new(land: &Land) -> Hollows {
        Hollows { tiles: FxHashMap::default(), readings: Default::default(), fallen: 0, shown: Grid::new(land.texels) }
    }

    /// A cell, if it is sunk.
    fn sunk(&mut self, spot: Spot) -> Option<&mut Cell> {
        let (coord, index) = locate(spot);
        Some(&mut self.tiles.get_mut(&coord)?[index]).filter(|cell| cell.floor != UNSUNK)
    }

    fn follow(&mut self, ground: Source) {
        let (prints, moved, mut changed) = (&ground.layers.prints.tiles, &ground.layers.moved.tiles, Vec::new());
        prints.changed_since(self.readings[0].advance(prints).since.unwrap_or(0), |coord, _| changed.push(coord));
        moved.changed_since(self.readings[1].advance(moved).since.unwrap_or(0), |coord, _| changed.push(coord));
        let (before, now) = (std::mem::replace(&mut self.fallen, ground.fallen), ground.fallen);
        if before != now {
            changed.extend(self.tiles.keys().filter(|&&coord| snow_on(coord, before) != snow_on(coord, now)));
        }
        let mut work = Work::default();
        changed.into_iter().for_each(|coord| self.read_floors(ground, coord, &mut work));
        self.reset_upstream(&mut work);
        self.drain(&mut work);
        let tiles = ground.land.texels.map(|side| side.div_ceil(SIDE as u32));
        work.stale.into_iter().filter(|&[x, z]| x < tiles[0] && z < tiles[1]).for_each(|coord| self.show(coord));
    }

    fn read_floors(&mut self, ground: Source, coord: Coord, work: &mut Work) {
        let sinkings = sinkings(ground, coord);
        let cells = self.tiles.entry(coord).or_insert_with(|| Box::new([Cell::NEW; CELLS * CELLS]));
        for (index, cell) in cells.iter_mut().enumerate() {
            let (sunk, spot) = (sinkings.as_ref().map_or(0, |cells| cells[index]), spot_of(coord, index));
            if sunk > 0 && cell.top.is_nan() {
                cell.survey(ground.land, spot);
            }
            let floor = if sunk > 0 { (cell.top - sunk as f32 * DEPTH_UNIT as f32).min(cell.lip) } else { UNSUNK };
            if floor != cell.floor {
                work.risen.extend((floor > cell.brim).then_some((spot, cell.brim)));
                cell.brim = if floor > cell.brim { cell.lip } else { cell.brim.min(cell.lip) };
                cell.floor = floor;
                if floor == UNSUNK {
                    cell.brim = UNSUNK;
                }
                work.open.push(spot);
                work.note(spot);
            }
        }
        if sinkings.is_none() {
            self.tiles.remove(&coord);
        }
    }

    /// Puts back at their lips the brims that may have drained through a cell that rose.
    fn reset_upstream(&mut self, work: &mut Work) {
        while let Some((spot, brim)) = work.risen.pop() {
            for next in beside(spot) {
                let Some(cell) = self.sunk(next) else { continue };
                // One that was lower had another way out, and one at its own lip needs none.
                if cell.brim >= brim && cell.brim < cell.lip {
                    work.risen.push((next, std::mem::replace(&mut cell.brim, cell.lip)));
                    work.open.push(next);
                    work.note(next);
                }
            }
        }
    }

    /// Lowers the open cells to what their neighbours allow, and spreads that, lowest first.
    fn drain(&mut self, work: &mut Work) {
        let mut queue = BinaryHeap::new();
        for spot in std::mem::take(&mut work.open) {
            let round = beside(spot).map(|next| self.sunk(next).map(|cell| (cell.floor, cell.brim)));
            let Some(cell) = self.sunk(spot) else { continue };
            cell.brim = round.iter().flatten().fold(cell.brim, |lowest, &(_, brim)| lowest.min(brim)).max(cell.floor);
            if round.iter().flatten().any(|&(floor, brim)| floor.max(cell.brim) < brim) {
                queue.push(Reverse((rank(cell.brim), spot)));
            }
        }
        while let Some(Reverse((queued, spot))) = queue.pop() {
            let Some(brim) = self.sunk(spot).map(|cell| cell.brim).filter(|&brim| rank(brim) == queued) else {
                continue;
            };
            for next in beside(spot) {
                if let Some(cell) = self.sunk(next).filter(|cell| brim.max(cell.floor) < cell.brim) {
                    cell.brim = brim.max(cell.floor);
                    queue.push(Reverse((rank(cell.brim), next)));
                    work.note(next);
                }
            }
        }
    }

    /// Works out what a tile shows: each wet cell's brim, and in a dry one the lowest brim beside it that it stands over.
    fn show(&mut self, coord: Coord) {
        const WIDE: usize = CELLS + 2;
        let near: [_; 9] = std::array::from_fn(|i| {
            self.tiles.get(&[
                coord[0].wrapping_add(i as u32 % 3).wrapping_sub(1),
                coord[1].wrapping_add(i as u32 / 3).wrapping_sub(1),
            ])
        });
        let cell = |index: usize| {
            let [x, z] = [index % WIDE, index / WIDE].map(|v| v + CELLS - 1);
            near[z / CELLS * 3 + x / CELLS].map_or(&Cell::NEW, |cells| &cells[z % CELLS * CELLS + x % CELLS])
        };
        let wet: [f32; WIDE * WIDE] =
            std::array::from_fn(|index| if cell(index).is_wet() { cell(index).brim } else { UNSUNK });
        let brims = BrimTile(std::array::from_fn(|index| {
            let first = index / CELLS * WIDE + index % CELLS;
            let own = first + WIDE + 1;
            let round = (0..9).fold(UNSUNK, |lowest, i| lowest.min(wet[first + i / 3 * WIDE + i % 3]));
            match wet[own] {
                UNSUNK if round != UNSUNK && cell(own).floor + FREEBOARD as f32 >= round => round,
                UNSUNK => DRY,
                brim => brim,
            }
        }));
        let brims = brims.0.iter().any(|&brim| brim != DRY).then_some(brims);
        if self.shown.get(coord).map(|old| &**old) != brims.as_ref() {
            *self.shown.slot(coord) = brims.map(Shared::new);
        }
    }
}
