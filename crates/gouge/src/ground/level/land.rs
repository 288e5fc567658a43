//! The fixed part of a ground.
//!
//! Inside the crate, places are in texels from the level's corner, so texel (i, j) is centred on
//! (i + 0.5, j + 0.5), and heights are in metres above the origin.

use std::sync::{Arc, OnceLock};

use xxhash_rust::xxh3::Xxh3;

use super::basins::Basins;
use super::outline::Outline;
use super::roofs::Roofs;
use super::{Field, Placement, SoilMix};
use crate::error::{Error, require};
use crate::ground::tuning::{DEEPEST_BASIN, TABLE_RANGE};
use crate::ground::{Place, Pose};
use crate::rect::Rect;
use crate::vector::{Vector3, add, sub};

/// The most samples along a side of the map of basins.
const MAX_BASINS_SIDE: u32 = 4097;

/// The fixed part of a ground, shared by its clones and its renderers. Snow that piles up makes a cheap copy, whose
/// layer is raised, and so does a new placement.
#[derive(Clone)]
pub struct Land {
    /// The world position of the level's corner, at height 0.
    pub origin: [f64; 3],
    /// Where that was when it was built, and how it has been turned and moved since.
    pub built_at: [f64; 3],
    /// See `built_at`.
    pub placement: Placement,
    /// Metres along x and z.
    pub size: [f64; 2],
    /// A texel's side in metres.
    pub texel: f64,
    /// Texels along x and z. The last may stick out of the level.
    pub texels: [u32; 2],
    /// The bare ground's height.
    pub bare: Field,
    /// The soft layer's depth.
    pub layer: Field,
    /// What is farther than this below the bare ground leaves no print.
    pub reach: f64,
    /// What the layer is made of.
    pub soils: SoilMix,
    /// Where it is, if that is not all over.
    pub outline: Option<Outline>,
    /// What keeps the weather off it.
    pub roofs: Arc<Roofs>,
    pub(super) basins: Arc<OnceLock<Basins>>,
    pub(super) identity: Arc<Identity>,
}

/// A land's hashes, each worked out when it is first needed.
#[derive(Default)]
pub(super) struct Identity {
    /// A hasher that has had all but the soils.
    pub before_soils: OnceLock<Xxh3>,
    pub with_looks: OnceLock<u64>,
    pub without_looks: OnceLock<u64>,
    #[cfg(feature = "save")]
    pub with_preset_looks: OnceLock<Vec<u64>>,
}

impl Land {
    pub(crate) fn default_blur(&self) -> f32 {
        3.0 * self.texel as f32
    }

    /// Whether the two were built together, whatever snow has piled up on either since.
    pub fn is_copy_of(&self, other: &Land) -> bool {
        Arc::ptr_eq(&self.identity, &other.identity)
    }

    /// The origin, size, texel and reach as the builder takes them, in little-endian bytes.
    pub(crate) fn settings(&self) -> Vec<u8> {
        let lengths = [self.size[0], self.size[1], self.texel, self.reach].map(|metres| (metres as f32).to_le_bytes());
        [self.built_at.map(f64::to_le_bytes).as_flattened(), lengths.as_flattened()].concat()
    }

    /// A point of the world, in metres from the level's corner and along its axes.
    #[inline]
    pub fn to_level(&self, point: Vector3) -> Vector3 {
        self.placement.unturn(sub(point, self.origin))
    }

    /// And back.
    #[inline]
    pub fn to_world(&self, offset: Vector3) -> Vector3 {
        add(self.origin, self.placement.turn(offset))
    }

    /// A pose's position as [`to_level`](Self::to_level) gives it, and its unit quaternion in the level's axes.
    #[inline]
    pub(crate) fn locate(&self, pose: Pose) -> Result<(Vector3, [f64; 4]), Error> {
        let (position, rotation) = pose.checked()?;
        Ok((self.to_level(position), self.placement.unturn_rotation(rotation)))
    }

    /// A place of the world, in texels.
    #[inline]
    pub fn to_texels(&self, Place([x, z]): Place) -> [f64; 2] {
        let [x, _, z] = self.to_level([x, 0.0, z]);
        [x / self.texel, z / self.texel]
    }

    /// The same, or `None` outside the level.
    #[inline]
    pub fn inside(&self, place: Place) -> Option<[f64; 2]> {
        Some(self.to_texels(place)).filter(|&at| self.is_ground(at))
    }

    /// Whether a place in texels is in the level, and within its outline.
    #[inline]
    pub(crate) fn is_ground(&self, at: [f64; 2]) -> bool {
        (0..2).all(|axis| (0.0..=self.size[axis] / self.texel).contains(&at[axis])) && !self.is_masked(at)
    }

    /// Whether the mask leaves out a place in texels.
    #[inline]
    pub(crate) fn is_masked(&self, at: [f64; 2]) -> bool {
        self.outline.as_ref().is_some_and(|outline| outline.distances.at(at) < 0.0)
    }

    /// The untouched top at a place, without the snow that has piled up.
    pub(crate) fn top_as_built(&self, at: [f64; 2]) -> f32 {
        (self.bare.at(at) + self.layer.at_as_built(at)) as f32
    }

    /// How far puddles sink as the ground dries, in metres.
    pub(crate) fn puddle_range(&self) -> f64 {
        f64::from(self.layer.map.range()[1]).min(TABLE_RANGE)
    }

    /// The hollows of the untouched top. They are worked out when they are first needed.
    pub fn basins(&self) -> &Basins {
        self.basins.get_or_init(|| {
            let size = [0, 1]
                .map(|axis| self.bare.map.size()[axis].max(self.layer.map.size()[axis]).clamp(2, MAX_BASINS_SIDE));
            let step = [0, 1].map(|axis| f64::from(size[axis] - 1) * self.texel / self.size[axis]);
            let at = |[x, z]: [usize; 2]| [x as f64 / step[0], z as f64 / step[1]];
            let samples = (0..size[1] as usize).flat_map(|z| (0..size[0] as usize).map(move |x| [x, z]));
            let heights = Vec::from_iter(samples.map(|sample| self.top_as_built(at(sample))));
            let cap = self.puddle_range().min(DEEPEST_BASIN) as f32;
            Basins::new(size, step, &heights, |sample| self.is_masked(at(sample)), cap)
        })
    }

    /// The place in the level that is nearest to one in texels.
    pub(crate) fn nearest(&self, at: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| at[axis].clamp(0.0, self.size[axis] / self.texel))
    }

    /// The texel at a place in the level, which may be on its far edge.
    #[inline]
    pub(crate) fn texel_at(&self, at: [f64; 2]) -> [i32; 2] {
        [0, 1].map(|axis| (at[axis] as i32).min(self.texels[axis] as i32 - 1))
    }

    /// Where the middle of a texel lies in the world, or the level's edge if that is outside.
    pub(crate) fn middle(&self, texel: [i32; 2]) -> Place {
        let [x, z] = [0, 1].map(|axis| self.metres_to_middle(axis, texel[axis]));
        if self.placement.radians != 0.0 {
            let [x, _, z] = self.to_world([x, 0.0, z]);
            return Place([x, z]);
        }
        Place([(0, x), (1, z)].map(|(axis, metres)| self.unturned_place(axis, metres)))
    }

    /// The place in texels that a query of [`middle`](Self::middle) comes to, along one axis. On a turned ground, nearly.
    pub(crate) fn middle_in_texels(&self, axis: usize, texel: i32) -> f64 {
        (self.unturned_place(axis, self.metres_to_middle(axis, texel)) - self.origin[2 * axis]) / self.texel
    }

    fn metres_to_middle(&self, axis: usize, texel: i32) -> f64 {
        ((f64::from(texel) + 0.5) * self.texel).clamp(0.0, self.size[axis])
    }

    fn unturned_place(&self, axis: usize, metres: f64) -> f64 {
        let (origin, place) = (self.origin[2 * axis], self.origin[2 * axis] + metres);
        // The sum can round to just past the far edge.
        if place - origin > self.size[axis] { place.next_down() } else { place }
    }

    /// Fails unless all these texels are the level's.
    pub(crate) fn require_within(&self, texels: Rect) -> Result<(), Error> {
        let [columns, rows] = self.texels;
        let within = (0..2).all(|axis| texels.min[axis] >= 0 && texels.max[axis] <= self.bounds().max[axis]);
        require(within, "texels", texels, format_args!("within the level's {columns}x{rows}"))
    }

    /// A unit normal in the level's axes, from the slope of `height` over `reach` texels either way.
    #[inline]
    pub(crate) fn normal_of(&self, at: [f64; 2], reach: [f64; 2], height: impl Fn([f64; 2]) -> f64) -> [f32; 3] {
        let slope = |axis: usize| {
            let (mut before, mut after) = (at, at);
            before[axis] = (at[axis] - reach[axis]).max(0.0);
            after[axis] = (at[axis] + reach[axis]).min(self.size[axis] / self.texel);
            (height(before) - height(after)) / ((after[axis] - before[axis]) * self.texel)
        };
        let (x, z) = (slope(0), slope(1));
        let length = (x * x + 1.0 + z * z).sqrt();
        [x, 1.0, z].map(|v| (v / length) as f32)
    }

    /// Every texel.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::new([0, 0], self.texels)
    }

    /// The texels of the level whose middles lie between two corners, which are in texels.
    pub fn covered(&self, min: [f64; 2], max: [f64; 2]) -> Rect {
        let (min, max) = (min.map(|v| (v - 0.5).ceil() as i64), max.map(|v| (v + 0.5).floor() as i64));
        Rect::clamped(min, max).intersection(self.bounds())
    }

    /// Bounds on the surface between two corners, however it is pressed. Heaps of moved soil stand higher.
    pub fn height_range(&self, min: [f64; 2], max: [f64; 2]) -> [f64; 2] {
        let [low, high] = self.bare.range(min, max).map(f64::from);
        [low, high + f64::from(self.layer.range(min, max)[1]) + self.soils.highest_rim(self.texel)]
    }
}
