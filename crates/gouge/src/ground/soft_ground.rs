//! The ground itself: its pressed depths, and the ways that they change.

use std::sync::Arc;

use triomphe::Arc as Shared;

use super::climate::Climate;
use super::epochs::{Clears, Epochs};
use super::freeing::Round;
use super::hash_cache::HashCache;
use super::land::Land;
use super::stain::Stains;
use super::stain::tile::StainTile;
use super::tile::{DEPTH_UNIT, Marks, Tile};
use super::{Place, Point};
use crate::error::{Error, require};
use crate::rect::Rect;
use crate::tile::{self, Coord, Grid, SIDE};

/// Steps of the snowfall clock to a [`DEPTH_UNIT`]: it counts nanometres, so that a frame's share
/// of a light fall is not rounded away.
const CLOCK_STEPS: u64 = 100_000;

/// A level of snow, sand or mud, up to 16 km a side, that keeps every print. Lengths are in metres, and y is up.
///
/// A soft layer lies on the bare ground, and each texel remembers the deepest that it was pressed.
/// This is the CPU copy: it answers queries with no GPU, and renderers follow it through
/// [`changes`](Self::changes). A clone is cheap, since it shares every tile until one side writes it.
///
/// ```
/// use gouge::{Shape, SoftGround};
///
/// let mut ground = SoftGround::new([100.0, 100.0])?;
/// ground.press(&Shape::cuboid([0.5; 3]), [10.0, 0.6, 10.0])?;
/// assert_eq!(ground.depth([10.0, 10.0]), Some(0.2));
/// assert_eq!(ground.height([20.0, 10.0]), Some(0.3));
/// assert_eq!(ground.height([-1.0, 10.0]), None);
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone)]
pub struct SoftGround {
    pub(crate) land: Arc<Land>,
    pub(crate) tiles: Grid<Tile>,
    /// All the snow that has ever fallen.
    pub(crate) clock: u64,
    pub(crate) blur: f32,
    pub(crate) clears: Clears,
    pub(crate) epochs: Epochs,
    pub(crate) stains: Stains,
    pub(crate) climate: Climate,
    /// These two are for the prints, and then the stains.
    pub(super) rounds: [Round; 2],
    pub(super) hashes: [HashCache; 2],
    pub(super) name: Arc<str>,
}

impl SoftGround {
    pub(crate) fn on(land: Arc<Land>) -> SoftGround {
        SoftGround {
            tiles: Grid::new(land.texels),
            clock: 0,
            blur: land.default_blur(),
            land,
            clears: Clears::default(),
            epochs: Epochs::default(),
            stains: Stains::default(),
            climate: Climate::default(),
            rounds: Default::default(),
            hashes: Default::default(),
            name: Arc::default(),
        }
    }

    /// The level's name, which saves keep and errors quote. It starts empty, and is not hashed.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Names the level.
    pub fn set_name(&mut self, name: impl Into<String>) {
        self.name = name.into().into();
    }

    /// Metres along x and z.
    pub fn size(&self) -> [f32; 2] {
        self.land.size.map(|side| side as f32)
    }

    /// The level's corner of least x and z.
    pub fn origin(&self) -> Point {
        Point(self.land.origin)
    }

    /// The side of a texel. Texel (i, j) is centred ((i + 0.5), (j + 0.5)) of them from the origin.
    pub fn texel(&self) -> f32 {
        self.land.texel as f32
    }

    /// The total of snowfall, in [`DEPTH_UNIT`]s.
    #[inline]
    pub(crate) fn fallen(&self) -> u64 {
        // Rounded, or a fall of 0.03 m, which as an `f32` is a shade less, would come a unit short.
        self.clock.saturating_add(CLOCK_STEPS / 2) / CLOCK_STEPS
    }

    /// A texel's pressed depth in [`DEPTH_UNIT`]s, 0 outside the level.
    #[inline]
    pub(crate) fn depth_at(&self, texel: [i32; 2]) -> u16 {
        let (coord, [x, z]) = tile::locate(texel);
        let tile = self.land.bounds().contains(texel).then(|| self.tiles.get(coord)).flatten();
        tile.map_or(0, |tile| tile.depth(x, z, self.fallen()))
    }

    /// Deepens each texel of `part`, which lies in one tile, to its value in the rows that `row`
    /// gives by z. A tile that would not change is left alone. Returns whether it changed.
    pub(crate) fn deepen<'a>(&mut self, coord: Coord, part: Rect, row: impl Fn(i32) -> &'a [u16]) -> bool {
        let (fallen, left) = (self.fallen(), part.min[0] as usize % SIDE);
        let start = |z: i32| z as usize % SIDE * SIDE + left;
        let deeper = |z: &i32| match self.tiles.get(coord) {
            Some(tile) => {
                let (pairs, refilled) = (row(*z).iter().zip(&tile.depths[start(*z)..]), tile.refilled(fallen));
                pairs.fold(false, |any, (new, old)| any | (*new > old.saturating_sub(refilled)))
            }
            None => row(*z).iter().fold(0, |all, new| all | new) != 0,
        };
        let Some(first) = (part.min[1]..part.max[1]).find(deeper) else { return false };
        let tile = Tile::open(self.tiles.slot(coord), fallen);
        for z in first..part.max[1] {
            tile.depths[start(z)..].iter_mut().zip(row(z)).for_each(|(old, new)| *old = (*old).max(*new));
        }
        true
    }

    /// Removes every print and stain. Captures and deltas that were taken before this and arrive after it are dropped.
    pub fn clear(&mut self) {
        self.clear_texels(self.land.bounds());
    }

    /// Removes the prints and stains in the rectangle between two corners. Captures that were taken before this
    /// and arrive after it leave nothing there. It fails if a corner is NaN.
    pub fn clear_region(&mut self, corner: impl Into<Place>, opposite: impl Into<Place>) -> Result<(), Error> {
        let corners = [corner.into(), opposite.into()];
        require(corners.iter().flat_map(|place| place.0).all(|v| !v.is_nan()), "corners", corners, "numbers")?;
        let [a, b] = corners.map(|place| self.land.to_texels(place));
        self.clear_texels(self.land.covered([0, 1].map(|i| a[i].min(b[i])), [0, 1].map(|i| a[i].max(b[i]))));
        Ok(())
    }

    fn clear_texels(&mut self, rect: Rect) {
        if rect.is_empty() {
            return;
        }
        self.clears.push(rect);
        let (epoch, everything) = (self.epochs.begin(), rect == self.land.bounds());
        if everything {
            (self.epochs.level, self.epochs.tiles) = (epoch, None);
        }
        // Untouched tiles take the epoch too, against prints still on their way, unless they are many.
        let few = !everything && rect.size().iter().all(|&side| side <= 64 * SIDE as u32);
        let mut touched = if few { tile::touching(rect).collect() } else { self.places() };
        touched.retain(|&coord| !everything || self.is_marked(coord));
        let fallen = self.fallen();
        for (coord, part) in touched.into_iter().map(|coord| (coord, tile::rect_of(coord).intersection(rect))) {
            if !part.is_empty() {
                self.epochs.set(self.land.texels, coord, epoch);
                erase(self.tiles.slot(coord), part, fallen);
                if self.stains.get(coord).is_some() {
                    erase(self.stains.grid(self.land.texels).slot(coord), part, fallen);
                }
            }
        }
    }

    /// Lets this much snow fall: it is taken off the depth of every print, and fades stains. The call
    /// frees a few tiles that have filled and touches no other, and many small falls come to the same as
    /// one large one. It takes 0 to 1000 m.
    pub fn refill(&mut self, metres: f32) -> Result<(), Error> {
        require((0.0..=1e3).contains(&metres), "refill", metres, "from 0 to 1000 m")?;
        let steps = (f64::from(metres) / DEPTH_UNIT * CLOCK_STEPS as f64).round();
        self.clock = self.clock.saturating_add(steps as u64);
        self.free_filled();
        Ok(())
    }

    pub(super) fn free_filled(&mut self) {
        let (fallen, [prints, stains]) = (self.fallen(), &mut self.rounds);
        if fallen > 0 {
            prints.go_on(&mut self.tiles, fallen);
            self.stains.tiles.iter_mut().for_each(|tiles| stains.go_on(tiles, fallen));
        }
    }

    /// The places where a peer may hold a tile that we freed after `snapshot`, or ever if there is none.
    pub(super) fn freed_since(&self, snapshot: Option<&SoftGround>) -> Vec<Coord> {
        let (mut places, [prints, stains]) = (Vec::new(), &self.rounds);
        prints.freed_since(&self.tiles, snapshot.map(|ground| &ground.tiles), |coord| places.push(coord));
        if let Some(tiles) = &self.stains.tiles {
            let then = snapshot.and_then(|ground| ground.stains.tiles.as_ref());
            stains.freed_since(tiles, then, |coord| places.push(coord));
        }
        places
    }

    /// Gives a tile an epoch, and has cursors see what it holds.
    pub(crate) fn set_epoch(&mut self, coord: Coord, epoch: u64) {
        self.epochs.set(self.land.texels, coord, epoch);
        self.tiles.slot(coord);
        self.stains.put(self.land.texels, coord, self.stains.get(coord).cloned());
    }

    /// Whether a place has a tile of prints or of stains.
    pub(super) fn is_marked(&self, coord: Coord) -> bool {
        self.tiles.get(coord).is_some() || self.stains.get(coord).is_some()
    }

    /// Every place that has, or has had, a tile or an epoch.
    pub(crate) fn places(&self) -> Vec<Coord> {
        let mut places = Vec::new();
        self.tiles.changed_since(0, |coord, _| places.push(coord));
        if let Some(stains) = &self.stains.tiles {
            stains.changed_since(0, |coord, _| places.push(coord));
            places.sort_unstable();
            places.dedup();
        }
        places
    }

    /// The bytes that hold the prints and stains.
    pub fn memory(&self) -> usize {
        let epochs = self.epochs.tiles.as_ref().map_or(0, |tiles| tiles.memory(|_| size_of::<u64>()));
        let stains = self.stains.tiles.as_ref().map_or(0, |tiles| tiles.memory(|_| size_of::<StainTile>()));
        self.tiles.memory(|_| size_of::<Tile>()) + stains + epochs
    }
}

/// Empties `part` of a tile, and frees the tile if nothing is left.
fn erase<T: Marks>(slot: &mut Option<Shared<T>>, part: Rect, fallen: u64) {
    let ([x, top], [width, height]) = (tile::locate(part.min).1, part.size().map(|side| side as usize));
    slot.take_if(|_| [width, height] == [SIDE; 2]);
    if let Some(tile) = slot.as_mut().map(Shared::make_mut) {
        (top..top + height).map(|z| z * SIDE + x).for_each(|start| tile.erase(start..start + width));
    }
    slot.take_if(|tile| tile.is_filled(fallen));
}

impl std::fmt::Debug for SoftGround {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SoftGround").field("size", &self.size()).field("texel", &self.texel()).finish_non_exhaustive()
    }
}
