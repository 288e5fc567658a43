//! Colour on the GPU: 64x64 pages of the land and the background, kept for what is in view.
//!
//! The store starts with a table that has a word for every page of every level: the first word of
//! the page's texels, or 0 where it is absent or empty.

use std::collections::VecDeque;
use std::ops::Range;

use gouge::internal::SIDE;

use super::scatter::{TO_PAGES, Writes};
use super::shrink::{AREA, TOP_LEVEL};
use super::store::Store;
use crate::error::Refusal;

/// One picture at every level of detail, and its part of the table.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    pub size: [u32; 2],
    /// Where each level's words start in the table, and then where the last ends.
    firsts: [u32; TOP_LEVEL as usize + 2],
}

impl Sheet {
    pub fn new(size: [u32; 2], first_entry: u32) -> Sheet {
        let mut sheet = Sheet { size, firsts: [first_entry; TOP_LEVEL as usize + 2] };
        for level in 0..=TOP_LEVEL {
            let [across, down] = sheet.pages(level);
            sheet.firsts[level as usize + 1] = sheet.firsts[level as usize] + across * down;
        }
        sheet
    }

    /// Pages across and down.
    pub fn pages(&self, level: u32) -> [u32; 2] {
        self.size.map(|side| side.div_ceil((SIDE as u32) << level))
    }

    /// The table's word for a page.
    pub fn entry(&self, level: u32, [x, y]: [u32; 2]) -> u32 {
        self.firsts[level as usize] + y * self.pages(level)[0] + x
    }

    /// The first word of the table after this sheet's.
    pub fn end(&self) -> u32 {
        self.firsts[TOP_LEVEL as usize + 1]
    }

    /// The part of a tile that lies in the picture.
    pub fn tile_size(&self, tile: [u32; 2]) -> [usize; 2] {
        [0, 1].map(|axis| (self.size[axis] as usize - tile[axis] as usize * SIDE).min(SIDE))
    }

    /// The tiles under a page, each with the first of its texels in the page.
    pub fn tiles(&self, level: u32, page: [u32; 2]) -> impl Iterator<Item = ([u32; 2], usize)> {
        let tiles = self.pages(0);
        let [columns, rows] = [0, 1].map(|axis| page[axis] << level..((page[axis] + 1) << level).min(tiles[axis]));
        rows.flat_map(move |y| columns.clone().map(move |x| ([x, y], offset_in_page(level, [x, y]))))
    }
}

/// The first of a tile's texels in its page at `level`.
pub(super) fn offset_in_page(level: u32, tile: [u32; 2]) -> usize {
    let [x, y] = tile.map(|v| (v as usize % (1 << level)) * (SIDE >> level));
    y * SIDE + x
}

/// The pages of one level that a view needs. On a sheet that repeats, the ranges wrap around.
#[derive(Clone, PartialEq)]
pub(super) struct Wanted {
    pub level: u32,
    pub ranges: [Range<u32>; 2],
}

impl Wanted {
    pub fn count(&self) -> usize {
        self.ranges[0].len() * self.ranges[1].len()
    }

    pub fn pages(&self, sheet: &Sheet) -> impl Iterator<Item = [u32; 2]> {
        let [across, down] = sheet.pages(self.level);
        self.ranges[1].clone().flat_map(move |y| self.ranges[0].clone().map(move |x| [x % across, y % down]))
    }
}

/// A fixed number of slots, given to the pages most recently in view.
pub(super) struct Pages {
    pub store: Store,
    table: Vec<u32>,
    /// The word at which the slots start. It begins a row, so that each page is a square of a texture.
    first: usize,
    slots: Vec<Slot>,
    /// Slots that may be taken, the free ones first and then the longest unseen.
    spare: VecDeque<usize>,
    /// Counts the changes of view.
    round: u64,
    /// The words of the table that the GPU has yet to be sent.
    altered: Vec<u32>,
}

/// Room for one page.
#[derive(Clone, Copy, Default)]
struct Slot {
    /// The table's word for the page that is here.
    entry: Option<u32>,
    /// The last round in which a view wanted it.
    round: u64,
}

/// The top level of the largest land and background.
const LEAST_SLOTS: u64 = 128;

impl Pages {
    /// `coarsest` is the number of pages at the top level, which must always fit.
    pub fn new(device: &wgpu::Device, entries: u32, coarsest: u32, budget: u64) -> Result<Pages, Refusal> {
        let first = (entries as usize).next_multiple_of(SIDE);
        let (table_bytes, page_bytes) = (4 * first as u64, 4 * AREA as u64);
        let most = Store::limit(device).min(1 << 32).saturating_sub(table_bytes) / page_bytes;
        let slots = (budget / page_bytes).max(LEAST_SLOTS).min(most).clamp(coarsest.into(), entries.into());
        let size = table_bytes + slots * page_bytes;
        Ok(Pages {
            first,
            store: Store::new(device, "gouge pages", size, size)?,
            table: vec![0; entries as usize],
            slots: vec![Slot::default(); slots as usize],
            spare: VecDeque::new(),
            round: 0,
            altered: Vec::new(),
        })
    }

    /// Whether this many pages fit at once. Views may count a page twice, which a slot for every
    /// entry makes harmless.
    pub fn can_hold(&self, pages: usize) -> bool {
        pages.min(self.table.len()) <= self.slots.len()
    }

    fn slot(&self, entry: u32) -> Option<usize> {
        (self.table[entry as usize] as usize).checked_sub(self.first).map(|word| word / AREA)
    }

    /// Where a page's texels go, if it is resident.
    pub fn place(&self, entry: u32) -> Option<u32> {
        self.slot(entry).map(|_| self.table[entry as usize] | TO_PAGES)
    }

    /// Starts a round, in which any page may be evicted that is not kept.
    pub fn begin_round(&mut self) {
        self.round += 1;
        self.spare.clear();
    }

    pub fn keep(&mut self, entry: u32) {
        if let Some(slot) = self.slot(entry) {
            self.slots[slot].round = self.round;
        }
    }

    /// Whether a page is resident and wanted in this round.
    pub fn is_in_view(&self, entry: u32) -> bool {
        self.slot(entry).is_some_and(|slot| self.slots[slot].round == self.round)
    }

    pub fn evict(&mut self, entry: u32) {
        if let Some(slot) = self.slot(entry) {
            self.slots[slot] = Slot::default();
            self.table[entry as usize] = 0;
            self.altered.push(entry);
        }
    }

    /// Finds room for a page that is not resident, and returns where its texels go.
    pub fn admit(&mut self, entry: u32) -> Option<u32> {
        // Sorted only when a round first needs room, which most never do.
        if self.spare.is_empty() {
            self.spare.extend((0..self.slots.len()).filter(|&slot| self.slots[slot].round < self.round));
            self.spare.make_contiguous().sort_unstable_by_key(|&slot| self.slots[slot].round);
        }
        let slot = self.spare.pop_front()?;
        if let Some(tenant) = self.slots[slot].entry {
            self.evict(tenant);
        }
        self.slots[slot] = Slot { entry: Some(entry), round: self.round };
        self.table[entry as usize] = (self.first + slot * AREA) as u32;
        self.altered.push(entry);
        self.place(entry)
    }

    /// Writes the table's altered words.
    pub fn finish(&mut self, writes: &mut Writes) {
        for entry in self.altered.drain(..) {
            writes.words(entry | TO_PAGES, &[self.table[entry as usize]]);
        }
    }
}
