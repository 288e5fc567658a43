//! Flooding outwards from an edit, a word at a time, until each piece ends or meets an anchor.
//!
//! Within a tile it is a scan-line fill (Smith, "Tint Fill", 1979), in which a row's runs are found by arithmetic on its
//! word. Between tiles it is best-first: of the tiles that the flood has come to, it enters the one nearest an anchor.
//! Most land is held, so most floods head straight for rock or the level's edge, and stop having seen little.
//!
//! What a flood reached before it met an anchor is an anchor to later floods, so no pixel is flooded twice.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;
use std::mem::take;
use std::ops::ControlFlow::{self, Break, Continue};

use rustc_hash::FxHashMap;

use super::Anchors;
use super::found::{Island, Word};
use crate::pixel::PixelTerrain;
use crate::pixel::tile::{EMPTY, Plane, Tile, ones, run};
use crate::rect::Rect;
use crate::tile::{self, Coord, SIDE};

/// A tile's last row or column.
const LAST: usize = SIDE - 1;

/// A bit for each pixel along the sides of a tile: `[[left, right], [top, bottom]]`.
type Sides = [[u64; 2]; 2];

/// The runs of `open` that hold a bit of `seeds`, which lie within it.
#[inline]
fn spread(seeds: u64, mut open: u64) -> u64 {
    // Seeds that are whole runs already have nowhere to spread.
    if (seeds << 1 | seeds >> 1) & open & !seeds == 0 {
        return seeds;
    }
    // A carry runs from each seed to the high end of its run.
    let mut row = (open.wrapping_add(seeds) ^ open) & open | seeds;
    if row >> 1 & open & !row != 0 {
        // Nothing carries downwards, so the low ends are reached by doubling steps: a Kogge-Stone fill. `open` keeps
        // the pixels from which a whole step is clear.
        for shift in [1, 2, 4, 8, 16, 32] {
            row |= row >> shift & open;
            open &= open >> shift;
        }
    }
    row
}

/// What the search knows of a tile.
struct Cell {
    coord: Coord,
    /// Solid pixels that are in neither an island nor the present flood.
    open: Plane,
    /// Pixels that are known to be held.
    held: Plane,
    /// What the present flood has reached, and a bit for each row of that.
    reached: Plane,
    rows: u64,
}

/// A flood that waits to enter a tile. They sort by their first field, and the rest break ties.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Crossing {
    /// Tiles between there and the nearest known anchor.
    distance: u32,
    coord: Coord,
    /// 0 to enter a column, and 1 a row.
    axis: u8,
    /// Which column or row.
    line: u8,
    /// The pixels along it.
    bits: u64,
}

pub(super) struct Search<'a> {
    terrain: &'a PixelTerrain,
    anchors: Anchors,
    /// The level's bottom right tile, and its last pixel's place in that.
    last: (Coord, [usize; 2]),
    cells: Vec<Cell>,
    /// Each entered tile's index in `cells`. It is never iterated, so its order cannot reach a result.
    places: FxHashMap<u32, usize>,
    met_anchor: bool,
    /// The crossings that the present flood has yet to take, nearest to an anchor first.
    frontier: BinaryHeap<Reverse<Crossing>>,
    /// Pixels to flood from in the present tile. Only rows that are marked as waiting are set.
    seeds: Plane,
    /// The cells that the present flood has entered. One may be listed twice.
    visits: Vec<usize>,
    /// The pixels in the present flood. They are counted only if the anchors limit an island's area.
    area: u64,
}

impl<'a> Search<'a> {
    pub fn new(terrain: &'a PixelTerrain, anchors: Anchors) -> Self {
        Search {
            terrain,
            anchors,
            last: tile::locate(terrain.bounds().max.map(|v| v - 1)),
            cells: Vec::with_capacity(32),
            places: FxHashMap::with_capacity_and_hasher(32, Default::default()),
            met_anchor: false,
            frontier: BinaryHeap::with_capacity(64),
            seeds: EMPTY,
            visits: Vec::with_capacity(32),
            area: 0,
        }
    }

    /// Whether any land seen so far is held.
    pub fn met_anchor(&self) -> bool {
        self.met_anchor
    }

    /// Floods from every undecided pixel of a tile that lies in `window`.
    pub fn start_in(&mut self, coord: Coord, window: Rect, islands: &mut Vec<Island>) {
        let Some(index) = self.cell(coord) else { return };
        let rect = tile::rect_of(coord);
        let part = rect.intersection(window);
        let [from, to] = [part.min, part.max].map(|at| [0, 1].map(|axis| at[axis].abs_diff(rect.min[axis])));
        let columns = run(from[0], to[0]);
        // From the bottom up, since the anchor is usually below: the first flood then settles the rows above
        // cheaply.
        for y in (from[1] as usize..to[1] as usize).rev() {
            loop {
                let cell = &self.cells[index];
                let undecided = cell.open[y] & !cell.held[y] & columns;
                if undecided == 0 {
                    break;
                }
                self.seeds[y] = 1 << undecided.trailing_zeros();
                match self.flood(index, 1 << y) {
                    Continue(()) => islands.push(self.island()),
                    Break(()) => self.hold(),
                }
            }
        }
    }

    /// A tile's index in `cells`, which it joins when first asked for. An empty tile has none.
    fn cell(&mut self, coord: Coord) -> Option<usize> {
        let place = match self.places.entry(coord[1] << 16 | coord[0]) {
            Entry::Occupied(place) => return Some(*place.get()),
            Entry::Vacant(place) => place,
        };
        let tile: &Tile = self.terrain.tiles.get(coord)?;
        place.insert(self.cells.len());
        self.met_anchor |= tile.hard.is_some();
        self.cells.push(Cell { coord, open: tile.firm(), held: *tile.hard(), reached: EMPTY, rows: 0 });
        let (cell, edges) = (self.cells.last_mut().expect("one was just pushed"), self.anchors.edges);
        if let Some(held) = self.anchors.held_by_material(tile) {
            (0..SIDE).for_each(|y| cell.held[y] |= held[y] & cell.open[y]);
            self.met_anchor = true;
        }
        let (last, end) = self.last;
        // A bit for each of the tile's columns and rows that lies along an edge that holds.
        let [columns, rows] = [0, 1].map(|axis| {
            u64::from(edges.low[axis] && coord[axis] == 0)
                | u64::from(edges.high[axis] && coord[axis] == last[axis]) << end[axis]
        });
        if columns | rows != 0 {
            for (y, (held, open)) in cell.held.iter_mut().zip(&cell.open).enumerate() {
                *held |= if rows >> y & 1 != 0 { *open } else { open & columns };
                self.met_anchor |= *held != 0;
            }
        }
        Some(self.cells.len() - 1)
    }

    /// Floods one piece from the seeds in the `waiting` rows. Breaks as soon as it is known to be held.
    fn flood(&mut self, index: usize, waiting: u64) -> ControlFlow<()> {
        self.visits.clear();
        self.area = 0;
        let mut next = self.flood_tile(index, waiting, [[0; 2]; 2])?;
        while let Some(crossing) = next.take().or_else(|| Some(self.frontier.pop()?.0)) {
            let Crossing { coord, axis, line, bits, .. } = crossing;
            let Some(index) = self.cell(coord) else { continue };
            let (open, line) = (&self.cells[index].open, usize::from(line));
            let mut waiting = 0;
            let mut seed = |y: usize, bits: u64| {
                self.seeds[y] = bits & open[y];
                waiting |= u64::from(self.seeds[y] != 0) << y;
            };
            match axis {
                0 => ones(bits).for_each(|y| seed(y, 1 << line)),
                _ => seed(line, bits),
            }
            // The line is the first or the last, so dividing gives its side.
            let mut entry = [[0; 2]; 2];
            entry[usize::from(axis)][line / LAST] = bits;
            next = self.flood_tile(index, waiting, entry)?;
        }
        Continue(())
    }

    /// Floods all that the seeds in the `waiting` rows reach within one tile.
    ///
    /// `entry` holds the places along each side where the flood has already been in the next tile.
    /// It gives the crossing to take next, if that is not in the queue.
    fn flood_tile(&mut self, index: usize, mut waiting: u64, entry: Sides) -> ControlFlow<(), Option<Crossing>> {
        let Cell { coord, open, held, reached, rows } = &mut self.cells[index];
        let coord = *coord;
        let seeds = &mut self.seeds;
        let max_area = self.anchors.max_area;
        if *rows == 0 {
            self.visits.push(index);
        }
        let (mut area, mut entered) = (self.area, *rows);
        let mut sides: Sides = [[0; 2]; 2];
        while waiting != 0 {
            let mut y = waiting.trailing_zeros() as usize;
            let mut next = take(&mut seeds[y]) & open[y];
            waiting &= waiting - 1;
            // One way is followed to its end, and the others wait.
            while next != 0 {
                let row = spread(next, open[y]);
                // The rows about it that have just the same runs are taken with it.
                let same = |open: &&u64| **open & (row | row << 1 | row >> 1) == row;
                let top = y - open[..y].iter().rev().take_while(same).count();
                let end = y + 1 + open[y + 1..].iter().take_while(same).count();
                let (taken, mut anchors) = (run(top as u32, end as u32), 0);
                for y in top..end {
                    open[y] &= !row;
                    reached[y] |= row;
                    anchors |= held[y];
                }
                entered |= taken;
                // Only a limit needs the area before the flood ends.
                if max_area < u64::MAX {
                    area += u64::from(row.count_ones()) * (end - top) as u64;
                }
                if row & anchors != 0 || area > max_area {
                    *rows = entered;
                    return Break(());
                }
                // If the runs touch the left or the right side, they do so in every row taken.
                sides[0][0] |= (row & 1) * taken;
                sides[0][1] |= (row >> LAST) * taken;
                // The seeds for the row beyond. Past the tile's top or bottom there are none, and the runs are a way
                // out.
                let mut towards = |side: usize, beyond: usize| match open.get(beyond) {
                    Some(open) => row & open,
                    None => {
                        sides[1][side] |= row;
                        0
                    }
                };
                let (above, below) = (towards(0, top.wrapping_sub(1)), towards(1, end));
                // Down is followed first, since the anchor is usually there.
                if below == 0 {
                    (y, next) = (top.wrapping_sub(1), above);
                    continue;
                }
                if above != 0 {
                    seeds[top - 1] |= above;
                    waiting |= 1 << (top - 1);
                }
                (y, next) = (end, below);
            }
        }
        (self.area, *rows) = (area, entered);
        Continue(self.leave(coord, sides, entry))
    }

    /// Queues a crossing for each side of a tile that the flood `reached`, other than where it came in.
    /// The only way on is returned instead, which spares a thin, winding piece the queue.
    #[inline(always)]
    fn leave(&mut self, coord: Coord, reached: Sides, entry: Sides) -> Option<Crossing> {
        let exits: [u64; 4] = std::array::from_fn(|side| reached[side / 2][side % 2] & !entry[side / 2][side % 2]);
        let alone = self.frontier.is_empty() && exits.iter().filter(|&&bits| bits != 0).count() == 1;
        for (side, &bits) in exits.iter().enumerate().filter(|(_, bits)| **bits != 0) {
            let axis = side / 2;
            // Leaving by the left or the top enters the next tile at its last line.
            let (step, line) = [(-1, LAST as u8), (1, 0)][side % 2];
            // A step off the level's left or top wraps, so one test finds all four edges.
            let [x, y] = [0, 1].map(|k| coord[k].wrapping_add_signed(if k == axis { step } else { 0 }));
            if x > self.last.0[0] || y > self.last.0[1] {
                continue;
            }
            let crossing = Crossing { distance: 0, coord: [x, y], axis: axis as u8, line, bits };
            if alone {
                return Some(crossing);
            }
            if let Some(tile) = self.terrain.tiles.get([x, y]) {
                let distance = if tile.hard.is_some() { 0 } else { 1 + self.distance([x, y]) };
                self.frontier.push(Reverse(Crossing { distance, ..crossing }));
            }
        }
        None
    }

    /// Tiles to the nearest edge that holds. With none, from the start, so that the flood grows evenly.
    fn distance(&self, [x, y]: Coord) -> u32 {
        let ([right, bottom], [start_x, start_y]) = (self.last.0, self.cells[0].coord);
        let edges = self.anchors.edges.sides().into_iter().zip([x, right - x, y, bottom - y]);
        let nearest = edges.filter_map(|(holds, distance)| holds.then_some(distance)).min();
        nearest.unwrap_or(x.abs_diff(start_x) + y.abs_diff(start_y))
    }

    /// Ends the present flood, and makes an anchor of all that it reached.
    fn hold(&mut self) {
        self.met_anchor = true;
        self.frontier.clear();
        self.seeds = EMPTY;
        for &index in &self.visits {
            let cell = &mut self.cells[index];
            for y in ones(take(&mut cell.rows)) {
                let bits = take(&mut cell.reached[y]);
                cell.open[y] |= bits;
                cell.held[y] |= bits;
            }
        }
    }

    /// Ends the present flood, and makes an island of all that it reached.
    fn island(&mut self) -> Island {
        let rows = self.visits.iter().map(|&index| self.cells[index].rows.count_ones() as usize);
        let mut words = Vec::with_capacity(rows.sum());
        for &index in &self.visits {
            let cell = &mut self.cells[index];
            let ([left, top], rows) = (tile::rect_of(cell.coord).min, ones(take(&mut cell.rows)));
            words.extend(rows.map(|y| Word { at: [left, top + y as i32], bits: take(&mut cell.reached[y]) }));
        }
        Island { area: words.iter().map(|word| u64::from(word.bits.count_ones())).sum(), words }
    }
}
