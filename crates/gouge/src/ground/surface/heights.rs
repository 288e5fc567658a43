//! Heights, depths and normals.

use super::patch::{HeightPatch, NormalPatch, corners};
use crate::error::{Error, require};
use crate::ground::layers::prints::DEPTH_UNIT;
use crate::ground::level::Land;
use crate::ground::{Place, SoftGround, Soil};

/// The widest blur's radius.
pub const MAX_BLUR_TEXELS: usize = 8;

impl SoftGround {
    /// The width over which the drawn surface is smoothed. It starts at three texels.
    pub fn blur(&self) -> f32 {
        self.blur
    }

    /// Sets that width in metres, from 0 to that of 16 texels. The pressed depths themselves are never blurred.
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
        Some(self.depth_in_metres(self.land.texel_at(self.land.inside(place.into())?)))
    }

    #[inline]
    pub(in crate::ground) fn depth_in_metres(&self, texel: [i32; 2]) -> f32 {
        (f64::from(self.depth_at(texel)) * DEPTH_UNIT) as f32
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
        let normal = self.land.normal_of(self.land.inside(place.into())?, reach, |at| bare.at(at) + layer.at(at));
        Some(self.land.placement.turn_narrow(normal))
    }

    pub(crate) fn normal_at(&self, at: [f64; 2]) -> [f32; 3] {
        let patch: NormalPatch = self.patch(corners(at).grown(1));
        patch.normal(&self.land, at)
    }

    /// The drawn height at a place in texels.
    pub(crate) fn surface(&self, at: [f64; 2]) -> f64 {
        let patch: HeightPatch = self.patch(corners(at));
        patch.height(&self.land, at)
    }
}
