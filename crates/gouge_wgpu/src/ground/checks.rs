//! What is asked of the points and matrices that a host gives.

use gouge::Point;
use gouge::internal::require;

pub(super) const MAX_VIEWS: usize = 8;

pub(super) fn check_point(name: &'static str, point: Point) -> Result<(), gouge::Error> {
    require(point.to_array().iter().all(|v| v.abs() <= 2e9), name, point.to_array(), "within 2e9 m of zero")
}

pub(super) fn check_matrix(matrix: &[[f32; 4]; 4]) -> Result<(), gouge::Error> {
    require(matrix.as_flattened().iter().all(|v| v.is_finite()), "view_projection", matrix, "finite")
}

/// The points that can be foci. An engine's mesh and its shader must be given the same ones.
pub(super) fn usable_foci(points: &[Point]) -> impl Iterator<Item = Point> {
    points.iter().copied().filter(|&point| check_point("focus", point).is_ok())
}
