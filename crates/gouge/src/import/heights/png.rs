//! Heightmaps from PNG files.

use super::channels::{self, Greyness};
use super::samples::Samples;
use crate::error::Error;
use crate::import::raster::Raster;

const NAMES: [&str; 4] = ["R", "G", "B", "A"];

pub(super) fn decode(bytes: &[u8], channel: Option<&str>) -> Result<Samples, Error> {
    let chosen = channel.map(|wanted| channels::find(&NAMES, wanted)).transpose()?;
    let raster = Raster::png(bytes)?;
    let pixels = || (0..raster.size[0] as usize * raster.size[1] as usize).map(|index| raster.pixel(index));
    // A header that has been decoded is whole.
    let (depth, kind, mut notes) = (bytes[24], bytes[25], Vec::new());
    match kind {
        3 => notes.push("it has a palette: heights are its colours, not its indices".to_owned()),
        _ if depth < 8 => notes.push(format!("its {depth}-bit samples were stretched to run from 0 to 255")),
        _ => {}
    }
    if let Some(at) = chosen {
        return Ok(Samples { size: raster.size, values: pixels().map(|pixel| pixel[at].into()).collect(), notes });
    }
    let first = raster.pixel(0);
    if kind != 0 && pixels().all(|pixel| pixel[0] == first[0]) && pixels().any(|pixel| pixel[3] != first[3]) {
        return Err(channels::ambiguous("its alpha varies and its grey does not", &NAMES));
    }
    // Transparency is how a PNG marks no data, unless it is all transparent.
    let masked = pixels().any(|pixel| pixel[3] != 0);
    let is_hole = |pixel: &[u16; 4]| masked && pixel[3] == 0;
    if kind & 2 != 0 {
        let mut greyness = Greyness::NEW;
        pixels().filter(|pixel| !is_hole(pixel)).for_each(|[r, g, b, _]| greyness.see([r.into(), g.into(), b.into()]));
        greyness.check(&NAMES)?;
    }
    let values = pixels().map(|pixel| if is_hole(&pixel) { f32::NAN } else { pixel[0].into() }).collect();
    Ok(Samples { size: raster.size, values, notes })
}
