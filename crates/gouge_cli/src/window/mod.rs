//! The demos' window: an egui panel beside a picture that the current demo draws.

#[cfg(not(target_family = "wasm"))]
pub mod native;

use anyhow::{Context, Result};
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
    /// Its land as it is now, whole.
    #[cfg(target_family = "wasm")]
    fn save(&self) -> Result<gouge::Save>;
    /// A failure that it shows and stays open for. The command fails with it when the window closes.
    fn failure(&self) -> Option<&str> {
        None
    }
}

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

    /// Where the mouse or the finger is. Of two fingers, it is halfway between them.
    pub fn pointer(&self) -> Option<Vec2> {
        let between = self.ui.input(|input| input.multi_touch()).map(|fingers| fingers.center_pos);
        let position = between.or(self.response.interact_pointer_pos()).or(self.response.hover_pos())?;
        Some(self.physical(position - self.response.rect.min))
    }

    pub fn drag(&self) -> Vec2 {
        self.physical(self.response.drag_delta())
    }

    /// How far two fingers have moved together, if two are down.
    pub fn swipe(&self) -> Option<Vec2> {
        self.ui.input(|input| input.multi_touch()).map(|fingers| self.physical(fingers.translation_delta))
    }

    /// The factor by which the wheel or a pinch zooms in.
    pub fn wheel(&self) -> f32 {
        let zoom = |input: &egui::InputState| (input.smooth_scroll_delta.y / 300.0).exp() * input.zoom_delta();
        if self.response.hovered() || self.swipe().is_some() { self.ui.input(zoom) } else { 1.0 }
    }
}

/// Asks for wgpu's default limits, or on WebGL2 for the least that it has.
pub fn gpu_options() -> WgpuConfiguration {
    let mut setup = WgpuSetupCreateNew::without_display_handle();
    setup.device_descriptor = std::sync::Arc::new(|adapter| wgpu::DeviceDescriptor {
        required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
        required_limits: match adapter.get_info().backend {
            wgpu::Backend::Gl => wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits()),
            _ => wgpu::Limits::default(),
        },
        ..Default::default()
    });
    WgpuConfiguration { wgpu_setup: WgpuSetup::CreateNew(setup), ..Default::default() }
}

/// The panel at the left. Call it before [`Viewer::show`], which takes the rest of the window.
pub fn panel(ui: &mut egui::Ui, contents: impl FnOnce(&mut egui::Ui)) {
    egui::Panel::left("panel").exact_size(220.0).resizable(false).show(ui, |ui| {
        ui.add_space(6.0);
        contents(ui);
    });
}

/// Shows what a demo draws.
pub struct Viewer {
    pub gpu: Gpu,
    state: RenderState,
    picture: Option<(Canvas, Target, egui::TextureId)>,
}

impl Viewer {
    pub fn new(context: &eframe::CreationContext) -> Result<Viewer> {
        context.egui_ctx.set_theme(egui::Theme::Dark);
        let state = context.wgpu_render_state.clone().context("the window has no GPU")?;
        let gpu = Gpu { device: state.device.clone(), queue: state.queue.clone(), adapter: state.adapter.clone() };
        Ok(Viewer { gpu, state, picture: None })
    }

    /// Plays a frame of the demo, in all the room that is left.
    pub fn show(&mut self, ui: &mut egui::Ui, demo: &mut dyn Demo) -> Result<()> {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), egui::Sense::click_and_drag());
        let longest = self.gpu.device.limits().max_texture_dimension_2d;
        let size =
            [rect.width(), rect.height()].map(|side| ((side * ui.pixels_per_point()).round() as u32).clamp(1, longest));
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
