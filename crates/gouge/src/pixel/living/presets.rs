//! The built-in substances, and the reactions between them. Saves name a preset and not its reactions, so a
//! change to these numbers would change how old games go on.

use super::substance::Phase::{Gas, Liquid, Powder, Solid};
use super::substance::{Phase, Preset, Remains, Substance};
use crate::pixel::Material;

const fn preset(name: Preset, phase: Phase, density: f32, colour: [u8; 4]) -> Substance {
    let mut substance = Substance::new(phase, colour).with_density(density);
    substance.preset = Some(name);
    substance
}

impl Substance {
    /// A powder that slides freely.
    pub const SAND: Substance = preset(Preset::Sand, Powder, 1600.0, [214, 180, 112, 255]);
    /// A heavy powder that slides slowly.
    pub const GRAVEL: Substance = preset(Preset::Gravel, Powder, 1800.0, [128, 124, 120, 255]).with_flow(0.5);
    /// A powder that floats, and melts in water or heat.
    pub const SNOW: Substance = preset(Preset::Snow, Powder, 300.0, [232, 240, 248, 255]).with_flow(0.3);
    /// Puts out fire, and turns lava to stone.
    pub const WATER: Substance = preset(Preset::Water, Liquid, 1000.0, [40, 120, 210, 170]);
    /// Floats on water, and burns.
    pub const OIL: Substance = preset(Preset::Oil, Liquid, 850.0, [70, 48, 28, 235]).with_flow(0.6);
    /// A slow liquid that lights and melts what it touches.
    pub const LAVA: Substance = preset(Preset::Lava, Liquid, 2600.0, [250, 96, 16, 255]).with_flow(0.3).with_glow(0.8);
    /// Eats plain land, powders, wood and ice, and is used up as it does. Water dilutes it.
    pub const ACID: Substance = preset(Preset::Acid, Liquid, 1200.0, [130, 235, 50, 200]).with_glow(0.25);
    /// Rises, and condenses to water.
    pub const STEAM: Substance = preset(Preset::Steam, Gas, 0.6, [220, 228, 236, 150]).lasting(400, Preset::Water);
    /// Rises and fades.
    pub const SMOKE: Substance = preset(Preset::Smoke, Gas, 0.9, [112, 108, 112, 200]).with_lifetime(120);
    /// A solid that burns, by way of [`EMBER`](Self::EMBER).
    pub const WOOD: Substance = preset(Preset::Wood, Solid, 600.0, [134, 88, 46, 255]);
    /// A solid that heat melts.
    pub const ICE: Substance = preset(Preset::Ice, Solid, 917.0, [168, 214, 240, 235]);
    /// A powder that burns in a flash.
    pub const GUNPOWDER: Substance = preset(Preset::Gunpowder, Powder, 1700.0, [62, 62, 70, 255]);
    /// A flame, which soon goes out unless it finds fuel.
    pub const FIRE: Substance = preset(Preset::Fire, Gas, 0.3, [255, 176, 40, 255]).with_lifetime(14).with_glow(1.0);
    /// Burning wood. It gives off flames, and ends as smoke.
    pub const EMBER: Substance =
        preset(Preset::Ember, Solid, 400.0, [232, 72, 16, 255]).lasting(100, Preset::Smoke).with_glow(0.7);

    /// Every preset, with its name in small letters, and the material that [`add_presets`](crate::PixelTerrain::add_presets) gives it.
    pub const PRESETS: &[(&str, Material, Substance)] = &[
        ("sand", Material::SAND, Substance::SAND),
        ("gravel", Material::GRAVEL, Substance::GRAVEL),
        ("snow", Material::SNOW, Substance::SNOW),
        ("water", Material::WATER, Substance::WATER),
        ("oil", Material::OIL, Substance::OIL),
        ("lava", Material::LAVA, Substance::LAVA),
        ("acid", Material::ACID, Substance::ACID),
        ("steam", Material::STEAM, Substance::STEAM),
        ("smoke", Material::SMOKE, Substance::SMOKE),
        ("wood", Material::WOOD, Substance::WOOD),
        ("ice", Material::ICE, Substance::ICE),
        ("gunpowder", Material::GUNPOWDER, Substance::GUNPOWDER),
        ("fire", Material::FIRE, Substance::FIRE),
        ("ember", Material::EMBER, Substance::EMBER),
    ];

    const fn lasting(mut self, steps: u32, remains: Preset) -> Substance {
        self.remains = Remains::Preset(remains);
        self.with_lifetime(steps)
    }
}

/// What reactions between presets make. Every living terrain has these, on ids that are kept for Gouge.
pub(super) const BY_PRODUCTS: [(Material, Substance); 5] = [
    (Material::WATER, Substance::WATER),
    (Material::FIRE, Substance::FIRE),
    (Material::EMBER, Substance::EMBER),
    (Material::SMOKE, Substance::SMOKE),
    (Material::STEAM, Substance::STEAM),
];

/// One side of a reaction between presets.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Air,
    /// [`Material::PLAIN`].
    Land,
    Is(Preset),
}

/// Each reaction: the two that touch, what they become, and the chance.
pub(super) const REACTIONS: &[([Side; 2], [Side; 2], f32)] = {
    use Preset::*;
    use Side::{Air, Is, Land};
    &[
        ([Is(Fire), Is(Wood)], [Is(Fire), Is(Ember)], 0.1),
        ([Is(Fire), Is(Oil)], [Is(Fire), Is(Fire)], 0.25),
        ([Is(Fire), Is(Gunpowder)], [Is(Fire), Is(Fire)], 1.0),
        ([Is(Fire), Is(Water)], [Air, Is(Water)], 1.0),
        ([Is(Fire), Is(Ice)], [Air, Is(Water)], 0.2),
        ([Is(Fire), Is(Snow)], [Air, Is(Water)], 0.5),
        ([Is(Fire), Air], [Is(Smoke), Air], 0.008),
        ([Is(Ember), Air], [Is(Ember), Is(Fire)], 0.1),
        ([Is(Ember), Is(Wood)], [Is(Ember), Is(Ember)], 0.04),
        ([Is(Ember), Is(Oil)], [Is(Ember), Is(Fire)], 0.25),
        ([Is(Ember), Is(Gunpowder)], [Is(Ember), Is(Fire)], 1.0),
        ([Is(Ember), Is(Water)], [Is(Smoke), Is(Steam)], 0.5),
        ([Is(Ember), Is(Ice)], [Is(Ember), Is(Water)], 0.05),
        ([Is(Ember), Is(Snow)], [Is(Ember), Is(Water)], 0.2),
        ([Is(Lava), Is(Water)], [Land, Is(Steam)], 0.5),
        ([Is(Lava), Is(Wood)], [Is(Lava), Is(Ember)], 0.1),
        ([Is(Lava), Is(Oil)], [Is(Lava), Is(Fire)], 0.5),
        ([Is(Lava), Is(Gunpowder)], [Is(Lava), Is(Fire)], 1.0),
        ([Is(Lava), Is(Ice)], [Is(Lava), Is(Water)], 0.2),
        ([Is(Lava), Is(Snow)], [Is(Lava), Is(Steam)], 0.5),
        ([Is(Snow), Is(Water)], [Is(Water), Is(Water)], 0.01),
        ([Is(Acid), Is(Water)], [Is(Water), Is(Water)], 0.02),
        ([Is(Acid), Land], [Air, Air], 0.05),
        ([Is(Acid), Is(Sand)], [Air, Air], 0.05),
        ([Is(Acid), Is(Gravel)], [Air, Air], 0.03),
        ([Is(Acid), Is(Snow)], [Air, Air], 0.1),
        ([Is(Acid), Is(Gunpowder)], [Air, Air], 0.05),
        ([Is(Acid), Is(Ice)], [Air, Air], 0.05),
        ([Is(Acid), Is(Wood)], [Is(Smoke), Air], 0.1),
    ]
};

/// The materials that [`add_presets`](crate::PixelTerrain::add_presets) gives the presets, with [`Material::ICE`].
impl Material {
    /// The id of [`Substance::SAND`].
    pub const SAND: Material = Material::new(5);
    /// The id of [`Substance::GRAVEL`].
    pub const GRAVEL: Material = Material::new(6);
    /// The id of [`Substance::SNOW`].
    pub const SNOW: Material = Material::new(7);
    /// The id of [`Substance::OIL`].
    pub const OIL: Material = Material::new(8);
    /// The id of [`Substance::LAVA`].
    pub const LAVA: Material = Material::new(9);
    /// The id of [`Substance::ACID`].
    pub const ACID: Material = Material::new(10);
    /// The id of [`Substance::WATER`].
    pub const WATER: Material = Material::new(11);
    /// The id of [`Substance::FIRE`].
    pub const FIRE: Material = Material::new(12);
    /// The id of [`Substance::EMBER`].
    pub const EMBER: Material = Material::new(13);
    /// The id of [`Substance::SMOKE`].
    pub const SMOKE: Material = Material::new(14);
    /// The id of [`Substance::STEAM`].
    pub const STEAM: Material = Material::new(15);
    /// The id of [`Substance::WOOD`].
    pub const WOOD: Material = Material::new(254);
    /// The id of [`Substance::GUNPOWDER`].
    pub const GUNPOWDER: Material = Material::new(255);
}
