//! `gouge arena`: the 2D demo.

mod cameras;
mod duel;
mod effects;
mod figures;
mod game;
mod history;
mod lakes;
pub mod net;
mod online;
pub mod painter;
mod sandbox;
pub mod sandbox_tour;
mod spray;
mod sprites;
mod tools;
pub mod tour;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use duel::Duel;
use effects::Effects;
use eframe::egui;
use game::Game;
use gouge::{Camera, PixelTerrain};
use gouge_harness::{Canvas, Gpu};
use gouge_wgpu::{PixelOptions, Target};
pub use lakes::built_in;
use painter::{BEYOND_THE_LEVEL, Painter};
use sandbox::Sandbox;
use sprites::Sprite;

use crate::scene::{LevelOptions, noted};
use crate::window::{Demo, Screen};

/// In pixels. The level's sides are walls, and a worm needs room between them.
const NARROWEST: u32 = 32;

pub fn load(level: Option<&Path>, options: &LevelOptions) -> Result<PixelTerrain> {
    let Some(path) = level else { return Ok(built_in()) };
    playable(noted(path, options.open(path)?)).with_context(|| path.display().to_string())
}

pub fn playable(terrain: PixelTerrain) -> Result<PixelTerrain> {
    let width = terrain.size()[0];
    ensure!(width >= NARROWEST, "its width is {width}, but the arena needs {NARROWEST} pixels");
    Ok(terrain)
}

fn sprites_of(game: &Game, effects: &Effects) -> Vec<Sprite> {
    let mut sprites = Vec::new();
    effects.draw(&mut sprites);
    figures::draw(game, &mut sprites);
    sprites
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Duel,
    /// The game waits while the mouse works on its land.
    Sandbox,
}

pub struct Arena {
    level: PixelTerrain,
    mode: Mode,
    duel: Duel,
    sandbox: Sandbox,
    /// The sandbox's view, which starts from the game's.
    camera: Camera,
    /// Whether that view has yet to be fitted to the window.
    is_unframed: bool,
    painter: Painter,
    effects: Effects,
    square_pixels: bool,
    parallax: f32,
}

impl Arena {
    pub fn new(gpu: &Gpu, level: PixelTerrain, role: Option<net::Role>) -> Result<Arena> {
        let mut painter = Painter::new(gpu);
        Ok(Arena {
            mode: Mode::Duel,
            duel: Duel::new(&level, role),
            sandbox: Sandbox::new(),
            camera: Camera::new([1280, 720]),
            is_unframed: false,
            effects: Effects::new(painter.particles().ok())?,
            painter,
            level,
            square_pixels: false,
            parallax: 1.0,
        })
    }
}

impl Arena {
    /// Starts in the sandbox, about to pour, with all of the level in view.
    pub fn sandbox(gpu: &Gpu, level: PixelTerrain) -> Result<Arena> {
        let (arena, sandbox) = (Arena::new(gpu, level, None)?, Sandbox::pouring());
        Ok(Arena { mode: Mode::Sandbox, sandbox, is_unframed: true, ..arena })
    }

    fn start_again(&mut self) {
        self.duel.game.rematch(&self.level);
        self.sandbox.forget();
    }
}

impl Demo for Arena {
    fn target(&self) -> Target {
        painter::FORMAT.into()
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        // Between two processes, only inputs may change the game.
        let alone = self.duel.online.is_none();
        if alone {
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.mode, Mode::Duel, "Duel");
                ui.selectable_value(&mut self.mode, Mode::Sandbox, "Sandbox");
            });
            ui.separator();
        }
        match self.mode {
            Mode::Duel => self.duel.panel(ui),
            Mode::Sandbox => self.sandbox.panel(ui, &mut self.duel.game.terrain),
        }
        ui.separator();
        ui.checkbox(&mut self.square_pixels, "Square pixels");
        ui.add(egui::Slider::new(&mut self.parallax, 0.0..=1.0).text("parallax"));
        if alone && ui.button("Start again").clicked() {
            self.start_again();
        }
        ui.label(match self.painter.particles() {
            Ok(particles) => format!("{} particles", particles.counts().alive),
            Err(_) => "No particles: they need compute".to_owned(),
        });
        ui.label(format!("{} bytes uploaded this frame", self.painter.renderer().uploaded()));
    }

    fn failure(&self) -> Option<&str> {
        self.duel.online.as_ref()?.failure()
    }

    #[cfg(target_family = "wasm")]
    fn save(&self) -> Result<gouge::Save> {
        Ok(self.duel.game.terrain.to_save()?)
    }

    fn frame(&mut self, screen: &Screen, canvas: &Canvas) -> Result<()> {
        let dt = screen.ui.input(|input| input.unstable_dt.clamp(0.0, duel::LONGEST_FRAME));
        if self.duel.online.is_none() && self.duel.game.is_over() {
            self.start_again();
        }
        let particles = self.painter.particles().ok();
        let (views, sprites) = match self.mode {
            Mode::Duel => {
                let tick = self.duel.game.tick;
                let views = self.duel.update(screen, dt, &mut self.effects, particles)?;
                if self.duel.game.tick != tick {
                    self.sandbox.forget();
                }
                self.camera = views[0];
                (views, sprites_of(&self.duel.game, &self.effects))
            }
            Mode::Sandbox => {
                if std::mem::take(&mut self.is_unframed) {
                    self.camera = sandbox_tour::whole(&self.level, screen.size);
                }
                self.camera = self.camera.with_size(screen.size);
                self.sandbox.flow(&mut self.duel.game.terrain, dt);
                self.sandbox.update(&mut self.duel.game.terrain, &mut self.camera, screen, &self.effects, particles)?;
                (vec![self.camera], Vec::new())
            }
        };
        self.painter.set_sprites(sprites);
        self.painter.set_options(PixelOptions::default().square_pixels(self.square_pixels).parallax(self.parallax));
        self.painter.play(&self.duel.game.terrain, &views, dt, canvas, BEYOND_THE_LEVEL)
    }
}
