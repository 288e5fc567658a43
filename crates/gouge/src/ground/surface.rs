//! Heights, depths and normals. The drawn surface here is the twin of the renderer's `derive.wgsl`.

use super::tile::DEPTH_UNIT;
use super::{Place, SoftGround};
use crate::error::{Error, require};

/// The widest blur's radius.
pub const MAX_BLUR_TEXELS: usize = 8;

impl SoftGround {
    /// The width over which the drawn surface is smoothed. It starts at three texels.
    pub fn blur(&self) -> f32 {
        self.blur
    }

    /// Sets that width, from 0 to 16 texels. The pressed depths themselves are never blurred.
    pub fn set_blur(&mut self, metres: f32) -> Result<(), Error> {
        let widest = (2 * MAX_BLUR_TEXELS) as f32 * self.texel();
        require((0.0..=widest).contains(&metres), "blur", metres, format_args!("from 0 to {widest} m"))?;
        self.blur = metres;
        Ok(())
    }

    pub(crate) fn blur_radius(&self) -> f32 {
        (self.blur / self.texel() / 2.0).min(MAX_BLUR_TEXELS as f32)
    }

    fn world_height(&self, place: Place, height: impl Fn([f64; 2]) -> f64) -> Option<f32> {
        self.land.inside(place).map(|at| (self.land.origin[1] + height(at)) as f32)
    }

    /// The height of the ground under the soft layer. Like each query, it is `None` outside the level.
    pub fn bare_height(&self, place: impl Into<Place>) -> Option<f32> {
        self.world_height(place.into(), |at| self.land.bare.at(at))
    }

    /// The height of the soft layer's top, as if nothing had pressed it.
    pub fn untouched_height(&self, place: impl Into<Place>) -> Option<f32> {
        self.world_height(place.into(), |at| self.land.bare.at(at) + self.land.layer.at(at))
    }

    /// The height of the surface as it is drawn near a focus, prints and blur included.
    pub fn height(&self, place: impl Into<Place>) -> Option<f32> {
        self.world_height(place.into(), |at| self.surface(at))
    }

    /// How far the texel at a place is pressed down, unblurred.
    pub fn depth(&self, place: impl Into<Place>) -> Option<f32> {
        let at = self.land.inside(place.into())?;
        let texel = [0, 1].map(|axis| (at[axis] as i32).min(self.land.texels[axis] as i32 - 1));
        Some((f64::from(self.depth_at(texel)) * DEPTH_UNIT) as f32)
    }

    /// The drawn surface's unit normal, from its slope over a texel either way.
    pub fn normal(&self, place: impl Into<Place>) -> Option<[f32; 3]> {
        self.land.inside(place.into()).map(|at| self.normal_at(at))
    }

    pub(crate) fn normal_at(&self, at: [f64; 2]) -> [f32; 3] {
        let [x, z] = [0, 1].map(|axis| {
            let (mut before, mut after) = (at, at);
            before[axis] = (at[axis] - 1.0).max(0.0);
            after[axis] = (at[axis] + 1.0).min(self.land.size[axis] / self.land.texel);
            (self.surface(before) - self.surface(after)) / ((after[axis] - before[axis]) * self.land.texel)
        });
        let length = (x * x + 1.0 + z * z).sqrt();
        [x, 1.0, z].map(|v| (v / length) as f32)
    }

    /// The drawn height at a place in texels. As in the renderer's mesh, the middles of four texels
    /// are joined by two triangles, which meet along the diagonal on which x and z rise together.
    pub(crate) fn surface(&self, at: [f64; 2]) -> f64 {
        let first = at.map(|v| (v - 0.5).floor());
        let [u, v] = [0, 1].map(|axis| at[axis] - 0.5 - first[axis]);
        let ([x, z], along) = (first.map(|v| v as i32), i32::from(u > v));
        let [a, b, c] = [[x, z], [x + along, z + 1 - along], [x + 1, z + 1]].map(|texel| self.sunk(texel));
        let sunk = a + (b - a) * u.max(v) + (c - b) * u.min(v);
        self.land.bare.at(at) + (self.land.layer.at(at) - sunk).max(0.0)
    }

    /// A texel's blurred depth in metres.
    fn sunk(&self, [x, z]: [i32; 2]) -> f64 {
        let radius = f64::from(self.blur_radius());
        let taps = radius.ceil() as i32;
        let weight = |offset: i32| {
            let tent = 1.0 - f64::from(offset.abs()) / (radius + 1.0);
            tent * tent
        };
        let row = |j: i32| (-taps..=taps).map(|i| weight(i) * f64::from(self.depth_at([x + i, z + j]))).sum::<f64>();
        let total: f64 = (-taps..=taps).map(weight).sum();
        (-taps..=taps).map(|j| weight(j) * row(j)).sum::<f64>() / (total * total) * DEPTH_UNIT
    }
}
