//! The sandbox's tools and brushes, and the edit that a stroke makes with them.

use anyhow::Result;
use eframe::egui;
use gouge::{Brush, Edit, Image, Ink, Layer, Material, Position, Substance, samples};

pub const SCORCH: [u8; 4] = [26, 14, 10, 215];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Dig,
    Build,
    Steel,
    Paint,
    Pour,
    Erase,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Explosion,
    Circle,
    Girder,
    Star,
    Face,
}

pub struct Tools {
    pub tool: Tool,
    pub shape: Shape,
    pub size: u32,
    pub degrees: f32,
    scorch: bool,
    throws: bool,
    /// What is poured, and its ink.
    poured: (Material, Ink),
    paint: [u8; 3],
    dirt: Image,
    face: Brush,
}

impl Tools {
    pub fn new() -> Tools {
        Tools {
            tool: Tool::Dig,
            shape: Shape::Explosion,
            size: 64,
            degrees: 0.0,
            scorch: true,
            throws: false,
            poured: (Material::SAND, Substance::SAND.ink()),
            paint: [170, 16, 24],
            dirt: samples::dirt(),
            face: samples::face(),
        }
    }

    pub fn panel(&mut self, ui: &mut egui::Ui) {
        ui.horizontal_wrapped(|ui| {
            for tool in [Tool::Dig, Tool::Build, Tool::Steel, Tool::Paint, Tool::Pour, Tool::Erase] {
                ui.selectable_value(&mut self.tool, tool, format!("{tool:?}"));
            }
        });
        ui.horizontal_wrapped(|ui| {
            for shape in [Shape::Explosion, Shape::Circle, Shape::Girder, Shape::Star, Shape::Face] {
                ui.selectable_value(&mut self.shape, shape, format!("{shape:?}"));
            }
        });
        ui.add(egui::Slider::new(&mut self.size, 4..=320).logarithmic(true).text("size"));
        ui.add(egui::Slider::new(&mut self.degrees, -180.0..=180.0).step_by(5.0).text("turn"));
        match self.tool {
            Tool::Dig => {
                ui.checkbox(&mut self.scorch, "Scorch the rim");
                ui.checkbox(&mut self.throws, "Debris stays");
            }
            Tool::Pour => drop(ui.horizontal_wrapped(|ui| {
                for &(name, material, substance) in Substance::PRESETS {
                    if ui.selectable_label(self.poured.0 == material, name).clicked() {
                        self.poured = (material, substance.ink());
                    }
                }
            })),
            Tool::Paint => drop(ui.color_edit_button_srgb(&mut self.paint)),
            Tool::Build | Tool::Steel | Tool::Erase => {}
        }
    }

    /// Whether dragging makes a stroke. The other shapes are stamped once a click.
    pub fn strokes(&self) -> bool {
        matches!(self.shape, Shape::Explosion | Shape::Circle)
    }

    pub fn edit(&self, at: Position) -> Result<Edit> {
        let (brush, [r, g, b]) = (self.brush()?, self.paint);
        let or_picture = |ink: Ink| if self.shape == Shape::Face { Ink::Picture } else { ink };
        Ok(match self.tool {
            Tool::Dig => {
                let carve = Edit::carve(brush, at).specks(12).rim(if self.scorch { 6 } else { 0 }, SCORCH);
                if self.throws { carve.throw(Material::SAND, 9).loosen(3, Material::SAND) } else { carve.debris() }
            }
            Tool::Pour => Edit::fill(brush, at, self.poured.1.clone()).material(self.poured.0),
            Tool::Erase => Edit::erase(brush, at),
            Tool::Build => Edit::fill(brush, at, or_picture(self.dirt.clone().into())),
            Tool::Steel => {
                Edit::fill(brush, at, or_picture([124, 136, 156].into())).layer(Layer::Indestructible).replace()
            }
            Tool::Paint => Edit::paint(brush, at, or_picture([r, g, b, 170].into())),
        })
    }

    fn brush(&self) -> Result<Brush> {
        let size = self.size as f32;
        let brush = match self.shape {
            Shape::Explosion => Brush::explosion(self.size),
            Shape::Circle => Brush::circle(self.size / 2),
            Shape::Girder => Brush::rectangle([2 * self.size, self.size.div_ceil(6)]),
            Shape::Face => self.face.scaled(size / 96.0)?,
            Shape::Star => Brush::polygon((0..10u8).map(|point| {
                let radius = size * if point % 2 == 0 { 0.6 } else { 0.26 };
                glam::Vec2::from_angle(f32::from(point) * std::f32::consts::PI / 5.0).perp() * -radius
            }))?,
        };
        Ok(brush.rotated(self.degrees.to_radians())?)
    }
}
