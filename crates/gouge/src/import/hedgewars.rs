//! Hedgewars map folders: `map.png` is the picture, and `mask.png` overrides what is solid.

use super::Folder;
use crate::error::Error;
use crate::image::Image;
use crate::pixel::{Layer, Material, Pixel, PixelTerrain};

pub(super) fn load(folder: &Folder) -> Result<PixelTerrain, Error> {
    let missing = || Error::malformed("level folder", "a Hedgewars map needs a map.png");
    let picture = folder.read("map.png", Image::decode)?.ok_or_else(missing)?;
    let mask = folder.read("mask.png", Image::decode)?;
    let size = [0, 1].map(|axis| picture.size()[axis].max(mask.as_ref().map_or(0, |mask| mask.size()[axis])));
    // The game centres each image from left to right, and stands it on the bottom edge.
    let placed = |image: &Image, x: u32, y: u32| {
        let [width, height] = image.size();
        image.pixel([x.checked_sub((size[0] - width) / 2)?, y.checked_sub(size[1] - height)?])
    };
    PixelTerrain::from_fn(size, |x, y| {
        let colour = placed(&picture, x, y).unwrap_or_default();
        let soft = Some(Layer::Destructible);
        let (layer, material) = match mask.as_ref().and_then(|mask| placed(mask, x, y)) {
            Some([.., 0]) => (None, Material::PLAIN),
            Some([255, 255, 255, 255] | [0, 0, 0, 255]) => (soft, Material::PLAIN),
            Some([255, 0, 0, 255]) => (Some(Layer::Indestructible), Material::PLAIN),
            Some([0, 0, 255, 255]) => (soft, Material::ICE),
            Some([0, 255, 0, 255]) => (soft, Material::BOUNCY),
            _ => (soft.filter(|_| colour[3] > 0), Material::PLAIN),
        };
        Pixel { layer, colour, material }
    })
}
