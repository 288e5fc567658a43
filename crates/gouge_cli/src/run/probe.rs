//! Reads a rectangle of a ground's texels into 16-bit pictures.

use anyhow::Result;
use glam::DVec2;
use gouge::{Place, Rect, SoftGround};
use gouge_harness::{Gpu, read_surface};

use super::shot;
use crate::progress;
use crate::stage::Stage;

/// Shades to a metre.
const SHADES: f32 = 1e4;
/// The side of what is paged in at once, in texels. The finest level reaches well past it.
const PIECE: u32 = 256;

/// The middle of some texels, in metres.
pub fn middle(ground: &SoftGround, texels: Rect) -> DVec2 {
    let axis = |i: usize| f64::from(texels.min()[i] + texels.max()[i]) / 2.0 * f64::from(ground.texel());
    DVec2::new(axis(0), axis(1)).min(ground.size().map(f64::from).into())
}

fn rows(texels: Rect, step: usize) -> impl Iterator<Item = [i32; 2]> {
    let (min, max) = (texels.min(), texels.max());
    (min[1]..max[1]).step_by(step).flat_map(move |z| (min[0]..max[0]).step_by(step).map(move |x| [x, z]))
}

/// The pressed depths, from the CPU copy.
pub fn depths(ground: &SoftGround, probe: Rect) -> Vec<u16> {
    let depth = |texel| ground.depth(Place::precise(middle(ground, Rect::new(texel, [1, 1])))).unwrap_or(0.0);
    rows(probe, 1).map(|texel| (depth(texel) * SHADES).round() as u16).collect()
}

/// The drawn surface's height over untouched ground, from the GPU, with zero at 32768.
pub fn surface(gpu: &Gpu, stage: &mut Stage, ground: &mut SoftGround, probe: Rect) -> Result<Vec<u16>> {
    let [width, height] = probe.size().map(|side| side as usize);
    let mut shades = vec![0; width * height];
    let bar = progress::bar("Probing", rows(probe, PIECE as usize).count());
    for corner in bar.wrap_iter(rows(probe, PIECE as usize)) {
        let piece = Rect::new(corner, [PIECE; 2]).intersection(probe);
        let shot = shot::over(ground, middle(ground, piece));
        stage.settle(ground, &mut [], &shot)?;
        for (texel, metres) in rows(piece, 1).zip(read_surface(gpu, stage.renderer(), piece)) {
            let [x, z] = [0, 1].map(|axis| (texel[axis] - probe.min()[axis]) as usize);
            shades[z * width + x] = (32768.0 + metres * SHADES).round() as u16;
        }
    }
    Ok(shades)
}
