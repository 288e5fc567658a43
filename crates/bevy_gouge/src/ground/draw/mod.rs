//! Drawing the ground with Bevy's PBR, and capturing prints in it.

mod budget;
mod dress;
mod flurry;
mod foci;
mod material;
mod patches;
mod printers;
mod render;
mod travels;

use std::hash::Hash;
use std::marker::PhantomData;

use bevy::camera::visibility::VisibilitySystems;
use bevy::pbr::{PbrPlugin, check_entities_needing_specialization};
use bevy::prelude::*;
use bevy::render::RenderApp;
pub use budget::SharedGroundOptions;
pub use material::{GroundLook, GroundMaterial, Prints};

use super::Ground;
use crate::GougeSystems;

/// Takes the place of `MaterialPlugin` for a material that holds [`GroundLook`] or [`Prints`]. Add it after
/// [`GougePlugin`](crate::GougePlugin). One that holds `GroundLook` can then be a ground's `MeshMaterial3d`.
pub struct GroundMaterialPlugin<M>(PhantomData<M>);

impl<M> Default for GroundMaterialPlugin<M> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<M: Material<Data: Eq + Hash + Clone>> Plugin for GroundMaterialPlugin<M> {
    fn build(&self, app: &mut App) {
        if can_draw(app) {
            app.add_plugins(MaterialPlugin::<M>::default())
                .add_systems(PostUpdate, dress::in_own::<M>.in_set(Step::Dress))
                .configure_sets(PostUpdate, Step::Lay.before(check_entities_needing_specialization::<M>));
        }
    }
}

/// Steps of [`GougeSystems::Follow`] that each type of material has systems between.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Step {
    Survey,
    Dress,
    Lay,
}

pub(super) fn can_draw(app: &App) -> bool {
    app.get_sub_app(RenderApp).is_some() && app.is_plugin_added::<PbrPlugin>()
}

pub(super) fn plugin(app: &mut App) {
    let steps = (Step::Survey, Step::Dress, Step::Lay).chain().in_set(GougeSystems::Follow);
    let steps = steps.after(VisibilitySystems::VisibilityPropagate).before(VisibilitySystems::CheckVisibility);
    app.configure_sets(PostUpdate, (steps, GougeSystems::Load.before(VisibilitySystems::VisibilityPropagate)))
        .register_required_components::<Ground, Visibility>()
        .register_required_components::<Ground, render::Inbox>()
        .init_resource::<SharedGroundOptions>()
        .init_resource::<foci::Foci>()
        .init_resource::<patches::Laid>()
        .init_resource::<printers::Posed>()
        .add_systems(PostUpdate, render::merge.in_set(GougeSystems::Deform).before(super::weather::advance))
        .add_systems(PostUpdate, (foci::gather, patches::survey, printers::pose).in_set(Step::Survey))
        .add_systems(PostUpdate, (dress::in_standard, dress::in_water, patches::lay).chain().in_set(Step::Lay))
        .add_plugins((
            material::plugin,
            GroundMaterialPlugin::<GroundMaterial>::default(),
            GroundMaterialPlugin::<material::WaterMaterial>::default(),
            render::plugin,
            flurry::plugin,
        ));
}
