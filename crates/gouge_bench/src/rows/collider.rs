//! From a blast to collision shapes, beside parry2d's voxels. Times are for one blast, carve included.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use gouge::{Brush, Edit, Outlines, PixelTerrain, Rect};
use parry2d::math::{IVector, Pose, Vector};
use parry2d::shape::SharedShape;

use super::ray::voxels_of;
use crate::bench::Bench;
use crate::figure::Figure;
use crate::level::places;
use crate::timer::{clock, repeat};

const BLASTS: usize = 100;
const RADIUS: u32 = 32;

/// A compound shape for each tile, as `bevy_gouge` makes them.
struct Shapes {
    outlines: Outlines,
    tiles: HashMap<Rect, SharedShape>,
}

impl Shapes {
    fn follow(&mut self, terrain: &PixelTerrain) {
        for rect in self.outlines.update(terrain).to_vec() {
            let pieces = self.outlines.region(rect).into_iter().flat_map(|region| region.pieces());
            let convex =
                |corners: &[[f32; 2]]| SharedShape::convex_polyline(corners.iter().map(|&c| Vector::from(c)).collect());
            let parts: Vec<_> = pieces.filter_map(convex).map(|shape| (Pose::IDENTITY, shape)).collect();
            if parts.is_empty() {
                self.tiles.remove(&rect);
            } else {
                self.tiles.insert(rect, SharedShape::compound(parts));
            }
        }
    }
}

/// The pixels that the blasts remove. Voxels know nothing of layers, so these are found before they are timed.
fn removed_pixels(level: &PixelTerrain, brush: &Brush, blasts: &[[i32; 2]]) -> Vec<IVector> {
    let mut terrain = level.clone();
    let reports: Vec<_> = blasts.iter().map(|&at| terrain.apply(&Edit::carve(brush, at).debris())).collect();
    reports.iter().flat_map(|report| report.debris().pixels()).map(|(at, _)| IVector::from(at)).collect()
}

pub fn after_blast(bench: &Bench, name: &str) -> Result<Vec<Figure>> {
    let (level, brush) = (bench.level.terrain()?, Brush::circle(RADIUS));
    ensure!(level.counts().destructible > 0, "the level has no destructible land");
    let blasts: Vec<_> = places(level.bounds(), 1).filter(|&at| level.is_solid(at)).take(BLASTS).collect();
    let (untouched, removed) = (voxels_of(&level), removed_pixels(&level, &brush, &blasts));
    let [ours, parry] = repeat(|check| {
        let (mut terrain, mut shapes) =
            (level.clone(), Shapes { outlines: Outlines::new(1.0)?, tiles: HashMap::new() });
        shapes.follow(&terrain);
        let blast = |&at: &[i32; 2]| {
            terrain.carve(&brush, at);
            shapes.follow(&terrain);
        };
        let ours = clock(|| blasts.iter().for_each(blast)).1;
        let mut voxels = untouched.clone();
        let parry = clock(|| removed.iter().for_each(|&at| _ = voxels.set_voxel(at, false))).1;
        if check {
            let area: f64 = shapes.tiles.values().map(|shape| f64::from(shape.mass_properties(1.0).mass())).sum();
            let solid = voxels.voxels().filter(|voxel| !voxel.state.is_empty()).count() as f64;
            ensure!((area / solid - 1.0).abs() < 0.005, "the shapes cover {area} pixels, and the voxels {solid}");
        }
        Ok([ours, parry].map(|time| time / BLASTS as f64))
    })?;
    Ok(vec![Figure::new(name, ours).beside("parry2d", parry)])
}
