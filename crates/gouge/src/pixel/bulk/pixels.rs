//! The buffers that a caller lends to a write, and the checks on them.

use crate::error::{Error, require};
use crate::rect::Rect;

/// The buffers for [`write_pixels`](crate::PixelTerrain::write_pixels). Each covers the rectangle row by row, with no
/// padding, and each may be left out.
#[derive(Clone, Copy, Default)]
#[must_use]
pub struct Pixels<'a> {
    pub(crate) solidity: Option<&'a [u8]>,
    pub(crate) materials: Option<&'a [u8]>,
    pub(crate) rgba: Option<&'a [u8]>,
}

impl Pixels<'_> {
    /// The solidity of a pixel that is not land.
    pub const EMPTY: u8 = 0;
    /// The solidity of land that a carve removes.
    pub const DESTRUCTIBLE: u8 = 1;
    /// The solidity of land that stays.
    pub const INDESTRUCTIBLE: u8 = 2;
}

impl<'a> Pixels<'a> {
    /// No buffers yet.
    pub fn new() -> Pixels<'a> {
        Pixels::default()
    }

    /// A byte a pixel: [`EMPTY`](Self::EMPTY), [`DESTRUCTIBLE`](Self::DESTRUCTIBLE) or
    /// [`INDESTRUCTIBLE`](Self::INDESTRUCTIBLE). Without it, the land keeps its shape.
    pub fn solidity(self, bytes: &'a [u8]) -> Pixels<'a> {
        Pixels { solidity: Some(bytes), ..self }
    }

    /// A [`Material`](crate::Material) id a pixel, which is ignored where there is no land. Without it, land keeps
    /// its material and new land is plain.
    pub fn materials(self, ids: &'a [u8]) -> Pixels<'a> {
        Pixels { materials: Some(ids), ..self }
    }

    /// Four bytes a pixel. Where there is no land, a colour with any alpha is drawn but stops nothing. Without it,
    /// land keeps its colour, new land is grey, and land that is removed leaves nothing drawn.
    pub fn rgba(self, bytes: &'a [u8]) -> Pixels<'a> {
        Pixels { rgba: Some(bytes), ..self }
    }

    /// Passes if each buffer fits `rect`, and each solidity is one of the three.
    pub(crate) fn check(&self, rect: Rect) -> Result<(), Error> {
        let buffers = [
            ("solidity.len()", self.solidity, 1),
            ("materials.len()", self.materials, 1),
            ("rgba.len()", self.rgba, 4),
        ];
        for (name, buffer, bytes_a_pixel) in buffers {
            buffer.map_or(Ok(()), |buffer| check_length(name, buffer, rect, bytes_a_pixel))?;
        }
        let highest = self.solidity.unwrap_or_default().iter().copied().fold(0, u8::max);
        require(highest <= Pixels::INDESTRUCTIBLE, "solidity", highest, "0, 1 or 2 in every pixel")
    }
}

impl std::fmt::Debug for Pixels<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [solidity, materials, rgba] =
            [self.solidity, self.materials, self.rgba].map(|bytes| bytes.map(<[u8]>::len));
        write!(f, "Pixels(solidity: {solidity:?}, materials: {materials:?}, rgba: {rgba:?} bytes)")
    }
}

/// Passes if `buffer` has just the bytes for `rect`.
pub(super) fn check_length(name: &'static str, buffer: &[u8], rect: Rect, bytes_a_pixel: u8) -> Result<(), Error> {
    let [width, height] = rect.size();
    let due = u128::from(width) * u128::from(height) * u128::from(bytes_a_pixel);
    let expected = format_args!("{due}, which is {bytes_a_pixel} for each of {width}x{height} pixels");
    require(buffer.len() as u128 == due, name, buffer.len(), expected)
}
