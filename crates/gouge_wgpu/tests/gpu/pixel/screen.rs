//! A renderer that draws off screen, and checks on what it draws.

use gouge::{Camera, Cursor, PixelChanges, PixelTerrain};
use gouge_harness::{Canvas, Gpu};
use gouge_wgpu::{Error, PixelOptions, PixelRenderer, Target};

pub const UNORM: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub struct Screen {
    pub gpu: Gpu,
    pub renderer: PixelRenderer,
    pub cursor: Cursor,
    target: Target,
}

impl Screen {
    pub fn new() -> Screen {
        Screen::on(crate::gpu(), UNORM)
    }

    pub fn with(options: PixelOptions) -> Screen {
        let mut screen = Screen::new();
        screen.renderer.set_options(options);
        screen
    }

    pub fn on(gpu: &Gpu, target: impl Into<Target>) -> Screen {
        let target = target.into();
        Screen { gpu: gpu.clone(), renderer: PixelRenderer::new(&gpu.device, target), cursor: Cursor::new(), target }
    }

    pub fn prepare(&mut self, changes: PixelChanges, cameras: &[Camera]) -> Result<(), Error> {
        let Gpu { device, queue, .. } = &self.gpu;
        self.gpu.submit(|encoder| self.renderer.prepare_views(device, queue, encoder, changes, cameras))
    }

    /// Prepares what has changed in `terrain`.
    pub fn follow(&mut self, terrain: &PixelTerrain, cameras: &[Camera]) -> Result<(), Error> {
        let changes = terrain.changes(&mut self.cursor);
        self.prepare(changes, cameras)
    }

    /// Draws a prepared view over nothing.
    pub fn view(&self, index: usize, size: [u32; 2]) -> Picture {
        let canvas = Canvas::new(&self.gpu.device, size, self.target);
        self.gpu.submit(|encoder| self.renderer.render_view(&mut canvas.pass(encoder, Default::default()), index));
        Picture::read(&self.gpu, &canvas)
    }

    pub fn draw(&mut self, terrain: &PixelTerrain, camera: Camera) -> Picture {
        self.follow(terrain, &[camera]).unwrap();
        self.view(0, camera.size())
    }

    #[track_caller]
    pub fn assert_bits(&self, terrain: &PixelTerrain) {
        super::lookup::assert_reads(self, terrain);
    }
}

/// Every pixel of a picture, row by row.
pub fn points([width, height]: [u32; 2]) -> impl Iterator<Item = [i32; 2]> {
    (0..height as i32).flat_map(move |y| (0..width as i32).map(move |x| [x, y]))
}

pub struct Picture {
    pub size: [u32; 2],
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    pub fn read(gpu: &Gpu, canvas: &Canvas) -> Picture {
        Picture { size: canvas.size(), pixels: gpu.read_texture(&canvas.texture).as_chunks().0.to_vec() }
    }

    pub fn at(&self, [x, y]: [i32; 2]) -> [u8; 4] {
        self.pixels[(y * self.size[0] as i32 + x) as usize]
    }

    /// Every channel of every pixel is within `tolerance` of `due`.
    #[track_caller]
    pub fn assert_near(&self, tolerance: u8, due: impl Fn([i32; 2]) -> [u8; 4]) {
        for at in points(self.size) {
            let (got, due) = (self.at(at), due(at));
            assert!((0..4).all(|i| got[i].abs_diff(due[i]) <= tolerance), "{got:?} at {at:?}, not {due:?}");
        }
    }

    /// Every pixel is exactly the terrain's pixel under it.
    #[track_caller]
    pub fn assert_shows(&self, terrain: &PixelTerrain, camera: Camera) {
        self.assert_near(0, |at| terrain.composite(camera.at(at).pixel()));
    }
}
