//! The ground's collision: a static body with a heightmap for each patch, over the whole level.

use godot::classes::physics_server_3d::{BodyMode, BodyState};
use godot::classes::{BoxShape3D, PhysicsServer3D, PhysicsShapeQueryParameters3D};
use godot::prelude::*;
use gouge::{Rect, SoftGround};

use super::patches::{Patch, Patches, Plan};
use super::samples::Samples;

const CELLS: u32 = 32;
/// Cells as fine as the texels would cost the physics much, and a wheel or a foot would feel no difference.
const FINEST_CELL_METRES: f32 = 0.08;
const DETAIL: f32 = 2.5;
const DEEPEST_SOIL_METRES: f32 = 6.5;

/// What all the patches share.
#[derive(PartialEq, Clone, Copy)]
pub struct World {
    pub owner: InstanceId,
    pub space: Rid,
    pub transform: Transform3D,
    pub layer: u32,
}

#[derive(Default)]
pub struct Colliders {
    patches: Patches<Body>,
    world: Option<World>,
}

impl Colliders {
    pub fn update(&mut self, ground: &SoftGround, focus: [f32; 2], urgent: &[Rect], world: World) {
        let last_world = self.world.replace(world);
        if last_world != Some(world) {
            self.patches.values().for_each(|body| body.place(world));
        }
        let leaves = Plan { cells: CELLS, finest_spacing: finest_spacing(ground), detail: DETAIL, focus }
            .leaves(ground.bounds());
        let (_, due) = self.patches.follow(ground, &leaves, urgent);
        for (patch, parts) in due {
            let body = self.patches.get_or_make(patch, || Body::new(world, Samples::new(ground, patch, 0)));
            body.heights.read_heights(ground, &parts, finest_spacing(ground));
            let bounds = body.reshape(ground, patch);
            if let Some(bounds) = bounds.filter(|_| last_world.is_some()) {
                body.wake_what_lies_in(bounds, world);
            }
        }
    }
}

fn finest_spacing(ground: &SoftGround) -> u32 {
    ((FINEST_CELL_METRES / ground.texel()).round() as u32).next_power_of_two()
}

struct Body {
    body: Rid,
    shape: Rid,
    heights: Samples,
}

impl Body {
    fn new(world: World, heights: Samples) -> Body {
        let mut server = PhysicsServer3D::singleton();
        let made = Body { body: server.body_create(), shape: server.heightmap_shape_create(), heights };
        server.body_set_mode(made.body, BodyMode::STATIC);
        server.body_attach_object_instance_id(made.body, world.owner.to_i64() as u64);
        server.body_set_collision_mask(made.body, 0);
        made.place(world);
        made
    }

    fn place(&self, world: World) {
        let mut server = PhysicsServer3D::singleton();
        server.body_set_state(self.body, BodyState::TRANSFORM, &world.transform.to_variant());
        server.body_set_collision_layer(self.body, world.layer);
        server.body_set_space(self.body, world.space);
    }

    /// Gives the bounds of the new shape. A sliver at the level's edge has none.
    fn reshape(&mut self, ground: &SoftGround, patch: Patch) -> Option<Aabb> {
        let heights = &self.heights;
        let [columns, rows] = heights.size;
        if columns < 2 || rows < 2 {
            return None;
        }
        // Godot's heightmap has cells of one unit and is centred, so it is scaled, heights and all, and moved.
        let (cell, [low, high]) = (patch.spacing as f32 * ground.texel(), heights.range());
        let [x, z] = ground.texel_middle(patch.corner).to_array().map(|metres| metres as f32);
        let middle = Vector3::new(x + cell * (columns - 1) as f32 / 2.0, low, z + cell * (rows - 1) as f32 / 2.0);
        let scaled = PackedFloat32Array::from_iter(heights.values.iter().map(|height| (height - low) / cell));
        let data = vdict! {
            "width" => columns, "depth" => rows, "heights" => &scaled, "min_height" => 0.0, "max_height" => (high - low) / cell,
        };

        let mut server = PhysicsServer3D::singleton();
        server.body_clear_shapes(self.body);
        server.shape_set_data(self.shape, &data.to_variant());
        let transform = Transform3D::new(Basis::from_scale(Vector3::splat(cell)), middle);
        server.body_add_shape_ex(self.body, self.shape).transform(transform).done();
        Some(Aabb::new(Vector3::new(x, low, z), Vector3::new(2.0 * (middle.x - x), high - low, 2.0 * (middle.z - z))))
    }

    /// A sleeping body does not notice that the shape under it has changed.
    fn wake_what_lies_in(&self, bounds: Aabb, world: World) {
        let mut server = PhysicsServer3D::singleton();
        let Some(mut space) = server.space_get_direct_state(world.space) else { return };
        // Short of the next patches, which are slow to test, and as high as soil can have been dug from.
        let mut region = BoxShape3D::new_gd();
        region.set_size(bounds.size + Vector3::new(-0.02, 2.0 * DEEPEST_SOIL_METRES, -0.02));
        let mut query = PhysicsShapeQueryParameters3D::new_gd();
        query.set_shape(&region);
        query.set_transform(world.transform.translated_local(bounds.center()));
        query.set_exclude(&array![self.body]);
        for met in space.intersect_shape_ex(&query).max_results(256).done().iter_shared() {
            let body = met.at("rid").to::<Rid>();
            if server.body_get_state(body, BodyState::SLEEPING).booleanize() {
                server.body_set_state(body, BodyState::SLEEPING, &false.to_variant());
            }
        }
    }
}

impl Drop for Body {
    fn drop(&mut self) {
        PhysicsServer3D::singleton().free_rid(self.body);
        PhysicsServer3D::singleton().free_rid(self.shape);
    }
}
