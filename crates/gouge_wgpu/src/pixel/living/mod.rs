//! The look of living land: the surface of liquid, the light of what glows, and debris in the air.
//!
//! These are painted into copies of the tiles before those are uploaded. So they need no pass, pipeline or binding,
//! they shrink and filter as the land does, and every host has them. A tile is dressed again only when it has
//! changed, or when what falls on it from its neighbours has.

mod glow;
mod places;

use glow::{Glow, Light};
use gouge::internal::{PixelParts, PixelTile, Plane, SIDE, SharedPixelTile};
use places::{Coord, indices};
use rustc_hash::{FxHashMap, FxHashSet};

use super::shrink::AREA;

/// A pixel in the air: its index in its tile, and its colour.
type Speck = (usize, [u8; 4]);

/// How much lighter and more opaque a liquid's first two rows are, in 256ths.
const SURFACE: [u32; 2] = [120, 44];

/// What a tile's look takes from outside it.
#[derive(Clone, Default, PartialEq)]
struct Outside {
    /// The pixels of the two rows above it, nearest first, that are not under the open air. Only for a tile with liquid.
    covered: Option<[u64; 2]>,
    light: Option<Light>,
    specks: Vec<Speck>,
}

/// Turns a living terrain's packets into those to draw.
pub(super) struct Dresser {
    /// Tiles across and down.
    counts: [u32; 2],
    /// The terrain's own tiles.
    bare: Vec<Option<SharedPixelTile>>,
    glow: Glow,
    /// What each dressed tile was last dressed with.
    dressed: FxHashMap<Coord, Outside>,
}

impl Dresser {
    /// Starts from the tiles that have been drawn so far, which are bare.
    pub fn new(counts: [u32; 2], bare: Vec<Option<SharedPixelTile>>) -> Dresser {
        Dresser { counts, bare, glow: Glow::default(), dressed: FxHashMap::default() }
    }

    fn tile(&self, [x, y]: Coord) -> Option<&SharedPixelTile> {
        self.bare.get((y.checked_mul(self.counts[0])? + x) as usize)?.as_ref()
    }

    /// Replaces a packet's tiles with dressed ones, and adds the others whose look has changed.
    pub fn dress(&mut self, parts: &mut PixelParts) {
        let [across, down] = self.counts;
        let mut changed = FxHashSet::default();
        for (coord, tile) in parts.packet.tiles.drain(..) {
            self.bare[(coord[1] * across + coord[0]) as usize] = tile;
            changed.insert(coord);
        }
        if self.glow.set_strengths(parts.living.as_ref().map_or([0; 256], |living| living.glows())) {
            let places = (0..down).flat_map(|y| (0..across).map(move |x| [x, y]));
            changed
                .extend(places.filter(|&coord| {
                    self.tile(coord).is_some_and(|tile| tile.pixels_where(|id| id != 0) != [0; SIDE])
                }));
            changed.extend(self.dressed.keys());
        }

        let mut specks = FxHashMap::<Coord, Vec<Speck>>::default();
        let level = gouge::Rect::new([0, 0], parts.size);
        for (at, colour) in parts.living.iter().flat_map(|living| living.fliers()).filter(|(at, _)| level.contains(*at))
        {
            let [x, y] = at.map(|v| v as usize);
            specks.entry([x, y].map(|v| (v / SIDE) as u32)).or_default().push((y % SIDE * SIDE + x % SIDE, colour));
        }

        // The tiles that may look different though they are the same.
        let had_specks = self.dressed.iter().filter(|(_, outside)| !outside.specks.is_empty()).map(|(coord, _)| coord);
        let mut doubtful: Vec<Coord> = specks.keys().chain(had_specks).copied().collect();
        for &coord @ [x, y] in &changed {
            let relit = self.glow.gather(coord, self.bare[(y * across + x) as usize].as_deref());
            let [columns, rows] = [x, y].map(|v| if relit { v.saturating_sub(1)..=v + 1 } else { v..=v });
            doubtful.extend(rows.flat_map(|y| columns.clone().map(move |x| [x, y])).chain([[x, y + 1]]));
        }
        doubtful.retain(|&[x, y]| x < across && y < down);
        doubtful.sort_unstable();
        doubtful.dedup();

        for coord in doubtful {
            let specks = specks.remove(&coord).unwrap_or_default();
            let outside = Outside { covered: self.covered(coord), light: self.glow.light_on(coord), specks };
            let is_bare = outside == Outside::default();
            let is_as_it_was = self.dressed.get(&coord).map_or(is_bare, |last| *last == outside);
            if is_as_it_was && !changed.contains(&coord) {
                continue;
            }
            if is_bare {
                self.dressed.remove(&coord);
                parts.packet.tiles.push((coord, self.tile(coord).cloned()));
            } else {
                let inside = [0, 1].map(|axis| (parts.size[axis] as usize - coord[axis] as usize * SIDE).min(SIDE));
                parts.packet.tiles.push((coord, self.dressed_tile(coord, &outside, inside)));
                self.dressed.insert(coord, outside);
            }
        }
    }

    fn covered(&self, coord @ [x, y]: Coord) -> Option<[u64; 2]> {
        self.tile(coord)?.liquid().filter(|liquid| *liquid != [0; SIDE])?;
        let above = y.checked_sub(1).and_then(|y| self.tile([x, y])).map_or([0; SIDE], |tile| closed(tile));
        Some([above[SIDE - 1], above[SIDE - 2]])
    }

    fn dressed_tile(&self, coord: Coord, outside: &Outside, [width, height]: [usize; 2]) -> Option<SharedPixelTile> {
        let clear = PixelTile::default();
        let tile = self.tile(coord).map_or(&clear, |tile| tile);
        let surface = outside.covered.map_or([[0; SIDE]; 2], |above| surface_of(tile, above));
        if surface[0] == [0; SIDE] && surface[1] == [0; SIDE] && outside.light.is_none() && outside.specks.is_empty() {
            return self.tile(coord).cloned();
        }
        let (mut colours, mut drawn) = (*tile.stored_colours(&mut [[0; 4]; AREA]), tile.drawn());
        for (plane, share) in surface.iter().zip(SURFACE) {
            for index in indices(plane) {
                colours[index] = colours[index].map(|channel| channel + (u32::from(255 - channel) * share / 256) as u8);
            }
        }
        for &(index, colour) in &outside.specks {
            colours[index] = colour;
            drawn[index / SIDE] |= 1 << (index % SIDE);
        }
        if let Some(light) = &outside.light {
            light.shine(&mut colours, &mut drawn);
        }
        // Nothing is drawn outside the level.
        let more = std::array::from_fn(|y| if y < height { drawn[y] & u64::MAX >> (SIDE - width) } else { 0 });
        Some(SharedPixelTile::new(tile.dressed(&colours, &more)))
    }
}

/// Land and liquid.
fn closed(tile: &PixelTile) -> Plane {
    let (solid, liquid) = (tile.solid(), tile.liquid().unwrap_or([0; SIDE]));
    std::array::from_fn(|y| solid[y] | liquid[y])
}

/// The liquid that lies just under the open air, and that which lies just under that.
fn surface_of(tile: &PixelTile, [above, two_above]: [u64; 2]) -> [Plane; 2] {
    let (liquid, closed) = (tile.liquid().unwrap_or([0; SIDE]), closed(tile));
    let up =
        |y: usize, rows: usize| y.checked_sub(rows).map_or_else(|| [above, two_above][rows - y - 1], |y| closed[y]);
    [std::array::from_fn(|y| liquid[y] & !up(y, 1)), std::array::from_fn(|y| liquid[y] & up(y, 1) & !up(y, 2))]
}
