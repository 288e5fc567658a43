//! Liero's 256 colours, from the kinds of file that hold them.

use super::header::{Fields, Png};
use super::signature::{LIERO_PALETTE, LIERO_PIXELS, unpadded};
use crate::error::Error;
use crate::image::Rgba;

#[derive(Clone)]
pub(super) struct Palette(pub Box<[Rgba; 256]>);

impl std::fmt::Debug for Palette {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Palette")
    }
}

impl Palette {
    pub const BYTES: usize = 768;

    pub fn decode(bytes: &[u8]) -> Result<Palette, Error> {
        let mut fields = Fields { format: "palette", rest: bytes.get(LIERO_PIXELS..).map_or(&[], unpadded) };
        if fields.skip(LIERO_PALETTE) {
            return fields.take(Palette::BYTES, "its colours").map(Palette::from_vga);
        }
        if let Some(png) = Png::new(bytes) {
            let colours = png.chunk(b"PLTE");
            return all_there(colours.len() / 3).map(|()| Palette::from_rgb(colours));
        }
        match bytes {
            // Photoshop may add a count and a transparent index.
            _ if [Palette::BYTES, Palette::BYTES + 4].contains(&bytes.len()) => {
                // Nothing marks an `.lpl` as 6-bit, but no 8-bit palette is so dark throughout.
                let vga = bytes[..Palette::BYTES].iter().all(|&value| value < 64);
                Ok(if vga { Palette::from_vga(bytes) } else { Palette::from_rgb(bytes) })
            }
            // A colour-mapped TGA, plain or run-length coded.
            &[id, 1, 1 | 9, 0, 0, low, high, depth @ (24 | 32), ..] => {
                all_there(u16::from_le_bytes([low, high]).into())?;
                let entry = usize::from(depth / 8);
                fields.rest = bytes;
                fields.take(18 + usize::from(id), "its header")?;
                let map = fields.take(256 * entry, "its colours")?;
                Ok(Palette::from_fn(|index| [2, 1, 0].map(|channel| map[index * entry + channel])))
            }
            _ => Err(Error::malformed(
                "palette",
                "it must be 768 bytes of RGB (.act, .lpl), or a TGA, PNG or Liero level that has a palette",
            )),
        }
    }

    /// From 6 bits a channel, scaled as Open Liero does.
    pub fn from_vga(rgb: &[u8]) -> Palette {
        Palette::from_fn(|index| rgb.as_chunks::<3>().0[index].map(|value| value << 2))
    }

    fn from_rgb(rgb: &[u8]) -> Palette {
        Palette::from_fn(|index| rgb.as_chunks().0[index])
    }

    fn from_fn(colour: impl Fn(usize) -> [u8; 3]) -> Palette {
        Palette(Box::new(std::array::from_fn(colour).map(|[r, g, b]| [r, g, b, 255])))
    }
}

fn all_there(colours: usize) -> Result<(), Error> {
    if colours >= 256 { Ok(()) } else { Err(Error::malformed("palette", format!("it has {colours} of 256 colours"))) }
}
