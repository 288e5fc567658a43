//! The node: its properties, and how it keeps its picture and its collision round the focus.

use godot::classes::notify::Node3DNotification;
use godot::classes::{Camera3D, EditorInterface, Engine, ShaderMaterial, Texture2D};
use godot::prelude::*;
use gouge::{Cursor, Rect, SoftGround};

use super::colliders::{Colliders, World};
use super::level::SoilName;
use super::surface::{Scene, Surface};
use super::{if_alive, unscaled, vector};
use crate::failure::{Failure, LastError};
use crate::pictures::watch;

/// Pressers and contacts find their grounds in this group.
pub const GROUP: &str = "gouge_grounds";

/// Snow, sand or mud that keeps prints, across a whole level.
///
/// A [GougePresser3D] leaves prints in it, and a [GougeContact3D] feels its forces too. It is drawn as displaced
/// geometry, and collides as a static body, both finest near the [member focus].
///
/// The level is centred on the node, whose y is that of the bare ground under the soft layer. Positions are global.
/// Move the node and turn it about y as you like, but do not tilt it. Its scale is ignored.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct GougeGround3D {
    /// Along x and z, up to 16,384 m. Changing any of the level's properties starts it afresh.
    #[export_group(name = "Level")]
    #[export]
    #[var(set)]
    #[init(val = Vector2::splat(100.0))]
    pub(super) size: Vector2,
    /// What the soft layer is made of. Plain is snow with no rims or ragged edges, and the cheapest.
    #[export]
    #[var(set)]
    pub(super) soil: SoilName,
    /// Of the soft layer.
    #[export(range = (0.0, 6.5, 0.01, suffix = "m"))]
    #[var(set)]
    #[init(val = 0.3)]
    pub(super) depth: f32,
    /// The side of the squares that keep prints.
    #[export(range = (0.005, 0.2, 0.005, suffix = "m"))]
    #[var(set)]
    #[init(val = 0.02)]
    pub(super) texel: f32,
    /// Its red channel, times [member height_scale], is the bare ground. Godot imports a PNG with 8 bits, which makes
    /// steps, so use an EXR or [member heightmap_file].
    #[export]
    #[var(set)]
    pub(super) heightmap: Option<Gd<Texture2D>>,
    /// A 16-bit PNG, RAW, EXR or GeoTIFF file, in place of [member heightmap]. Its lowest point is at 0, and its highest
    /// at [member height_scale]. Add it to an export's non-resource files.
    #[export(file)]
    #[var(set)]
    pub(super) heightmap_file: GString,
    /// How high the heightmap goes.
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 10.0)]
    pub(super) height_scale: f32,

    /// How fast fresh snow fills the prints.
    #[export_group(name = "Weather")]
    #[export(range = (0.0, 0.05, 0.0001, suffix = "m/s"))]
    #[var(set)]
    pub(super) snowfall: f32,
    /// Along x and z, in metres a second. It drifts the prints over.
    #[export]
    #[var(set)]
    pub(super) wind: Vector2,

    /// Where the picture and the collision are finest. With none, that is at the camera.
    #[export_group(name = "Detail")]
    #[export]
    #[var(get)]
    focus: Option<Gd<Node3D>>,
    /// How far from the focus the picture stays fine. The count of triangles grows with its square.
    #[export(range = (1.0, 3.0, 0.1))]
    #[init(val = 2.0)]
    detail: f32,
    /// Your own look. Its shader must include `ground.gdshaderinc`: start from a copy of the addon's `ground.gdshader`.
    /// Two grounds cannot share one material.
    #[export]
    material: Option<Gd<ShaderMaterial>>,
    /// The render layers that it is drawn in.
    #[export(flags_3d_render)]
    #[init(val = 1)]
    layers: u32,
    /// The physics layers that it is in. With none, it makes no shapes.
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    collision_layer: u32,

    pub(super) land: Land,
    pub(super) error: LastError,
    surface: Option<Surface>,
    colliders: Colliders,
    /// Where shapes have pressed since the picture, and since the collision, was last updated.
    undrawn: Vec<Rect>,
    uncollided: Vec<Rect>,
    pub(super) base: Base<Node3D>,
}

pub(super) struct Land {
    pub ground: SoftGround,
    /// The properties have changed. A scene sets several in turn, so the level is only made when it is needed.
    pub is_stale: bool,
    /// What the last delta held.
    pub sent: Cursor,
}

impl Default for Land {
    fn default() -> Land {
        Land {
            ground: SoftGround::new([1.0; 2]).expect("that size is within the limits"),
            is_stale: true,
            sent: Cursor::new(),
        }
    }
}

#[godot_api]
impl GougeGround3D {
    /// A [member soil].
    #[constant]
    const SNOW: i64 = SoilName::Snow as i64;
    /// A [member soil].
    #[constant]
    const SAND: i64 = SoilName::Sand as i64;
    /// A [member soil].
    #[constant]
    const MUD: i64 = SoilName::Mud as i64;
    /// A [member soil].
    #[constant]
    const PLAIN: i64 = SoilName::Plain as i64;

    /// Brings the picture and the collision up to date now, as after a teleport. The node does so by itself in each
    /// frame and each step of physics. Do not call it from a signal of the physics, such as `body_entered`.
    #[func]
    fn flush(&mut self) {
        if self.base().is_inside_tree() {
            self.draw();
            self.collide();
        }
    }

    /// The message of the last call or property that failed.
    #[func]
    fn get_error_message(&self) -> GString {
        self.error.message()
    }

    #[func]
    fn get_focus(&self) -> Option<Gd<Node3D>> {
        if_alive(&self.focus)
    }

    #[func]
    fn set_size(&mut self, value: Vector2) {
        self.size = value;
        self.reload();
    }

    #[func]
    fn set_soil(&mut self, value: SoilName) {
        self.soil = value;
        self.reload();
    }

    #[func]
    fn set_depth(&mut self, value: f32) {
        self.depth = value;
        self.reload();
    }

    #[func]
    fn set_texel(&mut self, value: f32) {
        self.texel = value;
        self.reload();
    }

    #[func]
    fn set_heightmap(&mut self, value: Option<Gd<Texture2D>>) {
        let reload = self.base().callable("reload");
        watch(&mut self.heightmap, value, &reload);
        self.reload();
    }

    #[func]
    fn set_heightmap_file(&mut self, value: GString) {
        self.heightmap_file = value;
        self.reload();
    }

    #[func]
    fn set_height_scale(&mut self, value: f32) {
        self.height_scale = value;
        self.reload();
    }

    #[func]
    fn set_snowfall(&mut self, value: f32) {
        self.snowfall = value;
        self.apply_weather();
    }

    #[func]
    fn set_wind(&mut self, value: Vector2) {
        self.wind = value;
        self.apply_weather();
    }
}

impl GougeGround3D {
    /// From the level to the world.
    pub(super) fn placement(&self) -> Transform3D {
        let base = self.base();
        unscaled(if base.is_inside_tree() { base.get_global_transform() } else { base.get_transform() })
    }

    /// Has a part of the level read again at once, ahead of the other changes.
    pub(super) fn note_press(&mut self, bounds: Aabb) {
        let [low, high] =
            [bounds.position, bounds.end()].map(|corner| self.texel_at(corner).map(|texel| texel.clamp(0.0, 1e9)));
        self.hurry(Rect::new(low.map(|texel| texel as i32), [0, 1].map(|axis| (high[axis] - low[axis]) as u32 + 2)));
    }

    /// The same, for a rectangle of texels.
    pub(super) fn hurry(&mut self, rect: Rect) {
        for pressed in [&mut self.undrawn, &mut self.uncollided] {
            // One that nobody takes, as on a hidden ground, must not grow for ever.
            if pressed.len() < 1024 {
                pressed.push(rect);
            }
        }
    }

    /// The picture holds the colours of the level's soil.
    pub(super) fn forget_picture(&mut self) {
        self.surface = None;
    }

    fn texel_at(&self, at: Vector3) -> [f32; 2] {
        let texels = (at - vector(self.land.ground.origin())) / self.land.ground.texel();
        [texels.x, texels.z]
    }

    fn camera(&self) -> Option<Gd<Camera3D>> {
        match Engine::singleton().is_editor_hint() {
            true => EditorInterface::singleton().get_editor_viewport_3d()?.get_camera_3d(),
            false => self.base().get_viewport()?.get_camera_3d(),
        }
    }

    fn focus_texel(&self) -> [f32; 2] {
        let chosen = self.get_focus().filter(|node| node.is_inside_tree());
        let node = chosen.or_else(|| self.camera().map(Gd::upcast));
        self.texel_at(node.map_or(Vector3::ZERO, |node| self.placement().affine_inverse() * node.get_global_position()))
    }

    fn draw(&mut self) {
        self.ground();
        let scene = Scene {
            scenario: self.base().get_world_3d().map_or(Rid::Invalid, |world| world.get_scenario()),
            transform: self.placement(),
            is_visible: self.base().is_visible_in_tree(),
            layers: self.layers,
            material: self.material.clone(),
        };
        if scene.is_visible {
            let (focus, pressed) = (self.focus_texel(), std::mem::take(&mut self.undrawn));
            let surface = self.surface.get_or_insert_with(Surface::new);
            surface.update(&self.land.ground, focus, self.detail.clamp(1.0, 3.0), &pressed, &scene);
        } else if let Some(surface) = &mut self.surface {
            surface.show(&self.land.ground, &scene);
        }
    }

    fn collide(&mut self) {
        self.ground();
        if self.collision_layer == 0 || Engine::singleton().is_editor_hint() {
            self.colliders = Colliders::default();
            return;
        }
        let world = World {
            owner: self.base().instance_id(),
            space: self.base().get_world_3d().map_or(Rid::Invalid, |world| world.get_space()),
            transform: self.placement(),
            layer: self.collision_layer,
        };
        let (focus, pressed) = (self.focus_texel(), std::mem::take(&mut self.uncollided));
        self.colliders.update(&self.land.ground, focus, &pressed, world);
    }

    fn advance(&mut self) {
        let seconds = self.base().get_physics_process_delta_time() as f32;
        let advanced = self.ground().advance(seconds);
        self.error.code(advanced.map_err(Failure::from));
        self.collide();
    }
}

#[godot_api]
impl INode3D for GougeGround3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => {
                self.base_mut().add_to_group(GROUP);
                self.base_mut().set_process_internal(true);
                self.base_mut().set_physics_process_internal(!Engine::singleton().is_editor_hint());
                // A game that starts paused must show its ground too.
                self.base_mut().call_deferred("flush", &[]);
            }
            Node3DNotification::EXIT_TREE => (self.surface, self.colliders) = (None, Colliders::default()),
            Node3DNotification::INTERNAL_PROCESS => self.draw(),
            Node3DNotification::INTERNAL_PHYSICS_PROCESS => self.advance(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.error.warnings()
    }
}
