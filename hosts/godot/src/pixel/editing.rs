//! The calls that change the land.

use godot::prelude::*;
use gouge::{Anchors, Brush, Edit, Material, PixelTerrain, Position, Report};

use super::edit::GougeEdit;
use super::node::GougeTerrain2D;
use super::piece::GougePiece2D;
use super::{rect2, rgba};
use crate::failure::{Failure, Result, byte, length};

#[godot_api(secondary)]
impl GougeTerrain2D {
    /// Digs a round hole, and gives how many pixels it removed.
    #[func]
    fn carve(&mut self, at: Vector2, radius: f32) -> i64 {
        self.edit(at, |_, at| Ok(Edit::carve(circle(radius)?, at)))
    }

    /// Digs a ragged crater with a scorched rim, and gives how many pixels it removed.
    #[func]
    fn blast(&mut self, at: Vector2, radius: f32) -> i64 {
        self.edit(at, |_, at| {
            let crater = Brush::explosion(length("radius", radius)?.saturating_mul(2));
            Ok(Edit::carve(crater, at).rim(4, [26, 14, 10, 215]).specks(8))
        })
    }

    /// Digs a tunnel with round ends, and gives how many pixels it removed.
    #[func]
    fn carve_line(&mut self, from: Vector2, to: Vector2, radius: f32) -> i64 {
        let end = self.pixel(to);
        self.edit(from, |_, start| {
            let (start_pixel, end_pixel) = (start.pixel(), end?.pixel());
            let way = [0, 1].map(|axis| end_pixel[axis].saturating_sub(start_pixel[axis]));
            Ok(Edit::carve(Brush::capsule([0, 0], way, length("radius", radius)?), start))
        })
    }

    /// Digs out the inside of a polygon, and gives how many pixels it removed.
    #[func]
    fn carve_polygon(&mut self, corners: PackedVector2Array) -> i64 {
        let to_level = self.placement().affine_inverse();
        self.edit(corners.get(0).unwrap_or_default(), |_, first| {
            let [x, y] = first.pixel().map(|coordinate| coordinate as f32);
            let offsets = corners.as_slice().iter().map(|&corner| (to_level * corner - Vector2::new(x, y)).to_array());
            Ok(Edit::carve(Brush::polygon(offsets)?, first))
        })
    }

    /// Makes land of the empty pixels in a circle, and gives how many there were.
    #[func]
    fn fill(&mut self, at: Vector2, radius: f32, color: Color) -> i64 {
        self.edit(at, |_, at| Ok(Edit::fill(circle(radius)?, at, rgba(color))))
    }

    /// Fills the empty pixels in a circle with a living material, such as [constant SAND], and gives how many there were.
    #[func]
    fn pour(&mut self, at: Vector2, radius: f32, material: i64) -> i64 {
        self.edit(at, |terrain, at| {
            let id = Material::new(byte("material", material)?);
            let Some(substance) = terrain.substance(id) else {
                let is_living = terrain.substance(Material::SAND).is_some();
                let advice = if is_living { "Name a living one, such as SAND" } else { "Turn `living` on" };
                let cause = format!("material {material} cannot be poured. {advice}");
                return Err(Failure::invalid(cause));
            };
            Ok(Edit::fill(circle(radius)?, at, substance.ink()).material(id))
        })
    }

    /// Makes any edit, with its brush turned clockwise, and gives how many pixels it removed or added.
    #[func]
    fn apply(&mut self, edit: Option<Gd<GougeEdit>>, at: Vector2, #[opt(default = 0.0)] radians: f32) -> i64 {
        let radians = radians - self.placement().rotation();
        self.edit(at, move |terrain, at| {
            edit.ok_or_else(|| Failure::invalid("the edit is null"))?.bind_mut().on(terrain, at, radians)
        })
    }
}

fn circle(radius: f32) -> Result<Brush> {
    Ok(Brush::circle(length("radius", radius)?))
}

impl GougeTerrain2D {
    /// From the level's pixels to the world.
    pub(super) fn placement(&self) -> Transform2D {
        self.base().get_global_transform()
    }

    pub(super) fn pixel(&self, at: Vector2) -> Result<Position> {
        let local = self.placement().affine_inverse() * at;
        match local.is_finite() {
            true => Ok(Position::point(local.to_array())),
            false => Err(Failure::invalid(format!("the position {at} is not finite, or the node's scale is 0"))),
        }
    }

    fn edit(&mut self, at: Vector2, make: impl FnOnce(&PixelTerrain, Position) -> Result<Edit>) -> i64 {
        let made = self.pixel(at).and_then(|at| make(self.terrain(), at));
        let changed = made.map(|edit| {
            let report = self.land.terrain.apply(&edit);
            self.announce(&report);
            (report.removed() + report.added()) as i64
        });
        self.error.or_default(changed)
    }

    fn announce(&mut self, report: &Report) {
        let Some(bounds) = report.bounds() else { return };
        if self.pieces_fall && report.removed() > 0 {
            let terrain = &mut self.land.terrain;
            let islands = terrain.islands(bounds, Anchors::default().max_area(self.max_piece_area.into()));
            self.loose.extend(islands.iter().filter_map(|island| terrain.detach(island)));
        }
        self.flush_later();
        let area = self.placement() * rect2(bounds);
        self.signals().edited().emit(area, report.removed() as i64, report.added() as i64);
    }

    /// Makes land again of a piece, whose top left corner is at that place in the world.
    pub(super) fn take_back(&mut self, piece: &PixelTerrain, place: Transform2D) {
        let local = self.placement().affine_inverse() * place;
        let stamped = self.terrain().stamp(piece, local.origin.to_array(), local.rotation());
        let stamped = stamped.map(|report| self.announce(&report));
        self.error.code(stamped.map_err(Failure::from));
    }

    /// Those of the last level must not land on the next.
    pub(super) fn drop_pieces(&mut self) {
        self.loose.clear();
        for mut child in self.base().get_children_ex().include_internal(true).done().iter_shared() {
            if child.clone().try_cast::<GougePiece2D>().is_ok() {
                child.queue_free();
            }
        }
    }
}
