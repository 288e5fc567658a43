//! The land's collision. Godot goes over all of a body's shapes when one changes, so each tile is a static body of
//! its own, as in a `TileMapLayer`. Its shapes are convex, which unlike a chain of segments have an inside.

use std::collections::HashMap;

use godot::classes::physics_server_2d::{BodyMode, BodyParameter, BodyState};
use godot::classes::{PhysicsMaterial, PhysicsServer2D};
use godot::prelude::*;
use gouge::{Filter, Outlines, PixelTerrain, Rect};

use super::floors::Floors;

/// What all the tiles share.
pub struct Surface {
    pub owner: InstanceId,
    pub space: Rid,
    pub transform: Transform2D,
    pub layer: u32,
    pub material: Option<Gd<PhysicsMaterial>>,
}

pub struct Colliders {
    outlines: Outlines,
    tiles: HashMap<Rect, Tile>,
    floors: Floors,
}

/// A tolerance of one pixel makes straight slopes of pixel stairs.
pub fn outlines() -> Outlines {
    Outlines::new(1.0).expect("that tolerance is valid")
}

impl Default for Colliders {
    fn default() -> Colliders {
        // A stream of falling sand is no wall.
        Colliders {
            outlines: outlines().filter(Filter::ALL.without_falling()),
            tiles: HashMap::new(),
            floors: Floors::default(),
        }
    }
}

impl Colliders {
    pub fn update(&mut self, terrain: &PixelTerrain, surface: &Surface) {
        for rect in self.outlines.update(terrain).to_vec() {
            // Godot wakes what sleeps on a static body when that is moved, but not when its shapes are taken away.
            if let Some(tile) = self.tiles.get(&rect) {
                tile.follow(surface);
            }
            match self.outlines.region(rect) {
                Some(region) => {
                    self.floors.read(terrain, rect);
                    let pieces = region.pieces().filter_map(|piece| self.floors.smoothed(piece));
                    self.tiles.entry(rect).or_insert_with(|| Tile::new(surface)).reshape(pieces);
                }
                None => _ = self.tiles.remove(&rect),
            }
        }
    }

    pub fn follow(&self, surface: &Surface) {
        self.tiles.values().for_each(|tile| tile.follow(surface));
    }

    pub fn place(&self, surface: &Surface) {
        for tile in self.tiles.values() {
            tile.place(surface);
        }
    }
}

struct Tile {
    body: Rid,
    /// Those beyond the region's count of pieces are spare.
    shapes: Vec<Rid>,
}

impl Tile {
    fn new(surface: &Surface) -> Tile {
        let mut server = PhysicsServer2D::singleton();
        let tile = Tile { body: server.body_create(), shapes: Vec::new() };
        server.body_set_mode(tile.body, BodyMode::STATIC);
        server.body_attach_object_instance_id(tile.body, surface.owner.to_i64() as u64);
        server.body_set_collision_mask(tile.body, 0);
        server.body_set_space(tile.body, surface.space);
        tile.place(surface);
        tile
    }

    fn place(&self, surface: &Surface) {
        let mut server = PhysicsServer2D::singleton();
        self.follow(surface);
        server.body_set_collision_layer(self.body, surface.layer);
        let (friction, bounce) = surface.material.as_ref().map_or((1.0, 0.0), |material| {
            // The server takes "rough" and "absorbent" as signs.
            let signed = |value: f32, is_negative| if is_negative { -value } else { value };
            (
                signed(material.get_friction(), material.is_rough()),
                signed(material.get_bounce(), material.is_absorbent()),
            )
        });
        server.body_set_param(self.body, BodyParameter::FRICTION, &friction.to_variant());
        server.body_set_param(self.body, BodyParameter::BOUNCE, &bounce.to_variant());
    }

    fn follow(&self, surface: &Surface) {
        PhysicsServer2D::singleton().body_set_state(self.body, BodyState::TRANSFORM, &surface.transform.to_variant());
    }

    fn reshape(&mut self, pieces: impl Iterator<Item = PackedVector2Array>) {
        let mut server = PhysicsServer2D::singleton();
        server.body_clear_shapes(self.body);
        for (index, corners) in pieces.enumerate() {
            if index == self.shapes.len() {
                self.shapes.push(server.convex_polygon_shape_create());
            }
            server.shape_set_data(self.shapes[index], &corners.to_variant());
            server.body_add_shape(self.body, self.shapes[index]);
        }
    }
}

impl Drop for Tile {
    fn drop(&mut self) {
        for &rid in [&self.body].into_iter().chain(&self.shapes) {
            PhysicsServer2D::singleton().free_rid(rid);
        }
    }
}
