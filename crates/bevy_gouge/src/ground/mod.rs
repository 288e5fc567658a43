//! Soft ground: snow, sand or mud that keeps prints.

#[cfg(feature = "3d")]
mod draw;
mod heights;
mod load;
mod merged;
mod presses;
mod query;
mod source;
mod weather;

use bevy::prelude::*;
#[cfg(feature = "3d")]
pub use draw::{GroundLook, GroundMaterial, GroundMaterialPlugin, Prints};
use gouge::{Press, SoftGround};
#[cfg(feature = "3d")]
pub use gouge_wgpu::GroundOptions;
pub use heights::Heights;
pub use load::PrintLoad;
pub use merged::{AwaitCaptures, CapturesMerged};
pub use presses::Presses;
pub use query::GroundQuery;
pub use source::GroundSource;
pub use weather::Kick;

use crate::GougeSystems;

pub mod prelude {
    pub use gouge::{Heightmap, Load, Pose, Shape, SoftGround, Soil, Weather};

    pub use super::{
        AwaitCaptures, CapturesMerged, DetailFocus, Ground, GroundQuery, GroundSource, Heights, Kick, LeavesPrints,
        Presses, PrintLoad,
    };
    #[cfg(feature = "3d")]
    pub use super::{GroundLook, GroundMaterial, GroundMaterialPlugin, Prints};
}

/// A level of soft ground. It dereferences to [`SoftGround`], and is drawn as snow unless its entity
/// has a `MeshMaterial3d` of `StandardMaterial`, or of a type given to `GroundMaterialPlugin`.
///
/// It lies at its [`origin`](gouge::SoftGroundBuilder::origin), whatever the entity's `Transform`.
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
pub struct Ground {
    #[deref]
    ground: SoftGround,
    #[cfg(feature = "3d")]
    options: GroundOptions,
}

impl Ground {
    /// A ground with the default budgets.
    pub fn new(ground: SoftGround) -> Ground {
        Ground {
            ground,
            #[cfg(feature = "3d")]
            options: default(),
        }
    }

    /// [`SoftGround::apply`], which `PartialReflect::apply` would otherwise hide.
    pub fn apply(&mut self, press: &Press) -> Result<(), gouge::Error> {
        self.ground.apply(press)
    }

    /// Sets its GPU memory and how far its detail reaches.
    #[cfg(feature = "3d")]
    #[must_use]
    pub fn with_options(self, options: GroundOptions) -> Ground {
        Ground { options, ..self }
    }
}

impl From<SoftGround> for Ground {
    fn from(ground: SoftGround) -> Ground {
        Ground::new(ground)
    }
}

/// The meshes of this entity and its descendants, skinned, morphed or neither, leave prints in every [`Ground`].
///
/// A hidden mesh leaves none, and vertex shaders are ignored. Prints are captured on the GPU, so an app
/// with no renderer needs [`Presses`] instead.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Transform)]
pub struct LeavesPrints;

/// The ground is drawn in its finest detail around this entity, as it is around each 3D camera. The
/// first 16 count, cameras included.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Transform)]
pub struct DetailFocus;

pub fn plugin(app: &mut App) {
    app.register_type::<Ground>().register_type::<Presses>().register_type::<PrintLoad>();
    app.register_type::<LeavesPrints>().register_type::<DetailFocus>();
    app.register_type::<AwaitCaptures>().add_message::<Kick>();
    heights::plugin(app);
    app.add_systems(PostUpdate, source::load.in_set(GougeSystems::Load));
    app.add_systems(PostUpdate, (weather::advance, presses::press).chain().in_set(GougeSystems::Deform));
    #[cfg(feature = "3d")]
    if draw::can_draw(app) {
        return draw::plugin(app);
    }
    app.add_systems(PostUpdate, merged::answer_at_once.in_set(GougeSystems::Deform).after(presses::press));
}
