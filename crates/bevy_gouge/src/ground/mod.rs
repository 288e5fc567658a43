//! Soft ground: snow, sand or mud that keeps prints.

mod components;
#[cfg(feature = "3d")]
mod draw;
mod heights;
mod load;
mod maker;
mod merged;
mod placing;
mod presses;
mod query;
mod source;
mod weather;

use bevy::prelude::*;
pub use components::{DetailFocus, Ground, LeavesPrints};
#[cfg(feature = "3d")]
pub use draw::{GroundLook, GroundMaterial, GroundMaterialPlugin, Prints, SharedGroundOptions};
#[cfg(feature = "3d")]
pub use gouge_wgpu::GroundOptions;
pub use heights::Heights;
pub use load::PrintLoad;
pub use maker::PrintMaker;
pub use merged::{AwaitCaptures, CapturesMerged};
pub use placing::FollowsTransform;
pub use presses::Presses;
pub use query::GroundQuery;
pub use source::GroundSource;
pub use weather::Kick;

use crate::GougeSystems;

pub mod prelude {
    pub use gouge::{GroundTexture, Heightmap, Load, Maker, Pose, Shape, SoftGround, Soil, Weather};

    pub use super::{
        AwaitCaptures, CapturesMerged, DetailFocus, FollowsTransform, Ground, GroundQuery, GroundSource, Heights, Kick,
        LeavesPrints, Presses, PrintLoad, PrintMaker,
    };
    #[cfg(feature = "3d")]
    pub use super::{GroundLook, GroundMaterial, GroundMaterialPlugin, Prints};
}

pub fn plugin(app: &mut App) {
    app.register_type::<Ground>().register_type::<Presses>().register_type::<PrintLoad>();
    app.register_type::<LeavesPrints>().register_type::<DetailFocus>();
    app.register_type::<FollowsTransform>().register_type::<PrintMaker>();
    app.register_type::<AwaitCaptures>().add_message::<Kick>();
    heights::plugin(app);
    app.add_systems(PostUpdate, source::load.in_set(GougeSystems::Load));
    app.add_systems(
        PostUpdate,
        (placing::follow, weather::advance, presses::press).chain().in_set(GougeSystems::Deform),
    );
    #[cfg(feature = "3d")]
    if draw::can_draw(app) {
        return draw::plugin(app);
    }
    app.add_systems(PostUpdate, merged::answer_at_once.in_set(GougeSystems::Deform).after(presses::press));
}
