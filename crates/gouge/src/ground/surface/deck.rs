//! A ground with open air under it, such as the snow on a bridge.

use super::GroundHit;
use crate::ground::{Point, SoftGround};
use crate::vector;

/// Halvings of the step in which a ray rose through the bare ground. They leave a trillionth of it.
const HALVINGS: u32 = 40;

/// Whether a point is below the ground and out of its reach, so that it would leave no print. Past the
/// level's edge, the ground is as high as at the edge.
pub fn is_overhead(ground: &SoftGround, point: Point) -> bool {
    let land = &*ground.land;
    point.0[1] - land.origin[1] < land.bare.at(land.to_texels(point.place())) - land.reach
}

/// Carries a ray on from `start`, which is its hit on the solid under a ground, to where it rises through
/// the bare heights. The normal there faces down.
pub fn deck_ray_cast(
    ground: &SoftGround,
    start: GroundHit,
    direction: [f32; 3],
    max_distance: f32,
) -> Option<GroundHit> {
    let land = &*ground.land;
    let direction = vector::wide(direction);
    let heading = direction.map(|v| v / vector::length(direction));
    let from = vector::sub(start.point.0, land.origin);
    let at = |distance: f64| vector::along(from, heading, distance);
    let texels = |[x, _, z]: [f64; 3]| [x / land.texel, z / land.texel];
    let is_through = |distance: f64| at(distance)[1] >= land.bare.at(texels(at(distance)));

    // It has met the deck, or never will, once it has left the box round the bare heights.
    let [lowest, highest] = land.bare.map.range().map(f64::from);
    let (low, high) = ([0.0, lowest - 1.0, 0.0], [land.size[0], highest + 1.0, land.size[1]]);
    let leaves = |axis: usize| match heading[axis] {
        0.0 => f64::INFINITY,
        rate => (if rate > 0.0 { high[axis] } else { low[axis] } - from[axis]) / rate,
    };
    let far = (0..3).map(leaves).fold(f64::from(max_distance - start.distance), f64::min).max(0.0);

    // Two steps to each cell of the heightmap that it crosses.
    let cells = far * (heading[0].abs() * land.bare.step[0] + heading[2].abs() * land.bare.step[1]) / land.texel;
    let steps = (2.0 * cells).ceil().max(1.0) as u32;
    let after = |step: u32| far * f64::from(step) / f64::from(steps);
    let step = (1..=steps).find(|&step| is_through(after(step)))?;
    let [mut under, mut through] = [after(step - 1), after(step)];
    for _ in 0..HALVINGS {
        let middle = (under + through) / 2.0;
        *(if is_through(middle) { &mut through } else { &mut under }) = middle;
    }
    Some(GroundHit {
        distance: start.distance + through as f32,
        point: Point(vector::add(land.origin, at(through))),
        normal: land.normal_of(texels(at(through)), [1.0; 2], |at| land.bare.at(at)).map(|v| -v),
    })
}
