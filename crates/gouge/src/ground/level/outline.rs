//! The outline that a mask gives a ground, as the distance to it.
//!
//! Where the mask crosses one half between two samples, those start with their distance to the crossing. The rest
//! follow by fast sweeping (Zhao, 2005), which solves |∇d| = 1 in four passes over the grid.

use super::{Field, Heightmap};
use crate::error::{Error, require};
use crate::ground::tuning::{SHOULDER, WIDEST_SHOULDER};

/// The most samples along a mask's side.
const MAX_SIDE: u32 = 2048;
/// The ground is where its mask is at least this.
const THRESHOLD: f32 = 0.5;
/// Farther than any level is wide, in metres.
const FAR: f32 = 32_768.0;

/// A ground's mask, and the metres from each of its samples to the outline. Those are negative outside.
#[derive(Clone)]
pub struct Outline {
    pub(crate) mask: Heightmap,
    /// The distances.
    pub distances: Field,
    /// The level's sides in texels, and a texel's in metres.
    span: [f64; 2],
    texel: f64,
}

impl Outline {
    pub(super) fn new(mask: Heightmap, span: [f64; 2], texel: f64) -> Result<Outline, Error> {
        let fits = mask.size().iter().all(|side| (2..=MAX_SIDE).contains(side));
        require(fits, "a mask's size", mask.size(), format_args!("from 2 to {MAX_SIDE} a side"))?;
        require(mask.range().iter().all(|v| (0.0..=1.0).contains(v)), "mask", mask.range(), "from 0 to 1")?;
        let spacing = [0, 1].map(|axis| (span[axis] * texel / f64::from(mask.size()[axis] - 1)) as f32);
        let distances = Heightmap::from_samples(mask.size(), distances(&mask, spacing))?;
        Ok(Outline { mask, distances: Field::new(distances, span), span, texel })
    }

    /// The metres from a place to the outline or to the level's edge, whichever is nearer. It is the twin of `gouge_inset`.
    #[inline]
    pub(crate) fn inset(&self, at: [f64; 2]) -> f64 {
        let to_edge = at[0].min(at[1]).min(self.span[0] - at[0]).min(self.span[1] - at[1]);
        self.distances.at(at).min(to_edge * self.texel)
    }

    /// The highest that a layer this deep stands at a place, since its edge is rounded. It is the twin of `gouge_shoulder`.
    pub(crate) fn ceiling(&self, at: [f64; 2], layer: f64) -> f64 {
        let radius = (f64::from(SHOULDER) * layer).min(WIDEST_SHOULDER.into());
        match radius - self.inset(at).max(0.0) {
            outwards @ 0.0.. => layer - radius + (radius * radius - outwards * outwards).sqrt(),
            _ => f64::INFINITY,
        }
    }
}

fn distances(mask: &Heightmap, spacing: [f32; 2]) -> Vec<f32> {
    let (values, [width, height]) = (mask.samples(), mask.size().map(|side| side as usize));
    // A sample's neighbours along x and along z. At the map's edge it is its own.
    let beside = |x: usize, z: usize| {
        let index = z * width + x;
        let along_x = [index - usize::from(x > 0), index + usize::from(x + 1 < width)];
        [along_x, [index - width * usize::from(z > 0), index + width * usize::from(z + 1 < height)]]
    };
    let is_in = |index: usize| values[index] >= THRESHOLD;

    let start = |index: usize| {
        let crossing = |other: usize| match is_in(other) == is_in(index) {
            true => f32::INFINITY,
            false => (THRESHOLD - values[index]) / (values[other] - values[index]),
        };
        let neighbours = beside(index % width, index / width);
        let [x, z] =
            [0, 1].map(|axis| spacing[axis] * crossing(neighbours[axis][0]).min(crossing(neighbours[axis][1])));
        // The distance to the line through both crossings.
        (1.0 / (1.0 / (x * x) + 1.0 / (z * z)).sqrt()).min(FAR)
    };
    let mut distances = Vec::from_iter((0..values.len()).map(start));
    let is_fixed = Vec::from_iter(distances.iter().map(|&distance| distance < FAR));

    for [leftwards, upwards] in [[false, false], [true, false], [false, true], [true, true]] {
        for z in (0..height).map(|z| if upwards { height - 1 - z } else { z }) {
            for x in (0..width).map(|x| if leftwards { width - 1 - x } else { x }) {
                let index = z * width + x;
                if !is_fixed[index] {
                    let nearer = beside(x, z).map(|[one, other]| distances[one].min(distances[other]));
                    distances[index] = distances[index].min(front(nearer, spacing));
                }
            }
        }
    }
    distances.iter().enumerate().map(|(index, distance)| if is_in(index) { *distance } else { -distance }).collect()
}

/// When a straight front gets to a sample, from when it got to its neighbours along x and z.
fn front([a, b]: [f32; 2], [dx, dz]: [f32; 2]) -> f32 {
    let straight = (a + dx).min(b + dz);
    if straight <= a.max(b) {
        return straight;
    }
    let square = dx * dx + dz * dz;
    (a * dz * dz + b * dx * dx + dx * dz * (square - (a - b) * (a - b)).max(0.0).sqrt()) / square
}
