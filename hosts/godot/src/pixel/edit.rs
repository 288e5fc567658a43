//! An edit as a resource, which a designer can tune in the inspector.

use godot::classes::Texture2D;
use godot::prelude::*;
use gouge::{Brush, Cover, Edit, Ink, Material, PixelTerrain, Position};

use super::rgba;
use crate::failure::{Failure, Result, byte, length};
use crate::pictures::picture;

#[derive(GodotConvert, Var, Export, Clone, Copy, Default)]
#[godot(via = i64)]
pub enum Action {
    #[default]
    Carve,
    Erase,
    Fill,
    Paint,
    Convert,
}

#[derive(GodotConvert, Var, Export, Clone, Copy, Default, PartialEq)]
#[godot(via = i64)]
pub enum Outline {
    #[default]
    Circle,
    Explosion,
    Rectangle,
    Texture,
}

/// A brush and what it does, such as a weapon's crater.
///
/// Give it to [method GougeTerrain2D.apply]. It keeps its brush from one use to the next.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct GougeEdit {
    /// Carving empties all but rock, and erasing empties rock too. Filling makes land of empty pixels. Painting
    /// recolours land, and converting gives it another material.
    #[export]
    action: Action,
    /// The pixels that it covers. An explosion is a ragged circle.
    #[export]
    brush: Outline,
    /// In the level's pixels. A circle and an explosion go by the width alone, and a texture by its own size.
    #[export]
    #[init(val = Vector2i::splat(64))]
    size: Vector2i,
    /// For the texture brush, which covers its opaque pixels. A fill or a paint takes their colours too.
    #[export]
    texture: Option<Gd<Texture2D>>,
    /// Of a fill or a paint. A living material has its own.
    #[export]
    #[init(val = Color::from_rgba8(170, 120, 70, 255))]
    color: Color,
    /// What a fill or a conversion makes, and what a carve loosens or throws, such as [constant GougeTerrain2D.SAND].
    #[export(range = (0.0, 255.0))]
    material: i64,

    /// How many pixels round the hole are scorched.
    #[export_group(name = "Carving")]
    #[export(range = (0.0, 32.0))]
    rim: i64,
    /// The colour of the scorch.
    #[export]
    #[init(val = Color::from_rgba8(26, 14, 10, 215))]
    rim_color: Color,
    /// Loose specks of up to this many pixels go too.
    #[export(range = (0.0, 255.0))]
    specks: i64,
    /// It spares materials that are harder. See [method GougeTerrain2D.set_hardness].
    #[export(range = (0.0, 255.0))]
    #[init(val = 255)]
    strength: i64,
    /// On living land, how many pixels round the hole turn into [member material], and so slide in.
    #[export(range = (0.0, 32.0))]
    loosen: i64,
    /// On living land, throws what it removes as [member material], at up to this many pixels a step.
    #[export(range = (0.0, 32.0))]
    throw_speed: i64,

    kept: Option<(BrushSettings, Brush)>,
}

type BrushSettings = (Outline, Vector2i, Option<Gd<Texture2D>>);

#[godot_api]
impl GougeEdit {
    /// An [member action].
    #[constant]
    const CARVE: i64 = Action::Carve as i64;
    /// An [member action].
    #[constant]
    const ERASE: i64 = Action::Erase as i64;
    /// An [member action].
    #[constant]
    const FILL: i64 = Action::Fill as i64;
    /// An [member action].
    #[constant]
    const PAINT: i64 = Action::Paint as i64;
    /// An [member action].
    #[constant]
    const CONVERT: i64 = Action::Convert as i64;
    /// A [member brush].
    #[constant]
    const CIRCLE: i64 = Outline::Circle as i64;
    /// A [member brush].
    #[constant]
    const EXPLOSION: i64 = Outline::Explosion as i64;
    /// A [member brush].
    #[constant]
    const RECTANGLE: i64 = Outline::Rectangle as i64;
    /// A [member brush].
    #[constant]
    const TEXTURE: i64 = Outline::Texture as i64;
}

impl GougeEdit {
    fn made_brush(&mut self) -> Result<Brush> {
        let settings = (self.brush, self.size, self.texture.clone());
        if let Some((_, brush)) = self.kept.as_ref().filter(|(kept, _)| *kept == settings) {
            return Ok(brush.clone());
        }
        let size = [length("size.x", self.size.x as f32)?, length("size.y", self.size.y as f32)?];
        let brush = match self.brush {
            Outline::Circle => Brush::circle(size[0] / 2),
            Outline::Explosion => Brush::explosion(size[0]),
            Outline::Rectangle => Brush::rectangle(size),
            Outline::Texture => {
                let image = picture("texture", &self.texture)?;
                Brush::from_image(&image.ok_or_else(|| Failure::invalid("the edit has no texture"))?, Cover::ALPHA)?
            }
        };
        self.kept = Some((settings, brush.clone()));
        Ok(brush)
    }

    pub fn on(&mut self, terrain: &PixelTerrain, at: Position, radians: f32) -> Result<Edit> {
        let brush = self.made_brush()?;
        let brush = if radians == 0.0 { brush } else { brush.rotated(radians)? };
        let material = Material::new(byte("material", self.material)?);
        let ink = if self.brush == Outline::Texture { Ink::Picture } else { rgba(self.color).into() };
        match self.action {
            Action::Carve => self.with_options(Edit::carve(brush, at), material),
            Action::Erase => self.with_options(Edit::erase(brush, at), material),
            Action::Fill => {
                let ink = terrain.substance(material).map_or(ink, |substance| substance.ink());
                Ok(Edit::fill(brush, at, ink).material(material))
            }
            Action::Paint => Ok(Edit::paint(brush, at, ink)),
            Action::Convert => Ok(Edit::convert(brush, at, material)),
        }
    }

    fn with_options(&self, mut carve: Edit, material: Material) -> Result<Edit> {
        carve = carve.specks(byte("specks", self.specks)?).strength(byte("strength", self.strength)?);
        if self.rim != 0 {
            carve = carve.rim(byte("rim", self.rim)?, rgba(self.rim_color));
        }
        if self.loosen != 0 {
            carve = carve.loosen(byte("loosen", self.loosen)?, material);
        }
        if self.throw_speed != 0 {
            carve = carve.throw(material, byte("throw_speed", self.throw_speed)?);
        }
        Ok(carve)
    }
}
