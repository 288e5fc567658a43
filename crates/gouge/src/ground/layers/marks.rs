//! Marks: who last pressed each cell of 8x8 texels, when, and heading where. A mark lasts as long as its print.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64_with_seed;

#[cfg(feature = "save")]
use super::tile::Section;
use super::tile::{LayerTile, seed};
use crate::tile::{Coord, Plane, SIDE};

/// The texels along a cell's side, and the cells along a tile's.
pub(crate) const CELL: usize = 8;
pub(crate) const CELLS: usize = SIDE / CELL;
/// The bytes of a mark in a file. The last four are zero.
const MARK_BYTES: usize = 32;

/// Where there is none, every field is 0. Of two, the greater wins. Snow comes first in that order, so that
/// a filled mark never wins, and forgetting it changes no merge.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Mark {
    /// The total of snowfall at which its print has filled.
    pub fills_at: u64,
    /// The ground's clock when it was made.
    pub millis: u64,
    pub maker: u32,
    /// The milliseconds that its print lasts, or 0 for ever.
    pub lifetime: u32,
    /// Along the level's x and z, 127 long, or zero where it is not known.
    pub heading: [i8; 2],
    /// The texel of the cell where its print is deepest.
    pub texel: [u8; 2],
}

impl Mark {
    fn to_bytes(self) -> [u8; MARK_BYTES] {
        let [x, z] = self.heading.map(|v| v as u8);
        let last = u64::from(u32::from_le_bytes([x, z, self.texel[0], self.texel[1]]));
        let words = [self.fills_at, self.millis, u64::from(self.maker) | u64::from(self.lifetime) << 32, last];
        bytemuck::cast(words.map(u64::to_le_bytes))
    }

    #[cfg(feature = "save")]
    fn from_bytes(bytes: [u8; MARK_BYTES]) -> Mark {
        let [fills_at, millis, who, last] = bytemuck::cast::<_, [[u8; 8]; 4]>(bytes).map(u64::from_le_bytes);
        let [x, z, column, row, ..] = last.to_le_bytes();
        let (maker, lifetime) = (who as u32, (who >> 32) as u32);
        Mark { fills_at, millis, maker, lifetime, heading: [x as i8, z as i8], texel: [column, row] }
    }

    /// Its texel's column and row in the tile, if it is in this cell.
    pub fn place(&self, cell: usize) -> [usize; 2] {
        [cell % CELLS * CELL + usize::from(self.texel[0]), cell / CELLS * CELL + usize::from(self.texel[1])]
    }
}

/// The marks of a tile's cells, row by row.
#[derive(Clone, PartialEq, Eq)]
pub struct MarkTile {
    pub(crate) marks: [Mark; CELLS * CELLS],
    /// The ground's total of snowfall at the last write. No mark had filled by then.
    fallen: u64,
}

impl MarkTile {
    pub(crate) fn new(fallen: u64) -> MarkTile {
        MarkTile { marks: [Mark::default(); CELLS * CELLS], fallen }
    }

    /// Forgets the marks that have filled, so that the others can be written.
    pub(crate) fn catch_up(&mut self, fallen: u64) {
        self.fallen = self.fallen.max(fallen);
        self.marks = self.marks_at(self.fallen);
    }

    /// Each mark that has not filled, and its cell.
    pub(crate) fn live(&self, fallen: u64) -> impl Iterator<Item = (usize, &Mark)> {
        self.marks.iter().enumerate().filter(move |(_, mark)| mark.fills_at > fallen)
    }

    fn marks_at(&self, fallen: u64) -> [Mark; CELLS * CELLS] {
        self.marks.map(|mark| if mark.fills_at > fallen { mark } else { Mark::default() })
    }
}

impl LayerTile for MarkTile {
    fn is_filled(&self, fallen: u64) -> bool {
        self.fills_at() <= fallen
    }

    fn fills_at(&self) -> u64 {
        self.marks.iter().fold(0, |latest, mark| mark.fills_at.max(latest))
    }

    fn hash(&self, coord: Coord, fallen: u64) -> u64 {
        match self.is_filled(fallen) {
            true => 0,
            false => xxh3_64_with_seed(self.marks_at(fallen).map(Mark::to_bytes).as_flattened(), seed(coord)),
        }
    }

    /// A mark goes with its own texel.
    fn erase(&mut self, texels: Range<usize>) {
        let rows = texels.start / SIDE / CELL..texels.end.div_ceil(SIDE * CELL);
        for cell in rows.start * CELLS..rows.end * CELLS {
            let [x, z] = self.marks[cell].place(cell);
            if texels.contains(&(z * SIDE + x)) {
                self.marks[cell] = Mark::default();
            }
        }
    }

    fn fallen(&self) -> u64 {
        self.fallen
    }

    fn sheltered(&self, roofed: &Plane, [before, now]: [u64; 2]) -> Option<MarkTile> {
        let mut tile = self.clone();
        for (cell, mark) in self.live(before) {
            let [x, z] = mark.place(cell);
            tile.marks[cell].fills_at = mark.fills_at.saturating_add((roofed[z] >> x & 1) * (now - before));
        }
        let has_any = tile != *self;
        tile.catch_up(now);
        has_any.then_some(tile)
    }

    #[cfg(feature = "save")]
    fn join(&mut self, other: &MarkTile) {
        self.marks.iter_mut().zip(other.marks).for_each(|(ours, theirs)| *ours = theirs.max(*ours));
        self.catch_up(other.fallen);
    }

    #[cfg(feature = "save")]
    const SECTION: Section = Section { tag: *b"GMRK", tile_bytes: MARK_BYTES * CELLS * CELLS };

    #[cfg(feature = "save")]
    fn encode(&self, bytes: &mut [u8]) {
        bytes.copy_from_slice(self.marks.map(Mark::to_bytes).as_flattened());
    }

    #[cfg(feature = "save")]
    fn decode(fallen: u64, bytes: &[u8], [width, height]: [usize; 2]) -> Result<MarkTile, &'static str> {
        let mut tile = MarkTile::new(fallen);
        for (cell, (mark, &stored)) in tile.marks.iter_mut().zip(bytes.as_chunks().0).enumerate() {
            *mark = Mark::from_bytes(stored);
            let [x, z] = mark.place(cell);
            let is_in_place = mark.texel.iter().all(|&v| usize::from(v) < CELL) && x < width && z < height;
            if stored != [0; MARK_BYTES] && !(is_in_place && mark.fills_at > fallen && mark.to_bytes() == stored) {
                return Err("a mark has filled, or lies outside its cell or the level");
            }
        }
        Ok(tile)
    }
}
