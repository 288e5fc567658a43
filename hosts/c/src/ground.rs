//! Making soft ground, and its weather.

use gouge::{Heightmap, SoftGround, SoftGroundBuilder, Weather};

use crate::pointers::{DEFAULTED, at_least, changed, create, defaulted, destroy, given, items, length};
use crate::soil::gougeSoilDef;
use crate::soil::{gougeDefaultSoilDef, gougeSoil};
use crate::status::{Result, call, gougeStatus};
use crate::values::{area, gougeVec2, gougeVec3};

/// Snow, sand or mud that keeps prints: a soft layer on hard bare ground. A side is at most 16,384 m.
pub struct gougeGround(pub(crate) SoftGround);

/// Numbers row by row, stretched over the level with the corner ones on its corners. One whose `samples` is NULL is left out.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeMap {
    pub samples: *const f32,
    pub length: usize,
    pub width: i32,
    pub height: i32,
}

impl gougeMap {
    unsafe fn map(self, name: &str) -> Result<Heightmap> {
        let size = [length("width", self.width)?, length("height", self.height)?];
        Ok(Heightmap::from_samples(size, at_least(name, self.samples, self.length, area(size, 1))?)?)
    }

    unsafe fn if_given(self, name: &str) -> Result<Option<Heightmap>> {
        (!self.samples.is_null()).then(|| self.map(name)).transpose()
    }
}

/// Another soil, laid over those before it wherever a map from 0 to 1 says.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougePatch {
    pub soil: gougeSoilDef,
    pub cover: gougeMap,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct gougeGroundDef {
    /// Along x and z. The default is 100 m each way.
    pub size: gougeVec2,
    /// The corner of least x and z.
    pub origin: gougeVec3,
    /// The side of the squares that keep prints. The default is 0.02.
    pub texel: f32,
    /// Of the bare ground. The default is flat.
    pub heights: gougeMap,
    /// Of the soft layer, which is 0.3 by default: one for the whole level, or else a map.
    pub depth: f32,
    pub depths: gougeMap,
    /// The default is plain.
    pub soil: gougeSoilDef,
    /// Up to three.
    pub patches: *const gougePatch,
    pub patchesLength: usize,
    pub internalValue: u32,
}

#[unsafe(no_mangle)]
pub extern "C" fn gougeDefaultGroundDef() -> gougeGroundDef {
    let (size, soil) = ([100.0; 2].into(), gougeDefaultSoilDef(gougeSoil::Plain as i32));
    gougeGroundDef { size, texel: 0.02, depth: 0.3, soil, internalValue: DEFAULTED, ..Default::default() }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeCreateGround(def: *const gougeGroundDef, ground: *mut *mut gougeGround) -> gougeStatus {
    call(|| {
        let def = given("def", def)?;
        defaulted(def.internalValue)?;
        let mut builder = SoftGround::builder(def.size).origin(def.origin).texel(def.texel).depth(def.depth);
        builder = def.heights.if_given("heights")?.into_iter().fold(builder, SoftGroundBuilder::heights);
        builder = def.depths.if_given("depths")?.into_iter().fold(builder, SoftGroundBuilder::depths);
        if !def.soil.is_plain() {
            builder = builder.soil(def.soil.soil()?);
        }
        for patch in items("patches", def.patches, def.patchesLength)? {
            builder = builder.soil_where(patch.soil.soil()?, patch.cover.map("cover")?);
        }
        create("ground", ground, gougeGround(builder.build()?))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeDestroyGround(ground: *mut gougeGround) {
    destroy(ground);
}

/// Snowfall and rain are in metres a second, such as 0.001, and the wind in metres a second along x and z.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_SetWeather(
    ground: *mut gougeGround,
    snowfall: f32,
    rain: f32,
    wind: gougeVec2,
) -> gougeStatus {
    call(|| {
        Ok(changed("ground", ground)?.0.set_weather(Weather::CLEAR.snowfall(snowfall).rain(rain).wind(wind.into()))?)
    })
}

/// Lets the weather act, and soil that is too steep slide. Call it each frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_Advance(ground: *mut gougeGround, seconds: f32) -> gougeStatus {
    call(|| Ok(changed("ground", ground)?.0.advance(seconds)?))
}

/// Takes so much off the depth of every print, as fresh snow does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_Refill(ground: *mut gougeGround, metres: f32) -> gougeStatus {
    call(|| Ok(changed("ground", ground)?.0.refill(metres)?))
}

/// Removes every print, and levels moved soil.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gougeGround_Clear(ground: *mut gougeGround) -> gougeStatus {
    call(|| changed("ground", ground).map(|ground| ground.0.clear()))
}
