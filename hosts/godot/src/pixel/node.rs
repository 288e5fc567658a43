//! The node: its properties, and how it keeps its picture and its collision in step with the land.

use godot::classes::node::InternalMode;
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{Engine, PhysicsMaterial, Texture2D};
use godot::prelude::*;
use gouge::{Material, Piece, PixelTerrain};

use super::colliders::{Colliders, Surface};
use super::level::Sample;
use super::picture::Picture;
use super::piece::GougePiece2D;
use crate::failure::LastError;
use crate::pictures::watch;

/// Living land's own rate, whatever that of the physics is.
const STEPS_A_SECOND: f64 = 60.0;

/// Destructible land, as in Liero and Worms.
///
/// Give it a [member texture], and call [method carve]. It redraws only what has changed, and keeps its collision
/// shapes in step. To bodies and rays it is a static body, whose collider is this node.
///
/// Positions are global. Sizes are in the level's pixels, and the level's top left corner is at the node.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct GougeTerrain2D {
    /// The land. A pixel is solid where its alpha is a half or more. Changing any of the level's properties starts it afresh.
    #[export_group(name = "Level")]
    #[export]
    #[var(set)]
    pub(super) texture: Option<Gd<Texture2D>>,
    /// Land that carving leaves. It is of the size of [member texture].
    #[export]
    #[var(set)]
    pub(super) rock: Option<Gd<Texture2D>>,
    /// Its red channel is each pixel's material, from 0 to 255. It is of the size of [member texture].
    #[export]
    #[var(set)]
    pub(super) materials: Option<Gd<Texture2D>>,
    /// A save, or another game's level, in place of the textures. Add it to an export's non-resource files.
    #[export(file)]
    #[var(set)]
    pub(super) level_file: GString,
    /// A generated level, for when there is no file or texture.
    #[export]
    #[var(set)]
    pub(super) sample: Sample,
    /// The size of an empty level, for when there is nothing else.
    #[export]
    #[var(set)]
    #[init(val = Vector2i::new(1152, 648))]
    pub(super) blank_size: Vector2i,

    /// Whether sand falls, water flows and wood burns. Turning it off pauses them.
    #[export_group(name = "Living land")]
    #[export]
    #[var(set)]
    pub(super) living: bool,
    /// The edges that hold sand and water in. The others are drains. With none, a level keeps its own.
    #[export(flags = (Left = 1, Right = 2, Top = 4, Bottom = 8))]
    #[var(set)]
    pub(super) walls: u32,

    /// Whether land that an edit cuts loose falls, as a [GougePiece2D]. Rock and the bottom edge hold land up.
    #[export_group(name = "Falling pieces")]
    #[export]
    pub(super) pieces_fall: bool,
    /// Loose land with more pixels than this stays where it is.
    #[export(range = (1.0, 200000.0, or_greater))]
    #[init(val = 20_000)]
    pub(super) max_piece_area: u32,

    /// The physics layers that the land is in. With none, it makes no shapes.
    #[export_group(name = "Collision")]
    #[export(flags_2d_physics)]
    #[var(set)]
    #[init(val = 1)]
    collision_layer: u32,
    /// Its friction and bounce.
    #[export]
    #[var(set)]
    physics_material: Option<Gd<PhysicsMaterial>>,

    pub(super) land: Land,
    pub(super) error: LastError,
    /// Pieces that were cut loose since the last flush.
    pub(super) loose: Vec<Piece>,
    picture: Picture,
    colliders: Colliders,
    is_flush_due: bool,
    steps_due: f64,
    pub(super) base: Base<Node2D>,
}

pub(super) struct Land {
    pub terrain: PixelTerrain,
    /// The properties have changed. A scene sets several in turn, so the level is only made when it is needed.
    pub is_stale: bool,
    /// What the last delta held.
    pub sent: gouge::Cursor,
}

impl Default for Land {
    fn default() -> Land {
        let terrain = PixelTerrain::blank([1, 1]).expect("that size is within the limits");
        Land { terrain, is_stale: true, sent: gouge::Cursor::new() }
    }
}

#[godot_api]
impl GougeTerrain2D {
    /// Land that is given no other material.
    #[constant]
    const PLAIN: i64 = Material::PLAIN.id() as i64;
    /// A powder.
    #[constant]
    const SAND: i64 = Material::SAND.id() as i64;
    /// A powder that slides slowly.
    #[constant]
    const GRAVEL: i64 = Material::GRAVEL.id() as i64;
    /// A powder that floats and melts.
    #[constant]
    const SNOW: i64 = Material::SNOW.id() as i64;
    /// A powder that burns in a flash.
    #[constant]
    const GUNPOWDER: i64 = Material::GUNPOWDER.id() as i64;
    /// A liquid.
    #[constant]
    const WATER: i64 = Material::WATER.id() as i64;
    /// A liquid that floats and burns.
    #[constant]
    const OIL: i64 = Material::OIL.id() as i64;
    /// A liquid that lights fuel, and sets in water.
    #[constant]
    const LAVA: i64 = Material::LAVA.id() as i64;
    /// A liquid that eats land.
    #[constant]
    const ACID: i64 = Material::ACID.id() as i64;
    /// A gas that lights fuel.
    #[constant]
    const FIRE: i64 = Material::FIRE.id() as i64;
    /// A gas that fades.
    #[constant]
    const SMOKE: i64 = Material::SMOKE.id() as i64;
    /// A gas that ends as water.
    #[constant]
    const STEAM: i64 = Material::STEAM.id() as i64;
    /// A solid that burns.
    #[constant]
    const WOOD: i64 = Material::WOOD.id() as i64;
    /// Burning wood.
    #[constant]
    const EMBER: i64 = Material::EMBER.id() as i64;
    /// A solid that melts.
    #[constant]
    const ICE: i64 = Material::ICE.id() as i64;

    /// An edit has changed the land within [param area], which is global, and has removed and added so many pixels.
    #[signal]
    pub(super) fn edited(area: Rect2, removed: i64, added: i64);

    /// Land has been cut loose, and is now an internal child of this node. Free [param piece] to have it vanish.
    #[signal]
    fn piece_fell(piece: Gd<GougePiece2D>);

    /// Brings the picture and the collision shapes up to date now. The node does so by itself before the next step of
    /// physics and the next frame. Do not call it from a signal of the physics, such as `body_entered`.
    #[func]
    fn flush(&mut self) {
        // Making the level asks for a flush, and this is it.
        self.is_flush_due = true;
        self.terrain();
        self.is_flush_due = false;
        if !self.base().is_inside_tree() {
            return;
        }
        let node = self.to_gd().upcast::<Node2D>();
        if node.is_visible_in_tree() {
            self.picture.update(&self.land.terrain, &node);
        }
        if self.collision_layer != 0 && !Engine::singleton().is_editor_hint() {
            self.colliders.update(&self.land.terrain, &self.surface());
        }
        for piece in std::mem::take(&mut self.loose) {
            let piece = GougePiece2D::cut_from(&node, piece, self.collision_layer);
            // Internal, so that a copy of this node leaves it out.
            self.base_mut().add_child_ex(&piece).internal(InternalMode::BACK).done();
            self.signals().piece_fell().emit(&piece);
        }
    }

    /// Takes one step of living land, and gives how many pixels moved. For lockstep, turn [member living] on and then
    /// off, and call this yourself.
    #[func]
    fn step(&mut self) -> i64 {
        let was_awake = self.terrain().awake() > 0 || self.land.terrain.flying().next().is_some();
        let moved = self.land.terrain.step().moved();
        if was_awake {
            self.flush_later();
        }
        moved as i64
    }

    /// The message of the last call or property that failed.
    #[func]
    fn get_error_message(&self) -> GString {
        self.error.message()
    }

    #[func]
    fn set_collision_layer(&mut self, value: u32) {
        self.collision_layer = value;
        self.place_colliders();
        self.flush_later();
    }

    #[func]
    fn set_physics_material(&mut self, value: Option<Gd<PhysicsMaterial>>) {
        self.physics_material = value;
        self.place_colliders();
    }

    #[func]
    fn set_texture(&mut self, value: Option<Gd<Texture2D>>) {
        let reload = self.base().callable("reload");
        watch(&mut self.texture, value, &reload);
        self.reload();
    }

    #[func]
    fn set_rock(&mut self, value: Option<Gd<Texture2D>>) {
        let reload = self.base().callable("reload");
        watch(&mut self.rock, value, &reload);
        self.reload();
    }

    #[func]
    fn set_materials(&mut self, value: Option<Gd<Texture2D>>) {
        let reload = self.base().callable("reload");
        watch(&mut self.materials, value, &reload);
        self.reload();
    }

    #[func]
    fn set_level_file(&mut self, value: GString) {
        self.level_file = value;
        self.reload();
    }

    #[func]
    fn set_sample(&mut self, value: Sample) {
        self.sample = value;
        self.reload();
    }

    #[func]
    fn set_blank_size(&mut self, value: Vector2i) {
        self.blank_size = value;
        self.reload();
    }

    #[func]
    fn set_living(&mut self, value: bool) {
        self.living = value;
        self.apply_living();
    }

    #[func]
    fn set_walls(&mut self, value: u32) {
        self.walls = value;
        self.apply_walls();
    }
}

impl GougeTerrain2D {
    pub(super) fn flush_later(&mut self) {
        if !std::mem::replace(&mut self.is_flush_due, true) {
            self.base_mut().call_deferred("flush", &[]);
        }
    }

    fn surface(&self) -> Surface {
        let base = self.base();
        Surface {
            owner: base.instance_id(),
            space: base.get_world_2d().map_or(Rid::Invalid, |world| world.get_space()),
            transform: base.get_global_transform(),
            layer: self.collision_layer,
            material: self.physics_material.clone(),
        }
    }

    fn place_colliders(&mut self) {
        if self.base().is_inside_tree() {
            self.colliders.place(&self.surface());
        }
    }

    fn live(&mut self) {
        // A slow frame is not made up for with more than a few steps, which would make the next slower.
        self.steps_due = (self.steps_due + self.base().get_physics_process_delta_time() * STEPS_A_SECOND).min(4.0);
        // Rounded, so that physics at the same rate gives exactly one step each time.
        let steps = self.steps_due.round();
        self.steps_due -= steps;
        for _ in 0..steps as u32 {
            self.step();
        }
    }
}

#[godot_api]
impl INode2D for GougeTerrain2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::ENTER_TREE => {
                self.base_mut().set_notify_transform(true);
                self.base_mut().set_physics_process_internal(!Engine::singleton().is_editor_hint());
                self.flush_later();
            }
            CanvasItemNotification::EXIT_TREE => self.colliders = Colliders::default(),
            CanvasItemNotification::VISIBILITY_CHANGED => self.flush_later(),
            CanvasItemNotification::TRANSFORM_CHANGED => self.colliders.follow(&self.surface()),
            // Godot asks for this when the node's filter has changed.
            CanvasItemNotification::DRAW => self.picture.restyle(&self.to_gd().upcast()),
            CanvasItemNotification::INTERNAL_PHYSICS_PROCESS if self.living => self.live(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.error.warnings()
    }
}
