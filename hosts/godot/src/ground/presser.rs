//! A node that leaves prints.

use godot::classes::notify::Node3DNotification;
use godot::classes::{Engine, Shape3D, Texture2D};
use godot::prelude::*;
use gouge::{Presser, Shape};

use super::solid::{Solid, swept_bounds};
use super::touch::{LastStep, Preview, ground_under};
use super::{pose, unscaled};
use crate::failure::{Failure, LastError, Result};
use crate::pictures::{picture, watch};

/// Leaves prints in the [GougeGround3D] under it.
///
/// Make it a child of whatever moves, such as a body or the [BoneAttachment3D] of a foot. In each step of physics it
/// presses all the way from where it was. It feels nothing: for that, use a [GougeContact3D].
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct GougePresser3D {
    /// A sphere, a box, a capsule or a cylinder. A cylinder is a wheel, with its axle along x. The node's scale is ignored.
    #[export]
    #[var(set)]
    shape: Option<Gd<Shape3D>>,
    /// Presses with this picture in place of the shape, laid over the shape's underside. Its opaque pixels press, and
    /// black ones stand back from white ones by 2 cm.
    #[export]
    #[var(set)]
    sole: Option<Gd<Texture2D>>,
    /// The weight on it. It goes no deeper than the soil bears that, or with 0 as deep as it is put. A body that
    /// stands on the ground's collision needs one, or it would follow its own print down.
    #[export(range = (0.0, 10000.0, 1.0, or_greater, suffix = "N"))]
    load: f32,

    made: Option<Made>,
    preview: Preview,
    error: LastError,
    base: Base<Node3D>,
}

struct Made {
    presser: Presser,
    /// From the node to what presses.
    offset: Vector3,
    size: Vector3,
    /// In the ground's own axes.
    last: LastStep,
}

#[godot_api]
impl GougePresser3D {
    /// Its next press leaves no trail from the last. Call it when you move it far at once.
    #[func]
    fn teleport(&mut self) {
        if let Some(made) = &mut self.made {
            made.last = LastStep::default();
        }
    }

    // Godot calls it when a resource changes. The underscore keeps it out of the help, and out of what lasts.
    #[func(rename = _remake)]
    fn remake(&mut self) {
        self.made = None;
        self.preview.show(&mut self.to_gd().upcast(), self.shape.clone());
        self.base_mut().call_deferred("update_configuration_warnings", &[]);
    }

    #[func]
    fn set_shape(&mut self, value: Option<Gd<Shape3D>>) {
        let remake = self.base().callable("_remake");
        watch(&mut self.shape, value, &remake);
        self.remake();
    }

    #[func]
    fn set_sole(&mut self, value: Option<Gd<Texture2D>>) {
        let remake = self.base().callable("_remake");
        watch(&mut self.sole, value, &remake);
        self.remake();
    }
}

impl GougePresser3D {
    fn make(&self) -> Result<Made> {
        let solid = Solid::new(self.shape.as_ref())?;
        let size = solid.size;
        let (shape, offset) = match picture("sole", &self.sole)? {
            Some(sole) => (Shape::stamp(&sole, [size.x, size.z]), Vector3::DOWN * size.y / 2.0),
            None => (solid.shape, Vector3::ZERO),
        };
        Ok(Made { presser: Presser::new(shape), offset, size, last: LastStep::default() })
    }

    fn step(&mut self) -> Result<()> {
        let Some(mut ground) = ground_under(&self.to_gd().upcast()) else {
            self.teleport();
            return Ok(());
        };
        let (id, in_world) = (ground.instance_id(), unscaled(self.base().get_global_transform()));
        let made = self.made.take().map_or_else(|| self.make(), Ok)?;
        let made = self.made.insert(made);

        let mut ground = ground.bind_mut();
        let at = ground.placement().affine_inverse() * in_world.translated_local(made.offset);
        let last = made.last.replace(id, at.origin);
        if last.is_none() {
            made.presser.teleport();
        }
        made.presser.set_load((self.load != 0.0).then_some(self.load));
        made.presser.press(ground.ground(), pose(at))?;
        ground.note_press(swept_bounds(made.size, last.unwrap_or(at.origin), at));
        Ok(())
    }
}

#[godot_api]
impl INode3D for GougePresser3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => {
                self.made = None;
                self.base_mut().set_physics_process_internal(!Engine::singleton().is_editor_hint());
            }
            Node3DNotification::INTERNAL_PHYSICS_PROCESS => {
                let stepped = self.step();
                self.error.once(stepped.map_err(|failure| failure.of(self.base().get_name())));
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        Solid::new(self.shape.as_ref()).err().map(Failure::warnings).unwrap_or_default()
    }
}
