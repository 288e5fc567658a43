//! The hash table of resident pages, as `table.wgsl` reads it.

use super::Key;

pub(in crate::ground) struct Table {
    entries: Vec<[u32; 2]>,
    altered: Vec<u32>,
}

impl Table {
    pub fn new(slots: usize) -> Table {
        Table { entries: vec![[0; 2]; (4 * slots).next_power_of_two()], altered: Vec::new() }
    }

    pub fn mask(&self) -> u32 {
        self.entries.len() as u32 - 1
    }

    fn entry(key: Key, slot: u32) -> [u32; 2] {
        [key.page[0] | key.page[1] << 16, (key.level + 1) << 16 | slot]
    }

    /// Where the search for an entry starts.
    fn home(&self, [place, rest]: [u32; 2]) -> u32 {
        let level = (rest >> 16) - 1;
        place.wrapping_add(level.wrapping_mul(0x3d4d_51cb)).wrapping_mul(0x9e37_79b1) >> 16 & self.mask()
    }

    /// The index of the key's entry, or of the empty one where it would go.
    fn find(&self, key: Key) -> u32 {
        let wanted = Table::entry(key, 0);
        let mut index = self.home(wanted);
        loop {
            let [place, rest] = self.entries[index as usize];
            if rest == 0 || [place, rest & !0xffff] == wanted {
                return index;
            }
            index = (index + 1) & self.mask();
        }
    }

    fn set(&mut self, index: u32, entry: [u32; 2]) {
        self.entries[index as usize] = entry;
        self.altered.push(index);
    }

    pub fn slot(&self, key: Key) -> Option<usize> {
        let [_, rest] = self.entries[self.find(key) as usize];
        (rest != 0).then_some(rest as usize & 0xffff)
    }

    pub fn insert(&mut self, key: Key, slot: usize) {
        self.set(self.find(key), Table::entry(key, slot as u32));
    }

    /// Closes the gap by moving later entries back (Knuth, TAOCP 6.4, algorithm R).
    pub fn remove(&mut self, key: Key) {
        let (mut gap, mask) = (self.find(key), self.mask());
        let mut next = (gap + 1) & mask;
        while self.entries[next as usize][1] != 0 {
            let entry = self.entries[next as usize];
            if next.wrapping_sub(self.home(entry)) & mask >= next.wrapping_sub(gap) & mask {
                self.set(gap, entry);
                gap = next;
            }
            next = (next + 1) & mask;
        }
        self.set(gap, [0; 2]);
    }

    /// The index and content of each entry altered since the last call.
    pub fn patches(&mut self) -> impl Iterator<Item = [u32; 3]> {
        self.altered.sort_unstable();
        self.altered.dedup();
        self.altered.drain(..).map(|index| [index, self.entries[index as usize][0], self.entries[index as usize][1]])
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
