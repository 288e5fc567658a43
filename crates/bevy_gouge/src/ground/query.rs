//! Asking about the ground from any system.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use gouge::internal::{deck_ray_cast, is_overhead};
use gouge::{Error, GroundHit, Load, Pose, Shape};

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
    /// Every ground at a place, with the y of its untouched top.
    fn stacked(&self, place: Vec2) -> impl Iterator<Item = (f32, (Entity, &Ground))> {
        self.grounds.iter().filter_map(move |found| Some((found.1.untouched_height(place)?, found)))
    }

    /// The ground at a place, and its entity.
    pub fn at(&self, place: Vec2) -> Option<(Entity, &Ground)> {
        self.stacked(place).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, found)| found)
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
        let underfoot = self.stacked(point.xz()).filter(|(_, (_, ground))| !is_overhead(ground, point.into()));
        let lowest = || self.stacked(point.xz()).min_by(|a, b| a.0.total_cmp(&b.0));
        underfoot.max_by(|a, b| a.0.total_cmp(&b.0)).or_else(lowest).map(|(_, found)| found)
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
        let cast = |(entity, ground): (Entity, &Ground)| {
            let hit = ground.ray_cast(origin, direction, max_distance)?;
            let point = Vec3::from(hit.point().to_array().map(|metres| metres as f32));
            let is_over_another = || self.beneath(point).is_some_and(|(lower, _)| lower != entity);
            match is_overhead(ground, hit.point()) && is_over_another() {
                true => Some((entity, deck_ray_cast(ground, hit, direction.into(), max_distance)?)),
                false => Some((entity, hit)),
            }
        };
        self.grounds.iter().filter_map(cast).min_by(|a, b| a.1.distance().total_cmp(&b.1.distance()))
    }
}
