//! The content of colour pages, at full size and shrunk by powers of two.
//!
//! A full-size page is the stored colours as they are, in straight alpha: the shader masks it with
//! the bit plane, so a carve leaves it alone. A shrunk page has the mask and the alpha multiplied in.

use gouge::Image;
use gouge::internal::{PixelTile, SIDE};

pub(super) const AREA: usize = SIDE * SIDE;
/// The coarsest level, where a tile is one texel.
pub(super) const TOP_LEVEL: u32 = 6;

pub(super) type Page = [u32; AREA];

/// The four channels premultiplied, 16 bits each, so that up to 256 texels can be summed at once.
#[inline]
fn spread([r, g, b, alpha]: [u8; 4]) -> u64 {
    let times =
        |channel: u8| if alpha == 255 { channel.into() } else { (u64::from(channel) * u64::from(alpha) + 127) / 255 };
    times(r) | times(g) << 16 | times(b) << 32 | u64::from(alpha) << 48
}

/// Averages squares of `1 << level` texels of a block up to 64 a side, writing rows `stride` apart.
/// `row` gives a row's colours and which of them count. A square on the block's edge is averaged
/// over the part of it that exists.
#[inline]
fn shrink<'a>(
    [width, height]: [usize; 2],
    level: u32,
    row: impl Fn(usize) -> (&'a [[u8; 4]], u64),
    out: &mut [u32],
    stride: usize,
) {
    let step = 1 << level;
    for top in (0..height).step_by(step) {
        // Down the columns first: 64 rows fit the 16-bit lanes, where a whole square might not.
        let (mut columns, rows) = ([0u64; SIDE], step.min(height - top));
        for (colours, mask) in (top..top + rows).map(&row).filter(|(_, mask)| *mask != 0) {
            for (x, (sum, &colour)) in columns.iter_mut().zip(&colours[..width]).enumerate() {
                *sum += if mask >> x & 1 != 0 { spread(colour) } else { 0 };
            }
        }
        // Then across each square's columns, a channel at a time.
        for (texel, square) in out[top / step * stride..].iter_mut().zip(columns[..width].chunks(step)) {
            let area = (square.len() * rows) as u32;
            let total = |channel: usize| square.iter().map(|sum| (sum >> (16 * channel)) as u32 & 0xffff).sum::<u32>();
            // A whole square's area is a power of two, which spares a division.
            let divide = |sum: u32| if area == 1 << (2 * level) { sum >> (2 * level) } else { sum / area };
            *texel = u32::from_le_bytes([0, 1, 2, 3].map(|channel| divide(total(channel) + area / 2) as u8));
        }
    }
}

/// Writes a tile's share of a page at `level`, in rows `stride` apart. `size` is the part of the
/// tile that lies in the level.
pub(super) fn tile(tile: &PixelTile, size: [usize; 2], level: u32, out: &mut [u32], stride: usize) {
    let mut spare = [[0; 4]; AREA];
    let colours = tile.stored_colours(&mut spare);
    if level == 0 {
        out.iter_mut().zip(colours).for_each(|(word, &colour)| *word = u32::from_le_bytes(colour));
    } else {
        let drawn = tile.drawn();
        shrink(size, level, |y| (&colours[y * SIDE..], drawn[y]), out, stride);
    }
}

/// The same for the block of an image that starts at `corner`. It is premultiplied at every level.
pub(super) fn block(image: &Image, corner: [usize; 2], size: [usize; 2], level: u32, out: &mut [u32]) {
    let pixels: &[[u8; 4]] = image.as_rgba().as_chunks().0;
    let row = |y: usize| (&pixels[(corner[1] + y) * image.size()[0] as usize + corner[0]..], u64::MAX);
    if level > 0 {
        return shrink(size, level, row, out, SIDE);
    }
    // A pan brings in a whole row of these pages at once, and most backgrounds are opaque.
    for (y, texels) in out.chunks_mut(SIDE).take(size[1]).enumerate() {
        let colours = &row(y).0[..size[0]];
        match colours.iter().fold(255, |alpha, colour| alpha & colour[3]) {
            255 => texels.iter_mut().zip(colours).for_each(|(texel, &colour)| *texel = u32::from_le_bytes(colour)),
            _ => shrink([size[0], 1], 0, |_| row(y), texels, SIDE),
        }
    }
}
