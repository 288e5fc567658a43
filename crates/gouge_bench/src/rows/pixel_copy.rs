//! Reading a square of the level into buffers, and writing those somewhere else.

use anyhow::{Result, ensure};
use gouge::{Cursor, PixelTerrain, Pixels, Rect};

use crate::bench::Bench;
use crate::figure::Figure;
use crate::level::places;
use crate::timer::{clock, repeat};

const LEVEL_SIDE: u32 = 2048;
const SIDE: u32 = 512;
/// Squares in one repetition.
const SQUARES: usize = 8;
/// The bytes to a pixel of solidity, of materials and of colours.
const DEPTHS: [usize; 3] = [1, 1, 4];

/// Solidity, materials and colours of a square, row by row.
#[derive(PartialEq)]
struct Arrays([Vec<u8>; 3]);

impl Arrays {
    fn new(side: u32) -> Arrays {
        Arrays(DEPTHS.map(|depth| vec![0; depth * (side * side) as usize]))
    }

    fn read(&mut self, terrain: &PixelTerrain, rect: Rect) -> Result<()> {
        let [solidity, materials, rgba] = &mut self.0;
        terrain.read_solidity(rect, solidity)?;
        terrain.read_materials(rect, materials)?;
        Ok(terrain.read_rgba(rect, rgba)?)
    }

    fn pixels(&self) -> Pixels<'_> {
        Pixels::new().solidity(&self.0[0]).materials(&self.0[1]).rgba(&self.0[2])
    }

    /// Calls `copy` with each row of the level's square at `corner`, and the same row of `square`.
    fn each_row(&mut self, corner: [i32; 2], square: &mut Arrays, copy: impl Fn(&mut [u8], &mut [u8])) {
        let [left, top] = corner.map(|v| v as usize);
        for ((level, square), depth) in self.0.iter_mut().zip(&mut square.0).zip(DEPTHS) {
            let rows = level.chunks_exact_mut(depth * LEVEL_SIDE as usize).skip(top);
            for (long, short) in rows.zip(square.chunks_exact_mut(depth * SIDE as usize)) {
                copy(&mut long[depth * left..][..short.len()], short);
            }
        }
    }
}

/// The level as it was read, with its materials, repeated to a square from its bottom left corner.
fn square_level(original: &PixelTerrain) -> Result<PixelTerrain> {
    let (mut level, [width, height]) = (PixelTerrain::blank([LEVEL_SIDE; 2])?, original.size());
    for bottom in (1..=LEVEL_SIDE as i32).rev().step_by(height as usize) {
        for left in (0..LEVEL_SIDE as i32).step_by(width as usize) {
            level.copy_from(original, original.bounds(), [left, bottom - height as i32]);
        }
    }
    Ok(level)
}

pub fn beside_copying(bench: &Bench, name: &str) -> Result<Vec<Figure>> {
    let level = square_level(&bench.original)?;
    let (mut terrain, mut cursor) = (level.clone(), Cursor::new());
    let (mut plain_level, mut square) = (Arrays::new(LEVEL_SIDE), Arrays::new(SIDE));
    plain_level.read(&level, level.bounds())?;
    let mut plain_terrain = Arrays(plain_level.0.clone());
    let mut corners = places(Rect::new([0, 0], [LEVEL_SIDE - SIDE; 2]), 1);
    // A renderer's packet shares the tiles that were written last.
    let mut packet = terrain.changes(&mut cursor);

    let [ours, copying] = repeat(|check| {
        let corners: Vec<_> = corners.by_ref().take(2 * SQUARES).collect();
        let mut times = [0.0; 2];
        for &[from, to] in corners.as_chunks().0 {
            let (written, time) = clock(|| -> Result<_> {
                square.read(&level, Rect::new(from, [SIDE; 2]))?;
                Ok(terrain.write_pixels(Rect::new(to, [SIDE; 2]), square.pixels())?)
            });
            written?;
            times[0] += time;
            packet = terrain.changes(&mut cursor);
        }
        for &[from, to] in corners.as_chunks().0 {
            let ((), time) = clock(|| {
                plain_level.each_row(from, &mut square, |level, square| square.copy_from_slice(level));
                plain_terrain.each_row(to, &mut square, |level, square| level.copy_from_slice(square));
            });
            times[1] += time;
        }
        if check {
            let mut found = Arrays::new(LEVEL_SIDE);
            found.read(&terrain, terrain.bounds())?;
            ensure!(found == plain_terrain, "the pixels differ from the arrays'");
        }
        Ok(times.map(|time| time / SQUARES as f64))
    })?;
    drop(packet);
    Ok(vec![Figure::new(name, ours).beside("copying", copying)])
}
