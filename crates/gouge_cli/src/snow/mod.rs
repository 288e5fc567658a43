//! `gouge snow`: the 3D demo.

mod ball;
mod character;
mod driver;
mod guest;
mod hamlet;
mod hamlet_tour;
mod scenery;
mod setting;
mod shovel;
mod start;
pub mod tour;
mod world;

use crate::stage::{Quality, Stage};
use anyhow::{Result, ensure};
use character::{RUN, WALK};
use driver::{CRUISE, FLAT_OUT, Pedals};
use eframe::egui::{self, Key};
use glam::{Vec2, Vec2Swizzles, Vec3Swizzles};
use gouge::{Place, Save, SoftGround};
use gouge_harness::{Canvas, Gpu};
use gouge_wgpu::Target;
pub use guest::Guest;
use setting::{Forecast, Material, START, USUAL_DEPTH};
use world::{BLOOD, Controls, DIRT, Orbit, Props, World};

use crate::window::{Demo, Screen};

/// The longest step of the world. A slow frame takes several, each with its captures, so that no
/// footfall is missed.
const STEP: f32 = 1.0 / 45.0;

/// A saved ground that the demo can be played on.
pub fn resume(save: &Save) -> Result<SoftGround> {
    let mut ground = SoftGround::from_save(save)?;
    let has_start = ground.bare_height(Place::precise(START)).is_some();
    ensure!(has_start, "the demo starts at x = {}, z = {}, and this ground is not there", START.x, START.y);
    ground.start_tracking();
    Ok(ground)
}

pub struct Snow {
    world: World,
    stage: Stage,
    props: Props,
    orbit: Orbit,
    /// The material and its depth, as the panel has them.
    layer: (Material, f32),
    /// What the world has, which follows the panel when the slider is let go.
    laid: (Material, f32),
    blur: f32,
    wireframe: bool,
    ploughs: bool,
}

impl Snow {
    pub fn new(gpu: &Gpu, quality: Quality, guest: Option<Guest>) -> Result<Snow> {
        Snow::on(gpu, quality, Material::Snow.lay(USUAL_DEPTH)?.0, guest)
    }

    pub fn on(gpu: &Gpu, quality: Quality, ground: SoftGround, guest: Option<Guest>) -> Result<Snow> {
        let (layer, world) = ((Material::Snow, USUAL_DEPTH), World::new((ground, Vec::new())));
        let mut stage = Stage::new(gpu, &world.ground, quality)?;
        let (props, blur) = (Props::new(&world.ground, guest, &mut stage), world.ground.blur());
        let orbit = Orbit { yaw: -0.3, pitch: 0.3, distance: 6.0 };
        Ok(Snow { world, stage, props, orbit, layer, laid: layer, blur, wireframe: false, ploughs: false })
    }

    /// What the keys ask for. Walking is from the camera's point of view.
    fn controls(&self, input: &egui::InputState) -> Controls {
        let held = |keys: [Key; 2]| f32::from(keys.iter().any(|&key| input.key_down(key)));
        let right = held([Key::D, Key::ArrowRight]) - held([Key::A, Key::ArrowLeft]);
        let ahead = held([Key::W, Key::ArrowUp]) - held([Key::S, Key::ArrowDown]);
        let (pace, speed) = if input.modifiers.shift { (RUN, FLAT_OUT) } else { (WALK, CRUISE) };
        if self.world.driving {
            return Controls {
                pedals: Pedals { speed: ahead * speed, left: -right, ploughs: self.ploughs },
                ..Controls::default()
            };
        }
        let direction = Vec2::from_angle(-self.orbit.yaw).rotate(Vec2::new(-right, ahead)).normalize_or_zero();
        Controls { walk: direction * pace, jump: input.key_pressed(Key::Space), ..Controls::default() }
    }

    /// Follows the panel, and the keys that act once.
    fn obey(&mut self, input: &egui::InputState) -> Result<()> {
        if self.layer != self.laid && !input.pointer.any_down() {
            self.laid = self.layer;
            (self.world.ground, self.world.decks) = self.layer.0.lay(self.layer.1)?;
        }
        self.world.ground.set_blur(self.blur)?;
        self.stage.set_wireframe(self.wireframe);
        // The hamlet's lantern is lit when it snows.
        let is_dusk = self.laid.0 == Material::Hamlet && self.world.forecast == Forecast::Snow;
        self.stage.lantern = is_dusk.then(|| self.props.buildings.lantern());
        self.world.driving ^= input.key_pressed(Key::E);
        let (player, heading) = self.world.player();
        match (input.key_pressed(Key::F), self.world.driving) {
            (true, true) => self.ploughs = !self.ploughs,
            (true, false) => self.world.shovel.stroke(&mut self.world.ground, player, heading)?,
            (false, _) => {}
        }
        let reach = if self.world.driving { -3.0 } else { 0.9 };
        for (_, colour) in [(Key::B, BLOOD), (Key::N, DIRT)].into_iter().filter(|(key, _)| input.key_pressed(*key)) {
            self.world.splash(player.xz() + (Vec2::from_angle(heading).yx() * reach).as_dvec2(), colour)?;
        }
        Ok(())
    }
}

fn switch<T: Copy + PartialEq + std::fmt::Debug>(ui: &mut egui::Ui, name: &str, chosen: &mut T, all: &[T]) {
    ui.label(name);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for &choice in all {
            ui.selectable_value(chosen, choice, format!("{choice:?}"));
        }
    });
}

impl Demo for Snow {
    fn target(&self) -> Target {
        self.stage.target()
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        ui.label("W A S D: move\nShift: faster\nSpace: jump\nF: shovel, or plough\nB, N: blood, dirt\nDrag: look around\nWheel: zoom");
        ui.checkbox(&mut self.world.driving, "E: drive the truck");
        ui.separator();
        switch(ui, "Material", &mut self.layer.0, &Material::ALL);
        switch(ui, "Weather", &mut self.world.forecast, &Forecast::ALL);
        ui.separator();
        ui.add(egui::Slider::new(&mut self.layer.1, 0.02..=0.5).text("depth, m"));
        ui.add(egui::Slider::new(&mut self.blur, 0.0..=0.3).text("blur, m"));
        ui.checkbox(&mut self.wireframe, "Wireframe");
        if ui.button("Smooth it over").clicked() {
            self.world.decks.iter_mut().chain([&mut self.world.ground]).for_each(SoftGround::clear);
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

    #[cfg(target_family = "wasm")]
    fn save(&self) -> Result<Save> {
        Ok(self.world.ground.to_save()?)
    }

    fn frame(&mut self, screen: &Screen, canvas: &Canvas) -> Result<()> {
        screen.ui.input(|input| self.obey(input))?;
        self.orbit.yaw -= screen.drag().x / 250.0;
        self.orbit.pitch = (self.orbit.pitch + screen.drag().y / 250.0).clamp(-0.1, 1.45);
        self.orbit.distance = (self.orbit.distance / screen.wheel()).clamp(1.5, 300.0);

        let (controls, elapsed) = screen.ui.input(|input| (self.controls(input), input.unstable_dt.clamp(1e-4, 0.3)));
        let steps = (elapsed / STEP).ceil() as u32;
        let dt = elapsed / steps as f32;
        for step in 1..=steps {
            self.world.step(Controls { jump: controls.jump && step == 1, ..controls }, dt)?;
            self.stage.stir(&self.world.ground, self.world.kicks(dt), dt)?;
            let ((player, heading), mut orbit) = (self.world.player(), self.orbit);
            if self.world.driving {
                // The camera swings in behind as the truck moves.
                let astray = Vec2::from_angle(orbit.yaw).angle_to(Vec2::from_angle(heading));
                self.orbit.yaw += astray * 0.15 * self.world.driver.velocity.length() * dt;
                orbit.distance *= 1.5;
            }
            let (shot, canvas) = (orbit.shot(&self.world.ground, player), Some(canvas).filter(|_| step == steps));
            let figures = self.world.figures(&self.props, canvas.and(Some(&shot)));
            self.stage.step_among(&mut self.world.ground, &mut self.world.decks, &figures, &shot, canvas)?;
        }
        Ok(())
    }
}
