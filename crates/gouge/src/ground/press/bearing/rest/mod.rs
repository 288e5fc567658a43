//! Where a loaded shape stands.
//!
//! The `floor` is the untouched top, less what the load sinks there. The shape is lowered until its
//! `belly` first touches that floor, and `peak` finds where.

mod belly;
mod floor;
mod peak;

use super::weight::{Weight, symmetry_first};
use crate::error::Error;
use crate::ground::SoftGround;
use crate::ground::level::Land;
use crate::ground::press::shapes::{Pose, Shape};
use crate::vector::{Vector3, along};
use floor::Floor;

impl SoftGround {
    /// The y of a shape's middle when it is lowered, turned as the pose is, until the ground bears its load.
    ///
    /// All the ground under the shape counts, so a wheel rolls over a step and bridges a narrow ditch.
    /// Where soils blend, it sinks gradually into the softer, and never below the print that it leaves.
    /// Prints and the pose's own height make no difference. A stamp stands on its whole rectangle.
    ///
    /// It is `None` if the middle is outside the level. Under what overhangs the edge, the nearest ground
    /// counts. It fails if a size, the pose or the load is out of range.
    ///
    /// ```
    /// use gouge::{Shape, SoftGround, Soil};
    ///
    /// let ground = SoftGround::builder([100.0, 100.0]).soil(Soil::SAND).build()?;
    /// let axle = ground.rest_height(&Shape::wheel(0.4, 0.25), [5.0, 0.0, 5.0], 4000.0)?.unwrap();
    /// assert!((0.65..0.67).contains(&axle));
    /// # Ok::<(), gouge::Error>(())
    /// ```
    pub fn rest_height(&self, shape: &Shape, pose: impl Into<Pose>, newtons: f32) -> Result<Option<f32>, Error> {
        self.rest_at(shape, pose.into(), newtons)
    }

    /// It is not generic, so the search is optimised with this crate and not with a game's debug build.
    fn rest_at(&self, shape: &Shape, pose: Pose, newtons: f32) -> Result<Option<f32>, Error> {
        let land = &*self.land;
        let weight = Weight::new(shape, newtons)?;
        let (_, rotation) = land.locate(pose)?;
        let Some(middle) = land.inside(pose.position().place()) else { return Ok(None) };
        let axes = symmetry_first(shape, rotation);
        let reach = weight.bound / land.texel;

        let sinkages = weight.sinkages(land, axes, prevailing_normal(land, middle, reach));
        let floor = Floor::around(land, middle, reach, sinkages);
        // How high the middle is when this point of the shape lies on the floor.
        let height = |[x, y, z]: Vector3| floor.at(along(middle, [x, z], 1.0 / land.texel)) - y;
        // Coming down, it stops at the first point to touch, which is the one that holds it highest.
        let highest = belly::highest(&shape.0, axes, floor.unevenness, height);
        Ok(Some((land.origin[1] + highest) as f32))
    }
}

/// A normal, of any length, of the untouched top within `reach` texels of a place.
///
/// Along each axis it takes the median slope of five stretches. On a hill that is the middle one's, and
/// a step does not sway it, so a crate that lies flat over a kerb is not weighed as if it stood on a corner.
fn prevailing_normal(land: &Land, middle: [f64; 2], reach: f64) -> Vector3 {
    const STRETCHES: usize = 5;
    let reach = reach.max(1.0);
    let [along_x, along_z] = [0, 1].map(|axis| {
        let first = (middle[axis] - reach).max(0.0);
        let stretch = ((middle[axis] + reach).min(land.size[axis] / land.texel) - first) / STRETCHES as f64;
        let top = |index: usize| {
            let mut place = middle;
            place[axis] = first + index as f64 * stretch;
            land.bare.at(place) + land.layer.at(place)
        };
        let mut climbs: [f64; STRETCHES] = std::array::from_fn(|index| top(index + 1) - top(index));
        climbs.sort_unstable_by(f64::total_cmp);
        climbs[STRETCHES / 2] / (stretch * land.texel)
    });
    [-along_x, 1.0, -along_z]
}
