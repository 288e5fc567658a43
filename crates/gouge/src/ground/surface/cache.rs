//! Keeping derived blocks, so that the next query of one only reads it.
//!
//! Nothing that writes the ground has to tell the cache. A block is kept with a note of all that it was derived
//! from, and is derived again when a query finds that the note no longer holds. So no answer depends on the cache.
//!
//! It is set-associative: a block's place picks one of many small sets, each with its own lock, so threads
//! seldom meet. A full set drops its oldest block.

use std::sync::{Mutex, OnceLock, PoisonError};

use super::relief::{BLOCK, Block, Source};
use crate::noise::hash2;
use crate::rect::Rect;
use crate::tile::{self, SIDE};

/// The budget is 4,096 blocks of a little over 1 KiB each.
const SETS: usize = 512;
const BLOCKS_IN_SET: usize = 8;

/// What a block was derived from.
#[derive(Clone, Copy, Default, PartialEq)]
struct Origin {
    /// The identity of the grid of prints, and its clock at the last write to each tile in reach, or 0 for no tile.
    grid: u64,
    stamps: [u64; 4],
    fallen: u64,
    blur: f32,
}

impl Origin {
    /// It is `None` if no tile is in reach of the block.
    #[inline]
    fn of(source: &Source, corner: [i32; 2]) -> Option<Origin> {
        let read = Rect::new(corner, [BLOCK as u32; 2]).grown(source.influence()).intersection(source.land.bounds());
        if read.is_empty() {
            return None;
        }
        // A block and its influence span at most five blocks, and so two tiles.
        let ([left, top], [right, bottom]) = (tile::locate(read.min).0, tile::locate(read.max.map(|v| v - 1)).0);
        const { assert!(4 * BLOCK <= SIDE) };
        let mut stamps = [0; 4];
        for z in top..bottom + 1 {
            for x in left..right + 1 {
                stamps[(2 * (z - top) + x - left) as usize] = source.prints.stamp([x, z]).unwrap_or(0);
            }
        }
        let origin = Origin { grid: source.prints.identity(), stamps, fallen: source.fallen, blur: source.blur };
        stamps.iter().any(|&stamp| stamp > 0).then_some(origin)
    }
}

/// Blocks by their first texels, oldest first.
type Set = Vec<([i32; 2], Box<(Origin, Block)>)>;

/// It takes no memory until a query comes near a print.
#[derive(Default)]
pub struct BlockCache(OnceLock<Box<[Mutex<Set>]>>);

/// A clone starts empty, so that a snapshot costs nothing more.
impl Clone for BlockCache {
    fn clone(&self) -> BlockCache {
        BlockCache::default()
    }
}

impl BlockCache {
    /// Lets `read` see the block whose first texel is `corner`. It gives `None` for one that is far from any print.
    #[inline]
    pub(super) fn with<R>(&self, source: &Source, corner: [i32; 2], read: impl FnOnce(&Block) -> R) -> Option<R> {
        let origin = Origin::of(source, corner)?;
        let sets = self.0.get_or_init(|| (0..SETS).map(|_| Mutex::default()).collect());
        // The lock is held while a block is derived, so that threads which want the same one do the work once.
        let set = &sets[hash2(corner[0], corner[1], 0) as usize % SETS];
        let mut set = set.lock().unwrap_or_else(PoisonError::into_inner);
        let index = set.iter().position(|(kept, _)| *kept == corner).unwrap_or_else(|| admit(&mut set, corner));
        let (kept_origin, block) = &mut *set[index].1;
        if *kept_origin != origin {
            source.derive(corner, block);
            *kept_origin = origin;
        }
        Some(read(block))
    }
}

/// Makes room for a block that is yet to be derived, and gives its index.
#[cold]
fn admit(set: &mut Set, corner: [i32; 2]) -> usize {
    let mut room = if set.len() == BLOCKS_IN_SET { set.remove(0).1 } else { Box::default() };
    room.0 = Origin::default();
    set.push((corner, room));
    set.len() - 1
}
