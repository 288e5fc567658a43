//! Asking about the ground from any system.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use gouge::{Error, GroundHit, Load, Pose, Shape, SoftGround, Stack};

use super::Ground;

/// Questions about every [`Ground`] at once. A place is a world position's `xz()`. The answer is `None`
/// where there is no ground, and comes from the highest where several overlap. For the rest of
/// [`SoftGround`](gouge::SoftGround)'s queries, take the ground from [`at`](Self::at).
///
/// A place has no height, so under a bridge or a roof take the ground from [`beneath`](Self::beneath).
/// [`rest_height`](Self::rest_height) and [`ray_cast`](Self::ray_cast) are given one, and heed it.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_gouge::prelude::*;
/// fn stand(grounds: GroundQuery, mut balls: Query<(&mut Transform, &Presses)>) -> Result {
///     for (mut transform, ball) in &mut balls {
///         if let Some(y) = grounds.rest_height(ball.shape(), &transform, 800.0)? {
///             transform.translation.y = y;
///         }
///     }
///     Ok(())
/// }
/// ```
#[derive(SystemParam)]
pub struct GroundQuery<'w, 's> {
    grounds: Query<'w, 's, (Entity, &'static Ground)>,
}

impl GroundQuery<'_, '_> {
    /// Each is keyed by its entity and its component.
    fn stack(&self) -> Stack<impl Iterator<Item = ((Entity, &Ground), &SoftGround)> + Clone> {
        Stack::new(self.grounds.iter().map(|found| (found, &**found.1)))
    }

    /// The ground at a place, and its entity.
    pub fn at(&self, place: Vec2) -> Option<(Entity, &Ground)> {
        self.stack().highest(place).map(|(found, _)| found)
    }

    /// The ground that a point is in or over, and its entity. One is passed over if the point is farther below
    /// it than its [`reach`](gouge::SoftGroundBuilder::reach). For a point under them all, it is the lowest.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use bevy_gouge::prelude::*;
    /// fn depth_under(grounds: &GroundQuery, feet: Vec3) -> Option<f32> {
    ///     grounds.beneath(feet)?.1.depth(feet.xz())
    /// }
    /// ```
    pub fn beneath(&self, point: Vec3) -> Option<(Entity, &Ground)> {
        self.stack().beneath(point).map(|(found, _)| found)
    }

    /// The surface's y, prints included.
    pub fn height(&self, place: Vec2) -> Option<f32> {
        self.at(place)?.1.height(place)
    }

    /// The y of the firm ground under the soft layer.
    pub fn bare_height(&self, place: Vec2) -> Option<f32> {
        self.at(place)?.1.bare_height(place)
    }

    /// The y of the soft layer's top, as if nothing had pressed it.
    pub fn untouched_height(&self, place: Vec2) -> Option<f32> {
        self.at(place)?.1.untouched_height(place)
    }

    /// How far the surface is pressed down, in metres.
    pub fn depth(&self, place: Vec2) -> Option<f32> {
        self.at(place)?.1.depth(place)
    }

    /// How far below the untouched top a load comes to rest, in metres. It fails if there is ground and
    /// the load is out of range.
    pub fn sinkage(&self, place: Vec2, load: Load) -> Result<Option<f32>, Error> {
        self.at(place).map_or(Ok(None), |(_, ground)| ground.sinkage(place, load))
    }

    /// The y at which a shape's middle comes to rest under a load, at a transform's place and rotation,
    /// on the ground [`beneath`](Self::beneath) it. The transform's scale is ignored.
    /// See [`SoftGround::rest_height`](gouge::SoftGround::rest_height).
    pub fn rest_height(&self, shape: &Shape, transform: &Transform, newtons: f32) -> Result<Option<f32>, Error> {
        let pose = Pose::new(transform.translation).rotated(transform.rotation);
        self.beneath(transform.translation).map_or(Ok(None), |(_, ground)| ground.rest_height(shape, pose, newtons))
    }

    /// How deep the water is, in a puddle or a flood, in metres.
    pub fn water_depth(&self, place: Vec2) -> Option<f32> {
        self.at(place)?.1.water_depth(place)
    }

    /// The unit normal of the soft layer's top, as if nothing had pressed it.
    pub fn untouched_normal(&self, place: Vec2) -> Option<Vec3> {
        self.at(place)?.1.untouched_normal(place).map(Vec3::from)
    }

    /// The surface's unit normal.
    pub fn normal(&self, place: Vec2) -> Option<Vec3> {
        self.at(place)?.1.normal(place).map(Vec3::from)
    }

    /// The nearest ground that a ray meets within `max_distance`. `direction` need not be of unit length.
    ///
    /// The lowest ground at a place is solid all the way down. One that lies over another is a deck: a ray
    /// can pass under it, and meets it from below at its bare height.
    pub fn ray_cast(&self, origin: Vec3, direction: Vec3, max_distance: f32) -> Option<(Entity, GroundHit)> {
        self.stack().ray_cast(origin, direction, max_distance).map(|((entity, _), hit)| (entity, hit))
    }
}
