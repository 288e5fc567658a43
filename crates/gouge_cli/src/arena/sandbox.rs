//! Digging, building and painting with the mouse.

use anyhow::Result;
use eframe::egui::{self, Button, Key, Modifiers, PointerButton};
use glam::{IVec2, Vec2};
use gouge::{Camera, EditQueue, PixelTerrain, Position};
use gouge_wgpu::PixelParticles;

use super::effects::Effects;
use super::game::STEP;
use super::history::History;
use super::tools::{Shape, Tool, Tools};
use crate::window::Screen;

pub struct Sandbox {
    tools: Tools,
    queue: EditQueue,
    history: History,
    /// Where the stroke in progress last stamped, in terrain pixels.
    last: Option<Vec2>,
    removed: u64,
    is_paused: bool,
    /// The seconds that the living land is behind by.
    behind: f32,
}

impl Sandbox {
    pub fn new() -> Sandbox {
        Sandbox {
            tools: Tools::new(),
            queue: EditQueue::new(),
            history: History::default(),
            last: None,
            removed: 0,
            is_paused: false,
            behind: 0.0,
        }
    }

    pub fn pouring() -> Sandbox {
        let mut sandbox = Sandbox::new();
        (sandbox.tools.tool, sandbox.tools.shape, sandbox.tools.size) = (Tool::Pour, Shape::Circle, 20);
        sandbox
    }

    /// Moves the living land on by `seconds`.
    pub fn flow(&mut self, terrain: &mut PixelTerrain, seconds: f32) {
        self.behind += if self.is_paused { 0.0 } else { seconds };
        while self.behind >= STEP {
            terrain.step();
            self.behind -= STEP;
        }
    }

    /// For when something else has changed the land, which an undo would take back too.
    pub fn forget(&mut self) {
        self.history = History::default();
    }

    pub fn panel(&mut self, ui: &mut egui::Ui, terrain: &mut PixelTerrain) {
        self.tools.panel(ui);
        ui.separator();
        ui.horizontal(|ui| {
            let presses = |modifiers, key| ui.input_mut(|input| input.count_and_consume_key(modifiers, key));
            // Ctrl+Z would match with Shift held too, so redo takes its keys first.
            let redos = presses(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) + presses(Modifiers::COMMAND, Key::Y);
            let undos = presses(Modifiers::COMMAND, Key::Z);
            let mut clicks = |enabled, name| usize::from(ui.add_enabled(enabled, Button::new(name)).clicked());
            (0..undos + clicks(self.history.can_undo(), "Undo")).for_each(|_| self.history.undo(terrain));
            (0..redos + clicks(self.history.can_redo(), "Redo")).for_each(|_| self.history.redo(terrain));
        });
        ui.checkbox(&mut self.is_paused, "Pause");
        ui.label("Left button: use the tool\nRight button: pan\nWheel: zoom\nCtrl+Z, Ctrl+Y: undo, redo");
        ui.label(format!("{} pixels removed", self.removed));
        ui.label(format!("{} squares awake", terrain.awake()));
    }

    pub fn update(
        &mut self,
        terrain: &mut PixelTerrain,
        camera: &mut Camera,
        screen: &Screen,
        effects: &Effects,
        mut particles: Option<&mut PixelParticles>,
    ) -> Result<()> {
        steer(camera, screen);
        let held = screen.response.is_pointer_button_down_on() && screen.ui.input(|input| input.pointer.primary_down());
        let held = held && screen.swipe().is_none();
        // A quick click can begin and end between two frames.
        let clicked = screen.response.clicked() && self.last.is_none();
        match screen.pointer().filter(|_| held || clicked) {
            Some(pointer) => self.stroke(camera, pointer)?,
            None => self.last = None,
        }
        self.last.take_if(|_| !held);
        let outcomes = self.history.apply(terrain, &self.queue);
        if !held {
            self.history.end_stroke();
        }
        for outcome in outcomes {
            let report = outcome.result?;
            self.removed += report.removed();
            if let Some(bounds) = report.bounds() {
                let middle = (IVec2::from(bounds.min()) + IVec2::from(bounds.max())).as_vec2() / 2.0;
                effects.throw(&report, middle, particles.as_deref_mut())?;
            }
        }
        Ok(())
    }

    fn stroke(&mut self, camera: &Camera, pointer: Vec2) -> Result<()> {
        let target = Vec2::from(camera.to_terrain(pointer));
        let Some(last) = &mut self.last else {
            self.queue.push(self.tools.edit(camera.at(pointer.as_ivec2()))?);
            self.last = Some(target);
            return Ok(());
        };
        // A tap goes on running while it is held still.
        if self.tools.tool == Tool::Pour {
            self.queue.push(self.tools.edit(Position::point(target))?);
        }
        let spacing = (self.tools.size as f32 / 5.0).max(1.0);
        while self.tools.strokes() && last.distance(target) >= spacing {
            *last = last.move_towards(target, spacing);
            self.queue.push(self.tools.edit(Position::point(*last))?);
        }
        Ok(())
    }
}

/// Pans with the other buttons or two fingers, and zooms about the pointer.
fn steer(camera: &mut Camera, screen: &Screen) {
    let (mut centre, response) = (Vec2::from(camera.centre()), screen.response);
    if let Some(swipe) = screen.swipe() {
        centre -= swipe / camera.zoom();
    } else if response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle) {
        centre -= screen.drag() / camera.zoom();
    }
    let zoom = (camera.zoom() * screen.wheel()).clamp(1.0 / 32.0, 24.0);
    if let Some(pointer) = screen.pointer() {
        centre +=
            (pointer - Vec2::from(screen.size.map(|side| side as f32)) / 2.0) * (1.0 / camera.zoom() - 1.0 / zoom);
    }
    *camera = camera.with_centre(centre).with_zoom(zoom);
}
