//! Which page each slot of GPU memory holds, and the work that the slots are owed.

use gouge::Rect;
use gouge::internal::SIDE;
use rustc_hash::FxHashMap;

use super::mirror::Mirror;
use super::table::Table;
use super::{BLOCK, Halos, Key};
use crate::ground::update::Jobs;

/// The side of the squares that tiles are uploaded in.
const QUARTER: usize = SIDE / 2;

pub(super) struct Slots {
    pub table: Table,
    pub keys: Vec<Option<Key>>,
    free: Vec<usize>,
    /// For each slot, whether a capture was merged into it since it was filled from the mirror.
    captured: Vec<bool>,
    pub halos: Halos,
    /// Slots whose depths must be zeroed.
    wiped: Vec<u32>,
    /// For each tile to upload, a bit for each quarter.
    uploads: FxHashMap<[u32; 2], u8>,
    /// For each slot, a bit for each block to derive again; one for each to derive only if a capture
    /// deepens a texel near it; and the slots that have any.
    stale: Vec<[u16; 2]>,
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
            stale: vec![[0; 2]; count],
            kept: vec![false; count],
            stale_slots: Vec::new(),
        }
    }

    pub fn has_room(&self) -> bool {
        !self.free.is_empty()
    }

    /// Whether this frame has uploaded its share: 16 MB, which one more page can raise by 8.
    pub fn is_busy(&self) -> bool {
        self.uploads.len() >= 2048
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
            if let (false, Some(key)) = (std::mem::take(&mut self.kept[slot]), self.keys[slot]) {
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
        let (reach, mut any) = (Key::at_level(level, texels).grown(halo), false);
        for key in Key::touching(level, texels, halo + 1) {
            let Some(slot) = self.table.slot(key) else { continue };
            // A page's blocks start one texel before it, at its border.
            let [columns, rows] = [0, 1].map(|axis| {
                let block = |texel: i32| ((texel + 1 - (key.page[axis] as usize * SIDE) as i32) / BLOCK).clamp(0, 2);
                block(reach.min()[axis])..=block(reach.max()[axis] - 1)
            });
            if self.stale[slot] == [0; 2] {
                self.stale_slots.push(slot);
            }
            let row: u16 = columns.map(|x| 1 << x).sum();
            self.stale[slot][usize::from(!certain)] |= rows.map(|z| row << (3 * z)).sum::<u16>();
            any = true;
        }
        any
    }

    /// Hands over the work that is owed.
    pub fn drain(&mut self, mirror: &Mirror, fallen: u64, jobs: &mut Jobs) {
        jobs.wipes.append(&mut self.wiped);
        jobs.patches.extend(self.table.patches());
        for (coord, quarters) in self.uploads.drain() {
            for quarter in (0..4).filter(|quarter| quarters >> quarter & 1 != 0) {
                let [x, z] = [quarter & 1, quarter >> 1];
                jobs.places.push([2 * coord[0] + x, 2 * coord[1] + z]);
                let Some(tile) = mirror.tile(coord) else {
                    jobs.depths.resize(jobs.depths.len() + QUARTER * QUARTER, 0);
                    continue;
                };
                let refilled = tile.refilled(fallen);
                for row in tile.depths.chunks(SIDE).skip(z as usize * QUARTER).take(QUARTER) {
                    jobs.depths
                        .extend(row[x as usize * QUARTER..][..QUARTER].iter().map(|d| d.saturating_sub(refilled)));
                }
            }
        }
        for slot in self.stale_slots.drain(..) {
            let ([certain, doubtful], Some(key)) = (std::mem::take(&mut self.stale[slot]), self.keys[slot]) else {
                continue;
            };
            let job = |block: u32| {
                let watched = if certain >> block & 1 != 0 { 0 } else { u32::from(self.halos[0]) };
                [key.page[0] | key.page[1] << 16, slot as u32 | key.level << 16 | block << 20 | watched << 24]
            };
            jobs.blocks.extend((0..9).filter(|block| (certain | doubtful) >> block & 1 != 0).map(job));
        }
    }
}
