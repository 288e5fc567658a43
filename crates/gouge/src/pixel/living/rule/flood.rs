//! Finding bodies of liquid at rest, and their shores.
//!
//! A body is the pixels of one material that did not move in the last step, and that hold together by their sides.
//! This is a scanline fill on words: a tile is filled a run at a time, and hands each neighbour the pixels along
//! their border. A tile that is all one body costs no more than one run.

use rustc_hash::FxHashMap;

use crate::pixel::Material;
use crate::pixel::life::has_any;
use crate::pixel::living::site::{Turn, coord_of, tile_at};
use crate::pixel::living::tile_set::Place;
use crate::pixel::tile::Tile;
use crate::tile::{EMPTY, Grid, Plane, SIDE, ones, run};

const LAST: usize = SIDE - 1;

/// The pixels next to a body that are not solid, and are not its own liquid at rest. One may be listed twice.
#[derive(Default)]
pub(super) struct Shore {
    pub above: Vec<[i32; 2]>,
    /// To its left, and to its right.
    pub beside: [Vec<[i32; 2]>; 2],
}

/// A tile, as the floods have left it.
struct Pool<'a> {
    tile: &'a Tile,
    /// Solid pixels and walls.
    closed: Plane,
    /// Liquid at rest that no body has claimed yet.
    unclaimed: Plane,
    /// The last material that was asked about, and its liquid pixels, moving or not.
    liquid: Option<(Material, Plane)>,
}

/// Where a body goes on into a tile, with a bit for each pixel along that border.
#[derive(Clone, Copy)]
enum Entry {
    Top(u64),
    Bottom(u64),
    /// The column, and its rows.
    Side(usize, u64),
    /// One pixel, where the body is first found.
    Seed([usize; 2]),
}

pub(super) struct Flood<'a> {
    tiles: &'a Grid<Tile>,
    turn: &'a Turn<'a>,
    pools: FxHashMap<Place, Box<Pool<'a>>>,
    entries: Vec<(Place, Entry)>,
    /// Rows of the tile that is being filled, each with the pixels that the body has reached.
    reached: Vec<(usize, u64)>,
}

impl<'a> Pool<'a> {
    fn new(tiles: &'a Grid<Tile>, place: Place, turn: &Turn) -> Box<Pool<'a>> {
        let tile = tile_at(tiles, place, turn.barriers);
        let (life, mut closed) = (tile.life(), tile.solid());
        if let Some(barrier) = turn.barriers.at(place) {
            closed.iter_mut().zip(barrier.walls).for_each(|(row, walls)| *row |= walls);
        }
        let unclaimed = std::array::from_fn(|y| life.fluid[y] & life.falls[y] & !life.moving(y) & !closed[y]);
        Box::new(Pool { tile, closed, unclaimed, liquid: None })
    }
}

impl<'a> Flood<'a> {
    pub fn new(tiles: &'a Grid<Tile>, turn: &'a Turn<'a>) -> Flood<'a> {
        Flood { tiles, turn, pools: FxHashMap::default(), entries: Vec::new(), reached: Vec::new() }
    }

    /// Claims one more of the bodies that touch a tile, and gives its material and its shore.
    pub fn next_body(&mut self, place: Place, shore: &mut Shore) -> Option<Material> {
        tile_at(self.tiles, place, self.turn.barriers).life.as_ref().filter(|life| has_any(&life.fluid))?;
        let pool = self.pools.entry(place).or_insert_with(|| Pool::new(self.tiles, place, self.turn));
        let y = pool.unclaimed.iter().position(|&row| row != 0)?;
        let x = pool.unclaimed[y].trailing_zeros() as usize;
        let material = pool.tile.materials.get(x, y);
        shore.above.clear();
        shore.beside.iter_mut().for_each(Vec::clear);
        self.entries.push((place, Entry::Seed([x, y])));
        while let Some((place, entry)) = self.entries.pop() {
            if coord_of(place, self.turn.barriers).is_some() {
                self.enter(place, entry, material, shore);
            }
        }
        Some(material)
    }

    fn enter(&mut self, place: Place, entry: Entry, material: Material, shore: &mut Shore) {
        let pool = &mut **self.pools.entry(place).or_insert_with(|| Pool::new(self.tiles, place, self.turn));
        if pool.liquid.as_ref().is_none_or(|(known, _)| *known != material) {
            pool.liquid = Some((material, pool.tile.pixels_of(material, &pool.tile.life().fluid, self.turn.rows)));
        }
        let (liquid, unclaimed) = (pool.liquid.as_ref().map_or(&EMPTY, |(_, pixels)| pixels), &mut pool.unclaimed);
        let [left, top] = place.map(|v| v * SIDE as i32);
        let list = |list: &mut Vec<[i32; 2]>, y: usize, pixels: u64| {
            list.extend(ones(pixels & !pool.closed[y]).map(|x| [left + x as i32, top + y as i32]));
        };
        let not_resting = |y: usize| !liquid[y] | pool.tile.life().moving(y);
        match entry {
            Entry::Seed([x, y]) => self.reached.push((y, 1 << x)),
            Entry::Top(pixels) => self.reached.push((0, pixels)),
            Entry::Bottom(pixels) => {
                list(&mut shore.above, LAST, pixels & not_resting(LAST));
                self.reached.push((LAST, pixels));
            }
            Entry::Side(x, rows) => {
                for y in ones(rows) {
                    list(&mut shore.beside[usize::from(x == 0)], y, 1 << x & not_resting(y));
                    if unclaimed[y] >> x & 1 != 0 {
                        self.reached.push((y, 1 << x));
                    }
                }
            }
        }

        // What is claimed now along each border.
        let [mut at_top, mut at_bottom, mut at_left, mut at_right] = [0_u64; 4];
        if !self.reached.is_empty() && unclaimed.iter().zip(liquid).all(|(a, b)| a & b == u64::MAX) {
            self.reached.clear();
            *unclaimed = EMPTY;
            [at_top, at_bottom, at_left, at_right] = [u64::MAX; 4];
        }
        while let Some((y, reached)) = self.reached.pop() {
            let runs = runs_through(unclaimed[y] & liquid[y], reached);
            if runs == 0 {
                continue;
            }
            unclaimed[y] ^= runs;
            list(&mut shore.beside[0], y, runs >> 1 & not_resting(y));
            list(&mut shore.beside[1], y, runs << 1 & not_resting(y));
            at_left |= (runs & 1) << y;
            at_right |= (runs >> LAST) << y;
            if y == 0 {
                at_top |= runs;
            } else {
                list(&mut shore.above, y - 1, runs & not_resting(y - 1));
                self.reached.push((y - 1, runs));
            }
            if y == LAST {
                at_bottom |= runs;
            } else {
                self.reached.push((y + 1, runs));
            }
        }
        let [x, y] = place;
        let onward = [
            (at_top, [x, y - 1], Entry::Bottom(at_top)),
            (at_bottom, [x, y + 1], Entry::Top(at_bottom)),
            (at_left, [x - 1, y], Entry::Side(LAST, at_left)),
            (at_right, [x + 1, y], Entry::Side(0, at_right)),
        ];
        self.entries
            .extend(onward.into_iter().filter(|(pixels, ..)| *pixels != 0).map(|(_, place, entry)| (place, entry)));
    }
}

/// The whole runs of set bits in `row` that have a bit among `seeds`.
#[inline]
fn runs_through(row: u64, seeds: u64) -> u64 {
    let mut runs = 0;
    while row & seeds & !runs != 0 {
        let x = (row & seeds & !runs).trailing_zeros();
        let (before, after) = (row.unbounded_shl(SIDE as u32 - x).leading_ones(), (row >> x).trailing_ones());
        runs |= run(x - before, x + after);
    }
    runs
}
