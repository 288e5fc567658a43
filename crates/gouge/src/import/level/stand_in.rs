//! Colours for levels whose own lie in a game's files.

use crate::image::Rgba;
use crate::noise::hash2;
use crate::pixel::{Layer, Material};

/// The colour of land by what it is made of. Air is clear.
pub(super) fn land(layer: Option<Layer>, material: Material) -> Rgba {
    match (layer, material) {
        (None, _) => [0; 4],
        (_, Material::ICE) => [170, 215, 240, 255],
        (_, Material::BOUNCY) => [90, 190, 80, 255],
        (_, Material::BODIES_ONLY) => [84, 104, 132, 255],
        (_, Material::SHOTS_ONLY) => [104, 72, 44, 255],
        (Some(Layer::Indestructible), _) => [110, 110, 118, 255],
        _ => [134, 92, 54, 255],
    }
}

/// The back wall of a cave.
pub(super) const CAVE: Rgba = [52, 36, 24, 255];

/// A number below 4 that is scattered over the level.
pub(super) fn speckle(x: u32, y: u32) -> u8 {
    (hash2(x as i32, y as i32, 0) >> 30) as u8
}

/// `colour` at a brightness in sixteenths, up to 16.
pub(super) fn shaded([r, g, b, a]: Rgba, sixteenths: u8) -> Rgba {
    let [r, g, b] = [r, g, b].map(|value| (u16::from(value) * u16::from(sixteenths) / 16) as u8);
    [r, g, b, a]
}
