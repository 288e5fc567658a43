//! The terrain component, and where its pixels lie in the world.

use std::borrow::Borrow;

use bevy::math::Affine2;
use bevy::prelude::*;
use gouge::{Brush, Edit, PixelTerrain, Report};

/// Destructible 2D land. It dereferences to its [`PixelTerrain`].
///
/// It lies like a sprite: centred on its entity, with y up, and one pixel to a local unit. The
/// `PixelTerrain` itself counts pixels from its top left corner, with y down.
///
/// Changes made straight to the `PixelTerrain` are drawn, but send no [`Deformed`](super::Deformed).
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_gouge::prelude::*;
/// fn setup(mut commands: Commands) {
///     commands.spawn((Terrain::new(bevy_gouge::gouge::samples::caves()), Transform::from_scale(Vec3::splat(2.0))));
/// }
/// ```
#[derive(Component, Clone, Debug, Deref, DerefMut, Reflect)]
#[reflect(opaque, Component, Clone, Debug)]
#[require(Transform)]
#[cfg_attr(feature = "2d", require(Visibility))]
pub struct Terrain(PixelTerrain);

impl Terrain {
    /// A component that holds this land.
    pub fn new(land: PixelTerrain) -> Terrain {
        Terrain(land)
    }

    /// [`PixelTerrain::apply`], which `PartialReflect::apply` would otherwise hide.
    pub fn apply(&mut self, edit: &Edit<impl Borrow<Brush>>) -> Report {
        self.0.apply(edit)
    }

    /// Where a point in the land's pixels lies, relative to the entity.
    pub fn to_local(&self, pixels: Vec2) -> Vec2 {
        (pixels - self.half_size()) * Vec2::new(1.0, -1.0)
    }

    /// Where a point relative to the entity lies, in the land's pixels.
    pub fn to_pixels(&self, local: Vec2) -> Vec2 {
        local * Vec2::new(1.0, -1.0) + self.half_size()
    }

    /// Takes the land's pixels to the world's x and y, for an entity with this transform.
    pub fn world_from_pixels(&self, transform: &GlobalTransform) -> Affine2 {
        let world = transform.affine();
        let origin = world.transform_point3(self.to_local(Vec2::ZERO).extend(0.0));
        Affine2::from_cols(world.x_axis.truncate(), -world.y_axis.truncate(), origin.truncate())
    }

    /// The other way. `None` where the transform flattens the land to a line, or is not finite.
    pub fn pixels_from_world(&self, transform: &GlobalTransform) -> Option<Affine2> {
        let forth = self.world_from_pixels(transform);
        forth.matrix2.determinant().is_normal().then(|| forth.inverse()).filter(Affine2::is_finite)
    }

    fn half_size(&self) -> Vec2 {
        UVec2::from(self.size()).as_vec2() / 2.0
    }
}

impl From<PixelTerrain> for Terrain {
    fn from(land: PixelTerrain) -> Terrain {
        Terrain(land)
    }
}
