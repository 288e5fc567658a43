//! Where a ray or a swept shape met the land.

use super::Query;
use super::contact::Contact;
use super::plane::Path;
use crate::pixel::{Layer, Material};
use crate::vector::narrow;

/// The radius over which a normal is smoothed, where no contact gives one.
const SMOOTHING: f64 = 4.0;

/// The first contact of a ray or a sweep. One that starts in land hits at distance 0, with its start
/// as the point and [`Query::normal`] as the normal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    time: f32,
    distance: f32,
    position: [f32; 2],
    point: [f32; 2],
    normal: [f32; 2],
    pixel: [i32; 2],
    material: Material,
    layer: Layer,
}

impl Hit {
    /// The share of the whole way that was travelled, from 0 to 1.
    pub fn time(&self) -> f32 {
        self.time
    }

    /// The distance travelled, in pixels.
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// Where the collider's position was at the contact. Rounding can leave it just overlapping.
    pub fn position(&self) -> [f32; 2] {
        self.position
    }

    /// The point of contact, on the pixel's outline.
    pub fn point(&self) -> [f32; 2] {
        self.point
    }

    /// The unit normal of the exact contact, out of the land. Pixels are squares, so a ray's lies
    /// along an axis: [`Query::normal`] gives the slope of the land around it. A
    /// [`Projectile`](super::Projectile)'s is the slope that it bounced off.
    pub fn normal(&self) -> [f32; 2] {
        self.normal
    }

    /// The pixel that was hit. At a solid edge it lies outside the level.
    pub fn pixel(&self) -> [i32; 2] {
        self.pixel
    }

    /// That pixel's material.
    pub fn material(&self) -> Material {
        self.material
    }

    /// That pixel's layer.
    pub fn layer(&self) -> Layer {
        self.layer
    }
}

impl Query<'_> {
    #[inline]
    pub(super) fn hit(&self, path: &Path, (contact, pixel): (Contact, [i32; 2])) -> Hit {
        let land = self.terrain.pixel(pixel);
        Hit {
            time: if path.length > 0.0 { (contact.distance / path.length) as f32 } else { 0.0 },
            distance: contact.distance as f32,
            position: narrow(path.at(contact.distance)),
            point: narrow(contact.point),
            normal: narrow(contact.normal),
            pixel,
            material: land.map_or(Material::PLAIN, |(tile, x, y)| tile.materials.get(x, y)),
            layer: land.and_then(|(tile, x, y)| tile.layer(x, y)).unwrap_or(Layer::Indestructible),
        }
    }

    /// The contact of a path that starts in land.
    #[cold]
    pub(super) fn buried(&self, path: &Path) -> Contact {
        Contact { distance: 0.0, point: path.from, normal: self.smooth_normal(path.from, SMOOTHING) }
    }
}
