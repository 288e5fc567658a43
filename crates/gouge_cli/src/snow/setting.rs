//! The demo's switches: what the hills are made of, and the weather over them.

use anyhow::Result;
use glam::{DVec2, Vec2};
use gouge::{Heightmap, SoftGround, Soil, Weather, samples};

use super::hamlet;
pub use super::start::START;
use crate::dice::swell;
use crate::footing::floor;

/// The usual depth of the sample's layer, in metres.
const SAMPLE_DEPTH: f32 = 0.16;
pub const USUAL_DEPTH: f32 = 0.22;
/// Where mud is deepest, from the start, and how deep it is there.
const BOG: DVec2 = DVec2::new(3.0, 30.0);
pub const BOG_DEPTH: f32 = 0.65;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Material {
    Snow,
    Sand,
    Mud,
    Mixed,
    Hamlet,
}

impl Material {
    pub const ALL: [Material; 5] = [Material::Snow, Material::Sand, Material::Mud, Material::Mixed, Material::Hamlet];

    /// The hills, under a layer of this usual depth, and the decks over them. The hamlet has depths of its own.
    pub fn lay(self, metres: f32) -> Result<(SoftGround, Vec<SoftGround>)> {
        let (mut heights, mut depths) =
            (samples::hill_heights(), samples::hill_depths().scaled(metres / SAMPLE_DEPTH, 0.0)?);
        if self == Material::Mud {
            let deeper = (BOG_DEPTH - metres).max(0.0);
            (heights, depths) = (with_bog(&heights, -deeper)?, with_bog(&depths, deeper)?);
        }
        let hills = SoftGround::builder((2.0 * START).as_vec2()).heights(heights).depths(depths);
        let hills = match self {
            Material::Hamlet => return hamlet::lay(),
            Material::Snow => hills.soil(Soil::SNOW),
            Material::Sand => hills.soil(Soil::SAND),
            Material::Mud => hills.soil(Soil::MUD),
            Material::Mixed => {
                hills.soil(Soil::SNOW).soil_where(Soil::MUD, thaw(6.5)?).soil_where(Soil::SAND, thaw(11.5)?)
            }
        };
        let mut ground = hills.build()?;
        ground.set_blur(0.04)?;
        ground.start_tracking();
        Ok((ground, Vec::new()))
    }
}

/// Adds so many metres to a map of the level, in a round patch on the way ahead.
fn with_bog(map: &Heightmap, metres: f32) -> Result<Heightmap> {
    let [width, _] = map.size();
    Ok(Heightmap::from_fn(map.size(), |[x, z]| {
        let place = (DVec2::new(x.into(), z.into()) / f64::from(width - 1) * 2.0 - 1.0) * START;
        let share = ((12.0 - place.distance(BOG)) / 6.0).clamp(0.0, 1.0);
        map.samples()[(z * width + x) as usize] + metres * share as f32
    })?)
}

/// Covers a winding belt that crosses the way ahead, from so many metres on.
fn thaw(from: f32) -> Result<Heightmap> {
    Ok(Heightmap::from_fn([1025; 2], |at| {
        let Vec2 { x, y: z } = Vec2::from(at.map(|v| v as f32)) - START.as_vec2();
        let ahead = z + 2.5 * swell([x / 9.0, z / 9.0], 4);
        ((ahead - from).min(50.0 - from - ahead) / 2.0 + 0.5).clamp(0.0, 1.0)
    })?)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Forecast {
    Clear,
    Snow,
    Wind,
    Rain,
    Flood,
}

impl Forecast {
    pub const ALL: [Forecast; 5] = [Forecast::Clear, Forecast::Snow, Forecast::Wind, Forecast::Rain, Forecast::Flood];

    /// Keeps up this weather for a player who stands at a height. A flood rises until it is a little
    /// above that, and ebbs in any other weather.
    pub fn keep(self, ground: &mut SoftGround, height: f32) -> Result<()> {
        let (low, high) = (height - 0.6, height + 0.12);
        // Or it would chase a player who climbs.
        let high = high.min(floor(ground, START, None) as f32 + 1.0);
        let level = ground.water_level();
        let weather = match self {
            Forecast::Clear => Weather::CLEAR,
            Forecast::Snow => Weather::CLEAR.snowfall(0.004).wind([0.8, 0.3]),
            Forecast::Wind => Weather::CLEAR.wind([11.0, 4.0]),
            Forecast::Rain => Weather::CLEAR.rain(0.0008).wind([1.5, 0.5]),
            Forecast::Flood => Weather::CLEAR.wind([2.0, 1.0]),
        };
        let rise = match (self == Forecast::Flood, level) {
            (true, None) => ground.set_water_level(Some(low)).map(|()| 0.0)?,
            (true, Some(level)) if level < high => 0.06,
            (false, Some(level)) if level < low - 1.0 => ground.set_water_level(None).map(|()| 0.0)?,
            (false, Some(_)) => -0.4,
            _ => 0.0,
        };
        Ok(ground.set_weather(weather.flood(rise))?)
    }
}
