//! `gouge snow`: the 3D demo.

mod ball;
mod character;
pub mod relief;
pub mod stage;
mod timings;
pub mod tour;
mod world;

use anyhow::Result;
use character::{RUN, WALK};
use eframe::egui::{self, Key};
use glam::Vec2;
use gouge_wgpu::Target;
use gouge_wgpu::internal::{Canvas, Gpu};
use stage::Stage;
pub use world::Guest;
use world::{Orbit, Props, USUAL_DEPTH, World};

use crate::window::{Demo, Screen};

/// The longest step of the world. A slow frame takes several, each with its captures, so that no
/// footfall is missed.
const STEP: f32 = 1.0 / 45.0;

pub struct Snow {
    world: World,
    stage: Stage,
    props: Props,
    orbit: Orbit,
    depth: f32,
    /// The depth that the world has, which follows the slider when it is let go.
    laid: f32,
    blur: f32,
    wireframe: bool,
}

impl Snow {
    pub fn new(gpu: &Gpu, guest: Option<Guest>) -> Result<Snow> {
        let world = World::new(guest);
        let mut stage = Stage::new(gpu, &world.ground, if gpu.is_software() { 1 } else { 4 })?;
        let (props, blur) = (world.props(&mut stage), world.ground.blur());
        let orbit = Orbit { yaw: -0.3, pitch: 0.3, distance: 5.0 };
        Ok(Snow { world, stage, props, orbit, depth: USUAL_DEPTH, laid: USUAL_DEPTH, blur, wireframe: false })
    }

    /// The velocity that the keys ask for, from the camera's point of view.
    fn wanted(&self, input: &egui::InputState) -> Vec2 {
        let held = |keys: [Key; 2]| f32::from(keys.iter().any(|&key| input.key_down(key)));
        let right = held([Key::D, Key::ArrowRight]) - held([Key::A, Key::ArrowLeft]);
        let ahead = held([Key::W, Key::ArrowUp]) - held([Key::S, Key::ArrowDown]);
        let direction = Vec2::from_angle(-self.orbit.yaw).rotate(Vec2::new(-right, ahead)).normalize_or_zero();
        direction * if input.modifiers.shift { RUN } else { WALK }
    }
}

impl Demo for Snow {
    fn target(&self) -> Target {
        self.stage.target()
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        ui.label("W A S D: walk\nShift: run\nSpace: jump\nDrag: look around\nWheel: zoom");
        ui.separator();
        ui.add(egui::Slider::new(&mut self.depth, 0.02..=0.5).text("depth, m"));
        ui.add(egui::Slider::new(&mut self.blur, 0.0..=0.3).text("blur, m"));
        ui.checkbox(&mut self.wireframe, "Wireframe");
        if ui.button("Fresh snow").clicked() {
            self.world.ground.clear();
        }
        ui.separator();
        egui::Grid::new("figures").show(ui, |ui| {
            let mut row = |name: &str, value: String| {
                ui.label(name);
                ui.label(value);
                ui.end_row();
            };
            self.stage.timings.passes().for_each(|(pass, time)| row(pass, format!("{time:.0} µs")));
            row("triangles", self.stage.renderer().triangles(0).to_string());
            row("prints on the CPU", format!("{:.1} MB", self.world.ground.memory() as f32 / 1e6));
        });
    }

    fn frame(&mut self, screen: &Screen, canvas: &Canvas) -> Result<()> {
        if self.depth != self.laid && !screen.ui.input(|input| input.pointer.any_down()) {
            self.laid = self.depth;
            self.world.set_depth(self.depth)?;
        }
        self.world.ground.set_blur(self.blur)?;
        self.stage.set_wireframe(self.wireframe);
        self.orbit.yaw -= screen.drag().x / 250.0;
        self.orbit.pitch = (self.orbit.pitch + screen.drag().y / 250.0).clamp(-0.1, 1.45);
        self.orbit.distance = (self.orbit.distance / screen.wheel()).clamp(1.5, 300.0);

        let (wanted, jump, elapsed) =
            screen.ui.input(|i| (self.wanted(i), i.key_pressed(Key::Space), i.unstable_dt.clamp(1e-4, 0.3)));
        let steps = (elapsed / STEP).ceil() as u32;
        for step in 1..=steps {
            self.world.step(wanted, jump && step == 1, elapsed / steps as f32)?;
            let (shot, canvas) = (self.orbit.shot(&self.world), Some(canvas).filter(|_| step == steps));
            let figures = self.world.figures(&self.props, canvas.and(Some(&shot)));
            self.stage.step(&mut self.world.ground, &figures, &shot, canvas)?;
        }
        Ok(())
    }
}
