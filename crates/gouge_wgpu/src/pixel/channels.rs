//! Every pixel's material and colour, for a user's shader. Drawing needs neither, so the GPU holds
//! them only for a game that asks.
//!
//! The buffer starts with an entry of two words for each channel of each tile. Where a tile's pixels
//! are all alike, the first is 0 and the second is their value. Otherwise the first says where the
//! tile's values start, row by row. They are not masked, so a carve leaves them alone.

use gouge::internal::{PixelTile, SIDE, SharedPixelTile};

use super::level::Level;
use super::scatter::{Scatter, Writes};
use super::store::Store;
use crate::binding;
use crate::error::Refusal;
use crate::shader::Constant;
use crate::staging::Staging;

const LABEL: &str = "gouge materials and colours";
const AREA: usize = SIDE * SIDE;
const ENTRY_WORDS: usize = 2;
const TILE_WORDS: usize = Channel::ALL.len() * ENTRY_WORDS;
/// The place of values that take no room. None start here, since the entries come first.
const ALIKE: u32 = 0;

pub(super) const CHANNEL_CONSTANTS: &[Constant] = &[
    Constant::U32("GOUGE_CHANNEL_MATERIAL", (Channel::Material as usize * ENTRY_WORDS) as u32),
    Constant::U32("GOUGE_CHANNEL_COLOUR", (Channel::Colour as usize * ENTRY_WORDS) as u32),
    Constant::U32("GOUGE_CHANNEL_STRIDE", TILE_WORDS as u32),
    Constant::U32("GOUGE_CHANNEL_ALIKE", ALIKE),
];

#[derive(Clone, Copy)]
enum Channel {
    /// A byte for each pixel.
    Material,
    /// A word for each pixel.
    Colour,
}

impl Channel {
    const ALL: [Channel; 2] = [Channel::Material, Channel::Colour];

    /// The room for one tile's values.
    fn words(self) -> u32 {
        match self {
            Channel::Material => AREA as u32 / 4,
            Channel::Colour => AREA as u32,
        }
    }

    /// The value of all of a tile's pixels, if it stores just one.
    fn sole(self, tile: &PixelTile) -> Option<u32> {
        match self {
            Channel::Material => tile.sole_material().map(|material| material.id().into()),
            Channel::Colour => tile.sole_colour().map(u32::from_le_bytes),
        }
    }

    fn is_shared(self, old: &PixelTile, new: &PixelTile) -> bool {
        match self {
            Channel::Material => old.shares_materials(new),
            Channel::Colour => old.shares_colours(new),
        }
    }

    fn write(self, tile: &PixelTile, place: u32, writes: &mut Writes) {
        match self {
            Channel::Material => {
                let id = |pixel: usize| tile.stored_material(pixel % SIDE, pixel / SIDE).id();
                let word = |word: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| id(4 * word + byte)));
                writes.words(place, &std::array::from_fn::<_, { AREA / 4 }, _>(word));
            }
            Channel::Colour => writes.words(place, &tile.stored_colours(&mut [[0; 4]; AREA]).map(u32::from_le_bytes)),
        }
    }
}

/// What the GPU has of one tile.
#[derive(Clone, Default)]
struct Held {
    tile: Option<SharedPixelTile>,
    entries: [[u32; ENTRY_WORDS]; 2],
}

pub(super) struct Channels {
    pub buffer: wgpu::Buffer,
    /// Whether each channel is kept. The entries of one that is not stay zero.
    kept: [bool; 2],
    held: Vec<Held>,
    /// Each channel's room that tiles have given back.
    free: [Vec<u32>; 2],
    /// The first word never handed out.
    end: u64,
    /// The tiles whose values are still to be written.
    unsent: Vec<(usize, Channel)>,
    scatter: Scatter,
}

impl Channels {
    /// For a level of so many tiles, all empty. `kept` says whether to keep materials, and colours.
    pub fn new(device: &wgpu::Device, tiles: usize, kept: [bool; 2], scatter: Scatter) -> Result<Channels, Refusal> {
        let end = (tiles * TILE_WORDS) as u64;
        let buffer = binding::roomy_storage(device, LABEL, 4 * end, 4 * end)?;
        let held = vec![Held::default(); tiles];
        Ok(Channels { buffer, kept, held, free: Default::default(), end, unsent: Vec::new(), scatter })
    }

    /// Brings the tiles at the `changed` indices up to date, and returns the bytes sent. After a failure,
    /// it is of no more use.
    pub fn update(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        staging: &Staging,
        level: &Level,
        changed: impl Iterator<Item = usize>,
        writes: &mut Writes,
    ) -> Result<u64, Refusal> {
        // Room is found for all before any values are copied, so that too large a level is refused quickly.
        changed.for_each(|index| self.place(index, level.tiles[index].clone(), writes));
        self.make_room(device, encoder)?;
        for (index, channel) in self.unsent.drain(..) {
            if let Held { tile: Some(tile), entries } = &self.held[index] {
                channel.write(tile, entries[channel as usize][0], writes);
            }
        }
        // No write here is for the pages, but the dispatch must have both of its targets.
        self.scatter.flush(device, encoder, staging, writes, [&Store::Buffer(self.buffer.clone()), &level.pages.store])
    }

    /// Writes a tile's entries, and notes which of its values differ from those on the GPU.
    fn place(&mut self, index: usize, new: Option<SharedPixelTile>, writes: &mut Writes) {
        let Held { tile: old, entries: before } = std::mem::take(&mut self.held[index]);
        let mut entries = before;
        for channel in Channel::ALL.into_iter().filter(|&channel| self.kept[channel as usize]) {
            if old.as_ref().zip(new.as_ref()).is_some_and(|(old, new)| channel.is_shared(old, new)) {
                continue;
            }
            let (entry, free) = (&mut entries[channel as usize], &mut self.free[channel as usize]);
            if entry[0] != ALIKE {
                free.push(entry[0]);
            }
            *entry = match new.as_ref().map_or(Some(0), |tile| channel.sole(tile)) {
                Some(value) => [ALIKE, value],
                None => {
                    self.unsent.push((index, channel));
                    // The room given back last is taken first, so a tile that had some keeps it.
                    let place = free.pop().unwrap_or_else(|| {
                        self.end += u64::from(channel.words());
                        (self.end - u64::from(channel.words())) as u32
                    });
                    [place, 0]
                }
            };
        }
        if entries != before {
            writes.words((index * TILE_WORDS) as u32, entries.as_flattened());
        }
        self.held[index] = Held { tile: new, entries };
    }

    /// Grows the buffer to hold all the room handed out.
    fn make_room(&mut self, device: &wgpu::Device, encoder: &mut wgpu::CommandEncoder) -> Result<(), Refusal> {
        let needed = 4 * self.end;
        if needed > self.buffer.size() {
            let limit = binding::storage_limit(device).min(1 << 32);
            if needed > limit {
                let what = "bytes for the level's readable materials and colours";
                return Err(Refusal::TooLarge { what, found: needed, limit });
            }
            let larger = binding::roomy_storage(device, LABEL, needed, (needed + needed / 4).next_multiple_of(4))?;
            encoder.copy_buffer_to_buffer(&self.buffer, 0, &larger, 0, self.buffer.size());
            self.buffer = larger;
        }
        Ok(())
    }
}
