//! Rays from open air, beside parry2d's voxels. Times are for one ray.

use std::hint::black_box;

use anyhow::{Result, ensure};
use gouge::internal::Random;
use parry2d::math::{IVector, Vector};
use parry2d::query::{Ray, RayCast};
use parry2d::shape::Voxels;

use crate::bench::Bench;
use crate::figure::Figure;
use crate::level::places;
use crate::timer::{clock_each, repeat};

const RAYS: usize = 10_000;
const REACH: f32 = 1000.0;

pub fn voxels_of(terrain: &gouge::PixelTerrain) -> Voxels {
    let [width, height] = terrain.bounds().max();
    let pixels = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
    let solid: Vec<_> = pixels.filter(|&at| terrain.is_solid(at)).map(|[x, y]| IVector::new(x, y)).collect();
    Voxels::new(Vector::new(1.0, 1.0), &solid)
}

pub fn beside_parry(bench: &Bench, name: &str) -> Result<Vec<Figure>> {
    let terrain = bench.level.terrain()?;
    ensure!(terrain.counts().empty > 0, "the level has no open air");
    let voxels = voxels_of(&terrain);

    let mut random = Random(2);
    // A ray is an origin and a unit direction.
    let aim = |at: [i32; 2]| {
        let (y, x) = random.between(0.0, std::f32::consts::TAU).sin_cos();
        [at.map(|v| v as f32 + 0.5), [x, y]]
    };
    let rays: Vec<_> = places(terrain.bounds(), 1).filter(|&at| !terrain.is_solid(at)).take(RAYS).map(aim).collect();

    let [ours, parry] = repeat(|_| {
        // Whole hits are kept from the optimiser, so that both sides pay for their normals.
        let (found, ours) =
            clock_each(&rays, |[from, way]| black_box(terrain.ray_cast(from, way, REACH)).map(|hit| hit.distance()));
        let (expected, parry) = clock_each(&rays, |[from, way]| {
            let ray = Ray::new(Vector::new(from[0], from[1]), Vector::new(way[0], way[1]));
            black_box(voxels.cast_local_ray_and_get_normal(&ray, REACH, true)).map(|hit| hit.time_of_impact)
        });
        // parry works in single floats, so it can take the other side of a corner that a ray grazes.
        let differ = |(a, b): &(&Option<f32>, &Option<f32>)| a.zip(**b).map_or(a != b, |(a, b)| (a - b).abs() > 0.01);
        let differing = found.iter().zip(&expected).filter(differ).count();
        ensure!(differing <= RAYS / 1000, "{differing} of {RAYS} distances differ from parry2d's");
        Ok([ours, parry])
    })?;
    Ok(vec![Figure::new(name, ours).beside("parry2d", parry)])
}
