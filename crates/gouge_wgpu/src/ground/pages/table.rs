//! The hash table of resident pages, as `table.wgsl` reads it.
//!
//! It is open-addressed, with linear probing. The CPU keeps the whole of it, and sends the GPU only
//! the entries that it alters.

use super::key::Key;

/// A row of a texture that the table is copied to has this many.
const LEAST_ENTRIES: usize = 256;

/// A page's place, then its level plus one in the high half and its slot in the low. Zero is empty.
#[derive(Clone, Copy, Default)]
struct Entry {
    place: u32,
    level_and_slot: u32,
}

impl Entry {
    fn new(key: Key, slot: usize) -> Entry {
        Entry { place: key.place(), level_and_slot: (key.level + 1) << 16 | slot as u32 }
    }

    fn is_empty(self) -> bool {
        self.level_and_slot == 0
    }

    fn level(self) -> u32 {
        (self.level_and_slot >> 16) - 1
    }

    /// Multiplicative hashing (Knuth, TAOCP 6.4), by a prime near 2^32 over the golden ratio. Another
    /// odd number first sets the levels apart. The high half is the well mixed one.
    fn hash(self) -> u32 {
        self.place.wrapping_add(self.level().wrapping_mul(0x3d4d_51cb)).wrapping_mul(0x9e37_79b1) >> 16
    }
}

pub(in crate::ground) struct Table {
    entries: Vec<Entry>,
    altered: Vec<u32>,
}

impl Table {
    /// The entries for so many slots of prints. With as many pages of other layers, it is at most half full.
    pub fn length(slots: usize) -> usize {
        (4 * slots).next_power_of_two().max(LEAST_ENTRIES)
    }

    pub fn new(slots: usize) -> Table {
        Table { entries: vec![Entry::default(); Table::length(slots)], altered: Vec::new() }
    }

    pub fn mask(&self) -> u32 {
        self.entries.len() as u32 - 1
    }

    /// The index of the key's entry, or of the empty one where it would go.
    fn find(&self, key: Key) -> u32 {
        let mut index = Entry::new(key, 0).hash() & self.mask();
        loop {
            let entry = self.entries[index as usize];
            if entry.is_empty() || (entry.place == key.place() && entry.level() == key.level) {
                return index;
            }
            index = (index + 1) & self.mask();
        }
    }

    fn set(&mut self, index: u32, entry: Entry) {
        self.entries[index as usize] = entry;
        self.altered.push(index);
    }

    pub fn slot(&self, key: Key) -> Option<usize> {
        let entry = self.entries[self.find(key) as usize];
        (!entry.is_empty()).then_some(entry.level_and_slot as usize & 0xffff)
    }

    pub fn insert(&mut self, key: Key, slot: usize) {
        self.set(self.find(key), Entry::new(key, slot));
    }

    /// Closes the gap by moving later entries back (Knuth, TAOCP 6.4, algorithm R), since a search
    /// ends at the first empty one.
    pub fn remove(&mut self, key: Key) {
        let (mut gap, mask) = (self.find(key), self.mask());
        let steps = |from: u32, to: u32| to.wrapping_sub(from) & mask;
        let mut next = (gap + 1) & mask;
        while !self.entries[next as usize].is_empty() {
            let entry = self.entries[next as usize];
            let search_crosses_gap = steps(entry.hash(), next) >= steps(gap, next);
            if search_crosses_gap {
                self.set(gap, entry);
                gap = next;
            }
            next = (next + 1) & mask;
        }
        self.set(gap, Entry::default());
    }

    /// The index and content of each entry altered since the last call.
    pub fn edits(&mut self) -> impl Iterator<Item = [u32; 3]> {
        self.altered.sort_unstable();
        self.altered.dedup();
        self.altered.drain(..).map(|index| {
            let entry = self.entries[index as usize];
            [index, entry.place, entry.level_and_slot]
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn the_table_agrees_with_a_plain_map() {
        let (mut table, mut map, mut random) = (Table::new(32), HashMap::new(), gouge::internal::Random(3));
        for step in 0..20_000 {
            let key = Key { level: random.below(2), page: [random.below(5), random.below(5) * 9000] };
            assert_eq!(table.slot(key), map.get(&key).copied());
            if map.remove(&key).is_some() {
                table.remove(key);
            } else if map.len() < 32 {
                table.insert(key, step);
                map.insert(key, step);
            }
        }
    }
}
