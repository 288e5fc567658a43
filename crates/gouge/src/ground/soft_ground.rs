//! The ground itself: its pressed depths, and the ways that they change.

use std::sync::Arc;

use triomphe::Arc as Shared;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::land::Land;
use super::tile::{DEPTH_UNIT, Tile};
use super::{Place, Point};
use crate::error::{Error, require};
use crate::rect::Rect;
use crate::tile::{self, Coord, Grid, SIDE};

/// Steps of the snowfall clock to a [`DEPTH_UNIT`]: it counts nanometres, so that a frame's share
/// of a light fall is not rounded away.
const CLOCK_STEPS: u64 = 100_000;

/// How many clears are remembered. A capture older than all of them is dropped whole.
const REMEMBERED_CLEARS: usize = 4096;

/// A level of snow, up to 16 km a side, that keeps every print. Lengths are in metres, and y is up.
///
/// A soft layer lies on the bare ground, and each texel remembers the deepest that it was pressed.
/// This is the CPU copy: it answers queries with no GPU, and renderers follow it through
/// [`changes`](Self::changes). A clone is cheap, since it shares every tile until one side writes it.
#[derive(Clone)]
pub struct SoftGround {
    pub(crate) land: Arc<Land>,
    pub(crate) tiles: Grid<Tile>,
    /// All the snow that has ever fallen.
    pub(crate) clock: u64,
    pub(crate) blur: f32,
    pub(crate) clears: Clears,
}

/// The latest regions cleared. Each clear begins an epoch.
#[derive(Clone, Default)]
pub struct Clears {
    /// How many there have ever been.
    pub epoch: u64,
    latest: Arc<Vec<Rect>>,
}

impl Clears {
    /// The regions cleared since `epoch`, or `None` if that is too long ago to say.
    pub fn since(&self, epoch: u64) -> Option<&[Rect]> {
        let count = usize::try_from(self.epoch.checked_sub(epoch)?).ok()?;
        Some(&self.latest[self.latest.len().checked_sub(count)?..])
    }

    fn push(&mut self, rect: Rect) {
        let latest = Arc::make_mut(&mut self.latest);
        if latest.len() == 2 * REMEMBERED_CLEARS {
            latest.drain(..REMEMBERED_CLEARS);
        }
        latest.push(rect);
        self.epoch += 1;
    }
}

impl SoftGround {
    pub(super) fn on(land: Arc<Land>) -> SoftGround {
        let blur = 3.0 * land.texel as f32;
        SoftGround { tiles: Grid::new(land.texels), land, clock: 0, blur, clears: Clears::default() }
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
        let tile = Shared::make_mut(self.tiles.slot(coord).get_or_insert_with(|| Shared::new(Tile::new(fallen))));
        tile.catch_up(fallen);
        for z in first..part.max[1] {
            tile.depths[start(z)..].iter_mut().zip(row(z)).for_each(|(old, new)| *old = (*old).max(*new));
        }
        true
    }

    /// Removes every print. Captures that were taken before this and arrive after it are dropped.
    pub fn clear(&mut self) {
        self.clear_texels(self.land.bounds());
    }

    /// Removes the prints in the rectangle between two corners. Captures that were taken before this
    /// and arrive after it leave nothing there. It fails if a corner is NaN.
    pub fn clear_region(&mut self, corner: impl Into<Place>, opposite: impl Into<Place>) -> Result<(), Error> {
        let corners = [corner.into(), opposite.into()];
        require(corners.iter().flat_map(|place| place.0).all(|v| !v.is_nan()), "corners", corners, "numbers")?;
        let [a, b] = corners.map(|place| self.land.to_texels(place));
        self.clear_texels(self.land.covered([0, 1].map(|i| a[i].min(b[i])), [0, 1].map(|i| a[i].max(b[i]))));
        Ok(())
    }

    fn clear_texels(&mut self, rect: Rect) {
        self.clears.push(rect);
        let mut touched = Vec::new();
        if rect.size().iter().all(|&side| side <= 64 * SIDE as u32) {
            touched.extend(tile::touching(rect).filter(|&coord| self.tiles.get(coord).is_some()));
        } else {
            self.tiles.for_each(|coord, _| touched.push(coord));
        }
        let fallen = self.fallen();
        for (coord, part) in touched.into_iter().map(|coord| (coord, tile::rect_of(coord).intersection(rect))) {
            if !part.is_empty() {
                let slot = self.tiles.slot(coord);
                slot.take_if(|_| part == tile::rect_of(coord));
                if let Some(tile) = slot.as_mut().map(Shared::make_mut) {
                    let ([x, z], [width, height]) = (tile::locate(part.min).1, part.size().map(|side| side as usize));
                    tile.depths.chunks_exact_mut(SIDE).skip(z).take(height).for_each(|row| row[x..x + width].fill(0));
                }
                slot.take_if(|tile| tile.is_filled(fallen));
            }
        }
    }

    /// Lets this much snow fall: it is taken off the depth of every print. The call touches no tile,
    /// and many small falls come to the same as one large one. It takes 0 to 1000 m.
    pub fn refill(&mut self, metres: f32) -> Result<(), Error> {
        require((0.0..=1e3).contains(&metres), "refill", metres, "from 0 to 1000 m")?;
        let steps = (f64::from(metres) / DEPTH_UNIT * CLOCK_STEPS as f64).round();
        self.clock = self.clock.saturating_add(steps as u64);
        Ok(())
    }

    /// A hash of the prints as they stand, the same on every platform. Without snowfall, a call
    /// costs only the tiles that changed since the last.
    pub fn hash(&self) -> u64 {
        let fallen = self.fallen();
        let hash = |[x, z]: Coord, tile: &Tile| {
            let refilled = tile.refilled(fallen);
            let bytes = tile.depths.map(|depth| depth.saturating_sub(refilled).to_le_bytes());
            if tile.is_filled(fallen) {
                0
            } else {
                xxh3_64_with_seed(bytes.as_flattened(), u64::from(x) << 32 | u64::from(z))
            }
        };
        // The grid's cache holds only while a tile's hash depends on nothing but the tile.
        let mut sum = 0u64;
        match fallen {
            0 => sum = self.tiles.digest(hash),
            _ => self.tiles.for_each(|coord, tile| sum = sum.wrapping_add(hash(coord, tile))),
        }
        let [across, down] = self.land.texels.map(u64::from);
        xxh3_64_with_seed([across, down, self.clock].map(u64::to_le_bytes).as_flattened(), sum)
    }

    /// The bytes that hold the prints.
    pub fn memory(&self) -> usize {
        self.tiles.memory(|_| size_of::<Tile>())
    }
}

impl std::fmt::Debug for SoftGround {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SoftGround").field("size", &self.size()).field("texel", &self.texel()).finish_non_exhaustive()
    }
}
