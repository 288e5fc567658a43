//! Soft ground.

mod derived;
mod geometry;
mod hosts;
mod pinned;
mod pitfalls;
mod placed;
mod presses;
mod queries;
mod rest;
mod rims;
#[cfg(all(feature = "save", feature = "samples"))]
mod sharing;
mod stains;
mod state;
mod tracking;
mod turns;
mod water;
mod weather;
mod weight;

use gouge::{Image, Place, Pose, Shape, SoftGround};

const TEXEL: f64 = 0.02;

/// 64 m a side, under 0.3 m of snow.
fn flat() -> SoftGround {
    SoftGround::new([64.0, 64.0]).unwrap()
}

fn solids() -> [Shape; 4] {
    [Shape::sphere(0.3), Shape::capsule(0.1, 0.3), Shape::cuboid([0.3, 0.1, 0.2]), Shape::wheel(0.4, 0.2)]
}

/// White, black, clear and grey quarters. Its pixels are not sample art, so they can be pinned.
fn quarters() -> Shape {
    let pixels = [[255; 4], [0, 0, 0, 255], [255, 255, 255, 0], [51, 51, 51, 255]];
    Shape::stamp(&Image::from_rgba([2, 2], pixels.concat()).unwrap(), [0.4, 0.8]).relief(0.05)
}

fn middle(texel: [i32; 2]) -> [f64; 2] {
    texel.map(|v| (f64::from(v) + 0.5) * TEXEL)
}

fn texels([x, z]: [i32; 2], [width, height]: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
    (z..z + height).flat_map(move |z| (x..x + width).map(move |x| [x, z]))
}

fn depths(ground: &SoftGround, first: [i32; 2], size: [i32; 2]) -> Vec<f32> {
    texels(first, size).map(|texel| ground.depth(Place::precise(middle(texel))).unwrap()).collect()
}

fn largest_difference(a: &[f32], b: &[f32]) -> f32 {
    assert!(a.iter().any(|&depth| depth > 0.0), "there is no print to compare");
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

/// A pose turned about a unit axis.
fn turned(position: impl Into<Pose>, [x, y, z]: [f32; 3], radians: f32) -> Pose {
    let (sine, cosine) = (radians / 2.0).sin_cos();
    position.into().rotated([x * sine, y * sine, z * sine, cosine])
}
