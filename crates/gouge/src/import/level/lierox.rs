//! LieroX levels: two pictures and a flag a pixel, or a bitmap of holes to be drawn from a theme.

use std::io::Read;

use super::header::{Fields, MAX_PIXELS, area};
use super::signature::LIEROX_CTF;
use super::{Notes, stand_in};
use crate::error::{Error, within};
use crate::image::Image;
use crate::limits::MAX_DEFLATE_RATIO;
use crate::pixel::{Layer, Material, Pixel, PixelTerrain};

/// An image level is three planes: RGB behind the land, RGB in front, and a byte of flags.
const BYTES_A_PIXEL: usize = 3 + 3 + 1;
const FORMAT: &str = "LieroX level";
const SHOWS_BACK: u8 = 1;
const DIRT: u8 = 2;
const ROCK: u8 = 4;
/// How far a stream may run past its pixels. Most editors write one byte too many.
const SLACK: usize = 1 << 16;

pub(super) fn decode(bytes: &[u8], notes: &mut Notes) -> Result<PixelTerrain, Error> {
    let mut fields = Fields { format: FORMAT, rest: bytes };
    let ctf = fields.take(32, "its header")?.starts_with(LIEROX_CTF);
    let version = fields.number(4, "its version")?;
    if version != 0 {
        return Err(Error::malformed(FORMAT, format_args!("its version is {version}, and only 0 is known")));
    }
    fields.take(64, "its name")?;
    let size = [fields.number(4, "its width")?, fields.number(4, "its height")?];
    if let [width, height] = size.map(u32::cast_signed)
        && width.min(height) < 0
    {
        return Err(Error::malformed(FORMAT, format_args!("its size is {width}x{height}")));
    }
    let pixels = area(FORMAT, size, MAX_PIXELS)?;
    let kind = fields.number(4, "its type")?;
    let theme = text(fields.take(32, "its theme")?);
    let objects = fields.number(4, "its object count")?;
    match kind {
        0 if ctf => Err(Error::malformed(FORMAT, "a CTF level cannot be of the pixmap type")),
        0 => {
            let holes = fields.take(pixels / 8, "its bitmap")?;
            let objects = fields.take((objects as usize).saturating_mul(16), "its objects")?.as_chunks::<16>().0;
            let [stones, decorations] =
                [1u32, 2].map(|kind| objects.iter().filter(|object| object.starts_with(&kind.to_le_bytes())).count());
            notes.push(format!(
                "this pixmap level is drawn from the theme {theme:?}, which is not in the file: \
                 its colours are stand-ins, and it lacks {stones} stones and {decorations} decorations"
            ));
            from_pixmap(size, holes)
        }
        1 => {
            let planes = inflate(&mut fields, BYTES_A_PIXEL * pixels)?;
            // The places of the flags and bases, which the game no longer reads either.
            fields.rest = fields.rest.get(if ctf { 12 } else { 0 }..).unwrap_or_default();
            note_chunks(fields, notes);
            from_planes(size, &planes)
        }
        _ => Err(Error::malformed(FORMAT, format_args!("its type is {kind}, not 0 (pixmap) or 1 (image)"))),
    }
}

/// Editors leave rubbish after the NUL.
fn text(field: &[u8]) -> String {
    field.iter().take_while(|&&byte| byte != 0).map(|&byte| char::from(byte)).collect()
}

fn inflate(fields: &mut Fields, due: usize) -> Result<Vec<u8>, Error> {
    let stored = fields.number(4, "its compressed size")?;
    fields.take(4, "its inflated size")?;
    let stream = flate2::bufread::ZlibDecoder::new(fields.take(stored as usize, "its pictures")?);
    // A false size reserves no more than the stored bytes could inflate to.
    let mut planes =
        Vec::with_capacity((due + SLACK + 1).min((stored as usize).saturating_mul(MAX_DEFLATE_RATIO as usize)));
    let read = stream.take((due + SLACK + 1) as u64).read_to_end(&mut planes);
    let found = read.map_err(|error| Error::malformed(FORMAT, format_args!("its pictures are damaged: {error}")))?;
    within("inflated bytes", found as u64, (due + SLACK) as u64)?;
    if found < due {
        return Err(Error::malformed(FORMAT, format_args!("it inflates to {found} bytes, but its size needs {due}")));
    }
    planes.truncate(due);
    Ok(planes)
}

/// No chunk bears on the land, and the game plays on past a damaged one.
fn note_chunks(mut fields: Fields, notes: &mut Notes) {
    let chunk = |fields: &mut Fields| {
        let name = text(fields.take(16, "a chunk")?);
        let length = fields.number(4, "a chunk")?;
        fields.take(length as usize, "a chunk").map(|_| name)
    };
    let mut hi_res = false;
    while !fields.rest.is_empty() {
        let left = fields.rest.len();
        let Ok(name) = chunk(&mut fields) else {
            notes.push(format!("the last {left} bytes are not a whole chunk, and are ignored"));
            break;
        };
        hi_res |= name.eq_ignore_ascii_case("OLX hi-res data");
    }
    notes.extend(hi_res.then(|| "its hi-res pictures are not used, and the ordinary ones are".into()));
}

fn from_planes(size: [u32; 2], planes: &[u8]) -> Result<PixelTerrain, Error> {
    let pixels = planes.len() / BYTES_A_PIXEL;
    let (colours, flags) = planes.split_at(6 * pixels);
    let (back, front) = colours.as_chunks().0.split_at(pixels);
    let read = |x: u32, y: u32| {
        let at = (y * size[0] + x) as usize;
        let opaque = |[r, g, b]: [u8; 3]| [r, g, b, 255];
        let layer = match flags[at] {
            flag if flag & ROCK != 0 => Some(Layer::Indestructible),
            flag => (flag & DIRT != 0).then_some(Layer::Destructible),
        };
        (layer, opaque(if flags[at] & SHOWS_BACK != 0 { back[at] } else { front[at] }), opaque(back[at]))
    };
    let background = Image::from_fn(size, |[x, y]| match read(x, y) {
        (None, shown, _) => shown,
        (_, _, behind) => behind,
    })?;
    let terrain = PixelTerrain::from_fn(size, |x, y| {
        let (layer, shown, _) = read(x, y);
        Pixel { layer, colour: layer.map_or([0; 4], |_| shown), material: Material::PLAIN }
    })?;
    Ok(PixelTerrain { background: Some(background), ..terrain })
}

/// Up to seven pixels at the end have no bit, and stay dirt.
fn from_pixmap(size: [u32; 2], holes: &[u8]) -> Result<PixelTerrain, Error> {
    let terrain = PixelTerrain::from_fn(size, |x, y| {
        let at = (y * size[0] + x) as usize;
        let layer = holes.get(at / 8).is_none_or(|byte| byte >> (at % 8) & 1 == 0).then_some(Layer::Destructible);
        Pixel { layer, colour: stand_in::land(layer, Material::PLAIN), material: Material::PLAIN }
    })?;
    Ok(PixelTerrain { background: Some(Image::from_rgba([1, 1], stand_in::CAVE)?), ..terrain })
}
