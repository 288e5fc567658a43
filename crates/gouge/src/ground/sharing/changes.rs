//! Telling readers what changed.

use std::sync::Arc;

use super::cover::cover;
use super::epochs::Clears;
use crate::Cursor;
use crate::ground::layers::clumps::ClumpTile;
use crate::ground::layers::moved::MovedTile;
use crate::ground::layers::prints::PrintTile;
use crate::ground::layers::stains::StainTile;
use crate::ground::layers::{LayerChanges, Layers};
use crate::ground::level::Land;
use crate::ground::marking::Stamp;
use crate::ground::textures::Textures;
use crate::ground::water::BrimTile;
use crate::ground::weather::state::SECOND;
use crate::ground::{SoftGround, Weather};
use crate::rect::Rect;
use crate::tile::{self, Coord, Grid, Packet};

/// A height is drawn between the texels round it, and a normal reads the heights a texel farther out.
const NORMAL_TEXELS: u16 = 2;

/// What changed in a [`SoftGround`] since a cursor. It borrows nothing and can go to another
/// thread, where later presses do not alter it.
pub struct GroundChanges {
    parts: GroundParts,
    /// The wider of the blur's radius now and at the cursor.
    widest_blur: f32,
    /// Whether snow has piled up since the cursor, or the ground has been moved, which changes every height.
    has_risen: bool,
    /// Every mark, if snow or a new blur has changed them all. They are shared and not listed, so that a
    /// reader which has no use for their rectangles does not pay for the length of the trail.
    all_marks: Option<AllMarks>,
}

struct AllMarks(Grid<PrintTile>, Grid<StainTile>, Grid<MovedTile>, Grid<ClumpTile>);

impl AllMarks {
    fn has_any_in(&self, near: Rect) -> bool {
        self.0.has_any_in(near) || self.1.has_any_in(near) || self.2.has_any_in(near) || self.3.has_any_in(near)
    }

    fn list(&self, tiles: &mut Vec<Coord>) {
        self.0.for_each(|coord, _| tiles.push(coord));
        self.1.for_each(|coord, _| tiles.push(coord));
        self.2.for_each(|coord, _| tiles.push(coord));
        self.3.for_each(|coord, _| tiles.push(coord));
    }
}

/// The inside of a [`GroundChanges`].
pub struct GroundParts {
    /// The ground's fixed part.
    pub land: Arc<Land>,
    /// Its state when the packet was made.
    pub stamp: Stamp,
    /// The regions lately cleared.
    pub clears: Clears,
    /// The metres by which the highest heap or clump stands over the untouched top.
    pub heap: f64,
    /// The blur's radius in texels.
    pub blur: f32,
    /// The changed tiles of each layer.
    pub layers: LayerChanges,
    /// The weather.
    pub weather: Weather,
    /// The flood's height above the origin.
    pub water_level: Option<f32>,
    /// From 0 to 1.
    pub wetness: f32,
    /// Unless it is dry: how far under its brim each puddle lies, and the tiles of brims that have changed.
    pub puddles: Option<(f32, Packet<BrimTile>)>,
    /// An artist's, if it has any.
    pub textures: Option<Arc<Textures>>,
    /// The weather's time past a whole second, in seconds.
    pub phase: f64,
}

/// Opens a packet, for a renderer.
pub fn ground_parts(changes: GroundChanges) -> GroundParts {
    changes.parts
}

impl SoftGround {
    /// What changed since `cursor` was last passed here. It costs only the tiles that changed.
    pub fn changes(&self, cursor: &mut Cursor) -> GroundChanges {
        let parts = GroundParts {
            land: self.land.clone(),
            stamp: self.stamp(),
            clears: self.clears.clone(),
            heap: self.highest_heap() + self.highest_clump(),
            blur: self.blur_radius(),
            layers: self.layers.collect(cursor.readings(&self.layers.prints.tiles)),
            weather: self.weather(),
            water_level: self.flood_height().map(|height| height as f32),
            wetness: self.wetness(),
            puddles: self
                .puddle_drop()
                .and_then(|drop| Some((drop as f32, self.puddles.changes(self.puddle_source(), &mut cursor.puddles)?))),
            textures: self.staging.textures.clone(),
            phase: self.weather.now.phase as f64 / SECOND as f64,
        };
        let now = (self.fallen(), parts.blur);
        let before = cursor.snow_and_blur.replace(now);
        // A whole packet has every mark already.
        let before = if parts.layers.prints.span.is_whole() { Some(now) } else { before };
        let (piled, placement) = (self.land.layer.raised, self.land.placement);
        let was = (std::mem::replace(&mut cursor.piled, piled), std::mem::replace(&mut cursor.placement, placement));
        GroundChanges {
            has_risen: was != (piled, placement) && !parts.layers.prints.span.is_whole(),
            widest_blur: before.map_or(parts.blur, |(_, blur)| blur.max(parts.blur)),
            all_marks: (before != Some(now)).then(|| {
                let Layers { prints, stains, moved, clumps, .. } = &self.layers;
                AllMarks(prints.tiles.clone(), stains.tiles.clone(), moved.tiles.clone(), clumps.tiles.clone())
            }),
            parts,
        }
    }
}

impl GroundChanges {
    /// Whether this is the whole level, for a cursor that had not seen it. The reader should then take all
    /// that [`rects`](Self::rects) leaves out to be untouched.
    pub fn is_whole(&self) -> bool {
        self.parts.layers.prints.span.is_whole()
    }

    /// Whether any of these texels may have changed. Unlike [`rects`](Self::rects), it does not cost the whole trail
    /// when snow has fallen, nor much more for a large rectangle than a small one, so it suits colliders and chunks.
    pub fn touches(&self, texels: Rect) -> bool {
        let GroundParts { land, layers, .. } = &self.parts;
        let near = texels.grown(self.margin()).intersection(land.bounds());
        let was_written = |coord: Coord| !tile::rect_of(coord).intersection(near).is_empty();
        self.has_risen
            || self.is_whole()
            || written(layers).any(was_written)
            || self.all_marks.as_ref().is_some_and(|marks| marks.has_any_in(near))
    }

    /// How far beyond a tile a change to it shows.
    fn margin(&self) -> u16 {
        self.parts.land.soils.influence(0, self.widest_blur).max(1) + NORMAL_TEXELS
    }

    /// Rectangles of texels that do not overlap, lie within [`SoftGround::bounds`], and hold every place whose
    /// height, normal, depth or stain has changed. That includes rims and slumped walls beside a print, and every
    /// mark once snow has fallen or the blur has changed. Snow that piles up changes the whole level, as does a new placement. Water is not counted.
    ///
    /// ```
    /// # use gouge::{Cursor, Shape, SoftGround};
    /// # let mut ground = SoftGround::new([100.0, 100.0])?;
    /// let mut cursor = Cursor::new();
    /// ground.press(&Shape::sphere(0.25), [10.0, 0.4, 10.0])?;
    /// for rect in ground.changes(&mut cursor).rects() {
    ///     let mut heights = vec![0.0; (rect.size()[0] * rect.size()[1]) as usize];
    ///     ground.read_heights(rect, 1, &mut heights)?; // ready for your own mesh
    /// }
    /// assert_eq!(ground.changes(&mut cursor).rects().count(), 0);
    /// # Ok::<(), gouge::Error>(())
    /// ```
    pub fn rects(&self) -> impl Iterator<Item = Rect> + use<> {
        let GroundParts { land, layers, .. } = &self.parts;
        if self.has_risen {
            return vec![land.bounds()].into_iter();
        }
        let mut tiles = Vec::from_iter(written(layers));
        self.all_marks.iter().for_each(|marks| marks.list(&mut tiles));
        cover(tiles, self.margin(), land.bounds()).into_iter()
    }
}

fn written(LayerChanges { prints, stains, moved, clumps, .. }: &LayerChanges) -> impl Iterator<Item = Coord> {
    let (prints, stains) = (prints.tiles.iter().map(|tile| tile.0), stains.tiles.iter().map(|tile| tile.0));
    prints.chain(stains).chain(moved.tiles.iter().map(|tile| tile.0)).chain(clumps.tiles.iter().map(|tile| tile.0))
}

impl std::fmt::Debug for GroundChanges {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("GroundChanges").field("tiles", &self.parts.layers.prints.tiles.len()).finish_non_exhaustive()
    }
}
