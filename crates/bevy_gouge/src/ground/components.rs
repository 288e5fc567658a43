//! The ground itself, and the marks on the entities about it.
//!
//! Saved scenes name a component by its type path, so each path is fixed, whichever file holds the type.

use bevy::prelude::*;
use gouge::{Press, SoftGround};
#[cfg(feature = "3d")]
use gouge_wgpu::GroundOptions;

/// A level of soft ground. It dereferences to [`SoftGround`], and is drawn as snow unless its entity
/// has a `MeshMaterial3d` of `StandardMaterial`, or of a type given to `GroundMaterialPlugin`.
///
/// It lies at its [`origin`](gouge::SoftGroundBuilder::origin), whatever the entity's `Transform`, unless it has
/// [`FollowsTransform`](crate::FollowsTransform).
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_gouge::prelude::*;
/// fn setup(mut commands: Commands) -> Result {
///     commands.spawn(Ground::new(SoftGround::new([100.0, 100.0])?));
///     commands.spawn((Presses::new(Shape::sphere(0.25)), Transform::from_xyz(10.0, 0.4, 10.0)));
///     Ok(())
/// }
/// ```
#[derive(Component, Clone, Deref, DerefMut, Reflect)]
#[reflect(opaque, Component, Clone)]
#[type_path = "bevy_gouge::ground"]
pub struct Ground {
    #[deref]
    ground: SoftGround,
    #[cfg(feature = "3d")]
    pub(super) options: Option<GroundOptions>,
}

impl Ground {
    /// A ground that shares the default budget with others like it.
    pub fn new(ground: SoftGround) -> Ground {
        Ground {
            ground,
            #[cfg(feature = "3d")]
            options: None,
        }
    }

    /// [`SoftGround::apply`], which `PartialReflect::apply` would otherwise hide.
    pub fn apply(&mut self, press: &Press) -> Result<(), gouge::Error> {
        self.ground.apply(press)
    }

    /// Gives it GPU memory of its own, and sets how far its detail reaches.
    #[cfg(feature = "3d")]
    #[must_use]
    pub fn with_options(self, options: GroundOptions) -> Ground {
        Ground { options: Some(options), ..self }
    }
}

impl From<SoftGround> for Ground {
    fn from(ground: SoftGround) -> Ground {
        Ground::new(ground)
    }
}

/// The meshes of this entity and its descendants, skinned, morphed or neither, leave prints in every [`Ground`].
///
/// A rigid body is swept from where it was, so a fast one leaves a rut.
/// A hidden mesh leaves none, and vertex shaders are ignored. Prints are captured on the GPU, so an app
/// with no renderer needs [`Presses`](crate::Presses) instead.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[type_path = "bevy_gouge::ground"]
#[require(Transform)]
pub struct LeavesPrints;

/// The ground is drawn in its finest detail around this entity, as it is around each 3D camera. The
/// first 16 count, cameras included.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[type_path = "bevy_gouge::ground"]
#[require(Transform)]
pub struct DetailFocus;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_type_paths_are_those_that_saved_scenes_hold() {
        assert_eq!(Ground::type_path(), "bevy_gouge::ground::Ground");
        assert_eq!(LeavesPrints::type_path(), "bevy_gouge::ground::LeavesPrints");
        assert_eq!(DetailFocus::type_path(), "bevy_gouge::ground::DetailFocus");
    }
}
