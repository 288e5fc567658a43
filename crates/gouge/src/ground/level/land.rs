//! The fixed part of a ground.
//!
//! Inside the crate, places are in texels from the level's corner, so texel (i, j) is centred on
//! (i + 0.5, j + 0.5), and heights are in metres above the origin.

use std::sync::{Arc, OnceLock};

use xxhash_rust::xxh3::Xxh3;

use super::{Field, SoilMix};
use crate::error::{Error, require};
use crate::ground::Place;
use crate::rect::Rect;

/// The fixed part of a ground, shared by its clones and its renderers. Snow that piles up makes a cheap copy, whose
/// layer is raised.
#[derive(Clone)]
pub struct Land {
    /// The world position of the level's corner, at height 0.
    pub origin: [f64; 3],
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
        [self.origin.map(f64::to_le_bytes).as_flattened(), lengths.as_flattened()].concat()
    }

    /// A place of the world, in texels.
    #[inline]
    pub fn to_texels(&self, Place([x, z]): Place) -> [f64; 2] {
        [(x - self.origin[0]) / self.texel, (z - self.origin[2]) / self.texel]
    }

    /// The same, or `None` outside the level.
    #[inline]
    pub fn inside(&self, place: Place) -> Option<[f64; 2]> {
        let at = self.to_texels(place);
        (0..2).all(|axis| (0.0..=self.size[axis] / self.texel).contains(&at[axis])).then_some(at)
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

    /// Where the middle of a column or a row of texels lies in the world, or the level's edge if that is outside.
    pub(crate) fn middle(&self, axis: usize, texel: i32) -> f64 {
        let origin = self.origin[2 * axis];
        let place = origin + ((f64::from(texel) + 0.5) * self.texel).clamp(0.0, self.size[axis]);
        // The sum can round to just past the far edge.
        if place - origin > self.size[axis] { place.next_down() } else { place }
    }

    /// Fails unless all these texels are the level's.
    pub(crate) fn require_within(&self, texels: Rect) -> Result<(), Error> {
        let [columns, rows] = self.texels;
        let within = (0..2).all(|axis| texels.min[axis] >= 0 && texels.max[axis] <= self.bounds().max[axis]);
        require(within, "texels", texels, format_args!("within the level's {columns}x{rows}"))
    }

    /// A unit normal, from the slope of `height` over `reach` texels either way.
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
