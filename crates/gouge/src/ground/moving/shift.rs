//! Adding soil to texels and taking it from them.
//!
//! The soil on a texel is its layer, plus its rise, less its print. Soil that comes fills the print before it raises
//! the top, and a cut takes the print away with the soil round it. Either makes a print shallower, or removes a stain,
//! which `max` cannot say, so the tile then begins an epoch.

use triomphe::Arc as Shared;

use super::read::{row_in, row_in_tile};
use crate::ground::SoftGround;
use crate::ground::layers::LayerTile;
use crate::ground::layers::moved::{DEPTHS_TO_A_RISE, MovedTile};
use crate::ground::layers::prints::PrintTile;
use crate::ground::layers::stains::Stain;
use crate::rect::Rect;
use crate::tile::{self, Coord, SIDE};
use crate::wide::widest;

/// The loose soil that buries a stain, in the unit of rises: a centimetre.
const BURYING: i16 = 50;

/// What an amount below 0 means.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::ground) enum Taking {
    /// That much soil goes, and a print there sinks with the top.
    Soil,
    /// There is none, and what is added lies at its repose, so it need not be woken.
    Nothing,
    /// The top is cut down by that much. What a print had pressed away of that is no soil.
    Top,
}

impl SoftGround {
    /// Begins a change of moved soil, which is later than any that this ground has met.
    pub(in crate::ground) fn begin_moving(&mut self) {
        self.layers.moved.tick = self.layers.moved.tick.saturating_add(1);
        self.sliding.follows = false;
    }

    /// A tile of moved soil, made or unshared, for writing.
    pub(in crate::ground) fn open_moved(&mut self, coord: Coord) -> &mut MovedTile {
        let (fallen, tick) = (self.fallen(), self.layers.moved.tick);
        let slot = self.layers.moved.tiles.slot(coord);
        let tile = Shared::make_mut(slot.get_or_insert_with(|| Shared::new(MovedTile::new(fallen))));
        tile.catch_up(fallen);
        tile.tick = tick;
        tile
    }

    /// Adds an amount to each of some texels in the level, row by row and in the unit of rises, and wakes them.
    pub(in crate::ground) fn shift(&mut self, texels: Rect, amounts: &mut [i16], taking: Taking) {
        for coord in tile::touching(texels) {
            let part = widest(
                #[inline(always)]
                || changed(texels, tile::rect_of(coord).intersection(texels), amounts),
            );
            if part.is_empty() {
                continue;
            }
            let loses_prints = self.level_prints(coord, texels, part, amounts, taking);
            let tile = self.open_moved(coord);
            widest(
                #[inline(always)]
                || raise(tile, texels, part, amounts),
            );
            if self.remove_stains(coord, texels, part, amounts) | loses_prints {
                self.clears.push(part);
                let epoch = self.epochs.begin();
                self.set_epoch(coord, epoch);
            }
            if taking != Taking::Nothing {
                self.wake(part);
            }
        }
    }

    /// Has the next step look at some texels.
    pub(super) fn wake(&mut self, texels: Rect) {
        let texels = texels.intersection(self.land.bounds());
        for coord in tile::touching(texels) {
            let part = tile::rect_of(coord).intersection(texels);
            let tile = self.open_moved(coord);
            tile.restless = tile.restless.union(Rect::new(tile::locate(part.min).1.map(|v| v as i32), part.size()));
        }
    }

    /// Fills or cuts away the prints of `part`, and says whether there were any. What fills one is taken off its amount.
    fn level_prints(&mut self, coord: Coord, texels: Rect, part: Rect, amounts: &mut [i16], taking: Taking) -> bool {
        let (fallen, prints) = (self.fallen(), &mut self.layers.prints.tiles);
        let Some(tile) = prints.get(coord) else { return false };
        let levelled = |amount: i16, depth: u16| {
            let most = if taking == Taking::Top { amount.unsigned_abs() } else { amount.max(0) as u16 };
            most.min(depth / DEPTHS_TO_A_RISE)
        };
        let refilled = tile.refilled(fallen);
        let is_printed = |z: i32| {
            let pairs = amounts[row_in(texels, part, z)].iter().zip(&tile.depths[row_in_tile(part, z)]);
            pairs.fold(0, |any, (&amount, depth)| any | levelled(amount, depth.saturating_sub(refilled))) != 0
        };
        if !(part.min[1]..part.max[1]).any(is_printed) {
            return false;
        }
        let slot = prints.slot(coord);
        let tile = PrintTile::open(slot, fallen);
        for z in part.min[1]..part.max[1] {
            for (amount, depth) in
                amounts[row_in(texels, part, z)].iter_mut().zip(&mut tile.depths[row_in_tile(part, z)])
            {
                let levelled = levelled(*amount, *depth);
                *depth -= levelled * DEPTHS_TO_A_RISE;
                *amount -= if *amount > 0 { levelled as i16 } else { 0 };
            }
        }
        slot.take_if(|tile| tile.is_filled(fallen));
        true
    }

    /// Removes the stains of `part` whose soil has gone or is buried, and says whether there were any.
    fn remove_stains(&mut self, coord: Coord, texels: Rect, part: Rect, amounts: &[i16]) -> bool {
        let (fallen, layers) = (self.fallen(), &mut self.layers);
        let (Some(stains), Some(moved)) = (layers.stains.tiles.get(coord), layers.moved.tiles.get(coord)) else {
            return false;
        };
        let rows = (part.min[1]..part.max[1]).map(|z| row_in_tile(part, z).zip(&amounts[row_in(texels, part, z)]));
        let is_lost = |&(index, &amount): &(usize, &i16)| {
            (amount < 0 || (amount > 0 && moved.loose[index] >= BURYING)) && stains.colour(index, fallen)[3] > 0
        };
        let lost = Vec::from_iter(rows.flatten().filter(is_lost).map(|(index, _)| index));
        if lost.is_empty() {
            return false;
        }
        let slot = layers.stains.tiles.slot(coord);
        if let Some(tile) = slot.as_mut().map(Shared::make_mut) {
            lost.into_iter().for_each(|index| tile.texels[index] = Stain::default());
        }
        slot.take_if(|tile| tile.is_filled(fallen));
        true
    }
}

/// The bounds of the amounts that are not 0 in `part`, which lies in one tile.
#[inline(always)]
fn changed(texels: Rect, part: Rect, amounts: &[i16]) -> Rect {
    let (mut columns, mut rows) = ([0; SIDE], 0_u64);
    for z in part.min[1]..part.max[1] {
        let mut any = 0;
        for (column, amount) in columns.iter_mut().zip(&amounts[row_in(texels, part, z)]) {
            *column |= amount;
            any |= amount;
        }
        rows |= u64::from(any != 0) << (z - part.min[1]);
    }
    let ends = columns.iter().position(|&any| any != 0).zip(columns.iter().rposition(|&any| any != 0));
    ends.map_or(Rect::default(), |(left, right)| Rect {
        min: [part.min[0] + left as i32, part.min[1] + rows.trailing_zeros() as i32],
        max: [part.min[0] + right as i32 + 1, part.min[1] + rows.ilog2() as i32 + 1],
    })
}

#[inline(always)]
fn raise(tile: &mut MovedTile, texels: Rect, part: Rect, amounts: &[i16]) {
    for z in part.min[1]..part.max[1] {
        let (amounts, row) = (&amounts[row_in(texels, part, z)], row_in_tile(part, z));
        let soil = tile.rises[row.clone()].iter_mut().zip(&mut tile.loose[row.clone()]).zip(&mut tile.treads[row]);
        for (((rise, loose), tread), &amount) in soil.zip(amounts) {
            *rise = rise.saturating_add(amount);
            *loose = loose.saturating_add(amount).max(0);
            *tread = if amount == 0 { *tread } else { 0 };
        }
    }
    tile.find_crest();
}
