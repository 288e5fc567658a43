//! Pixel terrain as avian2d colliders and rigid bodies.

#[cfg(feature = "2d")]
mod appearance;
mod colliders;
mod falling;
mod floating;
mod pieces;
mod seams;
mod upside_down;

use avian2d::prelude::*;
use bevy::prelude::*;
pub use colliders::TerrainColliders;
pub use falling::{FallingPieces, PieceOf};

use crate::GougeSystems;

pub fn plugin(app: &mut App) {
    app.register_type::<TerrainColliders>().register_type::<FallingPieces>().register_type::<PieceOf>();
    app.init_resource::<colliders::Traced>().add_plugins(upside_down::plugin);
    // Before visibility is propagated, or a new piece would be hidden for its first frame.
    #[cfg(feature = "2d")]
    app.add_systems(
        PostUpdate,
        appearance::follow
            .after(pieces::detach)
            .before(bevy::camera::visibility::VisibilitySystems::VisibilityPropagate)
            .before(GougeSystems::Follow),
    );
    // Pieces come first, so that the land and what fell from it get their colliders in one frame.
    let follow = (pieces::detach, pieces::settle, colliders::follow).chain().run_if(resource_exists::<ContactGraph>);
    app.add_systems(PostUpdate, follow.after(GougeSystems::Deform).before(GougeSystems::Follow));
    let float = floating::float.before(crate::pixel::living::step).run_if(resource_exists::<Gravity>);
    app.add_systems(FixedUpdate, float);
    let smooth = seams::smooth.in_set(avian2d::collision::narrow_phase::NarrowPhaseSystems::Last);
    app.add_systems(PhysicsSchedule, smooth.ambiguous_with_all());
}
