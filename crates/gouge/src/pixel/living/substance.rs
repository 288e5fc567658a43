//! How a material behaves.

use crate::brush::Ink;
use crate::error::{Error, require};
use crate::image::{Colour, Image, Rgba};
use crate::noise::hash2;
use crate::pixel::Material;

/// The state of matter that a [`Substance`] is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Phase {
    /// Stays where it is, like any land. It may still react.
    Solid,
    /// Falls and piles up. It is destructible land to every edit and query.
    Powder,
    /// Falls and levels out. It is not solid.
    Liquid,
    /// Rises and drifts. It is not solid.
    Gas,
}

impl Phase {
    pub(crate) fn is_fluid(self) -> bool {
        matches!(self, Phase::Liquid | Phase::Gas)
    }
}

/// The built-in substances. Files hold their numbers, so new ones go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum Preset {
    Sand,
    Gravel,
    Snow,
    Water,
    Oil,
    Lava,
    Acid,
    Steam,
    Smoke,
    Wood,
    Ice,
    Gunpowder,
    Fire,
    Ember,
}

/// What a [`Material`] does once it is given to [`set_substance`](crate::PixelTerrain::set_substance).
///
/// The presets react with each other as a player would expect, and one that you alter still does.
///
/// ```
/// use gouge::{Phase, Substance};
///
/// const HONEY: Substance = Substance::new(Phase::Liquid, [230, 160, 20, 220]).with_density(1400.0).with_flow(0.1);
/// const RED_SAND: Substance = Substance::SAND.with_colour([190, 90, 50, 255]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Substance {
    phase: Phase,
    density: f32,
    flow: f32,
    lifetime: u32,
    pub(crate) remains: Remains,
    colour: Rgba,
    glow: f32,
    pub(crate) preset: Option<Preset>,
}

/// What a pixel becomes when its life ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum Remains {
    Nothing,
    Material(Material),
    /// Whichever material the terrain has for a preset.
    Preset(Preset),
}

impl Substance {
    /// A substance of your own, with its RGBA colour. It weighs what water does, flows freely and lasts for ever.
    pub const fn new(phase: Phase, colour: [u8; 4]) -> Substance {
        let (remains, preset) = (Remains::Nothing, None);
        Substance { phase, density: 1000.0, flow: 1.0, lifetime: 0, remains, colour, glow: 0.0, preset }
    }

    /// Its density in kg/m³, above 0. It sinks through lighter liquids, and lighter gases rise through it.
    pub const fn with_density(self, density: f32) -> Substance {
        Substance { density, ..self }
    }

    /// How freely it moves sideways, from 0, never, to 1, like water or dry sand.
    pub const fn with_flow(self, flow: f32) -> Substance {
        Substance { flow, ..self }
    }

    /// Each pixel lasts this many steps on average, and then vanishes. 0 is for ever, and the most is a million.
    pub const fn with_lifetime(self, steps: u32) -> Substance {
        Substance { lifetime: steps, ..self }
    }

    /// At the end of its lifetime, a pixel becomes this material rather than vanishing.
    pub const fn with_remains(self, material: Material) -> Substance {
        Substance { remains: Remains::Material(material), ..self }
    }

    /// The RGBA colour of its [`ink`](Self::ink), and of the pixels that reactions make of it.
    pub const fn with_colour(self, colour: [u8; 4]) -> Substance {
        Substance { colour, ..self }
    }

    /// How much light it is drawn giving off, from 0 to 1.
    pub const fn with_glow(self, glow: f32) -> Substance {
        Substance { glow, ..self }
    }

    /// Its state of matter.
    pub const fn phase(&self) -> Phase {
        self.phase
    }

    /// Its density, in kg/m³.
    pub const fn density(&self) -> f32 {
        self.density
    }

    /// How freely it moves sideways, from 0 to 1.
    pub const fn flow(&self) -> f32 {
        self.flow
    }

    /// The steps that a pixel lasts on average, or 0 for ever.
    pub const fn lifetime(&self) -> u32 {
        self.lifetime
    }

    /// Its RGBA colour.
    pub const fn colour(&self) -> [u8; 4] {
        self.colour
    }

    /// How much light it gives off, from 0 to 1.
    pub const fn glow(&self) -> f32 {
        self.glow
    }

    /// An ink for fills: its colour, with a grain. Making it takes some microseconds, so keep it.
    pub fn ink(&self) -> Ink {
        if self.grain() == 0 {
            return Ink::Colour(Colour(self.colour));
        }
        let speckled = Image::from_fn([64, 64], |[x, y]| self.shade(hash2(x as i32, y as i32, 0)));
        Ink::Pattern(speckled.expect("that size is within the limits"))
    }

    /// How far a pixel's brightness strays from the colour's, in 256ths. Clear liquids are even, since their
    /// pixels are shuffled as they level out, and a grain would sparkle.
    fn grain(&self) -> u32 {
        match self.phase {
            Phase::Liquid if self.glow == 0.0 => 0,
            _ => 36,
        }
    }

    /// The colour of one pixel, from even bits.
    pub(crate) fn shade(&self, dice: u32) -> Rgba {
        let brightness = 256 - self.grain() + (dice & 0xff) * self.grain() / 128;
        let [r, g, b, _] = self.colour.map(|channel| (u32::from(channel) * brightness / 256).min(255) as u8);
        [r, g, b, self.colour[3]]
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        require(self.density > 0.0 && self.density.is_finite(), "density", self.density, "above 0, and finite")?;
        require((0.0..=1.0).contains(&self.flow), "flow", self.flow, "from 0 to 1")?;
        require((0.0..=1.0).contains(&self.glow), "glow", self.glow, "from 0 to 1")?;
        require(self.lifetime <= 1_000_000, "lifetime", self.lifetime, "at most a million steps")
    }
}
