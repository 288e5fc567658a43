//! How far an upright box can move along one axis.
//!
//! Only the rows or columns that its leading side enters can stop it, so this reads those and nothing else.

use super::super::Query;
use super::super::plane::{Vector, ceil, floor};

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

    let blocking = if axis == 1 {
        let mut rows = entered[0]..entered[1];
        let has_land = |&y: &i32| query.words(y, [first, end]).any(|(_, word)| word != 0);
        if is_forward { rows.find(has_land) } else { rows.rfind(has_land) }
    } else {
        let words = (first..end).flat_map(|y| query.words(y, entered)).filter(|&(_, word)| word != 0);
        match is_forward {
            true => words.map(|(left, word)| left + word.trailing_zeros() as i32).min(),
            false => words.map(|(left, word)| left + word.ilog2() as i32).max(),
        }
    };
    blocking.map_or(way, |pixel| f64::from(pixel + i32::from(!is_forward)) - leading_side)
}
