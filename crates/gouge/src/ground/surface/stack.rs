//! Grounds that lie over each other, such as the snow on a bridge and that on the path beneath.

use super::GroundHit;
use crate::ground::{Place, Point, SoftGround};
use crate::vector;

/// Halvings of the step in which a ray rose through the bare ground. They leave a trillionth of it.
const HALVINGS: u32 = 40;

/// Asks several grounds at once, and picks among them by height. Presses and captures need no such help: give them to
/// every ground, and only the one at their height is marked.
///
/// It is made of any iterator over grounds that can be cloned. Each comes with a key of your own, such as its index.
///
/// ```
/// use gouge::{SoftGround, Stack};
///
/// let bridge = SoftGround::builder([20.0, 3.0]).origin([0.0, 4.0, 9.0]).build()?;
/// let grounds = [SoftGround::new([20.0, 20.0])?, bridge];
/// let stack = Stack::new(grounds.iter().enumerate());
/// assert_eq!(stack.beneath([10.0, 1.0, 10.0]).unwrap().0, 0);
/// let (index, hit) = stack.ray_cast([10.0, 1.0, 10.0], [0.0, 1.0, 0.0], 50.0).unwrap();
/// assert_eq!((index, hit.distance()), (1, 3.0));
/// # Ok::<(), gouge::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Stack<I>(I);

impl<'a, K, I: Iterator<Item = (K, &'a SoftGround)> + Clone> Stack<I> {
    /// Of these grounds and their keys.
    pub fn new(grounds: impl IntoIterator<IntoIter = I>) -> Stack<I> {
        Stack(grounds.into_iter())
    }

    /// Every ground at a place, after the y of its untouched top.
    fn at(&self, place: Place) -> impl Iterator<Item = (f32, (K, &'a SoftGround))> {
        self.0.clone().filter_map(move |found| Some((found.1.untouched_height(place)?, found)))
    }

    /// The highest ground at a place.
    pub fn highest(&self, place: impl Into<Place>) -> Option<(K, &'a SoftGround)> {
        self.at(place.into()).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, found)| found)
    }

    /// The ground that a point is in or over. One is passed over if the point is farther below it than its
    /// [`reach`](crate::SoftGroundBuilder::reach). For a point under them all, it is the lowest.
    pub fn beneath(&self, point: impl Into<Point>) -> Option<(K, &'a SoftGround)> {
        let point = point.into();
        let underfoot = self.at(point.place()).filter(|(_, (_, ground))| !is_overhead(ground, point));
        let lowest = || self.at(point.place()).min_by(|a, b| a.0.total_cmp(&b.0));
        underfoot.max_by(|a, b| a.0.total_cmp(&b.0)).or_else(lowest).map(|(_, found)| found)
    }

    /// The nearest hit of [`SoftGround::ray_cast`], and its ground's key.
    ///
    /// The lowest ground at a place is solid all the way down. One that lies over another is a deck: a ray
    /// can pass under it, and meets it from below at its bare height.
    pub fn ray_cast(
        &self,
        origin: impl Into<Point>,
        direction: impl Into<[f32; 3]>,
        max_distance: f32,
    ) -> Option<(K, GroundHit)> {
        let (origin, direction) = (origin.into(), direction.into());
        let cast = |(key, ground): (K, &SoftGround)| {
            let hit = ground.ray_cast(origin, direction, max_distance)?;
            let is_over_another = || self.beneath(hit.point).is_some_and(|(_, lower)| !std::ptr::eq(lower, ground));
            match is_overhead(ground, hit.point) && is_over_another() {
                true => Some((key, deck_ray_cast(ground, hit, direction, max_distance)?)),
                false => Some((key, hit)),
            }
        };
        self.0.clone().filter_map(cast).min_by(|a, b| a.1.distance.total_cmp(&b.1.distance))
    }
}

/// Whether a point is below the ground and out of its reach, so that it would leave no print. Past the
/// level's edge, the ground is as high as at the edge.
pub fn is_overhead(ground: &SoftGround, point: Point) -> bool {
    let land = &*ground.land;
    point.0[1] - land.origin[1] < land.bare.at(land.to_texels(point.place())) - land.reach
}

/// Carries a ray on from `start`, which is its hit on the solid under a ground, to where it rises through
/// the bare heights. The normal there faces down. Through a hole, it goes on over the deck.
fn deck_ray_cast(ground: &SoftGround, start: GroundHit, direction: [f32; 3], max_distance: f32) -> Option<GroundHit> {
    let land = &*ground.land;
    let heading = land.placement.unturn(vector::unit(vector::wide(direction))?);
    let from = land.to_level(start.point.0);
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
    let (distance, point, place) =
        (start.distance + through as f32, Point(land.to_world(at(through))), texels(at(through)));
    if land.is_masked(place) {
        let beyond = ground.ray_cast(point, direction, max_distance - distance)?;
        return Some(GroundHit { distance: distance + beyond.distance, ..beyond });
    }
    let normal = land.placement.turn_narrow(land.normal_of(place, [1.0; 2], |at| land.bare.at(at)));
    Some(GroundHit { distance, point, normal: normal.map(|v| -v) })
}
