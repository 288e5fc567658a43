//! What pressers and contacts share: finding their ground, remembering their last step, and showing their shape in the editor.

use godot::classes::node::InternalMode;
use godot::classes::{CylinderShape3D, Engine, MeshInstance3D, Shape3D};
use godot::prelude::*;

use super::node::{GROUP, GougeGround3D};

/// How far under a surface a node may be and still be on that ground, where another lies below.
const BURIED_METRES: f32 = 1.0;

/// The highest ground under a node, or else the lowest over it.
pub fn ground_under(node: &Gd<Node3D>) -> Option<Gd<GougeGround3D>> {
    let (at, world) = (node.get_global_position(), node.get_world_3d());
    let grounds = node.get_tree().get_nodes_in_group(GROUP);
    let grounds = grounds.iter_shared().filter_map(|node| node.try_cast::<GougeGround3D>().ok());
    let heights = grounds.filter(|ground| ground.get_world_3d() == world).filter_map(|mut ground| {
        let above = at.y + BURIED_METRES - ground.bind_mut().get_height(at);
        above.is_finite().then_some((above, ground))
    });
    let nearest = heights.min_by(|(a, _), (b, _)| (*a < 0.0).cmp(&(*b < 0.0)).then(a.abs().total_cmp(&b.abs())));
    nearest.map(|(_, ground)| ground)
}

/// The ground that a node was on in the last step, and where it was.
#[derive(Default)]
pub struct LastStep(Option<(InstanceId, Vector3)>);

impl LastStep {
    /// Notes this step, and gives the place of the last, unless that was on another ground or there was none.
    pub fn replace(&mut self, ground: InstanceId, place: Vector3) -> Option<Vector3> {
        self.0.replace((ground, place)).filter(|&(last, _)| last == ground).map(|(_, place)| place)
    }
}

/// A shape's outline, in the editor alone.
#[derive(Default)]
pub struct Preview(Option<Gd<MeshInstance3D>>);

impl Preview {
    pub fn show(&mut self, node: &mut Gd<Node3D>, shape: Option<Gd<Shape3D>>) {
        if !Engine::singleton().is_editor_hint() {
            return;
        }
        let outline = self.0.get_or_insert_with(|| {
            let outline = MeshInstance3D::new_alloc();
            // Deferred, since the node is told of a new child at once, and is busy with this call.
            node.call_deferred("add_child", vslice![outline, false, InternalMode::BACK.ord()]);
            outline
        });
        let is_wheel = shape.clone().is_some_and(|shape| shape.try_cast::<CylinderShape3D>().is_ok());
        outline.set_rotation_degrees(Vector3::new(0.0, 0.0, if is_wheel { 90.0 } else { 0.0 }));
        outline.set_mesh(shape.and_then(|shape| shape.get_debug_mesh()).as_ref());
    }
}
