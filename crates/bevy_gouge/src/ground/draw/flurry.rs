//! Each ground's particles, as one item of each camera's transparent 3D phase.

use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::core_3d::{CORE_3D_DEPTH_FORMAT, Transparent3d, TransparentSortingInfo3d};
use bevy::ecs::query::QueryItem;
use bevy::pbr::{ExtractedDirectionalLight, ExtractedPointLight};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_phase::{
    Draw, DrawError, DrawFunctions, PhaseItemExtraIndex, TrackedRenderPass, ViewSortedRenderPhases,
};
use bevy::render::render_resource::CachedRenderPipelineId;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::view::ExtractedView;
use bevy::render::{Extract, Render, RenderApp, RenderStartup, RenderSystems};
use gouge_wgpu::{GroundParticles, GroundView, Light, Target};

use super::render::{self, Renderers};
use crate::{Ground, GroundQuery, Kick};

/// A ground's snow and rain are drawn for a camera within this many metres of it.
const WEATHER_RANGE: f32 = 20.0;

struct Seen {
    entity: Entity,
    layers: RenderLayers,
    /// The circle round it, seen from above.
    middle: Vec2,
    radius: f32,
    /// Those that fall on it.
    kicks: Vec<Kick>,
}

#[derive(Resource, Default)]
struct Flurries {
    /// The visible grounds, the largest first.
    grounds: Vec<Seen>,
    /// By ground and view. Each is kept while it has something to show.
    particles: HashMap<(Entity, Entity), (Target, GroundParticles)>,
    seconds: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.sub_app_mut(RenderApp)
        .init_resource::<Flurries>()
        .add_systems(RenderStartup, |mut flurries: ResMut<Flurries>| flurries.particles.clear())
        .add_systems(ExtractSchedule, extract)
        .add_systems(Render, queue.in_set(RenderSystems::Queue).after(render::prepare))
        .world()
        .resource::<DrawFunctions<Transparent3d>>()
        .write()
        .add(DrawFlurry);
}

type Extracted<'a> = (Entity, &'a Ground, &'a InheritedVisibility, Option<&'a RenderLayers>);

fn extract(
    mut flurries: ResMut<Flurries>,
    grounds: Extract<Query<Extracted>>,
    surfaces: Extract<GroundQuery>,
    mut kicks: Extract<MessageReader<Kick>>,
    time: Extract<Res<Time>>,
) {
    flurries.seconds = time.delta_secs();
    flurries.grounds.clear();
    let kicks = Vec::from_iter(kicks.read().filter_map(|kick| Some((surfaces.beneath(kick.at)?.0, *kick))));
    for (entity, ground, _, layers) in grounds.iter().filter(|(_, _, visible, _)| visible.get()) {
        let kicks = kicks.iter().filter(|(ground, _)| *ground == entity).map(|&(_, kick)| kick).collect();
        let middle =
            ground.texel_middle(ground.bounds().max().map(|texels| texels / 2)).to_array().map(|v| v as f32).into();
        let (layers, radius) = (layers.cloned().unwrap_or_default(), Vec2::from(ground.size()).length() / 2.0);
        flurries.grounds.push(Seen { entity, layers, middle, radius, kicks });
    }
    flurries.grounds.sort_by(|a, b| b.radius.total_cmp(&a.radius).then(a.entity.cmp(&b.entity)));
}

type Viewer = (
    Entity,
    &'static ExtractedView,
    &'static ExtractedCamera,
    &'static Msaa,
    Option<&'static RenderLayers>,
    Option<&'static AmbientLight>,
);

/// What white gives back to a camera, from the ambient light, the suns that are up, and the lamps that are brightest there.
fn light(
    (_, view, camera, _, _, own): QueryItem<Viewer>,
    global: &GlobalAmbientLight,
    suns: &Query<&ExtractedDirectionalLight>,
    lamps: &Query<&ExtractedPointLight>,
) -> Light {
    let (colour, brightness) = own.map_or((global.color, global.brightness), |own| (own.color, own.brightness));
    let risen = |sun: &ExtractedDirectionalLight| (0.5 + 5.0 * sun.transform.back().y).clamp(0.0, 1.0);
    let sun: Vec3 = suns.iter().map(|sun| sun.color.to_vec3() * sun.illuminance * risen(sun)).sum();
    let mut lamps = Vec::from_iter(lamps.iter().filter(|lamp| lamp.spot_light_angles.is_none()));
    let at_the_eye = |lamp: &ExtractedPointLight| {
        lamp.intensity / (1.0 + lamp.transform.translation().distance_squared(view.world_from_view.translation()))
    };
    lamps.sort_by(|a, b| at_the_eye(b).total_cmp(&at_the_eye(a)));
    let lit = |light: Light, lamp: &ExtractedPointLight| {
        light.lamp(
            lamp.transform.translation(),
            lamp.color.to_vec3() * lamp.intensity * camera.exposure / std::f32::consts::PI,
        )
    };
    lamps
        .into_iter()
        .fold(Light::default(), lit)
        .sun(Vec3::Y, sun * camera.exposure / std::f32::consts::PI)
        .sky(colour.to_linear().to_vec3() * brightness * camera.exposure)
}

fn queue(
    (mut flurries, mut renderers): (ResMut<Flurries>, ResMut<Renderers>),
    mut phases: ResMut<ViewSortedRenderPhases<Transparent3d>>,
    functions: Res<DrawFunctions<Transparent3d>>,
    cameras: Query<Viewer>,
    (ambient, suns, lamps): (Res<GlobalAmbientLight>, Query<&ExtractedDirectionalLight>, Query<&ExtractedPointLight>),
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
) {
    let (Flurries { grounds, particles: kept, seconds }, device) = (&mut *flurries, device.wgpu_device());
    // What is not taken from here has lost its ground or its camera, and is freed.
    let (mut old, mut encoder) = (std::mem::take(kept), None);
    for viewer @ (view_entity, view, _, msaa, seen, _) in &cameras {
        let Some(phase) = phases.get_mut(&view.retained_view_entity) else { continue };
        let target =
            Target::new(view.target_format).depth(CORE_3D_DEPTH_FORMAT).reversed_depth().samples(msaa.samples());
        let (eye, mut has_weather) = (view.world_from_view.translation(), false);
        for Seen { entity: ground, middle, radius, kicks, .. } in
            grounds.iter().filter(|ground| ground.layers.intersects(seen.unwrap_or_default()))
        {
            let Some(hosted) = renderers.get_mut(*ground) else { continue };
            // One ground's weather is enough for a camera.
            let falls = !has_weather && hosted.is_falling() && eye.xz().distance(*middle) < radius + WEATHER_RANGE;
            has_weather |= falls;
            let found = old
                .remove(&(*ground, view_entity))
                .filter(|(made_for, particles)| *made_for == target && particles.active() > 0);
            if found.is_none() && kicks.is_empty() && !falls && hosted.is_still() {
                continue;
            }
            let made = found.map_or_else(|| hosted.particles(device, target), |(_, p)| Ok(p));
            let Ok(mut particles) = made.inspect_err(|error| warn_once!("{ground} has no particles: {error}")) else {
                continue;
            };
            let view_from_world = view.world_from_view.to_matrix().inverse();
            let matrix = view.clip_from_world.unwrap_or(view.clip_from_view * view_from_world).to_cols_array_2d();
            let kicked = kicks.iter().map(|kick| particles.kick(kick.at, kick.velocity, kick.count));
            let kicked = kicked.fold(Ok(()), Result::and);
            let encoder = encoder.get_or_insert_with(|| device.create_command_encoder(&default()));
            let lit_view = (&GroundView::new(matrix, eye), light(viewer, &ambient, &suns, &lamps), falls);
            let stepped = hosted.step_particles(device, encoder, &mut particles, lit_view, *seconds);
            if let Err(error) = stepped.and(kicked) {
                warn_once!("the particles of {ground} are not as asked: {error}");
            }
            if particles.active() > 0 {
                phase.add_transient(Transparent3d {
                    // They are all round the eye, so they go over every other transparent thing.
                    sorting_info: TransparentSortingInfo3d::Sorted { mesh_center: eye, depth_bias: 0.0 },
                    distance: 0.0,
                    pipeline: CachedRenderPipelineId::INVALID,
                    entity: (Entity::PLACEHOLDER, (*ground).into()),
                    draw_function: functions.read().id::<DrawFlurry>(),
                    batch_range: 0..1,
                    extra_index: PhaseItemExtraIndex::None,
                    indexed: false,
                });
            }
            kept.insert((*ground, view_entity), (target, particles));
        }
    }
    if let Some(encoder) = encoder {
        queue.submit([encoder.finish()]);
    }
}

struct DrawFlurry;

impl Draw<Transparent3d> for DrawFlurry {
    fn draw<'w>(
        &mut self,
        world: &'w World,
        pass: &mut TrackedRenderPass<'w>,
        view: Entity,
        item: &Transparent3d,
    ) -> Result<(), DrawError> {
        if let Some((_, particles)) = world.resource::<Flurries>().particles.get(&(item.entity.1.id(), view)) {
            particles.render(pass.wgpu_pass());
        }
        Ok(())
    }
}
