//! The files beside a GeoTIFF in which GDAL may mark its holes.

use std::path::Path;

use super::mask;
use super::tags::parse_no_data;
use crate::error::Error;
use crate::import::heights::samples::Samples;
use crate::import::read;

/// Applies `NAME.tif.msk`, and the no-data value in `NAME.tif.aux.xml`, where those exist.
pub(in crate::import::heights) fn apply(
    path: &Path,
    channel: Option<&str>,
    samples: &mut Samples,
) -> Result<(), Error> {
    let beside = |extension: &str| Some(path.with_added_extension(extension)).filter(|path| path.is_file());
    if let Some(path) = beside("msk") {
        read(&path, |bytes| mask::apply_file(bytes, samples))?;
    }
    if let Some(path) = beside("aux.xml") {
        let xml = read(&path, |bytes| Ok(String::from_utf8_lossy(bytes).into_owned()))?;
        let mark = no_data_in(&xml, channel.unwrap_or("1")).and_then(|text| parse_no_data(text, &mut samples.notes));
        samples.values.iter_mut().filter(|value| Some(**value) == mark).for_each(|value| *value = f32::NAN);
    }
    Ok(())
}

/// The text of a band's `NoDataValue` element, as GDAL writes it.
fn no_data_in<'a>(xml: &'a str, band: &str) -> Option<&'a str> {
    let (_, from_band) = xml.split_once(&format!("<PAMRasterBand band=\"{band}\""))?;
    let (in_band, _) = from_band.split_once("</PAMRasterBand>")?;
    let (_, element) = in_band.split_once("<NoDataValue")?;
    element.split(['>', '<']).nth(1)
}
