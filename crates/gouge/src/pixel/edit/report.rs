//! What an edit did.

use crate::image::Rgba;
use crate::pixel::Material;
use crate::pixel::tile::{Channel, Plane, Tile, count, ones};
use crate::rect::Rect;
use crate::tile::{self, Coord, SIDE};
use crate::wide::widest;

/// What an edit did.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(super) removed: u64,
    pub(super) added: u64,
    pub(super) painted: u64,
    pub(super) bounds: Rect,
    /// Set if pixels that are drawn but not solid came or went. No count has them, since a server has none.
    pub(super) drawn_changed: bool,
    /// Boxed so that a plain report stays small and allocates nothing.
    details: Option<Box<Details>>,
}

#[derive(Clone, Debug, Default)]
struct Details {
    by_material: Vec<(Material, u64)>,
    debris: Debris,
}

impl Report {
    /// How many solid pixels a carve or a write removed.
    pub fn removed(&self) -> u64 {
        self.removed
    }

    /// How many pixels a fill, a stamp or a write made land of.
    pub fn added(&self) -> u64 {
        self.added
    }

    /// How many solid pixels lay under a paint, a conversion or a carve's rim, or got another layer or material
    /// from a write.
    pub fn painted(&self) -> u64 {
        self.painted
    }

    /// The smallest rectangle around the pixels counted, or `None` if there were none.
    pub fn bounds(&self) -> Option<Rect> {
        (!self.bounds.is_empty()).then_some(self.bounds)
    }

    /// Whether the edit met nothing, and so left the terrain as it was. Unlike the counts and the bounds, this
    /// heeds pixels that are drawn but not solid.
    pub fn is_empty(&self) -> bool {
        self.bounds.is_empty() && !self.drawn_changed
    }

    /// The removed pixels of each material, by rising id. Empty unless the edit asked to
    /// [`count_materials`](super::Edit::count_materials).
    pub fn by_material(&self) -> &[(Material, u64)] {
        self.details.as_ref().map_or(&[], |details| &details.by_material)
    }

    /// The removed pixels. Empty unless the edit asked for [`debris`](super::Edit::debris).
    pub fn debris(&self) -> &Debris {
        static NONE: Debris = Debris { tiles: Vec::new() };
        self.details.as_ref().map_or(&NONE, |details| &details.debris)
    }

    /// `bounds` may be inside out if nothing was removed.
    #[inline(always)]
    pub(super) fn carved(removed: u64, bounds: Rect, drawn_changed: bool) -> Report {
        Report { removed, bounds, drawn_changed, ..Report::default() }
    }

    /// Widens the bounds to a tile's `pixels`, and returns their number.
    pub(super) fn include(&mut self, coord: Coord, pixels: &Plane) -> u64 {
        // A bit for each column and for each row that has any.
        let (count, columns, rows) = widest(
            #[inline(always)]
            || {
                let (mut count, mut columns, mut rows) = (0, 0, 0u64);
                for (y, row) in pixels.iter().enumerate() {
                    count += u64::from(row.count_ones());
                    columns |= row;
                    rows |= u64::from(*row != 0) << y;
                }
                (count, columns, rows)
            },
        );
        if let Some(bottom) = rows.checked_ilog2() {
            self.widen(coord, columns, rows.trailing_zeros() as usize, bottom as usize);
        }
        count
    }

    /// Widens the bounds to some `columns` of a tile, from row `top` to row `bottom`.
    #[inline(always)]
    pub(super) fn widen(&mut self, coord: Coord, columns: u64, top: usize, bottom: usize) {
        let [x, y] = tile::rect_of(coord).min;
        let min = [x + columns.trailing_zeros() as i32, y + top as i32];
        let max = [x + SIDE as i32 - columns.leading_zeros() as i32, y + bottom as i32 + 1];
        self.bounds = self.bounds.union(Rect { min, max });
    }

    /// Notes a tile that changed, with the pixels that were removed, added and painted in it. There may be none.
    pub(crate) fn count_changed_tile(&mut self, coord: Coord, pixels: [&Plane; 3]) {
        let count = |plane: &Plane| if *plane == tile::EMPTY { 0 } else { self.include(coord, plane) };
        let [removed, added, painted] = pixels.map(count);
        self.removed += removed;
        self.added += added;
        self.painted += painted;
        self.drawn_changed = true;
    }

    pub(super) fn count_materials(&mut self, tile: &Tile, removed: &Plane) {
        let counts = &mut self.details.get_or_insert_default().by_material;
        let mut add = |material: Material, pixels: u64| match counts.binary_search_by_key(&material, |entry| entry.0) {
            Ok(index) => counts[index].1 += pixels,
            Err(index) => counts.insert(index, (material, pixels)),
        };
        match &tile.materials {
            Channel::Uniform(material) => add(*material, count(removed)),
            varied => (0..SIDE).for_each(|y| ones(removed[y]).for_each(|x| add(varied.get(x, y), 1))),
        }
    }

    pub(super) fn keep_debris(&mut self, coord: Coord, tile: &Tile, removed: &Plane) {
        let piece = Tile {
            soft: *removed,
            colours: tile.colours.clone(),
            materials: tile.materials.clone(),
            ..Tile::default()
        };
        self.details.get_or_insert_default().debris.tiles.push((coord, piece));
    }
}

/// The pixels that a carve removed, in the colours that they had. Later edits do not alter it.
#[derive(Clone, Default)]
pub struct Debris {
    /// The removed bits of each tile, sharing the colours that the tile had at the time.
    pub(crate) tiles: Vec<(Coord, Tile)>,
}

impl Debris {
    /// Each pixel's place and colour.
    pub fn pixels(&self) -> impl Iterator<Item = ([i32; 2], Rgba)> {
        self.tiles.iter().flat_map(|(coord, tile)| {
            let [left, top] = tile::rect_of(*coord).min;
            (0..SIDE).flat_map(move |y| {
                ones(tile.soft[y]).map(move |x| ([left + x as i32, top + y as i32], tile.colours.get(x, y)))
            })
        })
    }
}

/// Each tile of some debris: its top left pixel, its removed pixels, and what holds their colours.
pub fn debris_tiles(debris: &Debris) -> impl Iterator<Item = ([i32; 2], &Plane, &Tile)> {
    debris.tiles.iter().map(|(coord, tile)| (tile::rect_of(*coord).min, &tile.soft, tile))
}

impl std::fmt::Debug for Debris {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Debris({} pixels)", self.tiles.iter().map(|(_, tile)| count(&tile.soft)).sum::<u64>())
    }
}
