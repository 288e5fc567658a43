//! Which page each slot of GPU memory holds, and the work that the slots are owed.
//!
//! Work is noted as bits, for the quarters of a tile and the blocks of a page, so that whatever a frame
//! touches many times becomes one job.

use gouge::Rect;
use gouge::internal::SIDE;
use rustc_hash::FxHashMap;

use super::key::{Halos, Key};
use super::mirror::Mirror;
use super::table::Table;
use crate::ground::constants::{BLOCK, SURFACE_SIDE};
use crate::ground::jobs::{self, Jobs};

/// The side of the squares that tiles are uploaded in. Copying them is the renderer's largest cost on the CPU.
const QUARTER: usize = SIDE / 2;
const BLOCKS_ACROSS: i32 = SURFACE_SIDE as i32 / BLOCK;
/// A frame's share of tiles to upload: 16 MB, which one more page can raise by 8.
const TILES_A_FRAME: usize = 2048;

/// A page's blocks that are out of date, a bit for each, row by row.
#[derive(Clone, Copy, Default, PartialEq)]
struct Stale {
    certain: u16,
    /// These are only if a capture deepens a texel near them, which the GPU alone can tell.
    doubtful: u16,
}

pub(super) struct Slots {
    pub table: Table,
    pub halos: Halos,
    keys: Vec<Option<Key>>,
    free: Vec<usize>,
    /// For each slot, whether a capture was merged into it since it was filled from the mirror.
    captured: Vec<bool>,
    /// Slots whose depths must be zeroed.
    wiped: Vec<u32>,
    /// For each tile to upload, a bit for each quarter.
    uploads: FxHashMap<[u32; 2], u8>,
    /// Each slot's stale blocks, and the slots that have any.
    stale: Vec<Stale>,
    stale_slots: Vec<usize>,
    /// All false, outside `keep_only`.
    kept: Vec<bool>,
}

impl Slots {
    pub fn new(count: usize) -> Slots {
        Slots {
            table: Table::new(count),
            keys: vec![None; count],
            free: (0..count).rev().collect(),
            captured: vec![false; count],
            halos: Halos::default(),
            wiped: Vec::new(),
            uploads: FxHashMap::default(),
            stale: vec![Stale::default(); count],
            kept: vec![false; count],
            stale_slots: Vec::new(),
        }
    }

    pub fn count(&self) -> usize {
        self.keys.len()
    }

    /// The resident pages.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.keys.iter().flatten().copied()
    }

    pub fn has_room(&self) -> bool {
        !self.free.is_empty()
    }

    /// Whether this frame has uploaded its share.
    pub fn is_busy(&self) -> bool {
        self.uploads.len() >= TILES_A_FRAME
    }

    pub fn holds(&self, key: Key) -> bool {
        self.table.slot(key).is_some()
    }

    pub fn evict(&mut self, key: Key) {
        if let Some(slot) = self.table.slot(key) {
            self.table.remove(key);
            self.keys[slot] = None;
            self.free.push(slot);
        }
    }

    /// Evicts the pages of all slots but these.
    pub fn keep_only(&mut self, slots: impl Iterator<Item = usize>) {
        slots.for_each(|slot| self.kept[slot] = true);
        for slot in 0..self.keys.len() {
            let is_kept = std::mem::take(&mut self.kept[slot]);
            if let Some(key) = self.keys[slot].filter(|_| !is_kept) {
                self.evict(key);
            }
        }
    }

    /// Gives a page a slot, if it has none, and fills it afresh from the mirror.
    pub fn load(&mut self, key: Key, mirror: &Mirror) {
        let Some(slot) = self.table.slot(key).or_else(|| self.free.pop()) else { return };
        self.table.insert(key, slot);
        self.keys[slot] = Some(key);
        self.captured[slot] = false;
        self.wiped.push(slot as u32);
        mirror.under(key, &mut |coord, pressed| self.upload(coord, pressed));
        self.invalidate(key.level, key.texels());
    }

    /// Records that this frame merges a capture into these texels.
    pub fn note_capture(&mut self, texels: Rect) {
        for slot in Key::touching(0, texels, 0).filter_map(|key| self.table.slot(key)) {
            self.captured[slot] = true;
        }
        self.mark_blocks(0, texels, false);
    }

    /// The pages that may show prints which the CPU copy lacks.
    pub fn with_captures(&self) -> Vec<Key> {
        self.keys.iter().zip(&self.captured).filter_map(|(key, &captured)| key.filter(|_| captured)).collect()
    }

    /// Sends the quarters of a tile that `texels` touches. They reach every resident level.
    pub fn upload(&mut self, coord: [u32; 2], texels: Rect) {
        let quarters = (0..4).filter(|&quarter| {
            let min = [0, 1].map(|axis| (coord[axis] as usize * SIDE + (quarter >> axis & 1) * QUARTER) as i32);
            !Rect::new(min, [QUARTER as u32; 2]).intersection(texels).is_empty()
        });
        *self.uploads.entry(coord).or_default() |= quarters.map(|quarter| 1 << quarter).sum::<u8>();
    }

    /// Marks the blocks of `level` that these texels influence. Returns whether any is resident.
    pub fn invalidate(&mut self, level: u32, texels: Rect) -> bool {
        self.mark_blocks(level, texels, true)
    }

    fn mark_blocks(&mut self, level: u32, texels: Rect, certain: bool) -> bool {
        let halo = self.halos[level as usize];
        let reach = Key::at_level(level, texels).grown(halo);
        let mut any_resident = false;
        // A page's blocks start one texel before it, at its border.
        for key in Key::touching(level, texels, halo + 1) {
            let Some(slot) = self.table.slot(key) else { continue };
            let [columns, rows] = [0, 1].map(|axis| {
                let border = (key.page[axis] as usize * SIDE) as i32 - 1;
                let block = |texel: i32| ((texel - border) / BLOCK).clamp(0, BLOCKS_ACROSS - 1);
                block(reach.min()[axis])..=block(reach.max()[axis] - 1)
            });
            let row: u16 = columns.map(|x| 1 << x).sum();
            let blocks: u16 = rows.map(|z| row << (BLOCKS_ACROSS * z)).sum();

            let stale = &mut self.stale[slot];
            if *stale == Stale::default() {
                self.stale_slots.push(slot);
            }
            match certain {
                true => stale.certain |= blocks,
                false => stale.doubtful |= blocks,
            }
            any_resident = true;
        }
        any_resident
    }

    /// Hands over the work that is owed.
    pub fn drain(&mut self, mirror: &Mirror, fallen: u64, jobs: &mut Jobs) {
        jobs.wipes.append(&mut self.wiped);
        jobs.table_edits.extend(self.table.edits());
        self.drain_uploads(mirror, fallen, jobs);
        self.drain_blocks(jobs);
    }

    fn drain_uploads(&mut self, mirror: &Mirror, fallen: u64, jobs: &mut Jobs) {
        for (coord, quarters) in self.uploads.drain() {
            for quarter in (0..4).filter(|quarter| quarters >> quarter & 1 != 0) {
                let [x, z] = [quarter & 1, quarter >> 1];
                jobs.places.push([2 * coord[0] + x, 2 * coord[1] + z]);
                // A tile that has gone is sent as zeros, which clear its share of the coarser levels.
                let Some(tile) = mirror.tile(coord) else {
                    jobs.depths.resize(jobs.depths.len() + QUARTER * QUARTER, 0);
                    continue;
                };
                let refilled = tile.refilled(fallen);
                for row in tile.depths.chunks(SIDE).skip(z as usize * QUARTER).take(QUARTER) {
                    let half = &row[x as usize * QUARTER..][..QUARTER];
                    jobs.depths.extend(half.iter().map(|depth| depth.saturating_sub(refilled)));
                }
            }
        }
    }

    fn drain_blocks(&mut self, jobs: &mut Jobs) {
        for slot in self.stale_slots.drain(..) {
            let Stale { certain, doubtful } = std::mem::take(&mut self.stale[slot]);
            // The page may have been evicted since.
            let Some(key) = self.keys[slot] else { continue };
            for block in (0..BLOCKS_ACROSS.pow(2) as u32).filter(|block| (certain | doubtful) >> block & 1 != 0) {
                let watched = if certain >> block & 1 != 0 { 0 } else { self.halos[0] };
                jobs.blocks.push([key.place(), jobs::pack_block(slot, key.level, block, watched)]);
            }
        }
    }
}
