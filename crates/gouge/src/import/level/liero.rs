//! Liero levels: a palette index a pixel, then perhaps a palette, then perhaps Open Liero's colours.

use super::header::{Fields, area};
use super::signature::{LIERO_COLOURS, LIERO_PALETTE, LIERO_SIZED, unpadded};
use super::{Notes, Palette, stand_in};
use crate::error::{Error, within};
use crate::image::Image;
use crate::pixel::{Layer, Material, Pixel, PixelTerrain};

const FORMAT: &str = "Liero level";
/// The first of the four indices that digging uncovers.
const CAVE: u8 = 160;

/// What an index is made of in the original game, or `None` for the back wall.
fn substance(index: u8) -> Option<(Option<Layer>, Material)> {
    Some(match index {
        130 | 160..=167 => return None,
        12..=18 | 55..=58 | 82..=84 | 88..=90 | 94..=103 | 120..=122 | 176..=180 => {
            (Some(Layer::Destructible), Material::PLAIN)
        }
        19..=29 | 59..=61 | 85..=87 | 91..=93 | 123..=125 => (Some(Layer::Indestructible), Material::PLAIN),
        // The rims of holes: worms pass through them, and they can be dug.
        1 | 2 | 77..=79 => (None, Material::PLAIN),
        _ => (Some(Layer::Indestructible), Material::BODIES_ONLY),
    })
}

/// Neighbouring indices are shades of one colour in the game, so a level keeps its texture.
fn own_palette() -> Palette {
    Palette(Box::new(std::array::from_fn(|index| {
        let colour = match substance(index as u8) {
            None => stand_in::CAVE,
            Some((None, _)) => stand_in::land(Some(Layer::Destructible), Material::SHOTS_ONLY),
            Some((layer, material)) => stand_in::land(layer, material),
        };
        stand_in::shaded(colour, 13 + (index % 6).abs_diff(3) as u8)
    })))
}

pub(super) fn decode(bytes: &[u8], given: Option<&Palette>, notes: &mut Notes) -> Result<PixelTerrain, Error> {
    let mut fields = Fields { format: FORMAT, rest: bytes };
    let mut size = [504, 350];
    if fields.skip(LIERO_SIZED) {
        fields.take(1, "its version")?;
        size = [fields.number(2, "its width")?, fields.number(2, "its height")?];
        within("pixels a side", size[0].max(size[1]).into(), 4096)?;
    }
    let pixels = area(FORMAT, size, u64::MAX)?;
    let indices = fields.take(pixels, "its pixels")?;
    fields.rest = unpadded(fields.rest);

    let palette = if fields.skip(LIERO_PALETTE) {
        notes.extend(given.map(|_| "the level has its own palette, so `palette` is not used".into()));
        Palette::from_vga(fields.take(Palette::BYTES, "its palette")?)
    } else {
        given.cloned().unwrap_or_else(|| {
            notes.push("the level has no palette, so it is coloured by material: set `palette` to Liero's".into());
            own_palette()
        })
    };
    let (mut colours, mut valid) = (&[][..], &[][..]);
    if fields.skip(LIERO_COLOURS) {
        colours = fields.take(4 * pixels, "its full colours")?.as_chunks::<4>().0;
        valid = fields.take(pixels, "its full colours")?;
        notes.extend(fields.rest.iter().any(|&byte| byte != 0).then(|| "its colours are not animated".into()));
    } else if !unpadded(fields.rest).is_empty() {
        notes.push(format!("the last {} bytes are of no known kind, and are ignored", fields.rest.len()));
    }

    let substances: [_; 256] = std::array::from_fn(|index| substance(index as u8));
    let read = |x: u32, y: u32| {
        let at = (y * size[0] + x) as usize;
        let full = valid.get(at).filter(|&&valid| valid != 0).map(|_| colours[at]);
        let index = usize::from(indices[at]);
        (substances[index], full.map_or(palette.0[index], |[b, g, r, _]| [r, g, b, 255]))
    };
    let background = Image::from_fn(size, |[x, y]| match read(x, y) {
        (None, colour) => colour,
        _ => palette.0[usize::from(CAVE + stand_in::speckle(x, y))],
    })?;
    let terrain = PixelTerrain::from_fn(size, |x, y| match read(x, y) {
        (Some((layer, material)), colour) => Pixel { layer, colour, material },
        (None, _) => Pixel { layer: None, colour: [0; 4], material: Material::PLAIN },
    })?;
    Ok(PixelTerrain { background: Some(background), ..terrain })
}
