//! Vectors of doubles, of any length.
//!
//! Only operations that IEEE 754 fixes are used, so every platform agrees. Their order is part of the
//! result: changing it changes the last bit, and with it the terrains' hashes.

use std::array::from_fn;

/// x, y and z.
pub type Vector3 = [f64; 3];

/// A vector no longer than this has no direction that can be trusted.
const LEAST_LENGTH: f64 = 1e-7;

#[inline]
pub fn wide<const N: usize>(a: [f32; N]) -> [f64; N] {
    a.map(f64::from)
}

#[inline]
pub fn narrow<const N: usize>(a: [f64; N]) -> [f32; N] {
    a.map(|v| v as f32)
}

#[inline]
pub fn add<const N: usize>(a: [f64; N], b: [f64; N]) -> [f64; N] {
    from_fn(|i| a[i] + b[i])
}

#[inline]
pub fn sub<const N: usize>(a: [f64; N], b: [f64; N]) -> [f64; N] {
    from_fn(|i| a[i] - b[i])
}

#[inline]
pub fn scale<const N: usize>(a: [f64; N], by: f64) -> [f64; N] {
    a.map(|v| v * by)
}

/// `from + direction * distance`.
#[inline]
pub fn along<const N: usize>(from: [f64; N], direction: [f64; N], distance: f64) -> [f64; N] {
    from_fn(|i| from[i] + direction[i] * distance)
}

/// The products are summed from the first to the last.
#[inline]
pub fn dot<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
    let mut sum = a[0] * b[0];
    for i in 1..N {
        sum += a[i] * b[i];
    }
    sum
}

#[inline]
pub fn length<const N: usize>(a: [f64; N]) -> f64 {
    dot(a, a).sqrt()
}

/// The direction of a vector, unless it is too short to have one.
#[inline]
pub fn unit<const N: usize>(a: [f64; N]) -> Option<[f64; N]> {
    let length = length(a);
    (length > LEAST_LENGTH).then(|| scale(a, 1.0 / length))
}

#[inline]
pub fn cross(a: Vector3, b: Vector3) -> Vector3 {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

/// Two unit vectors square to a unit vector and to each other. The first is level.
#[inline]
pub fn across(axis: Vector3) -> [Vector3; 2] {
    let level = unit([axis[2], 0.0, -axis[0]]).unwrap_or([1.0, 0.0, 0.0]);
    [level, cross(axis, level)]
}

/// Where a unit quaternion takes x, y and z.
#[inline]
pub fn axes([x, y, z, w]: [f64; 4]) -> [Vector3; 3] {
    [
        [1.0 - 2.0 * (y * y + z * z), 2.0 * (x * y + z * w), 2.0 * (x * z - y * w)],
        [2.0 * (x * y - z * w), 1.0 - 2.0 * (x * x + z * z), 2.0 * (y * z + x * w)],
        [2.0 * (x * z + y * w), 2.0 * (y * z - x * w), 1.0 - 2.0 * (x * x + y * y)],
    ]
}
