//! Brushes and edits.

use gouge::{Cover, Ink, Layer, Material};
use wasm_bindgen::prelude::*;

use crate::answer::{Address, brief, reported};
use crate::failure::Result;
use crate::level::{Picture, Terrain};
use crate::query::Filter;

#[wasm_bindgen]
pub struct Brush(pub(crate) gouge::Brush);

#[wasm_bindgen]
impl Brush {
    pub fn circle(radius: u32) -> Brush {
        Brush(gouge::Brush::circle(radius))
    }

    pub fn rectangle(width: u32, height: u32) -> Brush {
        Brush(gouge::Brush::rectangle([width, height]))
    }

    pub fn capsule(x0: i32, y0: i32, x1: i32, y1: i32, radius: u32) -> Brush {
        Brush(gouge::Brush::capsule([x0, y0], [x1, y1], radius))
    }

    pub fn explosion(side: u32) -> Brush {
        Brush(gouge::Brush::explosion(side))
    }

    pub fn polygon(corners: &[f32]) -> Result<Brush> {
        Ok(Brush(gouge::Brush::polygon(corners.as_chunks::<2>().0.iter().copied())?))
    }

    /// `cover` is a place in `COVERS` of `brush.ts`.
    pub fn picture(picture: Picture, cover: Option<usize>, threshold: Option<u8>) -> Result<Brush> {
        let cover =
            cover.map_or(Cover::default(), |cover| [Cover::ALPHA, Cover::LIGHT, Cover::DARK, Cover::KEY][cover]);
        Ok(Brush(gouge::Brush::from_image(&picture.0, threshold.into_iter().fold(cover, Cover::threshold))?))
    }

    pub fn rotated(&self, radians: f32) -> Result<Brush> {
        Ok(Brush(self.0.rotated(radians)?))
    }

    pub fn scaled(&self, factor: f32) -> Result<Brush> {
        Ok(Brush(self.0.scaled(factor)?))
    }
}

#[wasm_bindgen]
pub struct Edit(gouge::Edit);

#[wasm_bindgen]
impl Edit {
    pub fn carve(brush: &Brush, x: i32, y: i32, rock_too: bool) -> Edit {
        let make = if rock_too { gouge::Edit::erase } else { gouge::Edit::carve };
        Edit(make(brush.0.clone(), [x, y]))
    }

    /// A fill or a paint. With no colour and no pattern, the ink is the brush's own picture.
    pub fn draw(brush: &Brush, x: i32, y: i32, fills: bool, colour: Option<u32>, pattern: Option<Picture>) -> Edit {
        let ink = colour.map(|colour| colour.to_le_bytes().into()).or(pattern.map(|pattern| Ink::Pattern(pattern.0)));
        let make = if fills { gouge::Edit::fill } else { gouge::Edit::paint };
        Edit(make(brush.0.clone(), [x, y], ink.unwrap_or(Ink::Picture)))
    }

    pub fn convert(brush: &Brush, x: i32, y: i32, material: u8) -> Edit {
        Edit(gouge::Edit::convert(brush.0.clone(), [x, y], Material::new(material)))
    }

    pub fn rim(&mut self, width: u8, colour: u32) {
        self.amend(|edit| edit.rim(width, colour.to_le_bytes()));
    }

    pub fn specks(&mut self, pixels: u8) {
        self.amend(|edit| edit.specks(pixels));
    }

    pub fn strength(&mut self, strength: u8) {
        self.amend(|edit| edit.strength(strength));
    }

    pub fn debris(&mut self) {
        self.amend(gouge::Edit::debris);
    }

    pub fn count_materials(&mut self) {
        self.amend(gouge::Edit::count_materials);
    }

    pub fn loosen(&mut self, width: u8, material: u8) {
        self.amend(|edit| edit.loosen(width, Material::new(material)));
    }

    pub fn throw_as(&mut self, material: u8, speed: u8) {
        self.amend(|edit| edit.throw(Material::new(material), speed));
    }

    pub fn material(&mut self, material: u8) {
        self.amend(|edit| edit.material(Material::new(material)));
    }

    pub fn indestructible(&mut self) {
        self.amend(|edit| edit.layer(Layer::Indestructible));
    }

    pub fn replace(&mut self) {
        self.amend(gouge::Edit::replace);
    }

    pub fn only(&mut self, filter: &Filter) {
        self.amend(|edit| edit.only(filter.0));
    }
}

impl Edit {
    fn amend(&mut self, change: impl FnOnce(gouge::Edit) -> gouge::Edit) {
        self.0 = change(self.0.clone());
    }
}

#[wasm_bindgen]
impl Terrain {
    /// A plain carve takes so little time that a whole report would weigh on it, so this gives its count and bounds alone.
    pub fn carve(&mut self, brush: &Brush, x: i32, y: i32) -> Address {
        let report = self.0.carve(&brush.0, [x, y]);
        let ([x, y], [width, height]) = report.bounds().map_or(([0; 2], [0; 2]), |rect| (rect.min(), rect.size()));
        brief([(report.removed() as u32).into(), x.into(), y.into(), width.into(), height.into()])
    }

    pub fn apply(&mut self, edit: &Edit) -> Address {
        reported(&self.0.apply(&edit.0))
    }

    pub fn pour(&mut self, brush: &Brush, x: i32, y: i32, material: u8) -> Address {
        reported(&self.0.pour(&brush.0, [x, y], Material::new(material)))
    }
}
