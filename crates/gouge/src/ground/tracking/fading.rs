//! Prints with a lifetime.
//!
//! The clock beats four times a second. In each of a mark's last beats, its cell loses an equal share of its depth.

use triomphe::Arc as Shared;

use crate::ground::SoftGround;
use crate::ground::layers::LayerTile;
use crate::ground::layers::marks::{CELL, CELLS, Mark};
use crate::ground::layers::prints::PrintTile;
use crate::tile::{Coord, SIDE};

/// The milliseconds from one beat to the next, and the beats over which a print fades.
const BEAT: u64 = 250;
const FADING_BEATS: u64 = 8;

/// The beat at which a mark ends, if it does.
fn last_beat(mark: &Mark) -> Option<u64> {
    (mark.lifetime > 0).then(|| mark.millis.saturating_add(mark.lifetime.into()).div_ceil(BEAT))
}

impl SoftGround {
    /// Fades what is due, now that the clock has gone on from `millis`.
    pub(in crate::ground) fn fade_since(&mut self, millis: u64) {
        let (before, now, fallen) = (millis / BEAT, self.millis() / BEAT, self.fallen());
        if before == now {
            return;
        }
        let mut due = Vec::new();
        self.layers.marks.tiles.for_each(|coord, tile| {
            let ends = tile.live(fallen).filter_map(|(cell, mark)| Some((cell, last_beat(mark)?)));
            let fading = Vec::from_iter(ends.filter(|&(_, last)| last < now + FADING_BEATS));
            due.extend((!fading.is_empty()).then_some((coord, fading)));
        });
        for (coord, fading) in due {
            self.fade(coord, &fading, [before, now]);
        }
    }

    /// `fading` has cells of one tile, each with its last beat.
    fn fade(&mut self, coord: Coord, fading: &[(usize, u64)], [before, now]: [u64; 2]) {
        let fallen = self.fallen();
        if self.layers.prints.tiles.get(coord).is_some() {
            let slot = self.layers.prints.tiles.slot(coord);
            let tile = PrintTile::open(slot, fallen);
            for &(cell, last) in fading {
                let [was_left, is_left] = [before, now].map(|beat| last.saturating_sub(beat).min(FADING_BEATS) as u16);
                let first = cell / CELLS * CELL * SIDE + cell % CELLS * CELL;
                for depth in tile.depths[first..].chunks_mut(SIDE).take(CELL).flat_map(|row| &mut row[..CELL]) {
                    // A beat at a time, so that one long step comes to the same as many short ones.
                    *depth =
                        (is_left + 1..=was_left.max(1)).rev().fold(*depth, |depth, left| depth - depth.div_ceil(left));
                }
            }
            slot.take_if(|tile| tile.is_filled(fallen));
        }
        let slot = self.layers.marks.tiles.slot(coord);
        if let Some(tile) = slot.as_mut().map(Shared::make_mut) {
            fading.iter().filter(|(_, last)| *last <= now).for_each(|&(cell, _)| tile.marks[cell] = Mark::default());
        }
        slot.take_if(|tile| tile.is_filled(fallen));
        // Shallower is not `max`, so peers follow only if it begins an epoch.
        let epoch = self.epochs.begin();
        self.set_epoch(coord, epoch);
    }
}
