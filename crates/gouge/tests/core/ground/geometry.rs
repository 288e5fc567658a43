//! Presses against distance functions, stepped through the motion and marched up each texel.

use gouge::internal::Random;
use gouge::{Heightmap, Place, Point, Press, Shape, SoftGround};

use super::{middle, texels, turned};

type Vector = [f64; 3];

/// A shape and its signed distance.
type Model = (Shape, fn(Vector) -> f64);

fn norm(v: &[f64]) -> f64 {
    v.iter().map(|v| v * v).sum::<f64>().sqrt()
}

fn outside<const N: usize>(excess: [f64; N]) -> f64 {
    norm(&excess.map(|v| v.max(0.0))) + excess.into_iter().fold(f64::MIN, f64::max).min(0.0)
}

/// Rodrigues' formula.
fn rotate(v: Vector, k: Vector, (sine, cosine): (f64, f64)) -> Vector {
    let dot = v[0] * k[0] + v[1] * k[1] + v[2] * k[2];
    let cross = [k[1] * v[2] - k[2] * v[1], k[2] * v[0] - k[0] * v[2], k[0] * v[1] - k[1] * v[0]];
    [0, 1, 2].map(|i| v[i] * cosine + cross[i] * sine + k[i] * dot * (1.0 - cosine))
}

struct Motion {
    path: [Vector; 2],
    axis: Vector,
    angles: [f64; 2],
}

/// Each depth must lie between those of the shape shrunk and grown by `margin`.
fn check(mut ground: SoftGround, (shape, distance): &Model, motion: &Motion, margin: f64) -> usize {
    let Motion { path, axis, angles } = *motion;
    let [from, to] = [0, 1].map(|i| turned(Point::precise(path[i]), axis.map(|v| v as f32), angles[i] as f32));
    ground.apply(&Press::new(shape, to).swept_from(from)).unwrap();
    let steps = if path[0] == path[1] && angles[0] == angles[1] { 1 } else { 300 };
    let poses = Vec::from_iter((0..=steps).map(|step| {
        let mix = |a: f64, b: f64| a + (b - a) * f64::from(step) / f64::from(steps);
        ([0, 1, 2].map(|i| mix(path[0][i], path[1][i])), (-mix(angles[0], angles[1])).sin_cos())
    }));
    let mut marked = 0;
    for [x, z] in texels([80, 80], [90, 90]).filter(|[x, z]| (x + 5 * z) % 17 == 0).map(middle) {
        let place = Place::precise([x, z]);
        let [bare, top] = [ground.bare_height(place), ground.untouched_height(place)].map(|v| f64::from(v.unwrap()));
        let model = |grown: f64| {
            let mut lowest = top;
            for &(at, turn) in &poses {
                let mut y = bare - 0.25;
                while y < lowest {
                    match distance(rotate([x - at[0], y - at[1], z - at[2]], axis, turn)) - grown {
                        gap if gap > 1e-4 => y += gap,
                        _ => lowest = y,
                    }
                }
            }
            top - lowest.max(bare)
        };
        let (depth, least, most) = (f64::from(ground.depth(place).unwrap()), model(-margin), model(margin));
        assert!(
            least - 1e-4 <= depth && depth <= most + 1e-4,
            "{shape:?} on {path:?}, {axis:?} {angles:?}: {depth} at {x}, {z} is not from {least} to {most}"
        );
        marked += usize::from(depth > 0.0);
    }
    marked
}

fn uneven() -> SoftGround {
    let mut random = Random(5);
    let mut map = |low, high| Heightmap::from_fn([23, 17], |_| random.between(low, high)).unwrap();
    SoftGround::builder([5.0, 5.0]).heights(map(-0.15, 0.15)).depths(map(0.0, 0.5)).build().unwrap()
}

/// Tries square and slanting orientations, at rest, along each axis, freely and turning.
fn matches_its_model(model: Model) {
    let mut random = Random(1);
    let mut between = |low: f32, high: f32| f64::from(random.between(low, high));
    let mut marked = 0;
    for case in 0..36 {
        let start = [between(2.3, 2.7), between(0.1, 0.45), between(2.3, 2.7)];
        let moving = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 1], [1, 1, 1]][case % 6];
        let end = [0, 1, 2].map(|i| start[i] + f64::from(moving[i]) * between(-0.5, 0.5));
        let free = [(); 3].map(|()| between(-1.0, 1.0));
        let (axis, angle) = match case / 6 {
            0 => ([0.0, 1.0, 0.0], 0.0),
            1 => ([0.0, 0.0, 1.0], std::f64::consts::FRAC_PI_2),
            2 => ([0.0, 1.0, 0.0], between(-3.0, 3.0)),
            _ => (free.map(|v| v / norm(&free)), between(-3.0, 3.0)),
        };
        let (turn, margin) = if case % 6 == 5 { (between(-0.4, 0.4), 0.008) } else { (0.0, 0.002) };
        let motion = Motion { path: [start, end], axis, angles: [angle, angle + turn] };
        marked += check(if case / 6 % 2 == 0 { super::flat() } else { uneven() }, &model, &motion, margin);
    }
    assert!(marked > 500, "only {marked} texels were marked");
}

#[test]
fn a_sphere_presses_what_it_sweeps() {
    matches_its_model((Shape::sphere(0.3), |p| norm(&p) - 0.3));
}

#[test]
fn a_capsule_presses_what_it_sweeps() {
    matches_its_model((Shape::capsule(0.15, 0.25), |[x, y, z]| norm(&[x, (y.abs() - 0.25).max(0.0), z]) - 0.15));
}

#[test]
fn a_cuboid_presses_what_it_sweeps() {
    let distance = |[x, y, z]: Vector| outside([x.abs() - 0.3, y.abs() - 0.1, z.abs() - 0.2]);
    matches_its_model((Shape::cuboid([0.3, 0.1, 0.2]), distance));
}

fn wheel() -> Model {
    (Shape::wheel(0.35, 0.2), |[x, y, z]| outside([x.abs() - 0.1, norm(&[y, z]) - 0.35]))
}

#[test]
fn a_wheel_presses_what_it_sweeps() {
    matches_its_model(wheel());
}

#[test]
fn a_wheel_that_does_not_slip_presses_what_it_sweeps_at_any_lean_and_depth() {
    let mut random = Random(2);
    let mut between = |low: f32, high: f32| f64::from(random.between(low, high));
    let mut marked = 0;
    for case in 0..24 {
        let free = [(); 3].map(|()| between(-1.0, 1.0));
        let (axis, angle) = match case % 3 {
            0 => ([0.0, 1.0, 0.0], between(-3.0, 3.0)),
            1 => ([0.0, 0.0, 1.0], std::f64::consts::FRAC_PI_2 * f64::from(case / 3)),
            _ => (free.map(|v| v / norm(&free)), between(-3.0, 3.0)),
        };
        let start = [between(2.3, 2.7), between(-0.6, 0.6), between(2.3, 2.7)];
        let travel = rotate([0.0, between(-0.3, 0.3), between(-0.5, 0.5)], axis, angle.sin_cos());
        let motion = Motion { path: [start, [0, 1, 2].map(|i| start[i] + travel[i])], axis, angles: [angle; 2] };
        marked += check(if case % 2 == 0 { super::flat() } else { uneven() }, &wheel(), &motion, 0.002);
    }
    assert!(marked > 300, "only {marked} texels were marked");
}
