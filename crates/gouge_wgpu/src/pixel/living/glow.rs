//! The light that fire and lava cast round them.
//!
//! It is a bloom, worked out coarsely: what glows is summed in cells of 8x8 pixels, the cells are blurred, and each
//! pixel takes the light of the four nearest. Nothing casts a shadow.

use gouge::internal::{PixelTile, Plane, SIDE};
use rustc_hash::FxHashMap;

use super::places::{Coord, indices};
use crate::pixel::shrink::AREA;

const CELL: usize = 8;
const CELLS: usize = SIDE / CELL;
/// A binomial blur. With the cell that each pixel looks ahead, light reaches under a tile.
const BLUR: [f32; 7] = [1.0 / 64.0, 6.0 / 64.0, 15.0 / 64.0, 20.0 / 64.0, 15.0 / 64.0, 6.0 / 64.0, 1.0 / 64.0];
/// The cells that a tile's pixels read: its own, and one more each way.
const READ: usize = CELLS + 2;
/// The cells that those are blurred from.
const SPAN: usize = READ + BLUR.len() - 1;
/// The light of a wide fire, as a share of its colour, and how much brighter a small one is for its size.
const BRIGHTEST: f32 = 0.6;
const GAIN: f32 = 5.0;

/// Red, green and blue, each from 0 to 255.
type Rgb = [f32; 3];

pub(super) struct Glow {
    /// For each material, from 0 to 255.
    strengths: [u8; 256],
    /// The mean light of each cell, for the tiles that have any.
    sources: FxHashMap<Coord, [Rgb; CELLS * CELLS]>,
}

/// The light that falls on one tile, at the middles of its cells and of those round it.
#[derive(Clone, PartialEq)]
pub(super) struct Light(Box<[[[u8; 4]; READ]; READ]>);

impl Default for Glow {
    fn default() -> Glow {
        Glow { strengths: [0; 256], sources: FxHashMap::default() }
    }
}

impl Glow {
    /// Says whether they differ from the last.
    pub fn set_strengths(&mut self, strengths: [u8; 256]) -> bool {
        std::mem::replace(&mut self.strengths, strengths) != strengths
    }

    /// Sums what glows in a tile, and says whether that has changed.
    pub fn gather(&mut self, coord: Coord, tile: Option<&PixelTile>) -> bool {
        let glowing = tile.map_or([0; SIDE], |tile| tile.pixels_where(|id| self.strengths[usize::from(id)] > 0));
        let Some(tile) = tile.filter(|_| glowing != [0; SIDE]) else { return self.sources.remove(&coord).is_some() };
        let (mut sums, mut spare) = ([[0_u32; 3]; CELLS * CELLS], [[0; 4]; AREA]);
        let colours = tile.stored_colours(&mut spare);
        for index in indices(&glowing) {
            let (x, y, colour) = (index % SIDE, index / SIDE, colours[index].map(u32::from));
            let weight = u32::from(self.strengths[usize::from(tile.material_id(x, y))]) * colour[3];
            (0..3).for_each(|channel| sums[y / CELL * CELLS + x / CELL][channel] += colour[channel] * weight);
        }
        let cells = sums.map(|sum| sum.map(|channel| channel as f32 / (255 * 255 * CELL * CELL) as f32));
        self.sources.insert(coord, cells) != Some(cells)
    }

    /// The light on a tile, unless it is too faint to see.
    pub fn light_on(&self, [x, y]: Coord) -> Option<Light> {
        let near: [_; 9] = std::array::from_fn(|index| {
            self.sources.get(&[(x + index as u32 % 3).wrapping_sub(1), (y + index as u32 / 3).wrapping_sub(1)])
        });
        near.iter().find(|source| source.is_some())?;
        // Cells are counted from the corner of the three by three tiles.
        let first = CELLS - (SPAN - CELLS) / 2;
        let cell = |x: usize, y: usize| {
            near[y / CELLS * 3 + x / CELLS].map_or([0.0; 3], |cells| cells[y % CELLS * CELLS + x % CELLS])
        };
        let cells: [[Rgb; SPAN]; SPAN] = std::array::from_fn(|y| std::array::from_fn(|x| cell(first + x, first + y)));
        let across: [[Rgb; READ]; SPAN] = cells.map(|row| std::array::from_fn(|x| blurred(|tap| row[x + tap])));
        let light = std::array::from_fn(|y| std::array::from_fn(|x| exposed(blurred(|tap| across[y + tap][x]))));
        (light != [[[0; 4]; READ]; READ]).then(|| Light(Box::new(light)))
    }
}

#[inline]
fn blurred(tap: impl Fn(usize) -> Rgb) -> Rgb {
    let weighted = BLUR.iter().enumerate().map(|(index, weight)| tap(index).map(|channel| channel * weight));
    weighted.fold([0.0; 3], |sum, part| [0, 1, 2].map(|channel| sum[channel] + part[channel]))
}

/// Levels light off, as Reinhard's operator does, but keeps its hue. The fourth byte is its strongest channel.
fn exposed([red, green, blue]: Rgb) -> [u8; 4] {
    let strongest = red.max(green).max(blue);
    let scale = BRIGHTEST * GAIN / (1.0 + GAIN * strongest / 255.0);
    [red, green, blue, strongest].map(|channel| (channel * scale) as u8)
}

impl Light {
    /// Brightens what is drawn, and draws a haze where nothing is.
    pub fn shine(&self, colours: &mut [[u8; 4]; AREA], drawn: &mut Plane) {
        // Four lanes of 16 bits. A pixel lies an odd number of sixteenths between two cells' middles.
        let spread =
            |light: [u8; 4]| light.iter().rev().fold(0_u64, |lanes, &channel| lanes << 16 | u64::from(channel));
        let between = |pixel: usize| ((pixel + CELL / 2) / CELL, (2 * ((pixel + CELL / 2) % CELL) + 1) as u64);
        let cells = self.0.map(|row| row.map(spread));
        for y in 0..SIDE {
            let (above, down) = between(y);
            let row: [u64; READ] = std::array::from_fn(|x| cells[above][x] * (16 - down) + cells[above + 1][x] * down);
            if row == [0; READ] {
                continue;
            }
            let was_drawn = drawn[y];
            for x in 0..SIDE {
                let (left, along) = between(x);
                let [_, red, _, green, _, blue, _, alpha] =
                    (row[left] * (16 - along) + row[left + 1] * along).to_le_bytes();
                if alpha > 0 {
                    let under = if was_drawn >> x & 1 != 0 { colours[y * SIDE + x] } else { [0; 4] };
                    colours[y * SIDE + x] = lit(under, [red, green, blue, alpha]);
                    drawn[y] |= 1 << x;
                }
            }
        }
    }
}

/// A colour in straight alpha with light added, which is premultiplied.
#[inline]
fn lit(under: [u8; 4], light: [u8; 4]) -> [u8; 4] {
    let (under, light) = (under.map(f32::from), light.map(f32::from));
    let cover = under[3] / 255.0;
    let alpha = under[3] + light[3] * (1.0 - cover);
    // Land takes half of the light, so that it keeps its texture.
    let (kept, added) = (255.0 * cover / alpha, 255.0 * (1.0 - 0.5 * cover) / alpha);
    let channel = |index: usize| (under[index] * kept + light[index] * added) as u8;
    [channel(0), channel(1), channel(2), alpha as u8]
}
