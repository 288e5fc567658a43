//! A small game around the renderer: meshes to capture, cameras, and pictures to read back.

use glam::{Mat4, Vec2, Vec3, vec3};
use gouge::{Cursor, GroundChanges, Rect, SoftGround};
use gouge_harness::{Gpu, read_surface, shader, texture};
use gouge_wgpu::{Capture, CaptureWindow, GroundOptions, GroundRenderer, GroundView, Target};
use wgpu::util::DeviceExt;
use wgpu::{TextureFormat, TextureUsages};

/// The default texel and layer, in metres.
pub const TEXEL: f32 = 0.02;
pub const LAYER: f32 = 0.3;
/// A picture's side, in pixels.
pub const SIDE: usize = 128;
pub const MAGENTA: [u8; 4] = [255, 0, 255, 255];

/// A list of triangles.
pub type Mesh = Vec<Vec3>;

fn quad([a, b, c, d]: [Vec3; 4]) -> [Vec3; 6] {
    [a, b, c, a, c, d]
}

pub fn cuboid(centre: Vec3, half: Vec3) -> Mesh {
    let faces = [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
    let corner = |i: i32| centre + half * Vec3::from([0, 1, 2].map(|axis| (2 * (i >> axis & 1) - 1) as f32));
    faces.into_iter().flat_map(|face| quad(face.map(corner))).collect()
}

pub fn sphere(centre: Vec3, radius: f32) -> Mesh {
    let point = |(i, j): (i32, i32)| {
        let [around, down] = [i, j].map(|step| Vec2::from_angle(step as f32 * std::f32::consts::PI / 48.0));
        centre + radius * vec3(around.x * down.y, down.x, around.y * down.y)
    };
    let cells = (0..96).flat_map(|i| (0..48).map(move |j| (i, j)));
    cells.flat_map(|(i, j)| quad([(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)].map(point))).collect()
}

/// A capture of a box 0.4 m square whose sole is centred here.
pub fn foot(sole: Vec3) -> (Capture, Mesh) {
    (Capture::new(sole.to_array(), [0.6, 0.6]), cuboid(sole + Vec3::Y * 0.2, Vec3::splat(0.2)))
}

pub fn camera(eye: Vec3, target: Vec3, field: f32) -> (Mat4, GroundView) {
    let matrix = Mat4::perspective_infinite_reverse_rh(field, 1.0, 0.05) * Mat4::look_at_rh(eye, target, Vec3::Y);
    (matrix, GroundView::new(matrix.to_cols_array_2d(), eye.to_array()))
}

/// Looks straight down on a square, with x to the right and z down. Depth is (y + 10) / 20.
pub fn overhead([x, z]: [f32; 2], side: f32, eye: impl Into<gouge::Point>) -> GroundView {
    let (half, look) = (side / 2.0, Mat4::look_to_rh(vec3(x, 0.0, z), -Vec3::Y, -Vec3::Z));
    let matrix = Mat4::orthographic_rh(-half, half, -half, half, 10.0, -10.0) * look;
    GroundView::new(matrix.to_cols_array_2d(), eye)
}

/// The middle of each texel, row by row.
pub fn places(texels: Rect) -> impl Iterator<Item = [f32; 2]> {
    let ([left, top], [right, bottom]) = (texels.min(), texels.max());
    (top..bottom).flat_map(move |z| (left..right).map(move |x| [x, z].map(|v| (v as f32 + 0.5) * TEXEL)))
}

/// The texels within `reach` metres of a place.
pub fn around(place: [f32; 2], reach: f32) -> Rect {
    Rect::new(place.map(|v| ((v - reach) / TEXEL) as i32), [(2.0 * reach / TEXEL) as u32; 2])
}

pub fn small() -> GroundOptions {
    GroundOptions::default().budget(8_000_000).capture_side(320)
}

pub fn flat(side: f32) -> SoftGround {
    SoftGround::new([side, side]).unwrap()
}

pub struct Picture {
    pub colours: Vec<[u8; 4]>,
    pub depths: Vec<f32>,
}

impl Picture {
    /// The y that a pixel of an [`overhead`] view shows.
    pub fn height(&self, pixel: usize) -> f32 {
        self.depths[pixel] * 20.0 - 10.0
    }
}

pub fn attachment(gpu: &Gpu, side: usize, format: TextureFormat) -> wgpu::TextureView {
    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC | TextureUsages::TEXTURE_BINDING;
    texture(&gpu.device, "test", [side as u32; 2], format, usage)
}

/// Clears the attachments, to magenta and to the far plane, and draws in them.
pub fn draw(
    gpu: &Gpu,
    colour: Option<&wgpu::TextureView>,
    depth: &wgpu::TextureView,
    draw: impl FnOnce(&mut wgpu::RenderPass),
) {
    draw_over(gpu, colour, (depth, 0.0), draw);
}

/// The same, with the depth cleared to another value.
fn draw_over(
    gpu: &Gpu,
    colour: Option<&wgpu::TextureView>,
    (depth, cleared): (&wgpu::TextureView, f32),
    draw: impl FnOnce(&mut wgpu::RenderPass),
) {
    let (store, load) = (wgpu::StoreOp::Store, wgpu::LoadOp::Clear(wgpu::Color { g: 0.0, ..wgpu::Color::WHITE }));
    let ops = wgpu::Operations { load, store };
    let colour =
        colour.map(|view| Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }));
    gpu.submit(|encoder| {
        draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: colour.as_slice(),
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(cleared), store }),
                stencil_ops: None,
            }),
            ..Default::default()
        }));
    });
}

/// The side of a game that has the GPU, and sees the ground only as packets.
pub struct Screen {
    pub gpu: Gpu,
    pub renderer: GroundRenderer,
    meshes: wgpu::RenderPipeline,
}

impl Screen {
    pub fn new(gpu: &Gpu, options: GroundOptions, changes: GroundChanges) -> Screen {
        let source = "@vertex fn vertex(@location(0) clip: vec4f) -> @builtin(position) vec4f { return clip; }";
        let meshes = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module: &shader(&gpu.device, "meshes", &[source]),
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[wgpu::VertexBufferLayout {
                    array_stride: 16,
                    step_mode: wgpu::VertexStepMode::Vertex,
                    attributes: &wgpu::vertex_attr_array![0 => Float32x4],
                }],
            },
            primitive: Default::default(),
            depth_stencil: Some(CaptureWindow::depth_stencil()),
            multisample: Default::default(),
            fragment: None,
            multiview_mask: None,
            cache: None,
        });
        let target = Target::new(TextureFormat::Rgba8Unorm).depth(TextureFormat::Depth32Float).reversed_depth();
        let renderer = GroundRenderer::new(&gpu.device, &gpu.queue, target, options, changes).unwrap();
        Screen { gpu: gpu.clone(), renderer, meshes }
    }

    pub fn frame(&mut self, changes: GroundChanges, captures: &[(Capture, Mesh)], views: &[GroundView]) {
        let Screen { gpu, renderer, meshes } = self;
        gpu.submit(|encoder| {
            let mut pass = renderer.begin_captures(encoder);
            pass.set_pipeline(meshes);
            for (capture, mesh) in captures {
                let window = renderer.capture(capture).unwrap();
                let matrix = Mat4::from_cols_array_2d(&window.matrix());
                let clip: Vec<[f32; 4]> = mesh.iter().map(|point| (matrix * point.extend(1.0)).into()).collect();
                let (contents, usage) = (bytemuck::cast_slice(&clip), wgpu::BufferUsages::VERTEX);
                let buffer =
                    gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage });
                window.aim(&mut pass);
                pass.set_vertex_buffer(0, buffer.slice(..));
                pass.draw(0..clip.len() as u32, 0..1);
            }
            drop(pass);
            renderer.prepare_views(&gpu.device, &gpu.queue, encoder, changes, views).unwrap();
        });
    }

    pub fn picture(&self, content: impl FnOnce(&mut wgpu::RenderPass)) -> Picture {
        self.picture_over(0.0, content)
    }

    /// The same, over magenta at this depth.
    pub fn picture_over(&self, cleared: f32, content: impl FnOnce(&mut wgpu::RenderPass)) -> Picture {
        let [colour, depth] =
            [TextureFormat::Rgba8Unorm, TextureFormat::Depth32Float].map(|f| attachment(&self.gpu, SIDE, f));
        draw_over(&self.gpu, Some(&colour), (&depth, cleared), content);
        let read = |view: &wgpu::TextureView| self.gpu.read_texture(view.texture()).as_chunks::<4>().0.to_vec();
        Picture { colours: read(&colour), depths: read(&depth).into_iter().map(f32::from_ne_bytes).collect() }
    }

    /// How far the GPU's surface is sunk at each texel.
    pub fn sunk(&self, texels: Rect) -> Vec<f32> {
        read_surface(&self.gpu, &self.renderer, texels).into_iter().map(|height| -height).collect()
    }

    pub fn deepest(&self, texels: Rect) -> f32 {
        self.sunk(texels).into_iter().fold(0.0, f32::max)
    }

    /// Half a millimetre allows for the surface's 16-bit floats.
    #[track_caller]
    pub fn assert_shows(&self, ground: &SoftGround, texels: Rect) {
        for (place, sunk) in places(texels).zip(self.sunk(texels)) {
            let expected = ground.untouched_height(place).unwrap() - ground.height(place).unwrap();
            assert!((sunk - expected).abs() < 5e-4, "at {place:?} the GPU has {sunk} and the CPU {expected}");
        }
    }
}

pub struct Host {
    pub ground: SoftGround,
    pub cursor: Cursor,
    pub screen: Screen,
}

impl Host {
    pub fn new(ground: SoftGround, focus: [f32; 3]) -> Host {
        Host::with(small(), ground, focus)
    }

    pub fn with(options: GroundOptions, ground: SoftGround, focus: [f32; 3]) -> Host {
        let mut cursor = Cursor::new();
        let mut screen = Screen::new(crate::gpu(), options, ground.changes(&mut cursor));
        screen.renderer.set_foci([focus]).unwrap();
        Host { ground, cursor, screen }
    }

    /// One frame, whose captures are left on their way.
    pub fn frame(&mut self, captures: &[(Capture, Mesh)]) {
        self.screen.frame(self.ground.changes(&mut self.cursor), captures, &[]);
    }

    /// Waits for the captures that are on their way, and merges them.
    pub fn collect(&mut self) {
        // Another test's thread may be the one that is running this device's callbacks.
        while self.screen.renderer.pending_captures() > 0 {
            self.screen.gpu.wait();
            self.ground.merge(self.screen.renderer.take_captures());
        }
    }

    pub fn capture(&mut self, captures: &[(Capture, Mesh)]) {
        self.frame(captures);
        self.collect();
    }

    pub fn settle(&mut self, views: &[GroundView]) {
        let settled = (0..100).any(|_| {
            self.screen.frame(self.ground.changes(&mut self.cursor), &[], views);
            self.screen.renderer.is_settled()
        });
        assert!(settled);
    }

    pub fn look(&mut self, view: GroundView) -> Picture {
        self.settle(&[view]);
        self.screen.picture(|pass| self.screen.renderer.render(pass))
    }

    #[track_caller]
    pub fn assert_agrees(&mut self, texels: Rect) {
        self.settle(&[]);
        self.screen.assert_shows(&self.ground, texels);
    }
}
