//! A level with all that soft ground can do: deep drifts, a sunken lane, a bridge over it, and a hut with a porch.
//!
//! The lane runs along z through the start. Places here are in metres from there.

use anyhow::Result;
use glam::{DVec2, DVec3, Quat, Vec2, Vec3, Vec3Swizzles, vec2};
use gouge::{GroundTexture, Heightmap, Point, SoftGround, SoftGroundBuilder, Soil, samples};
use gouge_harness::artwork;

use super::start::START;
use crate::dice::swell;
use crate::model::buildings::{self, ARCH, DECK, EAVES, HUT, LANTERN, PITCH, PORCH};
use crate::model::renderer::MeshId;
use crate::stage::{Figure, Stage};

/// Snow so light that a walker sinks to the knee.
const POWDER: Soil = Soil::SNOW.bekker(1.6, 1.0, 45.0);
/// Fine enough for a boot's tread.
const TEXEL: f32 = 0.015;
/// The snow's usual depth, and that on the lane, in metres.
const DRIFTS: f32 = 0.58;
const LANE: f32 = 0.13;
/// How far the banks that carry the bridge stand over the lane.
const BANKS: f32 = 3.0;

/// Where something stands, how high over the lane, and its turn about y.
#[derive(Clone, Copy)]
struct Site(Vec2, f32, f32);

const BRIDGE: Site = Site(vec2(0.0, 14.0), BANKS + 0.3, 1.25);
const HOMESTEAD: Site = Site(vec2(-7.0, 3.0), 0.12, 1.9);

impl Site {
    fn position(self, lane: f32) -> DVec3 {
        (START + self.0.as_dvec2()).extend((lane + self.1).into()).xzy()
    }

    /// How far a place is inside a rectangle of this size about it, in metres.
    fn inset(self, place: Vec2, size: Vec2) -> f32 {
        let offset = Quat::from_rotation_y(-self.2) * (place - self.0).extend(0.0).xzy();
        (size / 2.0 - offset.xz().abs()).min_element()
    }
}

/// From 0 at the first of two values to 1 at the second, smoothly.
fn ramp([from, to]: [f32; 2], value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The bare height of the lane.
fn lane_height(hills: &Heightmap) -> f32 {
    hills.samples()[hills.samples().len() / 2]
}

/// A map of the hills, changed near the start.
fn reshaped(map: &Heightmap, near: impl Fn(Vec2) -> f32) -> Result<Heightmap> {
    let old = SoftGround::builder((2.0 * START).as_vec2()).heights(map.clone()).build()?;
    Ok(Heightmap::from_fn([1025; 2], |at| {
        let (at, place) = (at.map(|v| v as f32), Vec2::from(at.map(|v| v as f32)) - START.as_vec2());
        let (far, share) = (old.bare_height(at).unwrap_or(0.0), ramp([60.0, 26.0], place.distance(vec2(0.0, 8.0))));
        if share > 0.0 { far + (near(place) - far) * share } else { far }
    })?)
}

/// The ground, and then the snow on the bridge and on the hut.
pub fn lay() -> Result<(SoftGround, Vec<SoftGround>)> {
    let (hills, textures) = (samples::hill_heights(), [artwork::powder(), artwork::packed_snow()]);
    let lane = lane_height(&hills);
    let heights = reshaped(&hills, |place| {
        lane + BANKS * ramp([2.0, 6.5], place.x.abs()) * ramp([9.5, 3.5], (place.y - BRIDGE.0.y).abs())
    })?;
    let depths = reshaped(&samples::hill_depths(), |place| {
        let drifts = DRIFTS + 0.2 * swell((place / 6.0).into(), 3);
        let open = LANE + (drifts - LANE) * ramp([0.8, 2.6], place.x.abs());
        // Little has fallen under the bridge or the eaves.
        let covered = ramp([-1.2, 0.4], BRIDGE.inset(place, DECK * vec2(1.0, 0.55)))
            .max(ramp([-1.0, 0.3], HOMESTEAD.inset(place, EAVES)));
        open * (1.0 - 0.97 * covered)
    })?;
    let roofed = |plan: SoftGroundBuilder, (site, size, height): (Site, Vec2, f64)| {
        plan.roof(Point::precise(site.position(lane) + DVec3::Y * height), size, site.2)
    };
    let plan = SoftGround::builder((2.0 * START).as_vec2()).heights(heights).depths(depths);
    let plan = [(BRIDGE, DECK, -0.3), (HOMESTEAD, EAVES, HUT.y.into())].into_iter().fold(plan, roofed);
    let ground = dressed(plan, &textures, &artwork::cobbles())?;

    let arch = |[_, along]: [f32; 2]| ARCH * (1.0 - (2.0 * along / DECK.y).powi(2));
    let gable = |[across, _]: [f32; 2]| HUT.y + PITCH * (EAVES.x / 2.0 - across.abs());
    let planks = artwork::planks();
    let mut decks = vec![
        dressed(patch(DECK - vec2(0.3, 0.0), &arch)?.depth(0.24), &textures, &planks)?,
        dressed(patch(EAVES + 0.16, &gable)?.depth(0.38), &textures, &planks)?,
    ];
    for (deck, site) in decks.iter_mut().zip([BRIDGE, HOMESTEAD]) {
        deck.set_placement(Point::precise(site.position(lane)), site.2)?;
    }
    Ok((ground, decks))
}

/// Snow on a shape of this size about the origin, with a wavy edge.
fn patch(size: Vec2, height: &dyn Fn([f32; 2]) -> f32) -> Result<SoftGroundBuilder> {
    let place = |at: [u32; 2], samples: u32| (Vec2::from(at.map(|v| v as f32)) / (samples - 1) as f32 - 0.5) * size;
    let heights = Heightmap::from_fn([33; 2], |at| height(place(at, 33).into()))?;
    let mask = Heightmap::from_fn([129; 2], |at| {
        let inset = (size / 2.0 - place(at, 129).abs()).min_element();
        (0.5 + 3.0 * (inset - 0.06 - 0.05 * swell((1.6 * place(at, 129)).into(), 2))).clamp(0.0, 1.0)
    })?;
    Ok(SoftGround::builder(size).origin((-size / 2.0).extend(0.0).xzy()).heights(heights).mask(mask))
}

fn dressed(
    plan: SoftGroundBuilder,
    [untouched, pressed]: &[GroundTexture; 2],
    bare: &GroundTexture,
) -> Result<SoftGround> {
    let mut ground = plan.texel(TEXEL).soil(POWDER).build()?;
    ground.set_soil_textures(0, untouched, pressed)?;
    ground.set_bare_texture(bare)?;
    ground.set_blur(0.025)?;
    ground.start_tracking();
    Ok(ground)
}

/// The meshes of the bridge and the hut, and the height of the lane.
pub struct Buildings([MeshId; 2], f32);

impl Buildings {
    pub fn new(stage: &mut Stage) -> Buildings {
        Buildings(
            [buildings::bridge(), buildings::hut()].map(|mesh| stage.add(&mesh)),
            lane_height(&samples::hill_heights()),
        )
    }

    pub fn figures(&self) -> impl Iterator<Item = Figure> {
        let standing = |(mesh, site): (MeshId, Site)| Figure {
            rotation: Quat::from_rotation_y(site.2),
            ..Figure::still(mesh, site.position(self.1))
        };
        self.0.into_iter().zip([BRIDGE, HOMESTEAD]).map(standing)
    }

    /// Where the lantern hangs.
    pub fn lantern(&self) -> DVec3 {
        HOMESTEAD.position(self.1) + (Quat::from_rotation_y(HOMESTEAD.2) * LANTERN).as_dvec3()
    }
}

/// The middle of the porch.
pub fn doorstep() -> DVec2 {
    START + (HOMESTEAD.0 + (Quat::from_rotation_y(HOMESTEAD.2) * Vec3::Z * (HUT.z / 2.0 + PORCH / 2.0)).xz()).as_dvec2()
}

/// The bridge's ends, on the banks.
pub fn bridgeheads(lane: f64) -> [DVec3; 2] {
    [-0.42, 0.42].map(|share| {
        BRIDGE.position(lane as f32) + (Quat::from_rotation_y(BRIDGE.2) * Vec3::Z * (share * DECK.y)).as_dvec3()
    })
}
