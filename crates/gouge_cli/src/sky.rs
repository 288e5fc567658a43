//! The light and the sky that suit a weather. Colours are linear.

use glam::{FloatExt, Vec2, Vec3};
use gouge::{SoftGround, Soil};
use gouge_wgpu::Light;

/// Towards the sun.
pub const SUN: Vec3 = Vec3::new(-0.9, 0.36, 0.1);

#[derive(Clone, Copy)]
pub struct Sky {
    pub sun: Vec3,
    /// What white ground gives back in the shade.
    pub shade: Vec3,
    pub zenith: Vec3,
    pub fog: Vec3,
    /// Per metre.
    pub fog_density: f32,
    /// From 0, a few clouds, to 1, overcast.
    pub cloud: f32,
}

const fn sky([sun, shade, zenith, fog]: [[f32; 3]; 4], fog_density: f32, cloud: f32) -> Sky {
    let (sun, shade) = (Vec3::from_array(sun), Vec3::from_array(shade));
    Sky { sun, shade, zenith: Vec3::from_array(zenith), fog: Vec3::from_array(fog), fog_density, cloud }
}

const WINTER: Sky = sky([[4.1, 3.1, 1.9], [0.22, 0.38, 0.8], [0.09, 0.27, 0.95], [0.95, 1.2, 1.7]], 0.0008, 0.0);
const SUMMER: Sky = sky([[4.2, 3.3, 2.3], [0.36, 0.44, 0.66], [0.07, 0.25, 0.9], [0.95, 1.15, 1.5]], 0.0006, 0.0);
const SNOWING: Sky = sky([[2.4, 2.1, 1.7], [0.45, 0.57, 0.85], [0.42, 0.5, 0.68], [0.85, 0.95, 1.18]], 0.007, 1.0);
const RAINING: Sky = sky([[2.3, 2.05, 1.7], [0.5, 0.6, 0.76], [0.14, 0.19, 0.28], [0.56, 0.66, 0.8]], 0.003, 1.0);

impl Sky {
    pub const DUSK: Sky =
        sky([[0.22, 0.17, 0.2], [0.07, 0.12, 0.3], [0.012, 0.03, 0.12], [0.09, 0.13, 0.28]], 0.01, 1.0);

    /// For a ground's weather, and the soil in its middle.
    pub fn over(ground: &SoftGround) -> Sky {
        let (weather, soil) = (ground.weather(), ground.soil(ground.size().map(|side| side / 2.0)));
        let mut sky = if soil.is_some_and(is_snow) { WINTER } else { SUMMER };
        sky.fog_density += 0.0004 * Vec2::from(weather.wind_velocity()).length().min(30.0);
        let sky = sky.towards(SNOWING, (weather.snowfall_rate() / 0.002).min(1.0));
        sky.towards(RAINING, (weather.rain_rate() / 0.0005).min(1.0))
    }

    fn towards(self, other: Sky, share: f32) -> Sky {
        Sky {
            sun: self.sun.lerp(other.sun, share),
            shade: self.shade.lerp(other.shade, share),
            zenith: self.zenith.lerp(other.zenith, share),
            fog: self.fog.lerp(other.fog, share),
            fog_density: self.fog_density.lerp(other.fog_density, share),
            cloud: self.cloud.lerp(other.cloud, share),
        }
    }

    pub fn light(&self) -> Light {
        Light::default().sun(SUN, self.sun).sky(self.shade).fog(self.fog, self.fog_density)
    }
}

/// Whether it looks like snow, whatever it bears.
pub fn is_snow(soil: Soil) -> bool {
    soil.untouched_colour() == Soil::SNOW.untouched_colour()
}
