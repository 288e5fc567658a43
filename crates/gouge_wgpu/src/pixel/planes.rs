//! The GPU's copy of the bit planes. `planes.wgsl` describes the layout.

use gouge::internal::{PixelTile, Plane, SIDE};

use super::scatter::Writes;
use super::store::Store;
use crate::Error;
use crate::shader::Constant;

/// The order of a tile's planes.
const DRAWN: usize = 0;
const SOLID: usize = 1;
const HARD: usize = 2;
/// The entries of planes that take no room. No plane starts this low, since the entries come first.
const CLEAR: u32 = 0;
const FULL: u32 = 1;
const PLANE_WORDS: u32 = 2 * SIDE as u32;
/// A new store has room for this many planes at most, and grows when they run out.
const FIRST_PLANES: u32 = 4096;

/// For a shader that has the planes in a buffer.
pub(crate) const PLANE_WGSL: &str = concat!(include_str!("planes.wgsl"), include_str!("planes_buffer.wgsl"));
pub(crate) const PLANE_CONSTANTS: &[Constant] = &[
    Constant::U32("GOUGE_PLANE_DRAWN", DRAWN as u32),
    Constant::U32("GOUGE_PLANE_SOLID", SOLID as u32),
    Constant::U32("GOUGE_PLANE_HARD", HARD as u32),
    Constant::U32("GOUGE_PLANE_CLEAR", CLEAR),
    Constant::U32("GOUGE_PLANE_FULL", FULL),
];

/// Every tile's drawn, solid and indestructible pixels. A plane that is all clear or all set takes
/// no room, and one equal to the plane before it shares that one's.
pub(super) struct Planes {
    pub store: Store,
    entries: Vec<[u32; 3]>,
    free: Vec<u32>,
    /// The first word never handed out, and the most words that the store can grow to.
    end: u32,
    limit: u32,
}

fn planes_of(tile: Option<&PixelTile>) -> [Plane; 3] {
    tile.map_or([[0; SIDE]; 3], |tile| [tile.drawn(), tile.solid(), *tile.hard()])
}

/// Whether entry `index` has room of its own, rather than none or a share of the one before.
fn owns(entries: [u32; 3], index: usize) -> bool {
    entries[index] > FULL && (index == 0 || entries[index] != entries[index - 1])
}

impl Planes {
    pub fn new(device: &wgpu::Device, tiles: usize) -> Result<Planes, Error> {
        let end = (3 * tiles as u32).next_multiple_of(PLANE_WORDS);
        let spare = (3 * tiles as u32).min(FIRST_PLANES) * PLANE_WORDS;
        let store = Store::new(device, "gouge planes", 4 * u64::from(end), 4 * u64::from(end + spare))?;
        let limit = (Store::limit(device) / 4).min(1 << 30) as u32;
        Ok(Planes { store, entries: vec![[CLEAR; 3]; tiles], free: Vec::new(), end, limit })
    }

    /// Brings one tile from `old` to `new`, writing only the planes that differ.
    pub fn set(
        &mut self,
        tile: usize,
        old: Option<&PixelTile>,
        new: Option<&PixelTile>,
        writes: &mut Writes,
    ) -> Result<(), Error> {
        let planes = planes_of(new);
        let before = self.entries[tile];
        let mut after = [CLEAR; 3];
        for (index, plane) in planes.iter().enumerate() {
            let had_room = owns(before, index);
            after[index] = if plane.iter().all(|&row| row == 0) {
                CLEAR
            } else if plane.iter().all(|&row| row == u64::MAX) {
                FULL
            } else if index > 0 && *plane == planes[index - 1] {
                after[index - 1]
            } else {
                let place = if had_room { before[index] } else { self.allocate()? };
                // A carve leaves indestructible land alone, so that plane is seldom worth sending again.
                let is_there = had_room && index == HARD && old.is_some_and(|old| old.hard() == plane);
                if !is_there {
                    writes.words(place, bytemuck::cast_slice(plane));
                }
                place
            };
            if had_room && after[index] != before[index] {
                self.free.push(before[index]);
            }
        }
        if after != before {
            self.entries[tile] = after;
            writes.words(3 * tile as u32, &after);
        }
        Ok(())
    }

    fn allocate(&mut self) -> Result<u32, Error> {
        if let Some(place) = self.free.pop() {
            return Ok(place);
        }
        if self.end + PLANE_WORDS > self.limit {
            let [needed, limit] = [self.end + PLANE_WORDS, self.limit].map(|words| 4 * u64::from(words));
            return Err(Error::TooLarge { what: "bytes for the level's partly solid tiles", found: needed, limit });
        }
        self.end += PLANE_WORDS;
        Ok(self.end - PLANE_WORDS)
    }

    /// Grows the store to hold every plane handed out.
    pub fn make_room(&mut self, device: &wgpu::Device, encoder: &mut wgpu::CommandEncoder) -> Result<(), Error> {
        if 4 * u64::from(self.end) > self.store.size() {
            let needed = 4 * u64::from(self.end);
            let larger = Store::new(device, "gouge planes", needed, needed + needed / 2)?;
            self.store.copy_to(encoder, &larger);
            self.store = larger;
        }
        Ok(())
    }
}
