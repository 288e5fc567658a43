//! A real Bevy app with no window, whose cameras draw into a picture that a test can read.

use std::sync::{Arc, Mutex};

use bevy::camera::RenderTarget;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::TextureFormat;
use bevy::render::settings::WgpuSettings;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_gouge::GougePlugin;

/// A device with these limits and no optional feature.
pub fn limited(limits: bevy::render::settings::WgpuLimits) -> WgpuSettings {
    WgpuSettings {
        priority: bevy::render::settings::WgpuSettingsPriority::WebGPU,
        features: default(),
        limits,
        ..default()
    }
}

pub struct Screen {
    pub app: App,
    image: Handle<Image>,
}

impl Screen {
    pub fn new(size: [u32; 2]) -> Screen {
        Screen::with(size, |_| {})
    }

    /// `extend` adds plugins and systems before the app is finished.
    pub fn with(size: [u32; 2], extend: impl FnOnce(&mut App)) -> Screen {
        Screen::on(WgpuSettings::default(), size, extend)
    }

    /// The same on a device with these settings. Its assets are those of the `tests` folder.
    pub fn on(device: WgpuSettings, [width, height]: [u32; 2], extend: impl FnOnce(&mut App)) -> Screen {
        let plugins = DefaultPlugins
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .set(RenderPlugin { render_creation: device.into(), synchronous_pipeline_compilation: true, ..default() })
            .set(AssetPlugin { file_path: "tests".into(), watch_for_changes_override: Some(false), ..default() })
            .disable::<WinitPlugin>()
            .disable::<PipelinedRenderingPlugin>();
        crate::log::start();
        let mut app = App::new();
        app.add_plugins((plugins.disable::<LogPlugin>(), GougePlugin)).insert_resource(ClearColor(Color::BLACK));
        extend(&mut app);
        while app.plugins_state() == bevy::app::PluginsState::Adding {
            std::thread::yield_now();
        }
        app.finish();
        app.cleanup();
        let image = Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None);
        let image = app.world_mut().resource_mut::<Assets<Image>>().add(image);
        Screen { app, image }
    }

    /// The component that makes a camera draw here.
    pub fn target(&self) -> RenderTarget {
        self.image.clone().into()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub fn run(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.app.update());
    }

    /// What the next frame draws. A few more frames pass while it comes back from the GPU.
    pub fn picture(&mut self) -> gouge::Image {
        let taken = Arc::new(Mutex::new(None));
        let slot = taken.clone();
        let keep = move |shot: On<ScreenshotCaptured>| *slot.lock().unwrap() = Some(shot.image.clone());
        self.app.world_mut().spawn(Screenshot::image(self.image.clone())).observe(keep);
        for _ in 0..1000 {
            self.app.update();
            assert_eq!(self.app.should_exit(), None, "Bevy met a rendering error");
            if let Some(image) = taken.lock().unwrap().take() {
                return gouge::Image::from_rgba(image.size(), image.data.unwrap()).unwrap();
            }
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        panic!("no picture came back from the GPU");
    }
}
