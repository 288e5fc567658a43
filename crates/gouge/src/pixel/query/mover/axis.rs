//! How far an upright box can move along one axis.
//!
//! Only the rows or columns that its leading side enters can stop it, so this reads those and nothing else.

use super::super::Query;
use super::super::plane::{Vector, ceil, floor};
use crate::rect::Rect;

/// The part of `way` that a box clear of land can go, where it then touches what stopped it.
pub(super) fn free_way(query: Query<'_>, centre: Vector, half: Vector, axis: usize, way: f64) -> f64 {
    let other = 1 - axis;
    let [first, end] = [floor(centre[other] - half[other]), ceil(centre[other] + half[other])];
    let is_forward = way > 0.0;
    let leading_side = centre[axis] + if is_forward { half[axis] } else { -half[axis] };
    let entered = match is_forward {
        true => [ceil(leading_side), ceil(leading_side + way)],
        false => [floor(leading_side + way), floor(leading_side)],
    };
    if entered[0] >= entered[1] {
        return way;
    }

    // Each axis has a call of its own, so that the search is compiled for it.
    let blocking = match axis {
        0 => query.first_land(Rect { min: [entered[0], first], max: [entered[1], end] }, 0, is_forward),
        _ => query.first_land(Rect { min: [first, entered[0]], max: [end, entered[1]] }, 1, is_forward),
    };
    blocking.map_or(way, |pixel| f64::from(pixel + i32::from(!is_forward)) - leading_side)
}
