//! Copying a rectangle from one terrain to another.
//!
//! Where a whole tile lands on a whole tile, the two terrains share it. Any other part is read and then written.

use triomphe::Arc;

use super::Pixels;
use super::difference::{Difference, Wanted};
use super::part::{Part, Rows};
use super::write::Writing;
use crate::pixel::tile::Tile;
use crate::pixel::{PixelTerrain, Report};
use crate::rect::Rect;
use crate::tile::{self, Coord, SIDE};

impl PixelTerrain {
    /// Replaces a rectangle with the pixels of `source` in `rect`, whose top left corner lands on `to`. It is the
    /// same as reading them and [writing](Self::write_pixels) them, so empty pixels are copied too, and those outside
    /// `source` are empty. To copy within one terrain, pass its [`snapshot`](Self::snapshot).
    ///
    /// A move by a multiple of 64 pixels each way is the fastest, and the copy takes almost no memory until one side
    /// is edited.
    ///
    /// ```
    /// use gouge::{PixelTerrain, Rect};
    ///
    /// let room = PixelTerrain::builder().size([128, 64]).solid([120, 80, 40]).build()?;
    /// let mut world = PixelTerrain::blank([1024, 512])?;
    /// let report = world.copy_from(&room, room.bounds(), [256, 448]);
    /// assert_eq!(report.bounds(), Some(Rect::new([256, 448], [128, 64])));
    /// # Ok::<(), gouge::Error>(())
    /// ```
    pub fn copy_from(&mut self, source: &PixelTerrain, rect: Rect, to: impl Into<[i32; 2]>) -> Report {
        let to = to.into();
        let target = Rect::new(to, rect.size()).intersection(self.bounds());
        // What is copied to a part of the target. It lies within `rect`, so the sums that wrap come back in range.
        let origin_of = |pixels: Rect| {
            let back = |at: [i32; 2]| [0, 1].map(|axis| at[axis].wrapping_sub(to[axis]).wrapping_add(rect.min[axis]));
            Rect { min: back(pixels.min), max: back(pixels.max) }
        };
        // A source with no colours leaves those that are here, so then its tiles cannot simply be taken.
        let replaces_all = source.coloured || !self.coloured;
        // Land that does not live would take liquid and gas for pixels that are merely drawn.
        let dry = (source.living.is_some() && self.living.is_none()).then(|| source.without_life(rect));
        let source = dry.as_ref().unwrap_or(source);
        let (mut writing, mut buffer) = (Writing::default(), Vec::new());
        // A living tile means what its own terrain's substances say.
        let can_share = self.coloured == source.coloured && self.living.is_none();
        for coord in tile::touching(target) {
            let here = tile::rect_of(coord).intersection(target);
            let there = origin_of(here);
            let has_land = tile::touching(there.intersection(source.bounds())).any(|at| source.tiles.get(at).is_some());
            if self.is_whole_tile(here) && !has_land && replaces_all && self.living.is_none() {
                self.share(coord, None, &mut writing);
            } else if self.is_whole_tile(here) && source.is_whole_tile(there) && can_share {
                self.share(coord, source.tiles.get(tile::locate(there.min).0), &mut writing);
            } else if has_land || self.tiles.get(coord).is_some() {
                let pixels = source.read_pixels(there, &mut buffer);
                self.write_part(&Part::new(coord, here, here), pixels, &mut writing);
            }
        }
        writing.report
    }

    /// All that is in `rect`, kept in `buffer`. The caller sees to it that so many pixels fit in memory.
    pub(crate) fn read_pixels<'a>(&self, rect: Rect, buffer: &'a mut Vec<u8>) -> Pixels<'a> {
        const FITS: &str = "the buffer was sized for the rectangle";
        let area = rect.size()[0] as usize * rect.size()[1] as usize;
        buffer.resize(area * if self.coloured { 6 } else { 2 }, 0);
        let (solidity, rest) = buffer.split_at_mut(area);
        let (materials, rgba) = rest.split_at_mut(area);
        self.read_solidity(rect, solidity).expect(FITS);
        self.read_materials(rect, materials).expect(FITS);
        let pixels = Pixels::new().solidity(solidity).materials(materials);
        if !self.coloured {
            return pixels;
        }
        self.read_rgba(rect, rgba).expect(FITS);
        pixels.rgba(rgba)
    }

    /// Whether `rect` is all of one tile that lies in the level, and nothing more.
    fn is_whole_tile(&self, rect: Rect) -> bool {
        self.bounds().contains(rect.min) && tile::rect_of(tile::locate(rect.min).0).intersection(self.bounds()) == rect
    }

    /// Takes another terrain's tile, or its lack of one, unless the one here is equal.
    fn share(&mut self, coord: Coord, theirs: Option<&Arc<Tile>>, writing: &mut Writing) {
        let ours = self.tiles.get(coord);
        if ours.map(Arc::as_ptr) == theirs.map(Arc::as_ptr) {
            return;
        }
        let [old, new] = [ours, theirs].map(|tile| tile.map_or(&writing.clear, |tile| &**tile));
        let mut wanted = Wanted {
            soft: new.soft,
            hard: *new.hard(),
            decor: *new.decor(),
            written: [u64::MAX; SIDE],
            // What is the very same need not be compared.
            materials: (!old.materials.is_same(&new.materials)).then(|| Rows::of(&new.materials)),
            colours: (!old.shares_colours(new)).then(|| Rows::of(&new.colours)),
        };
        if Difference::find(coord, old, &mut wanted, &mut writing.report).is_some() {
            *self.tiles.slot(coord) = theirs.cloned();
        }
    }
}
