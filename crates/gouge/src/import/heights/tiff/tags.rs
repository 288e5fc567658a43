//! The `tiff` crate's decoder: reading its tags, and putting its errors in our terms.

use std::io::Cursor;

use tiff::tags::Tag;

use crate::error::Error;
use crate::import::loaded::Notes;

pub(super) type Decoder<'a> = tiff::decoder::Decoder<Cursor<&'a [u8]>>;

pub(super) fn refused(error: tiff::TiffError) -> Error {
    match error {
        tiff::TiffError::UnsupportedError(cause) => unsupported(cause),
        other => Error::malformed("TIFF", other),
    }
}

pub(super) fn unsupported(cause: impl std::fmt::Display) -> Error {
    Error::Unsupported(format!("this kind of TIFF is not read ({cause}): save it as grey, with deflate or LZW"))
}

/// A tag of the current image, or what the format takes it to be when it is absent.
pub(super) fn number(decoder: &mut Decoder, tag: Tag, absent: u32) -> Result<u32, Error> {
    Ok(decoder.find_tag_unsigned(tag).map_err(refused)?.unwrap_or(absent))
}

pub(super) fn parse_no_data(text: &str, notes: &mut Notes) -> Option<f32> {
    // Some writers use their locale's decimal comma.
    let value = text.trim().replace(',', ".").parse::<f64>().ok();
    if value.is_none() {
        notes.push(format!("its no-data tag, {text:?}, is not a number and was ignored"));
    }
    value.map(|value| value as f32)
}
