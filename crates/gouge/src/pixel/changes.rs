//! Telling readers what changed.

use super::living::look::LivingParts;
use super::tile::Tile;
use super::{Edges, PixelTerrain};
use crate::Cursor;
use crate::image::Image;
use crate::rect::Rect;
use crate::tile::{self, Packet};

/// What changed in a [`PixelTerrain`] since a cursor. It borrows nothing and can go to another
/// thread, where later edits do not alter it.
pub struct PixelChanges(PixelParts);

/// The inside of a [`PixelChanges`].
pub struct PixelParts {
    /// The level's size.
    pub size: [u32; 2],
    /// The level's background, in a packet of the whole level.
    pub background: Option<Image>,
    /// Whether the left, right, top and bottom edges are solid.
    pub solid_edges: [bool; 4],
    /// What living land needs besides.
    pub living: Option<LivingParts>,
    /// The changed tiles.
    pub packet: Packet<Tile>,
}

/// Opens a packet, for a renderer.
pub fn pixel_parts(changes: PixelChanges) -> PixelParts {
    changes.0
}

impl PixelTerrain {
    /// What changed since `cursor` was last passed here. It costs only the tiles that changed.
    ///
    /// ```
    /// # use gouge::{Brush, Cursor, PixelTerrain};
    /// # let mut terrain = PixelTerrain::builder().size([640, 480]).solid([120, 80, 40]).build()?;
    /// let mut cursor = Cursor::new();
    /// assert!(terrain.changes(&mut cursor).is_whole());
    ///
    /// terrain.carve(&Brush::circle(8), [100, 100]);
    /// for rect in terrain.changes(&mut cursor).rects() {
    ///     let mut rgba = vec![0; 4 * (rect.size()[0] * rect.size()[1]) as usize];
    ///     terrain.read_rgba(rect, &mut rgba)?; // ready for your own texture
    /// }
    /// # Ok::<(), gouge::Error>(())
    /// ```
    pub fn changes(&self, cursor: &mut Cursor) -> PixelChanges {
        let packet = cursor.collect(&self.tiles);
        let background = self.background.as_ref().filter(|_| packet.span.is_whole()).cloned();
        let Edges { low: [left, top], high: [right, bottom] } = self.edges();
        let living = self
            .living
            .as_ref()
            .map(|living| LivingParts { chemistry: living.chemistry.clone(), fliers: living.fliers.clone() });
        PixelChanges(PixelParts {
            living,
            size: self.size,
            background,
            solid_edges: [left, right, top, bottom],
            packet,
        })
    }
}

impl PixelChanges {
    /// Whether this is the whole level, for a cursor that had not seen it. The reader should then
    /// clear its copy: [`rects`](Self::rects) leaves out what is empty.
    pub fn is_whole(&self) -> bool {
        self.0.packet.span.is_whole()
    }

    /// Whether there is nothing for the reader to do.
    pub fn is_empty(&self) -> bool {
        let has_fliers = self.0.living.as_ref().is_some_and(|living| !living.fliers.is_empty());
        !self.is_whole() && self.0.packet.tiles.is_empty() && !has_fliers
    }

    /// Rectangles inside the level that do not overlap, and hold every changed pixel.
    pub fn rects(&self) -> impl Iterator<Item = Rect> {
        let level = Rect::new([0, 0], self.0.size);
        self.0.packet.tiles.iter().map(move |(coord, _)| tile::rect_of(*coord).intersection(level))
    }
}

impl std::fmt::Debug for PixelChanges {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PixelChanges").field("whole", &self.is_whole()).field("rects", &self.rects().count()).finish()
    }
}
