//! What a renderer needs of living land, beyond its tiles.

use std::sync::Arc;

use super::chemistry::Chemistry;
use super::flier::Flier;
use crate::image::Rgba;
use crate::pixel::tile::{Channel, Plane, Tile};
use crate::tile::{AREA, SIDE};

/// The part of a packet that living land adds.
#[derive(Clone)]
pub struct LivingParts {
    pub(crate) chemistry: Arc<Chemistry>,
    pub(crate) fliers: Arc<Vec<Flier>>,
}

impl LivingParts {
    /// How much each material glows, from 0 to 255.
    pub fn glows(&self) -> [u8; 256] {
        let glow = |id: usize| {
            self.chemistry.substance(crate::Material::new(id as u8)).map_or(0.0, |substance| substance.glow())
        };
        std::array::from_fn(|id| (255.0 * glow(id)) as u8)
    }

    /// The place and colour of each pixel in the air.
    pub fn fliers(&self) -> impl Iterator<Item = ([i32; 2], Rgba)> {
        self.fliers.iter().map(|flier| (flier.pixel(), flier.colour))
    }
}

impl Tile {
    /// Its liquid pixels, if it has any that live.
    pub fn liquid(&self) -> Option<Plane> {
        self.life.as_ref().map(|life| std::array::from_fn(|y| life.fluid[y] & life.falls[y]))
    }

    /// Its pixels of each material whose id is `wanted`.
    pub fn pixels_where(&self, wanted: impl Fn(u8) -> bool) -> Plane {
        let (mut found, mut rest, rows) = ([0; SIDE], self.matter(), super::rows::Rows::new());
        while let Some(y) = rest.iter().position(|&row| row != 0) {
            let material = self.materials.get(rest[y].trailing_zeros() as usize, y);
            let (pixels, kept) =
                (self.pixels_of(material, &rest, rows), u64::from(wanted(material.id())).wrapping_neg());
            (0..SIDE).for_each(|y| (found[y], rest[y]) = (found[y] | pixels[y] & kept, rest[y] & !pixels[y]));
        }
        found
    }

    /// The id of a pixel's stored material.
    pub fn material_id(&self, x: usize, y: usize) -> u8 {
        self.materials.get(x, y).id()
    }

    /// A copy to draw in its place, with other colours, and with `more` pixels drawn but not solid.
    pub fn dressed(&self, colours: &[Rgba; AREA], more: &Plane) -> Tile {
        let matter = self.matter();
        let decor = std::array::from_fn(|y| (self.decor()[y] | more[y]) & !matter[y]);
        Tile { colours: Channel::Varied(triomphe::Arc::new(*colours)), decor: Some(Box::new(decor)), ..self.clone() }
    }
}
