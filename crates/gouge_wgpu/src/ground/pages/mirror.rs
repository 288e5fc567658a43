//! The renderer's share of the ground's tiles, and which pages have anything to show.
//!
//! Each tile marks the pages that can show its pressed texels, at every level. Marks are counted, so a
//! tile or a capture can take its own back without a look at its neighbours.

use gouge::Rect;
use gouge::internal::{PrintTile, SIDE, SharedPrintTile};
use rustc_hash::{FxHashMap, FxHashSet};

use super::key::{Halos, Key};
use crate::ground::constants::TOP_LEVEL;

#[derive(Default)]
pub(super) struct Mirror {
    /// The farthest that a texel can matter to another page, at the widest blur and with the page's border.
    pub halos: Halos,
    /// Each tile, and the texels of it that have ever been pressed.
    tiles: FxHashMap<[u32; 2], (SharedPrintTile, Rect)>,
    /// How many marks each page shows. A page's parent shows every mark that it does.
    marks: FxHashMap<Key, u32>,
    /// The marked pages of the top level.
    pub roots: FxHashSet<Key>,
    /// Pages that have gained their first mark or lost their last.
    pub toggled: Vec<Key>,
}

/// How a tile changed.
pub(super) struct Difference {
    pub texels: Rect,
    pub shallower: bool,
}

impl Mirror {
    pub fn new(halos: Halos) -> Mirror {
        Mirror { halos, ..Mirror::default() }
    }

    /// The pages that can show these texels.
    fn showing(&self, texels: Rect) -> impl Iterator<Item = Key> + use<> {
        (0..=TOP_LEVEL).zip(self.halos).flat_map(move |(level, halo)| Key::touching(level, texels, halo))
    }

    /// The texels of a tile that have ever been pressed.
    pub fn pressed(&self, coord: [u32; 2]) -> Option<Rect> {
        self.tiles.get(&coord).map(|(_, pressed)| *pressed)
    }

    pub fn tile(&self, coord: [u32; 2]) -> Option<&SharedPrintTile> {
        self.tiles.get(&coord).map(|(tile, _)| tile)
    }

    pub fn is_marked(&self, key: Key) -> bool {
        self.marks.contains_key(&key)
    }

    pub fn mark(&mut self, texels: Rect) {
        for key in self.showing(texels) {
            let marks = self.marks.entry(key).or_default();
            *marks += 1;
            if *marks == 1 {
                self.toggled.push(key);
                if key.level == TOP_LEVEL {
                    self.roots.insert(key);
                }
            }
        }
    }

    /// Takes back a [`mark`](Self::mark) of the same texels.
    pub fn unmark(&mut self, texels: Rect) {
        for key in self.showing(texels) {
            let Some(marks) = self.marks.get_mut(&key) else { continue };
            *marks -= 1;
            if *marks == 0 {
                self.marks.remove(&key);
                self.roots.remove(&key);
                self.toggled.push(key);
            }
        }
    }

    /// Takes a tile from a packet, and moves its marks.
    pub fn replace(&mut self, coord: [u32; 2], new: Option<SharedPrintTile>, fallen: u64) -> Difference {
        let (old, marked) = self.tiles.remove(&coord).unzip();
        let marked = marked.unwrap_or_default();
        let mut difference = compare(coord, old.as_deref(), new.as_deref(), fallen);
        let pressed = match new.as_deref() {
            // What snow has filled shows again if the clock goes back.
            Some(tile) if tile.refilled(fallen) > 0 => marked.union(compare(coord, None, Some(tile), 0).texels),
            Some(_) => marked.union(difference.texels),
            None => Rect::default(),
        };
        if pressed != marked {
            // In this order, a page that shows both never loses its last mark.
            self.mark(pressed);
            self.unmark(marked);
        }
        match new {
            Some(tile) => drop(self.tiles.insert(coord, (tile, pressed))),
            // Snowfall may have filled it since it was last drawn, which the comparison cannot see.
            None => difference.texels = marked,
        }
        difference
    }

    /// Visits the tiles under a page, with their pressed texels.
    pub fn under(&self, key: Key, visit: &mut impl FnMut([u32; 2], Rect)) {
        match key.level {
            0 => self.pressed(key.page).into_iter().for_each(|pressed| visit(key.page, pressed)),
            _ => key.children().filter(|&child| self.is_marked(child)).for_each(|child| self.under(child, visit)),
        }
    }
}

/// Where two tiles differ, once each is filled by the snow that has fallen on it. No tile is an untouched one.
fn compare(coord: [u32; 2], old: Option<&PrintTile>, new: Option<&PrintTile>, fallen: u64) -> Difference {
    static UNTOUCHED: PrintTile = PrintTile { depths: [0; SIDE * SIDE], fallen: 0 };
    let (old, new) = (old.unwrap_or(&UNTOUCHED), new.unwrap_or(&UNTOUCHED));
    let (old_refill, new_refill) = (old.refilled(fallen), new.refilled(fallen));
    // Differences are gathered with OR and no branch, so that a row compiles to vector code. A column
    // is not 0 if any of its texels differ, and a row has a bit.
    let mut columns = [0u16; SIDE];
    let mut rows = 0u64;
    let mut shallower = 0;
    let pairs = old.depths.as_chunks::<SIDE>().0.iter().zip(new.depths.as_chunks::<SIDE>().0);
    for (z, (before, after)) in pairs.enumerate().filter(|(_, (a, b))| old_refill != new_refill || a != b) {
        let mut differs = 0;
        for ((column, before), after) in columns.iter_mut().zip(before).zip(after) {
            let (before, after) = (before.saturating_sub(old_refill), after.saturating_sub(new_refill));
            *column |= before ^ after;
            differs |= before ^ after;
            shallower |= before.saturating_sub(after);
        }
        rows |= u64::from(differs != 0) << z;
    }
    let left = columns.iter().position(|&column| column != 0);
    let right = columns.iter().rposition(|&column| column != 0);
    let texels = left.zip(right).map(|(left, right)| {
        let (top, end) = (rows.trailing_zeros(), u64::BITS - rows.leading_zeros());
        let min = [coord[0] * SIDE as u32 + left as u32, coord[1] * SIDE as u32 + top];
        Rect::new(min.map(|v| v as i32), [(right + 1 - left) as u32, end - top])
    });
    Difference { texels: texels.unwrap_or_default(), shallower: shallower != 0 }
}
