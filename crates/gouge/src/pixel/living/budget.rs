//! Capping a step's work.
//!
//! The tiles in which matter is moving are put in order, column by column, and cut into shares that fit the
//! budget. Each step works on the strip of the level that one share spans. Which tiles are moving is state, as which
//! are awake is not, so every peer picks the same strip.

use std::ops::Range;

use super::tile_set::{Place, TileSet};
use crate::order::Order;

/// The part of the level that one step works on.
pub(super) struct Share {
    /// How many shares take turns.
    pub turns: u64,
    strip: Range<Place>,
}

impl Share {
    const WHOLE: Share = Share { turns: 1, strip: [i32::MIN; 2]..[i32::MAX; 2] };

    pub fn of(step: u64, budget: Option<usize>, moving: impl Iterator<Item = Place>) -> Share {
        let Some(budget) = budget else { return Share::WHOLE };
        let mut moving: Vec<Place> = moving.collect();
        if moving.len() <= budget {
            return Share::WHOLE;
        }
        moving.order();
        let turns = moving.len().div_ceil(budget);
        let (turn, Range { start, end }) = ((step % turns as u64) as usize, Share::WHOLE.strip);
        let bound = |turn: usize| moving[turn * moving.len() / turns];
        let strip = if turn == 0 { start } else { bound(turn) }..if turn + 1 == turns { end } else { bound(turn + 1) };
        Share { turns: turns as u64, strip }
    }

    /// Those of some tiles that lie in it, and those that must wait.
    pub fn split(&self, tiles: &TileSet) -> (TileSet, TileSet) {
        let (mut inside, mut waiting) = (tiles.empty_like(), tiles.empty_like());
        if self.turns == 1 {
            return (tiles.clone(), waiting);
        }
        for place in tiles.iter() {
            if self.strip.contains(&place) { inside.insert(place) } else { waiting.insert(place) }
        }
        (inside, waiting)
    }
}
