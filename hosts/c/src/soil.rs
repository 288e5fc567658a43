//! What soft ground is made of.

use gouge::Soil;

use crate::pointers::{DEFAULTED, defaulted, pick};
use crate::status::Result;

const PRESETS: [Soil; 4] = [Soil::SNOW.rim(0.0).roughness(0.0), Soil::SNOW, Soil::SAND, Soil::MUD];

#[repr(C)]
pub enum gougeSoil {
    /// Snow with no rims or ragged edges, which costs the least.
    Plain = 0,
    Snow = 1,
    Sand = 2,
    Mud = 3,
}

#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct gougeSoilDef {
    /// The gougeSoil that it started from.
    pub preset: i32,
    /// Bekker's constants, which say how it bears weight, in the units of the manual's table.
    pub n: f32,
    pub kc: f32,
    pub kphi: f32,
    /// How it grips: cohesion in kPa, the angle of friction, and the modulus of shear in metres.
    pub cohesion: f32,
    pub frictionDegrees: f32,
    pub shearModulus: f32,
    /// In kg/m³.
    pub density: f32,
    /// The share of what is pressed that rises beside a print.
    pub rim: f32,
    pub reposeDegrees: f32,
    /// How ragged a print's edge is.
    pub roughness: f32,
    pub internalValue: u32,
}

/// The values of a gougeSoil.
#[unsafe(no_mangle)]
pub extern "C" fn gougeDefaultSoilDef(preset: i32) -> gougeSoilDef {
    // A number that is no preset is refused when the def is used.
    let soil = pick("preset", preset, &PRESETS).unwrap_or(Soil::SNOW);
    let ([n, kc, kphi], [cohesion, frictionDegrees, shearModulus]) = (soil.bekker_constants(), soil.shear_constants());
    gougeSoilDef {
        preset,
        n,
        kc,
        kphi,
        cohesion,
        frictionDegrees,
        shearModulus,
        density: soil.bulk_density(),
        rim: soil.rim_share(),
        reposeDegrees: soil.repose_angle_degrees(),
        roughness: soil.edge_roughness(),
        internalValue: DEFAULTED,
    }
}

impl gougeSoilDef {
    pub(crate) fn is_plain(&self) -> bool {
        *self == gougeDefaultSoilDef(gougeSoil::Plain as i32)
    }

    pub(crate) fn soil(&self) -> Result<Soil> {
        defaulted(self.internalValue)?;
        let soil = pick("preset", self.preset, &PRESETS)?.bekker(self.n, self.kc, self.kphi);
        let soil = soil.shear(self.cohesion, self.frictionDegrees, self.shearModulus).density(self.density);
        Ok(soil.rim(self.rim).repose_degrees(self.reposeDegrees).roughness(self.roughness))
    }
}
