//! Heights, depths and normals.

use super::relief::Relief;

use crate::error::{Error, require};
use crate::ground::layers::prints::DEPTH_UNIT;
use crate::ground::level::Land;
use crate::ground::{Place, SoftGround, Soil};
use crate::rect::Rect;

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

    /// The height of the surface as it is drawn near a focus, with its prints, rims and blur.
    pub fn height(&self, place: impl Into<Place>) -> Option<f32> {
        self.world_height(place.into(), |at| self.surface(at))
    }

    /// The soil at a place. Where several are mixed, it is the one with the greatest share.
    pub fn soil(&self, place: impl Into<Place>) -> Option<Soil> {
        let soils = &self.land.soils;
        self.land.inside(place.into()).map(|at| soils.palette[soils.index_at(at)])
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

    /// The unit normal of the soft layer's top, as if nothing had pressed it. It is the slope across one
    /// of the heightmap's cells, so it turns smoothly: stand a vehicle or a character along it.
    pub fn untouched_normal(&self, place: impl Into<Place>) -> Option<[f32; 3]> {
        let Land { bare, layer, .. } = &*self.land;
        let reach = [0, 1].map(|axis| (0.5 / bare.step[axis].max(layer.step[axis])).max(1.0));
        self.land.inside(place.into()).map(|at| self.normal_of(at, reach, |at| bare.at(at) + layer.at(at)))
    }

    pub(crate) fn normal_at(&self, at: [f64; 2]) -> [f32; 3] {
        let relief = self.relief(corners(at).grown(1));
        self.normal_of(at, [1.0; 2], |at| self.surface_in(&relief, at))
    }

    /// From the slope of `height` over `reach` texels either way.
    pub(super) fn normal_of(&self, at: [f64; 2], reach: [f64; 2], height: impl Fn([f64; 2]) -> f64) -> [f32; 3] {
        let [x, z] = [0, 1].map(|axis| {
            let (mut before, mut after) = (at, at);
            before[axis] = (at[axis] - reach[axis]).max(0.0);
            after[axis] = (at[axis] + reach[axis]).min(self.land.size[axis] / self.land.texel);
            (height(before) - height(after)) / ((after[axis] - before[axis]) * self.land.texel)
        });
        let length = (x * x + 1.0 + z * z).sqrt();
        [x, 1.0, z].map(|v| (v / length) as f32)
    }

    /// The drawn height at a place in texels.
    pub(crate) fn surface(&self, at: [f64; 2]) -> f64 {
        self.surface_in(&self.relief(corners(at)), at)
    }

    /// The same, from a relief that has the place's [`corners`]. As in the renderer's mesh, their middles
    /// are joined by two triangles, which meet along the diagonal on which x and z rise together.
    pub(super) fn surface_in(&self, relief: &Relief, at: [f64; 2]) -> f64 {
        // A place on the relief's very edge can round to just outside it.
        let first @ [x, z] = [0, 1].map(|i| corners(at).min[i].clamp(relief.texels.min[i], relief.texels.max[i] - 2));
        let [u, v] = [0, 1].map(|axis| at[axis] - 0.5 - f64::from(first[axis]));
        // Both triangles have the first and the last corner. The side of the diagonal picks the third.
        let beside = if u > v { [x + 1, z] } else { [x, z + 1] };
        let [near, side, far] = [first, beside, [x + 1, z + 1]].map(|texel| f64::from(relief.at(texel)));
        let sunk = near + (side - near) * u.max(v) + (far - side) * u.min(v);
        self.land.bare.at(at) + (self.land.layer.at(at) - sunk).max(0.0)
    }
}

/// The four texels whose middles surround a place.
pub(super) fn corners(at: [f64; 2]) -> Rect {
    Rect::new(at.map(|v| (v - 0.5).floor() as i32), [2, 2])
}
