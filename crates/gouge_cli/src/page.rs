//! The demos in a browser. `hosts/web/page` has the script that calls this, and the page's own buttons.

use anyhow::{Context, Result, anyhow};
use eframe::{WebOptions, WebRunner, egui};
use gouge::{LevelReader, Loaded, PixelTerrain, Save, TerrainKind, samples};
use gouge_harness::Gpu;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use web_sys::js_sys::Uint8Array;

use crate::arena::{self, Arena};
use crate::snow::{self, Snow};
use crate::stage::Quality;
use crate::window::{Demo, Viewer, gpu_options, panel};

#[wasm_bindgen(raw_module = "./message.js")]
extern "C" {
    /// Tells the player of a failure that no call of the script's caused.
    #[wasm_bindgen(js_name = showFailure)]
    fn show_failure(message: &str);
}

/// One of the three demos.
#[wasm_bindgen]
#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    /// Two worms fight.
    Arena,
    /// The pointer digs and pours.
    Sandbox,
    /// Soft ground, which needs WebGPU.
    Snow,
}

/// The demos, running on a canvas.
#[wasm_bindgen]
pub struct Page(WebRunner);

#[wasm_bindgen]
impl Page {
    /// Takes over the canvas, with WebGPU if there is any and otherwise with WebGL2. No demo is shown yet.
    /// `is_weak` draws the snow more coarsely.
    pub async fn start(canvas: HtmlCanvasElement, is_weak: bool) -> Result<Page, JsValue> {
        let quality = if is_weak { Quality::COARSEST } else { Quality::FINEST };
        let create = move |context: &eframe::CreationContext| {
            let viewer = Viewer::new(context)?;
            viewer.gpu.device.set_device_lost_callback(|_, why| {
                show_failure(&format!("The browser took the GPU away ({why}). Save, and then reload the page."));
            });
            Ok(Box::new(App { viewer, quality, demos: Default::default(), current: Tab::Arena, has_panel: true }) as _)
        };
        let (runner, options) = (WebRunner::new(), WebOptions { wgpu_options: gpu_options(), ..Default::default() });
        runner.start(canvas, options, Box::new(create)).await?;
        Ok(Page(runner))
    }

    /// Whether the snow and the particles can be drawn.
    #[wasm_bindgen(js_name = hasCompute)]
    pub fn has_compute(&self) -> Result<bool, JsError> {
        self.with(|app| Ok(app.viewer.gpu.device.limits().max_storage_buffers_per_shader_stage > 0))
    }

    /// The demo that is shown.
    pub fn current(&self) -> Result<Tab, JsError> {
        self.with(|app| Ok(app.current))
    }

    /// Shows or hides the demo's controls.
    #[wasm_bindgen(js_name = showPanel)]
    pub fn show_panel(&self, has_panel: bool) -> Result<(), JsError> {
        self.with(|app| {
            app.has_panel = has_panel;
            Ok(())
        })
    }

    /// Switches to a demo. The first time, that generates its level.
    pub fn show(&self, tab: Tab) -> Result<(), JsError> {
        self.with(|app| {
            if app.demos[tab as usize].is_none() {
                app.demos[tab as usize] = Some(built_in(&app.viewer.gpu, app.quality, tab)?);
            }
            app.current = tab;
            Ok(())
        })
    }

    /// Plays on a picture, a save, a level, or the files of a level's folder. It returns the reader's notes.
    pub fn open(
        &self,
        names: Vec<String>,
        files: Vec<Uint8Array>,
        black_is_air: Option<bool>,
    ) -> Result<Vec<String>, JsError> {
        let files = Vec::from_iter(names.into_iter().zip(files.iter().map(Uint8Array::to_vec)));
        let reader = black_is_air.into_iter().fold(LevelReader::new(), LevelReader::black_is_air);
        self.with(|app| match &files[..] {
            [(name, bytes)] => app.open_file(&reader, bytes).with_context(|| name.clone()),
            _ => app.play_on(reader.decode_files(files.iter().map(|(name, bytes)| (name, bytes)))?),
        })
    }

    /// The land of the demo that is shown, as a whole save.
    pub fn save(&self) -> Result<Vec<u8>, JsError> {
        self.with(|app| {
            let demo = app.demos[app.current as usize].as_ref().context("no demo is running")?;
            Ok(demo.save()?.as_bytes().to_vec())
        })
    }
}

impl Page {
    fn with<T>(&self, work: impl FnOnce(&mut App) -> Result<T>) -> Result<T, JsError> {
        let app = self.0.app_mut().ok_or_else(|| anyhow!("the demos have stopped: reload the page"));
        app.and_then(|mut app| work(&mut app)).map_err(|error| JsError::new(&format!("{error:#}")))
    }
}

fn built_in(gpu: &Gpu, quality: Quality, tab: Tab) -> Result<Box<dyn Demo>> {
    Ok(match tab {
        Tab::Arena => Box::new(Arena::new(gpu, arena::built_in(), None)?),
        Tab::Sandbox => Box::new(Arena::sandbox(gpu, samples::workshop())?),
        Tab::Snow => Box::new(Snow::new(gpu, quality, None)?),
    })
}

struct App {
    viewer: Viewer,
    quality: Quality,
    /// One for each [`Tab`], once it has been shown.
    demos: [Option<Box<dyn Demo>>; 3],
    current: Tab,
    has_panel: bool,
}

impl App {
    fn begin(&mut self, tab: Tab, demo: Box<dyn Demo>) {
        (self.demos[tab as usize], self.current) = (Some(demo), tab);
    }

    fn open_file(&mut self, reader: &LevelReader, bytes: &[u8]) -> Result<Vec<String>> {
        match Save::is_save(bytes).then(|| Save::from_bytes(bytes)).transpose()? {
            Some(save) if save.info().kind == TerrainKind::Ground => {
                let demo = Snow::on(&self.viewer.gpu, self.quality, snow::resume(&save)?, None)?;
                self.begin(Tab::Snow, Box::new(demo));
                Ok(Vec::new())
            }
            _ => self.play_on(reader.decode(bytes)?),
        }
    }

    /// In the arena if that is shown, and otherwise in the sandbox.
    fn play_on(&mut self, level: Loaded<PixelTerrain>) -> Result<Vec<String>> {
        let (gpu, terrain) = (&self.viewer.gpu, arena::playable(level.value)?);
        let (demo, tab) = match self.current {
            Tab::Arena => (Arena::new(gpu, terrain, None)?, Tab::Arena),
            Tab::Sandbox | Tab::Snow => (Arena::sandbox(gpu, terrain)?, Tab::Sandbox),
        };
        self.begin(tab, Box::new(demo));
        Ok(level.notes)
    }
}

impl eframe::App for App {
    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        ui.request_repaint();
        let slot = &mut self.demos[self.current as usize];
        let Some(demo) = slot else { return };
        if self.has_panel {
            panel(ui, |ui| _ = egui::ScrollArea::vertical().show(ui, |ui| demo.panel(ui)));
        }
        if let Err(error) = self.viewer.show(ui, demo.as_mut()) {
            // Its button then starts it afresh.
            *slot = None;
            show_failure(&format!("{error:#}"));
        }
    }
}
