//! Hedgewars map folders: `map.png` is the picture, and `mask.png` overrides what is solid.

use super::Folder;
use crate::error::Error;
use crate::image::{Image, Rgba};
use crate::pixel::{Layer, Material, Pixel, PixelTerrain};

/// For a mask with no picture. The game takes these from a theme, which is not in the folder.
fn stand_in(layer: Option<Layer>, material: Material) -> Rgba {
    match (layer, material) {
        (None, _) => [0; 4],
        (Some(Layer::Indestructible), _) => [110, 110, 118, 255],
        (_, Material::ICE) => [170, 215, 240, 255],
        (_, Material::BOUNCY) => [90, 190, 80, 255],
        _ => [134, 92, 54, 255],
    }
}

pub(super) fn load(folder: &Folder) -> Result<PixelTerrain, Error> {
    let picture = folder.read("map.png", Image::decode)?;
    let mask = folder.read("mask.png", Image::decode)?;
    let size = picture.iter().chain(&mask).map(Image::size).reduce(|a, b| [a[0].max(b[0]), a[1].max(b[1])]);
    let size = size.ok_or_else(|| Error::malformed("level folder", "a Hedgewars map needs a map.png or a mask.png"))?;
    // The game centres each image from left to right, and stands it on the bottom edge.
    let placed = |image: &Image, x: u32, y: u32| {
        let [width, height] = image.size();
        image.pixel([x.checked_sub((size[0] - width) / 2)?, y.checked_sub(size[1] - height)?])
    };
    PixelTerrain::from_fn(size, |x, y| {
        let colour = picture.as_ref().and_then(|picture| placed(picture, x, y)).unwrap_or_default();
        let soft = Some(Layer::Destructible);
        let (layer, material) = match mask.as_ref().and_then(|mask| placed(mask, x, y)) {
            Some([.., 0]) => (None, Material::PLAIN),
            Some([255, 255, 255, 255] | [0, 0, 0, 255]) => (soft, Material::PLAIN),
            Some([255, 0, 0, 255]) => (Some(Layer::Indestructible), Material::PLAIN),
            Some([0, 0, 255, 255]) => (soft, Material::ICE),
            Some([0, 255, 0, 255]) => (soft, Material::BOUNCY),
            _ => (soft.filter(|_| colour[3] > 0), Material::PLAIN),
        };
        let colour = if picture.is_some() { colour } else { stand_in(layer, material) };
        Pixel { layer, colour, material }
    })
}
