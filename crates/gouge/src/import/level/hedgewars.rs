//! Hedgewars map folders: `map.png` is the picture, and `mask.png` overrides what is solid.

use super::header::{MAX_PIXELS, Png, area, picture_within};
use super::{Folder, Notes, stand_in};
use crate::error::Error;
use crate::image::Image;
use crate::pixel::{Layer, Material, Pixel, PixelTerrain};

const FORMAT: &str = "Hedgewars map";
/// Twice the game's largest map, of 2048x32768.
const LIMIT: u64 = 2 * MAX_PIXELS;

/// Whether SDL_image gives the game four bytes a pixel. A palette whose only transparency is one
/// clear entry stays a palette.
fn loads_as_rgba(bytes: &[u8]) -> bool {
    Png::new(bytes).is_none_or(|png| {
        let see_through: Vec<_> = png.chunk(b"tRNS").iter().filter(|&&alpha| alpha != 255).take(2).collect();
        png.has_alpha_channel() || (png.is_indexed() && !matches!(see_through[..], [] | [0]))
    })
}

pub(super) fn load(folder: &Folder, notes: &mut Notes) -> Result<PixelTerrain, Error> {
    let picture = folder.read(&["map.png"], |bytes| {
        notes.extend((!loads_as_rgba(bytes)).then(|| "map.png is not RGBA, so the game would refuse it".into()));
        picture_within(bytes, LIMIT)
    })?;
    let mask =
        folder.read(&["mask.png"], |bytes| loads_as_rgba(bytes).then(|| picture_within(bytes, LIMIT)).transpose())?;
    if matches!(mask, Some(None)) {
        notes.push("mask.png is not RGBA, so it is ignored, as in the game".into());
    }
    let mask = mask.flatten();
    let size = picture.iter().chain(&mask).map(Image::size).reduce(|a, b| [a[0].max(b[0]), a[1].max(b[1])]);
    let size = size.ok_or_else(|| Error::malformed(FORMAT, "it has no map.png, and its mask.png is not RGBA"))?;
    area(FORMAT, size, LIMIT)?;
    if picture.is_none() {
        notes.push("there is no map.png, and the game's theme is not in the folder: colours are stand-ins".into());
    }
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
        let colour = if picture.is_some() { colour } else { stand_in::land(layer, material) };
        Pixel { layer, colour, material }
    })
}
