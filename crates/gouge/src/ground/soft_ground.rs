//! The ground itself, which the folders beside this file give its calls.

use std::sync::Arc;

use super::Point;
use super::layers::Layers;
use super::layers::prints::DEPTH_UNIT;
use super::level::{Land, Placement};
use super::moving::{Crests, Sliding};
use super::sharing::epochs::{Clears, Epochs};
use super::sharing::setbacks::Setbacks;
#[cfg(feature = "save")]
use super::sharing::shelf::Shelf;
use super::surface::BlockCache;
use super::textures::Textures;
use super::water::Puddles;
use super::weather::state::WeatherState;
use crate::tile::{self, Coord};

/// Steps of the snowfall clock to a unit of depth: it counts nanometres, so that a frame's share
/// of a light fall is not rounded away.
pub(super) const CLOCK_STEPS: u64 = 100_000;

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
    pub(crate) layers: Layers,
    /// All the snow that has ever fallen, in nanometres.
    pub(crate) snowfall: u64,
    pub(crate) weather: WeatherState,
    pub(crate) epochs: Epochs,
    pub(crate) clears: Clears,
    pub(crate) setbacks: Setbacks,
    #[cfg(feature = "save")]
    pub(super) shelf: Shelf,
    pub(crate) blur: f32,
    /// The drawn surface where it was lately asked for.
    pub(crate) blocks: BlockCache,
    pub(super) crests: Crests,
    pub(super) sliding: Sliding,
    pub(super) puddles: Puddles,
    pub(super) staging: Staging,
    pub(super) name: Arc<str>,
}

/// What a game has set on this copy. No save, delta or snapshot changes it.
#[derive(Clone, Default)]
pub(super) struct Staging {
    /// Who makes its stains.
    pub author: u16,
    pub placement: Option<Placement>,
    pub textures: Option<Arc<Textures>>,
}

impl SoftGround {
    /// An untouched ground in clear weather.
    pub(crate) fn on(land: Arc<Land>) -> SoftGround {
        let mut ground = SoftGround {
            layers: Layers::new(land.texels),
            snowfall: 0,
            weather: WeatherState::default(),
            epochs: Epochs::new(land.texels),
            clears: Clears::default(),
            setbacks: Setbacks::default(),
            #[cfg(feature = "save")]
            shelf: Shelf::default(),
            blur: land.default_blur(),
            blocks: BlockCache::default(),
            crests: Crests::default(),
            sliding: Sliding::default(),
            puddles: Puddles::default(),
            staging: Staging::default(),
            name: Arc::default(),
            land,
        };
        ground.refresh_land();
        ground
    }

    /// Raises the land's layer by the snow that has piled up, and puts it in its place. Call it whenever either may have changed.
    pub(crate) fn refresh_land(&mut self) {
        let raised = (self.weather.now.extras.piled / CLOCK_STEPS) as f64 * DEPTH_UNIT;
        if raised != self.land.layer.raised {
            Arc::make_mut(&mut self.land).layer.raised = raised;
        }
        let placement = self.staging.placement.unwrap_or_default();
        if placement != self.land.placement {
            let land = Arc::make_mut(&mut self.land);
            (land.placement, land.origin) = (placement, placement.point_in_world(land.built_at));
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

    /// The level's first corner: that of least x and z, unless it has been [turned](Self::set_placement).
    pub fn origin(&self) -> Point {
        Point(self.land.origin)
    }

    /// The side of a texel. Texel (i, j) is centred ((i + 0.5), (j + 0.5)) of them from the origin.
    pub fn texel(&self) -> f32 {
        self.land.texel as f32
    }

    /// The total of snowfall, in the unit of depths.
    #[inline]
    pub(crate) fn fallen(&self) -> u64 {
        // Rounded, or a fall of 0.03 m, which as an `f32` is a shade less, would come a unit short.
        self.snowfall.saturating_add(CLOCK_STEPS / 2) / CLOCK_STEPS
    }

    /// The total of snowfall by which a tile must have filled, to be freed now.
    pub(crate) fn freeing_clock(&self) -> u64 {
        self.fallen().saturating_sub(self.setbacks.lag())
    }

    /// Sets the total of snowfall, in nanometres, to one that may be less.
    pub(super) fn set_snowfall(&mut self, snowfall: u64) {
        let before = self.fallen();
        self.snowfall = snowfall;
        self.setbacks.note(before, self.fallen());
    }

    /// A texel's pressed depth in the unit of depths, 0 outside the level.
    #[inline]
    pub(crate) fn depth_at(&self, texel: [i32; 2]) -> u16 {
        let (coord, [x, z]) = tile::locate(texel);
        let tile = self.land.bounds().contains(texel).then(|| self.layers.prints.tiles.get(coord)).flatten();
        tile.map_or(0, |tile| tile.depth(x, z, self.fallen()))
    }

    /// Gives a tile an epoch, and has cursors see what it holds.
    pub(crate) fn set_epoch(&mut self, coord: Coord, epoch: u64) {
        self.epochs.set(coord, epoch);
        self.layers.announce(coord);
    }

    /// The bytes that hold the prints, stains, moved soil, clumps and makers' marks.
    pub fn memory(&self) -> usize {
        let held = self.layers.all().iter().map(|layer| layer.memory()).sum::<usize>() + self.epochs.memory();
        #[cfg(feature = "save")]
        let held = held + self.shelf.memory();
        held
    }
}

impl std::fmt::Debug for SoftGround {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SoftGround").field("size", &self.size()).field("texel", &self.texel()).finish_non_exhaustive()
    }
}
