//! A window, a device and a frame loop: what any wgpu program has. Nothing here is about Gouge.

use std::sync::Arc;

use winit::application::ApplicationHandler;
use winit::event::{MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// What one frame is drawn with. The encoder is submitted afterwards.
pub struct Frame<'a> {
    pub device: &'a wgpu::Device,
    pub queue: &'a wgpu::Queue,
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub view: &'a wgpu::TextureView,
    /// In physical pixels.
    pub size: [u32; 2],
    /// The pixel under the mouse, if the left button is down or was clicked since the last frame.
    pub pressed: Option<[i32; 2]>,
}

/// Opens a window and runs until it closes. `start` is called once, and returns what draws a frame.
pub fn run<D: FnMut(Frame) -> Result>(
    title: &str,
    start: impl FnOnce(&wgpu::Device, &wgpu::Queue, wgpu::TextureFormat) -> Result<D>,
) -> Result {
    let mut app = App { title, start: Some(start), running: None, outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut app)?;
    app.outcome
}

struct App<'a, S, D> {
    title: &'a str,
    start: Option<S>,
    running: Option<(Display, D)>,
    outcome: Result,
}

impl<S, D> ApplicationHandler for App<'_, S, D>
where
    S: FnOnce(&wgpu::Device, &wgpu::Queue, wgpu::TextureFormat) -> Result<D>,
    D: FnMut(Frame) -> Result,
{
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let Some(start) = self.start.take() else { return };
        self.outcome = Display::open(events, self.title).and_then(|display| {
            let draw = start(&display.device, &display.queue, display.config.format)?;
            self.running = Some((display, draw));
            Ok(())
        });
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((display, draw)) = &mut self.running else { return };
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::CursorMoved { position, .. } => display.mouse = position.into(),
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                display.held = state.is_pressed();
                display.clicked |= display.held;
            }
            WindowEvent::RedrawRequested if self.outcome.is_ok() => self.outcome = display.frame(draw),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        match &self.running {
            Some((display, _)) if self.outcome.is_ok() => display.window.request_redraw(),
            _ => events.exit(),
        }
    }

    // The surface must go while the event loop still has its connection to the display.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.running = None;
    }
}

struct Display {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    mouse: [i32; 2],
    held: bool,
    clicked: bool,
}

impl Display {
    fn open(events: &ActiveEventLoop, title: &str) -> Result<Display> {
        let window = Arc::new(events.create_window(Window::default_attributes().with_title(title))?);
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let surface = instance.create_surface(window.clone())?;
        let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let mut config = surface.get_default_config(&adapter, 0, 0).ok_or("the adapter cannot draw to the window")?;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        Ok(Display { window, surface, config, device, queue, mouse: [0; 2], held: false, clicked: false })
    }

    fn frame(&mut self, draw: impl FnOnce(Frame) -> Result) -> Result {
        let Display { device, queue, config, .. } = self;
        let size: [u32; 2] = self.window.inner_size().into();
        if size.contains(&0) {
            return Ok(());
        }
        if size != [config.width, config.height] {
            [config.width, config.height] = size;
            self.surface.configure(device, config);
        }
        use wgpu::CurrentSurfaceTexture::{Occluded, Outdated, Suboptimal, Success, Timeout};
        let output = match self.surface.get_current_texture() {
            Success(output) | Suboptimal(output) => output,
            Timeout | Occluded => return Ok(()),
            Outdated => {
                self.surface.configure(device, config);
                return Ok(());
            }
            _ => return Err("the window's surface was lost".into()),
        };
        let view = output.texture.create_view(&Default::default());
        let mut encoder = device.create_command_encoder(&Default::default());
        let pressed = (std::mem::take(&mut self.clicked) || self.held).then_some(self.mouse);
        draw(Frame { device, queue, encoder: &mut encoder, view: &view, size, pressed })?;
        queue.submit([encoder.finish()]);
        output.present();
        Ok(())
    }
}
