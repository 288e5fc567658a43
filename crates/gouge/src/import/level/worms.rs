//! Worms Armageddon colour maps, and how they are told from other PNGs.

use super::Notes;
use super::header::Png;
#[cfg(feature = "worms")]
use super::indexed::Indexed;
use crate::error::Error;
use crate::image::{Image, Rgba};
use crate::pixel::{Layer, Material, Pixel, PixelTerrain};

pub(super) fn decode(bytes: &[u8], black_is_air: Option<bool>, notes: &mut Notes) -> Result<PixelTerrain, Error> {
    // Since version 3.8 a transparent colour is the air, as in any picture, and black is then land.
    let opaque = Png::new(bytes).filter(|png| png.is_indexed() && !png.chunk(b"tRNS").contains(&0));
    if let Some(png) = opaque.filter(|_| black_is_air != Some(false))
        && let Some(black) = png.chunk(b"PLTE").as_chunks().0.iter().take(256).position(|&colour| colour == [0; 3])
    {
        // The game keeps its settings for a map in one of these chunks.
        let certain = black_is_air.is_some() || [b"w2lv", b"waLV"].iter().any(|name| !png.chunk(name).is_empty());
        let [width, height] = png.size;
        let fits_the_game = png.depth == 8 && width >= 640 && height >= 32 && width % 8 == 0 && height % 8 == 0;
        #[cfg(feature = "worms")]
        if (certain || fits_the_game)
            && let Some(map) = colour_map(bytes, &png, black as u8, certain, notes)?
        {
            return Ok(map);
        }
        #[cfg(not(feature = "worms"))]
        if certain {
            return Err(Error::left_out("a Worms Armageddon map", "worms"));
        } else if fits_the_game {
            notes.push(format!("black (index {black}) is land: a Worms Armageddon map needs the `worms` feature"));
        }
    }
    keyed(&Image::decode(bytes)?, black_is_air)
}

/// `None` for a picture that has no doubtful pixel.
#[cfg(feature = "worms")]
fn colour_map(
    bytes: &[u8],
    png: &Png,
    air: u8,
    certain: bool,
    notes: &mut Notes,
) -> Result<Option<PixelTerrain>, Error> {
    let map = Indexed::decode(bytes, crate::limits::MAX_PIXELS)?;
    let mut used = [false; 256];
    for &index in &map.indices {
        used[usize::from(index)] = true;
    }
    if !certain {
        if !used[usize::from(air)] {
            return Ok(None);
        }
        let cause = "this PNG has no transparency, and may be a Worms Armageddon map, in which black is air";
        return Err(Error::ambiguous(cause, "black_is_air", "true or false"));
    }
    let palette = png.chunk(b"PLTE").as_chunks().0;
    if used.iter().skip(palette.len()).any(|&used| used) {
        notes.push("some pixels lie past the end of the palette, and are black land".into());
    }
    let colours: [Rgba; 256] = std::array::from_fn(|index| match palette.get(index) {
        _ if index == usize::from(air) => [0; 4],
        Some(&[r, g, b]) => [r, g, b, 255],
        None => [0, 0, 0, 255],
    });
    PixelTerrain::from_fn(map.size, |x, y| land(colours[usize::from(map.at(x, y))])).map(Some)
}

/// A level from a picture that has no indices to tell one black from another.
pub(super) fn keyed(picture: &Image, black_is_air: Option<bool>) -> Result<PixelTerrain, Error> {
    if black_is_air != Some(true) {
        return Ok(PixelTerrain::from_image(picture));
    }
    PixelTerrain::from_fn(picture.size(), |x, y| match picture.at(x, y) {
        [0, 0, 0, _] => land([0; 4]),
        colour => land(colour),
    })
}

fn land(colour: Rgba) -> Pixel {
    Pixel { layer: (colour[3] >= 128).then_some(Layer::Destructible), colour, material: Material::PLAIN }
}
