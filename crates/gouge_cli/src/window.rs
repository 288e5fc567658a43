//! The demos' window: an egui panel beside a picture that the current demo draws.

use std::cell::RefCell;

use anyhow::{Context, Result, anyhow};
use eframe::egui;
use eframe::egui_wgpu::{RenderState, WgpuConfiguration, WgpuSetup, WgpuSetupCreateNew};
use glam::Vec2;
use gouge_harness::{Canvas, Gpu};
use gouge_wgpu::{Target, wgpu};

pub trait Demo {
    /// The attachments that it draws into. The colour is RGBA8.
    fn target(&self) -> Target;
    fn panel(&mut self, ui: &mut egui::Ui);
    /// Reads the input, moves on and draws.
    fn frame(&mut self, screen: &Screen, canvas: &Canvas) -> Result<()>;
    /// A failure that it shows and stays open for. The command fails with it when the window closes.
    fn failure(&self) -> Option<&str> {
        None
    }
}

/// Makes a demo when it is first shown.
pub type Start = Box<dyn FnOnce(&Gpu) -> Result<Box<dyn Demo>>>;

/// The picture's part of the window, and this frame's input. Lengths are physical pixels.
pub struct Screen<'a> {
    pub ui: &'a egui::Ui,
    pub response: &'a egui::Response,
    pub size: [u32; 2],
}

impl Screen<'_> {
    fn physical(&self, points: egui::Vec2) -> Vec2 {
        Vec2::new(points.x, points.y) * self.ui.pixels_per_point()
    }

    pub fn pointer(&self) -> Option<Vec2> {
        let position = self.response.interact_pointer_pos().or(self.response.hover_pos())?;
        Some(self.physical(position - self.response.rect.min))
    }

    pub fn drag(&self) -> Vec2 {
        self.physical(self.response.drag_delta())
    }

    /// The factor by which the wheel or a pinch zooms in.
    pub fn wheel(&self) -> f32 {
        let zoom = |input: &egui::InputState| (input.smooth_scroll_delta.y / 300.0).exp() * input.zoom_delta();
        if self.response.hovered() { self.ui.input(zoom) } else { 1.0 }
    }
}

pub enum Ended {
    Closed,
    NeverOpened(String),
}

/// Runs the window until it is closed, with a switch between the named demos.
pub fn open(demos: Vec<(&'static str, Start)>) -> Result<Ended> {
    let mut setup = WgpuSetupCreateNew::without_display_handle();
    setup.device_descriptor = std::sync::Arc::new(|adapter| wgpu::DeviceDescriptor {
        required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
        ..Default::default()
    });
    let options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default().with_inner_size([1500.0, 800.0]).with_min_inner_size([480.0, 240.0]),
        wgpu_options: WgpuConfiguration { wgpu_setup: WgpuSetup::CreateNew(setup), ..Default::default() },
        ..Default::default()
    };
    let failure = RefCell::new(None);
    let create = |context: &eframe::CreationContext| {
        context.egui_ctx.set_theme(egui::Theme::Dark);
        let state = context.wgpu_render_state.clone().context("the window has no GPU")?;
        let gpu = Gpu { device: state.device.clone(), queue: state.queue.clone(), adapter: state.adapter.clone() };
        let tabs = demos.into_iter().map(|(name, start)| Tab { name, start: Some(start), demo: None }).collect();
        Ok(Box::new(Window { gpu, state, tabs, current: 0, picture: None, failure: &failure }) as Box<dyn eframe::App>)
    };
    let ran = eframe::run_native("Gouge", options, Box::new(create));
    match (failure.take(), ran) {
        (Some(error), _) => Err(error),
        (None, Ok(())) => Ok(Ended::Closed),
        (None, Err(cause)) => Ok(Ended::NeverOpened(cause.to_string())),
    }
}

struct Tab {
    name: &'static str,
    start: Option<Start>,
    demo: Option<Box<dyn Demo>>,
}

struct Window<'a> {
    gpu: Gpu,
    state: RenderState,
    tabs: Vec<Tab>,
    current: usize,
    picture: Option<(Canvas, Target, egui::TextureId)>,
    failure: &'a RefCell<Option<anyhow::Error>>,
}

impl eframe::App for Window<'_> {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if let Err(error) = self.show(ui) {
            self.failure.borrow_mut().get_or_insert(error);
            ui.send_viewport_cmd(egui::ViewportCommand::Close);
        }
        ui.request_repaint();
    }
}

impl Drop for Window<'_> {
    fn drop(&mut self) {
        if let Some(shown) = self.tabs.iter().find_map(|tab| tab.demo.as_ref()?.failure()) {
            self.failure.borrow_mut().get_or_insert(anyhow!("{shown}"));
        }
    }
}

impl Window<'_> {
    fn show(&mut self, ui: &mut egui::Ui) -> Result<()> {
        egui::Panel::left("panel").exact_size(220.0).resizable(false).show(ui, |ui| {
            ui.add_space(6.0);
            ui.horizontal(|ui| {
                ui.heading("Gouge");
                for (index, tab) in self.tabs.iter().enumerate() {
                    ui.selectable_value(&mut self.current, index, tab.name);
                }
            });
            ui.separator();
            let demo = &mut self.tabs[self.current].demo;
            egui::ScrollArea::vertical().show(ui, |ui| demo.iter_mut().for_each(|demo| demo.panel(ui)));
        });
        let tab = &mut self.tabs[self.current];
        if let Some(start) = tab.start.take() {
            tab.demo = Some(start(&self.gpu)?);
        }
        let Some(demo) = &mut tab.demo else { return Ok(()) };

        let (rect, response) = ui.allocate_exact_size(ui.available_size(), egui::Sense::click_and_drag());
        let size =
            [rect.width(), rect.height()].map(|side| ((side * ui.pixels_per_point()).round() as u32).clamp(1, 8192));
        let (target, device) = (demo.target(), &self.gpu.device);
        if let Some((.., id)) =
            self.picture.take_if(|(canvas, made_for, _)| canvas.size() != size || *made_for != target)
        {
            self.state.renderer.write().free_texture(&id);
        }
        let (canvas, _, id) = self.picture.get_or_insert_with(|| {
            let canvas = Canvas::new(device, size, target);
            // egui wants sRGB values as they are stored, not decoded.
            let raw =
                wgpu::TextureViewDescriptor { format: Some(wgpu::TextureFormat::Rgba8Unorm), ..Default::default() };
            let view = canvas.texture.create_view(&raw);
            (
                canvas,
                target,
                self.state.renderer.write().register_native_texture(device, &view, wgpu::FilterMode::Nearest),
            )
        });
        ui.painter().image(*id, rect, egui::Rect::from_x_y_ranges(0.0..=1.0, 0.0..=1.0), egui::Color32::WHITE);
        demo.frame(&Screen { ui, response: &response, size }, canvas)
    }
}
