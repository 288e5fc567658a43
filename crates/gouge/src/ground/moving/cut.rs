//! Cutting away the soil over a swept shape.
//!
//! That is just the print that the shape would leave, so it is pressed into spare tiles, and those say what to take.

use triomphe::Arc as Shared;

use super::Taking;
use crate::error::Error;
use crate::ground::layers::moved::DEPTHS_TO_A_RISE;
use crate::ground::layers::prints::PrintTile;
use crate::ground::press::Limit;
use crate::ground::{Press, SoftGround};
use crate::tile::{self, AREA, Coord};

/// At 2 cm, a square of 40 m.
pub(in crate::ground) const LIMIT: Limit = Limit { marked: (1 << 22) as f64, visited: (1 << 28) as f64 };

/// How far the top of each texel of a tile is over the shape, and how much of that is soil, in the unit of rises.
pub(super) struct Slice {
    pub coord: Coord,
    top: Vec<i16>,
    pub soil: Vec<i16>,
}

impl SoftGround {
    /// The print that a press would leave if there were no others. The ground is left as it was.
    pub(in crate::ground) fn lone_print(&mut self, press: &Press) -> Result<Vec<(Coord, Shared<PrintTile>)>, Error> {
        let mut spare = self.layers.prints.tiles.empty_like();
        std::mem::swap(&mut spare, &mut self.layers.prints.tiles);
        let pressed = self.apply_within(press, LIMIT);
        std::mem::swap(&mut spare, &mut self.layers.prints.tiles);
        let mut tiles = Vec::new();
        spare.for_each(|coord, tile| tiles.push((coord, tile.clone())));
        pressed.map(|()| tiles)
    }

    /// Cuts up to `most` soil, in the unit of rises, and gives what it took of each tile.
    pub(super) fn cut(&mut self, press: &Press, most: u64) -> Result<Vec<Slice>, Error> {
        let tiles = self.lone_print(press)?;
        let slice = |(coord, cut): (Coord, Shared<PrintTile>)| {
            let top = Vec::from_iter(cut.depths.iter().map(|depth| (depth / DEPTHS_TO_A_RISE) as i16));
            let prints = self.read_prints(tile::rect_of(coord));
            let soil = top.iter().zip(prints).map(|(top, print)| (top - (print / DEPTHS_TO_A_RISE) as i16).max(0));
            Slice { coord, soil: soil.collect(), top }
        };
        let mut slices = Vec::from_iter(tiles.into_iter().map(slice));
        let whole = volume(&slices);
        if whole > most {
            thin(&mut slices, whole, most);
        }
        self.begin_moving();
        for Slice { coord, top, .. } in &mut slices {
            top.iter_mut().for_each(|amount| *amount = -*amount);
            self.shift(tile::rect_of(*coord), top, Taking::Top);
        }
        Ok(slices)
    }
}

/// In the unit of rises.
pub(super) fn volume(slices: &[Slice]) -> u64 {
    const { assert!(AREA * i16::MAX as usize <= i32::MAX as usize) };
    slices.iter().map(|slice| slice.soil.iter().map(|&soil| i32::from(soil)).sum::<i32>() as u64).sum()
}

/// Takes the same share of each texel's soil, and carries what is left over to the next, so the total is exact.
fn thin(slices: &mut [Slice], whole: u64, most: u64) {
    let mut carried = 0;
    for (top, soil) in slices.iter_mut().flat_map(|slice| slice.top.iter_mut().zip(&mut slice.soil)) {
        carried += *soil as u64 * most;
        let taken = (carried / whole) as i16;
        carried %= whole;
        *top = if taken > 0 { *top - (*soil - taken) } else { 0 };
        *soil = taken;
    }
}
