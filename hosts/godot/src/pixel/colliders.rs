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
        // Floors are smoothed across the borders, so the tiles round a change may move a little too.
        let mut stale =
            Vec::from_iter(self.outlines.update(terrain).iter().flat_map(|&rect| round(rect, terrain.bounds())));
        stale.sort_unstable_by_key(Rect::min);
        stale.dedup();
        for rect in stale {
            let Some(region) = self.outlines.region(rect) else {
                if let Some(emptied) = self.tiles.remove(&rect) {
                    emptied.wake_what_touches(surface);
                }
                continue;
            };
            self.floors.read(terrain, rect);
            let pieces = Vec::from_iter(region.pieces().filter_map(|piece| self.floors.smoothed(piece)));
            let tile = self.tiles.entry(rect).or_insert_with(|| Tile::new(surface));
            if tile.pieces != pieces {
                tile.wake_what_touches(surface);
                tile.reshape(pieces);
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

/// A region, and the eight round it.
fn round(region: Rect, level: Rect) -> impl Iterator<Item = Rect> {
    const SIDE: i32 = 64;
    let [x, y] = region.min();
    let corners =
        [-SIDE, 0, SIDE].into_iter().flat_map(move |down| [-SIDE, 0, SIDE].map(|across| [x + across, y + down]));
    corners.map(move |corner| Rect::new(corner, [SIDE as u32; 2]).intersection(level)).filter(|rect| !rect.is_empty())
}

struct Tile {
    body: Rid,
    pieces: Vec<Vec<Vector2>>,
    /// Those beyond the region's count of pieces are spare.
    shapes: Vec<Rid>,
}

impl Tile {
    fn new(surface: &Surface) -> Tile {
        let mut server = PhysicsServer2D::singleton();
        let tile = Tile { body: server.body_create(), pieces: Vec::new(), shapes: Vec::new() };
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

    /// Godot wakes what sleeps on a static body when that is moved, but not when its shapes are taken away.
    fn wake_what_touches(&self, surface: &Surface) {
        self.follow(surface);
    }

    fn reshape(&mut self, pieces: Vec<Vec<Vector2>>) {
        let mut server = PhysicsServer2D::singleton();
        server.body_clear_shapes(self.body);
        for (index, corners) in pieces.iter().enumerate() {
            if index == self.shapes.len() {
                self.shapes.push(server.convex_polygon_shape_create());
            }
            server.shape_set_data(self.shapes[index], &PackedVector2Array::from(&corners[..]).to_variant());
            server.body_add_shape(self.body, self.shapes[index]);
        }
        self.pieces = pieces;
    }
}

impl Drop for Tile {
    fn drop(&mut self) {
        for &rid in [&self.body].into_iter().chain(&self.shapes) {
            PhysicsServer2D::singleton().free_rid(rid);
        }
    }
}
