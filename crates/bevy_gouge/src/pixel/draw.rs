//! Drawing each terrain as one item of the transparent 2D phase.

use std::collections::BTreeMap;

use bevy::camera::CompositingSpace;
use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::core_2d::{CORE_2D_DEPTH_FORMAT, Transparent2d};
use bevy::math::{Affine2, DMat4, DVec3, FloatOrd};
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_phase::{
    Draw, DrawError, DrawFunctions, PhaseItemExtraIndex, TrackedRenderPass, ViewSortedRenderPhases,
};
use bevy::render::render_resource::CachedRenderPipelineId;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::view::ExtractedView;
use bevy::render::{Extract, Render, RenderApp, RenderStartup, RenderSystems};
use gouge::{Cursor, Debris, PixelChanges};
use gouge_wgpu::internal::{HostPass, HostedShaders, HostedTerrain, PixelView};
use gouge_wgpu::{Error, Target, wgpu};

use super::{Deformed, Terrain, TerrainLook};

/// All that lives on the device. A new device starts it afresh, and new cursors bring the land back.
#[derive(Resource, Default)]
pub(super) struct Mirrors {
    shaders: HostedShaders,
    /// Ordered, so that terrains at one z do not change places between frames.
    terrains: BTreeMap<Entity, Mirror>,
    seconds: f32,
}

impl Mirrors {
    /// Has a terrain keep its materials, or its colours, for a shader in this frame. Call it after [`extract`].
    pub(super) fn make_readable(&mut self, terrain: Entity, materials: bool, colours: bool) {
        if let Some(mirror) = self.terrains.get_mut(&terrain) {
            mirror.readable_materials |= materials;
            mirror.readable_colours |= colours;
        }
    }

    /// The buffers that a shader reads a prepared terrain from, and the map from the world to its pixels.
    pub(super) fn land(&self, terrain: Entity) -> Option<Result<(&[wgpu::Buffer; 3], Affine2), Error>> {
        let mirror = self.terrains.get(&terrain)?;
        let pixels_from_world = mirror.pixels_from_world?;
        Some(mirror.gpu.as_ref()?.lookup_buffers().map(|buffers| (buffers, pixels_from_world)))
    }
}

/// The render world's side of one terrain.
#[derive(Default)]
struct Mirror {
    cursor: Cursor,
    changes: Option<PixelChanges>,
    blasts: Vec<(Debris, Vec2)>,
    transform: GlobalTransform,
    size: UVec2,
    pixels_from_world: Option<Affine2>,
    look: TerrainLook,
    readable_materials: bool,
    readable_colours: bool,
    /// In the terrain's pixels.
    gravity: Vec2,
    /// None at all while it is hidden.
    layers: RenderLayers,
    views: Vec<(Entity, PixelView, HostPass)>,
    gpu: Option<HostedTerrain>,
    /// The device refused this level, so nothing is sent until another takes its place.
    refused: bool,
}

impl Mirror {
    fn seen_from(&self, view: &ExtractedView) -> Option<PixelView> {
        let view_from_world = view.world_from_view.to_matrix().as_dmat4().inverse();
        let clip_from_world =
            view.clip_from_world.map_or(view.clip_from_view.as_dmat4() * view_from_world, |given| given.as_dmat4());
        let middle = self.size.as_dvec2() / 2.0;
        let local_from_pixels =
            DMat4::from_scale(DVec3::new(1.0, -1.0, 1.0)) * DMat4::from_translation(-middle.extend(0.0));
        let clip_from_pixels = clip_from_world * self.transform.to_matrix().as_dmat4() * local_from_pixels;
        PixelView::projected(&clip_from_pixels.to_cols_array(), middle.into(), view.viewport.zw().into())
    }
}

pub(super) fn finish(app: &mut App) {
    let Some(render) = app.get_sub_app_mut(RenderApp) else { return };
    let Some(functions) = render.world().get_resource::<DrawFunctions<Transparent2d>>() else { return };
    functions.write().add(DrawTerrain);
    render
        .init_resource::<Mirrors>()
        .add_systems(RenderStartup, |mut mirrors: ResMut<Mirrors>| *mirrors = default())
        .add_systems(ExtractSchedule, extract)
        .add_systems(Render, (queue.in_set(RenderSystems::Queue), prepare.in_set(RenderSystems::PrepareResources)));
}

type Extracted<'a> = (
    Entity,
    &'a Terrain,
    &'a GlobalTransform,
    &'a InheritedVisibility,
    Option<&'a RenderLayers>,
    Option<&'a TerrainLook>,
);

pub(super) fn extract(
    mut mirrors: ResMut<Mirrors>,
    terrains: Extract<Query<Extracted>>,
    mut deformed: Extract<MessageReader<Deformed>>,
    time: Extract<Res<Time>>,
) {
    mirrors.seconds = time.delta_secs();
    mirrors.terrains.retain(|&entity, _| terrains.contains(entity));
    for (entity, terrain, transform, visibility, layers, look) in &terrains {
        let mirror = mirrors.terrains.entry(entity).or_default();
        if mirror.changes.is_some() {
            // The last frame was not rendered, so its packet never reached the GPU.
            mirror.cursor = Cursor::new();
        }
        mirror.changes = Some(terrain.changes(&mut mirror.cursor));
        mirror.blasts.clear();
        (mirror.transform, mirror.size) = (*transform, terrain.size().into());
        mirror.look = look.copied().unwrap_or_default();
        (mirror.readable_materials, mirror.readable_colours) = (false, false);
        mirror.pixels_from_world = terrain.pixels_from_world(transform);
        mirror.gravity = mirror.pixels_from_world.unwrap_or_default().transform_vector2(mirror.look.debris_gravity);
        mirror.layers = if visibility.get() { layers.cloned().unwrap_or_default() } else { RenderLayers::none() };
    }
    for Deformed { entity, report, pixel, .. } in deformed.read() {
        if let Some(mirror) = mirrors.terrains.get_mut(entity).filter(|_| report.debris().pixels().next().is_some()) {
            mirror.blasts.push((report.debris().clone(), pixel.as_vec2() + 0.5));
        }
    }
}

fn queue(
    mut mirrors: ResMut<Mirrors>,
    mut phases: ResMut<ViewSortedRenderPhases<Transparent2d>>,
    functions: Res<DrawFunctions<Transparent2d>>,
    cameras: Query<(Entity, &ExtractedView, &ExtractedCamera, &Msaa, Option<&RenderLayers>)>,
) {
    let draw_function = functions.read().id::<DrawTerrain>();
    mirrors.terrains.values_mut().for_each(|mirror| mirror.views.clear());
    for (view_entity, view, camera, msaa, layers) in &cameras {
        let Some(phase) = phases.get_mut(&view.retained_view_entity) else { continue };
        let pass = HostPass {
            target: Target::new(view.target_format)
                .depth(CORE_2D_DEPTH_FORMAT)
                .reversed_depth()
                .samples(msaa.samples()),
            linear: camera.compositing_space != Some(CompositingSpace::Srgb),
        };
        for (&entity, mirror) in &mut mirrors.terrains {
            let shown = mirror.layers.intersects(layers.unwrap_or_default());
            let Some(seen) = shown.then(|| mirror.seen_from(view)).flatten() else { continue };
            mirror.views.push((view_entity, seen, pass));
            phase.add_transient(Transparent2d {
                sort_key: FloatOrd(mirror.transform.translation().z),
                entity: (Entity::PLACEHOLDER, entity.into()),
                pipeline: CachedRenderPipelineId::INVALID,
                draw_function,
                batch_range: 0..1,
                extracted_index: usize::MAX,
                extra_index: PhaseItemExtraIndex::None,
                indexed: false,
            });
        }
    }
}

fn prepare(mut mirrors: ResMut<Mirrors>, device: Res<RenderDevice>, queue: Res<RenderQueue>) {
    let Mirrors { shaders, terrains, seconds } = &mut *mirrors;
    if terrains.is_empty() {
        return;
    }
    let device = device.wgpu_device();
    let mut encoder = device.create_command_encoder(&default());
    for (entity, mirror) in terrains {
        let Some(changes) = mirror.changes.take().filter(|changes| changes.is_whole() || !mirror.refused) else {
            continue;
        };
        let gpu = mirror.gpu.get_or_insert_with(|| HostedTerrain::new(device, shaders));
        let views = mirror.views.iter().map(|&(_, view, pass)| (view, pass));
        let options = mirror
            .look
            .options()
            .readable_materials(mirror.readable_materials)
            .readable_colours(mirror.readable_colours);
        let prepared = gpu.prepare(device, &mut encoder, shaders, changes, options, views);
        mirror.refused = prepared.inspect_err(|error| error!("the terrain of {entity} is not drawn: {error}")).is_err();
        if mirror.refused {
            mirror.gpu = None;
            continue;
        }
        let thrown =
            mirror.blasts.drain(..).try_for_each(|(debris, from)| gpu.throw(device, shaders, &debris, from.into()));
        if let Err(error) = gpu.step(device, &queue, &mut encoder, mirror.gravity.into(), *seconds).and(thrown) {
            warn_once!("the debris of {entity} is not as asked: {error}");
        }
    }
    queue.submit([encoder.finish()]);
}

struct DrawTerrain;

impl Draw<Transparent2d> for DrawTerrain {
    fn draw<'w>(
        &mut self,
        world: &'w World,
        pass: &mut TrackedRenderPass<'w>,
        view: Entity,
        item: &Transparent2d,
    ) -> Result<(), DrawError> {
        let mirrors = world.resource::<Mirrors>();
        if let Some(Mirror { gpu: Some(gpu), views, .. }) = mirrors.terrains.get(&item.entity.1.id())
            && let Some(index) = views.iter().position(|(entity, ..)| *entity == view)
        {
            gpu.render(pass.wgpu_pass(), &mirrors.shaders, index);
        }
        Ok(())
    }
}
