//! A node that feels the soil's forces, and passes them to its body.

use godot::classes::notify::Node3DNotification;
use godot::classes::{Engine, PhysicsServer3D, RigidBody3D, Shape3D, Texture2D};
use godot::prelude::*;
use gouge::{Contact, Felt, Motion, Shape};

use super::solid::{Solid, swept_bounds};
use super::touch::{LastStep, Preview, ground_under};
use super::{if_alive, pose, unscaled, vector};
use crate::failure::{Failure, LastError, Result};
use crate::pictures::{picture, watch};

/// How far round a blade its heap and its banks lie.
const HEAP_METRES: f32 = 0.8;

/// A wheel, a foot, a crate's underside or a blade, which sinks into the [GougeGround3D] under it and is borne by it.
///
/// Make it a child of a [RigidBody3D], which it then holds up and drives. The body's own collision shapes should not
/// reach as low, or the ground's collision would hold it up first. With no body, it only reports its [member force].
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct GougeContact3D {
    /// A sphere, a box, a capsule or a cylinder. A cylinder is a wheel, with its axle along x. The node's scale is ignored.
    #[export]
    #[var(set)]
    shape: Option<Gd<Shape3D>>,
    /// The share of the body's mass that it carries, such as a quarter of a car's. With 0, the body's contacts share it
    /// evenly. Much more than its true share makes the body bounce.
    #[export(range = (0.0, 2000.0, 0.1, or_greater, suffix = "kg"))]
    kilograms: f32,
    /// Makes it a blade, which heaps up the soil in its way and bears no weight.
    #[export]
    #[var(set)]
    pushes: bool,
    /// A pattern for its rut, as wide as the shape, which repeats along it. Black stands back from white.
    #[export]
    #[var(set)]
    tread: Option<Gd<Texture2D>>,
    /// A child that is moved to where the shape rides, and turned as the wheel turns.
    #[export]
    #[var(get)]
    visual: Option<Gd<Node3D>>,

    /// How far it can ride up from this node, on a spring. With 0, it is fixed to the body.
    #[export_group(name = "Suspension")]
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    travel: f32,
    /// Of the spring.
    #[export(range = (0.0, 200000.0, 100.0, or_greater, suffix = "N/m"))]
    #[var(set)]
    #[init(val = 40_000.0)]
    stiffness: f32,
    /// Of the damper.
    #[export(range = (0.0, 20000.0, 10.0, or_greater, suffix = "N s/m"))]
    #[var(set)]
    #[init(val = 4000.0)]
    damping: f32,

    /// Whether it turns about its own x, as a wheel on an axle does. Otherwise it turns only with the body.
    #[export_group(name = "Wheel")]
    #[export]
    rolls: bool,
    /// The engine's, in newton metres. A positive one drives it towards its +z, as with a [VehicleWheel3D].
    #[export]
    torque: f32,
    /// The brake's torque, in newton metres.
    #[export]
    brake: f32,

    /// What the soil did to it in the last step, in newtons along the global axes.
    #[var(no_set)]
    force: Vector3,
    /// How deep it is, in metres.
    #[var(no_set)]
    sinkage: f32,
    /// How much it spins, up to 1, or skids, down to -1.
    #[var(no_set)]
    slip: f32,
    /// Whether it touches the ground.
    #[var(no_set)]
    touching: bool,

    made: Option<Made>,
    /// How far the wheel has turned, in radians.
    turned: f32,
    preview: Preview,
    error: LastError,
    base: Base<Node3D>,
}

struct Made {
    contact: Contact,
    size: Vector3,
    /// How many contacts bear the body between them.
    bearers: usize,
    /// In the world.
    last: LastStep,
}

#[godot_api]
impl GougeContact3D {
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
    fn set_tread(&mut self, value: Option<Gd<Texture2D>>) {
        let remake = self.base().callable("_remake");
        watch(&mut self.tread, value, &remake);
        self.remake();
    }

    #[func]
    fn get_visual(&self) -> Option<Gd<Node3D>> {
        if_alive(&self.visual)
    }

    #[func]
    fn set_pushes(&mut self, value: bool) {
        self.pushes = value;
        self.remake();
    }

    #[func]
    fn set_travel(&mut self, value: f32) {
        self.travel = value;
        self.remake();
    }

    #[func]
    fn set_stiffness(&mut self, value: f32) {
        self.stiffness = value;
        self.remake();
    }

    #[func]
    fn set_damping(&mut self, value: f32) {
        self.damping = value;
        self.remake();
    }
}

impl GougeContact3D {
    fn make(&self) -> Result<Made> {
        let solid = Solid::new(self.shape.as_ref())?;
        let (size, width) = (solid.size, solid.size.x);
        let mut contact = Contact::new(solid.shape, 1.0);
        if self.travel != 0.0 {
            contact = contact.suspension(self.stiffness, self.damping, self.travel);
        }
        if let Some(tread) = picture("tread", &self.tread)? {
            let [across, along] = tread.size().map(|pixels| pixels as f32);
            contact = contact.tread(Shape::stamp(&tread, [width, width * along / across]));
        }
        Ok(Made {
            contact: if self.pushes { contact.pushes() } else { contact },
            size,
            bearers: self.bearers(),
            last: LastStep::default(),
        })
    }

    /// A blade has the whole body behind it.
    fn bearers(&self) -> usize {
        let Some(body) = self.body().filter(|_| !self.pushes) else { return 1 };
        let found = body.find_children_ex("*").type_("GougeContact3D").owned(false).done();
        let others = found.iter_shared().filter(|node| node.instance_id() != self.base().instance_id());
        1 + others.filter(|node| !node.clone().cast::<GougeContact3D>().bind().pushes).count()
    }

    fn body(&self) -> Option<Gd<RigidBody3D>> {
        std::iter::successors(self.base().get_parent(), |node| node.get_parent()).find_map(|node| node.try_cast().ok())
    }

    fn step(&mut self) -> Result<()> {
        (self.force, self.sinkage, self.slip, self.touching) = (Vector3::ZERO, 0.0, 0.0, false);
        let Some(mut ground) = ground_under(&self.to_gd().upcast()) else { return Ok(()) };
        let (id, in_world) = (ground.instance_id(), unscaled(self.base().get_global_transform()));
        let (seconds, body) = (self.base().get_physics_process_delta_time() as f32, self.body());
        let made = self.made.take().map_or_else(|| self.make(), Ok)?;
        let made = self.made.insert(made);

        let kilograms = match &body {
            _ if self.kilograms != 0.0 => self.kilograms,
            Some(body) => body.get_mass() / made.bearers as f32,
            None => return Err(Failure::invalid("it needs a RigidBody3D above it, or else its own `kilograms`")),
        };
        made.contact.set_kilograms(kilograms);
        let last = made.last.replace(id, in_world.origin);
        if last.is_none() {
            made.contact.teleport();
        }
        let state = body.as_ref().and_then(|body| PhysicsServer3D::singleton().body_get_direct_state(body.get_rid()));
        let arm = body.as_ref().map_or(Vector3::ZERO, |body| in_world.origin - body.get_global_position());
        let (velocity, spin) = match state {
            Some(state) => (state.get_velocity_at_local_position(arm), state.get_angular_velocity()),
            None => (last.map_or(Vector3::ZERO, |last| (in_world.origin - last) / seconds), Vector3::ZERO),
        };

        let mut ground = ground.bind_mut();
        let to_world = ground.placement();
        let to_level = to_world.affine_inverse();
        let at = to_level * in_world;
        let motion = Motion::new(pose(at))
            .velocity((to_level.basis * velocity).to_array())
            .spin((to_level.basis * spin).to_array());
        let motion = if self.rolls { motion.driven(self.torque, self.brake) } else { motion };
        let felt = made.contact.step(ground.ground(), motion, seconds)?;
        let touched = swept_bounds(made.size, at.origin - to_level.basis * velocity * seconds, at);
        ground.note_press(touched.grow(if self.pushes { HEAP_METRES } else { 0.0 }));
        drop(ground);

        self.force = to_world.basis * Vector3::from_array(felt.force());
        (self.sinkage, self.slip, self.touching) = (felt.sinkage(), felt.slip(), felt.is_touching());
        if let Some(mut body) = body {
            body.apply_force_ex(self.force).position(arm).done();
            body.apply_torque(to_world.basis * Vector3::from_array(felt.torque()));
        }
        self.move_visual(&felt, at, seconds);
        Ok(())
    }

    /// `at` is this node's place in the ground's own axes.
    fn move_visual(&mut self, felt: &Felt, at: Transform3D, seconds: f32) {
        if self.rolls {
            self.turned = (self.turned + felt.spin() * seconds) % std::f32::consts::TAU;
        }
        let Some(mut visual) = self.get_visual() else { return };
        let ridden = at.affine_inverse() * vector(felt.pose().position()) / self.base().get_global_basis().get_scale();
        visual.set_transform(Transform3D::new(Basis::from_axis_angle(Vector3::RIGHT, self.turned), ridden));
    }
}

#[godot_api]
impl INode3D for GougeContact3D {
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
