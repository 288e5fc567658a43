//! Writing a caller's buffers into a rectangle.
//!
//! For each tile it works out the planes that are wanted, compares, and only then writes. A channel whose values stay
//! the same keeps its storage, so that renderers and deltas do not send it again.

use triomphe::Arc;

use super::Pixels;
use super::difference::{Difference, Wanted};
use super::part::{Part, Rows};
use super::rows::{bits_where, differing, gather};
use super::value::Value;
use crate::error::Error;
use crate::pixel::hash::tile_hash;
use crate::pixel::tile::{Channel, EMPTY, Plane, Tile, UNKNOWN_COLOUR};
use crate::pixel::{Material, PixelTerrain, Report};
use crate::rect::Rect;
use crate::tile::SIDE;

/// What a write carries from tile to tile.
#[derive(Default)]
pub(super) struct Writing {
    pub report: Report,
    /// Stands in for a tile that does not exist.
    pub clear: Tile,
    /// The last tile that came out uniform, which the next like it can share.
    uniform: Option<Arc<Tile>>,
}

impl PixelTerrain {
    /// Sets the pixels of `rect` from buffers laid out as [`read_solidity`](Self::read_solidity),
    /// [`read_materials`](Self::read_materials) and [`read_rgba`](Self::read_rgba) fill them. It replaces
    /// indestructible land too. What falls outside the level is clipped, and cursors see only the tiles that come
    /// out different.
    ///
    /// On living land, a pixel whose solidity is 0 and whose material is a liquid or a gas becomes that.
    ///
    /// The report counts land that went as removed, land that came as added, and land that got another layer or
    /// material as painted. It fails if a buffer does not fit `rect`, or a solidity is over 2.
    ///
    /// ```
    /// use gouge::{PixelTerrain, Pixels, Rect};
    ///
    /// let mut terrain = PixelTerrain::blank([640, 480])?;
    /// let rect = Rect::new([100, 50], [3, 1]);
    /// let pixels = Pixels::new().solidity(&[1, 0, 2]).rgba([[120, 80, 40, 255], [0; 4], [90; 4]].as_flattened());
    /// assert_eq!(terrain.write_pixels(rect, pixels)?.added(), 2);
    /// assert!(terrain.write_pixels(rect, pixels)?.is_empty());
    ///
    /// let mut solidity = [0; 3];
    /// terrain.read_solidity(rect, &mut solidity)?;
    /// assert_eq!(solidity, [1, 0, 2]);
    /// # Ok::<(), gouge::Error>(())
    /// ```
    pub fn write_pixels(&mut self, rect: Rect, pixels: Pixels<'_>) -> Result<Report, Error> {
        pixels.check(rect)?;
        let mut writing = Writing::default();
        for part in Part::all(rect, self.bounds()) {
            self.write_part(&part, pixels, &mut writing);
        }
        Ok(writing.report)
    }

    /// `pixels` have been checked.
    pub(super) fn write_part(&mut self, part: &Part, pixels: Pixels<'_>, writing: &mut Writing) {
        let Some(chemistry) = self.living.as_ref().map(|living| living.chemistry.clone()) else {
            return self.write_land(part, pixels, writing);
        };
        // Lifting the liquid out is a change in itself, so the write is tried on a copy first.
        let mut copy = self.snapshot();
        copy.write_living(part, pixels, &chemistry, |copy| copy.write_land(part, pixels, &mut Writing::default()));
        let hash = |terrain: &PixelTerrain| terrain.tiles.get(part.coord).map(|tile| tile_hash(part.coord, tile));
        if hash(&copy) != hash(self) {
            self.write_living(part, pixels, &chemistry, |terrain| terrain.write_land(part, pixels, writing));
            writing.report.count_changed_tile(part.coord, [&EMPTY; 3]);
        }
    }

    fn write_land(&mut self, part: &Part, pixels: Pixels<'_>, writing: &mut Writing) {
        let pixels = Pixels { rgba: pixels.rgba.filter(|_| self.coloured), ..pixels };
        let old = self.tiles.get(part.coord).map_or(&writing.clear, |tile| tile);
        let mut wanted = wanted(old, part, pixels);
        let Some(difference) = Difference::find(part.coord, old, &mut wanted, &mut writing.report) else { return };

        let (solid, drawn) = (wanted.solid(), wanted.drawn());
        let slot = self.tiles.slot(part.coord);
        if drawn == EMPTY {
            *slot = None;
            return;
        }
        let shared = slot.get_or_insert_with(Arc::default);
        let tile = Arc::make_mut(shared);
        tile.soft = wanted.soft;
        if *tile.hard() != wanted.hard {
            tile.hard = (wanted.hard != EMPTY).then(|| Arc::new(wanted.hard));
        }
        if *tile.decor() != wanted.decor {
            tile.decor = (wanted.decor != EMPTY).then(|| Box::new(wanted.decor));
        }
        match &mut wanted.materials {
            Some(materials) if difference.materials => overwrite(&mut tile.materials, materials, part, &solid),
            Some(_) => {}
            None => give(&mut tile.materials, Material::PLAIN, &difference.added, &solid),
        }
        match &mut wanted.colours {
            Some(colours) if difference.colours => overwrite(&mut tile.colours, colours, part, &drawn),
            None if self.coloured => give(&mut tile.colours, UNKNOWN_COLOUR, &difference.added, &drawn),
            _ => {}
        }
        compact(&mut tile.materials, &solid);
        compact(&mut tile.colours, &drawn);

        match &writing.uniform {
            Some(twin) if twin.is_same(tile) => *shared = twin.clone(),
            _ if tile.is_uniform() => writing.uniform = Some(shared.clone()),
            _ => {}
        }
    }
}

/// What `old` becomes when `pixels` are written over a part of it.
fn wanted<'a>(old: &Tile, part: &'a Part, pixels: Pixels<'a>) -> Wanted<'a> {
    let mut wanted = Wanted {
        soft: old.soft,
        hard: *old.hard(),
        decor: *old.decor(),
        written: part.plane(),
        materials: pixels.materials.map(|ids| Rows::lent(ids, part)),
        colours: pixels.rgba.map(|bytes| Rows::lent(bytes, part)),
    };
    let columns = part.column_bits();
    let replace = |row: &mut u64, new: u64| *row = *row & !columns | new & columns;
    if let Some(bytes) = pixels.solidity {
        let mut spare = [0; SIDE];
        for y in part.rows.clone() {
            let row = part.padded_row(bytes, y).unwrap_or_else(|| {
                spare[part.columns.clone()].copy_from_slice(&bytes[part.span(y)]);
                &spare
            });
            // A solidity's low bit says destructible, and its next bit indestructible.
            replace(&mut wanted.soft[y], gather(row, 0));
            replace(&mut wanted.hard[y], gather(row, 1));
            wanted.decor[y] &= !(wanted.soft[y] | wanted.hard[y]);
        }
    }
    if let Some(colours) = &mut wanted.colours {
        for y in part.rows.clone() {
            let air = columns & !(wanted.soft[y] | wanted.hard[y]);
            let row = colours.row(y);
            let has_alpha = |x: usize| u32::from_le_bytes(row[x]) >> 24 != 0;
            let is_blank = || row.iter().fold(0, |all, colour| all | u32::from_le_bytes(*colour)) >> 24 == 0;
            replace(&mut wanted.decor[y], if air == 0 || is_blank() { 0 } else { air & bits_where(has_alpha) });
        }
    }
    wanted
}

/// The one value of the pixels under `used`, if there are any and they are all alike.
fn sole<V: Value>(rows: &mut Rows<'_, V>, used: &Plane) -> Option<V> {
    let top = used.iter().position(|&row| row != 0)?;
    let alike = [rows.row(top)[used[top].trailing_zeros() as usize]; SIDE];
    (top..SIDE).all(|y| used[y] == 0 || differing(rows.row(y), &alike, used[y]) == 0).then_some(alike[0])
}

/// Gives a part of `channel` the `new` values. `used` are the pixels of the tile whose values mean something.
fn overwrite<V: Value>(channel: &mut Channel<V>, new: &mut Rows<'_, V>, part: &Part, used: &Plane) {
    let written = part.plane();
    let keeps_nothing = (0..SIDE).all(|y| used[y] & !written[y] == 0);
    if keeps_nothing {
        if let Some(value) = sole(new, used) {
            *channel = Channel::Uniform(value);
            return;
        }
        // Shared values would be copied only to be written over.
        if matches!(channel, Channel::Varied(values) if !values.is_unique()) {
            *channel = Channel::Uniform(V::default());
        }
    }
    let stored = channel.values_mut().as_chunks_mut::<SIDE>().0;
    for y in part.rows.clone().filter(|&y| used[y] != 0) {
        if part.columns.len() == SIDE {
            stored[y] = *new.row(y);
        } else {
            stored[y][part.columns.clone()].copy_from_slice(&new.row(y)[part.columns.clone()]);
        }
    }
}

/// Gives `value` to the `added` pixels, which the caller gave none.
fn give<V: Value>(channel: &mut Channel<V>, value: V, added: &Plane, used: &Plane) {
    if *added != EMPTY {
        channel.set(added, value, added == used);
    }
}

/// Stores a channel as one value, if the pixels in use have become all alike.
fn compact<V: Value>(channel: &mut Channel<V>, used: &Plane) {
    if matches!(channel, Channel::Varied(_)) {
        let value = if *used == EMPTY { Some(V::default()) } else { sole(&mut Rows::of(channel), used) };
        if let Some(value) = value {
            *channel = Channel::Uniform(value);
        }
    }
}
