//! Gusanos level folders: the palette indices of `material` are the land, and `level` is its picture.

use super::config::is_double_res;
use super::header::{MAX_PIXELS, picture_within};
use super::indexed::Indexed;
use super::{Folder, Notes, stand_in};
use crate::error::Error;
use crate::image::{Image, Rgba};
use crate::pixel::{Layer, Material, Pixel, PixelTerrain};

/// The see-through colour of the pictures, where `paralax` shows if there is one.
const KEY: Rgba = [255, 0, 255, 255];
/// How far the edge of a picture that is too small is drawn out, in pixels.
const REACH: u32 = 8;

fn substance(index: u8) -> (Option<Layer>, Material) {
    match index {
        0 | 6 | 7 => (Some(Layer::Indestructible), Material::PLAIN),
        2 => (Some(Layer::Destructible), Material::PLAIN),
        3 => (Some(Layer::Destructible), Material::SHOTS_ONLY),
        4 => (Some(Layer::Indestructible), Material::BODIES_ONLY),
        _ => (None, Material::PLAIN),
    }
}

pub(super) fn load(folder: &Folder, notes: &mut Notes) -> Result<PixelTerrain, Error> {
    let materials = folder.read(&["material.png", "material.bmp"], |bytes| Indexed::decode(bytes, MAX_PIXELS))?;
    let materials = materials.ok_or_else(|| Error::malformed("Gusanos level", "it has no material.png or .bmp"))?;
    let size = materials.size;
    let double = folder.read(&["config.cfg"], |bytes| Ok(is_double_res(bytes)))?.unwrap_or_else(|| {
        notes.push("there is no config.cfg, so the game would not list this level".into());
        false
    });
    let read = |name: &str| {
        folder.read(&[&format!("{name}.png"), &format!("{name}.bmp")], |bytes| picture_within(bytes, MAX_PIXELS))
    };
    let mut fitted = |name: &str| {
        let Some(picture) = read(name)? else { return Ok(None) };
        let ([width, height], due) = (picture.size(), size.map(|side| side << u32::from(double)));
        if [width, height] != due {
            let [across, down] = due;
            notes.push(format!("`{name}` is {width}x{height}, not {across}x{down}, and is laid from the top left"));
        }
        if double { halved(&picture) } else { Ok(picture) }.map(Some)
    };
    let (level, behind, far) = (fitted("level")?, fitted("background")?, read("paralax")?);
    let unused = |name: &str| folder.has(&[&format!("{name}.png"), &format!("{name}.bmp")]);
    let remarks = [
        (level.is_none(), "there is no level.png or level.bmp, so it is coloured by material"),
        (level.is_some() && double, "its double_res pictures are halved to the size of the land"),
        (far.is_some(), "`paralax` is stretched over the background, and does not scroll"),
        (unused("foreground"), "`foreground` is not drawn"),
        (unused("lightmap"), "`lightmap` is not drawn"),
    ];
    notes.extend(remarks.iter().filter(|(holds, _)| *holds).map(|(_, note)| note.to_string()));

    let background = Image::from_fn(size, |[x, y]| {
        let front = colour_at(&level, x, y);
        let colour = match substance(materials.at(x, y)).0 {
            None => front,
            // With no picture of what digging uncovers, the game darkens the level's own.
            Some(_) => colour_at(&behind, x, y)
                .filter(|_| front != Some(KEY))
                .or(front.map(|front| if front == KEY { KEY } else { stand_in::shaded(front, 8) })),
        };
        match (colour, &far) {
            (Some(KEY), Some(far)) => opaque(far.at(x * far.size()[0] / size[0], y * far.size()[1] / size[1])),
            (Some(KEY), None) => [0; 4],
            _ => colour.unwrap_or(stand_in::CAVE),
        }
    })?;
    let terrain = PixelTerrain::from_fn(size, |x, y| {
        let (layer, material) = substance(materials.at(x, y));
        let colour = match layer.and_then(|_| colour_at(&level, x, y)) {
            Some(KEY) => [0; 4],
            colour => colour.unwrap_or_else(|| stand_in::land(layer, material)),
        };
        Pixel { layer, colour, material }
    })?;
    Ok(PixelTerrain { background: Some(background), ..terrain })
}

/// The game drops the alpha of these pictures.
fn opaque([r, g, b, _]: Rgba) -> Rgba {
    [r, g, b, 255]
}

#[inline]
fn colour_at(picture: &Option<Image>, x: u32, y: u32) -> Option<Rgba> {
    let picture = picture.as_ref()?;
    let [width, height] = picture.size();
    (x < width + REACH && y < height + REACH).then(|| opaque(picture.at(x.min(width - 1), y.min(height - 1))))
}

/// The mean of each square of four. The key is never mixed, since that would leave a pink fringe.
fn halved(picture: &Image) -> Result<Image, Error> {
    let [width, height] = picture.size();
    Image::from_fn([width.div_ceil(2), height.div_ceil(2)], |[x, y]| {
        let square = [[0, 0], [1, 0], [0, 1], [1, 1]]
            .map(|[right, down]| opaque(picture.at((2 * x + right).min(width - 1), (2 * y + down).min(height - 1))));
        if square.contains(&KEY) {
            return square[0];
        }
        std::array::from_fn(|channel| ((square.iter().map(|rgba| u32::from(rgba[channel])).sum::<u32>() + 2) / 4) as u8)
    })
}
