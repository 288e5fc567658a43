//! The public face of drawing pixel terrain.

use std::sync::Arc;

use gouge::internal::pixel_parts;
use gouge::{Camera, PixelChanges};

use super::gpu_terrain::GpuTerrain;
use super::lookup::lookup_wgsl;
use super::{Filter, MAX_VIEWS, PixelOptions, Shaders, View};
use crate::device::require_same;
use crate::error::{Refusal, check_limit};
use crate::{Error, Target};

/// Keeps the GPU's copy of a [`gouge::PixelTerrain`], and draws it.
///
/// ```no_run
/// # use gouge_wgpu::{PixelRenderer, wgpu};
/// # fn frame(device: &wgpu::Device, queue: &wgpu::Queue, encoder: &mut wgpu::CommandEncoder,
/// #     pass: &mut wgpu::RenderPass, terrain: &gouge::PixelTerrain) -> Result<(), gouge_wgpu::Error> {
/// let mut renderer = PixelRenderer::new(device, wgpu::TextureFormat::Bgra8UnormSrgb);
/// let mut cursor = gouge::Cursor::new();
///
/// // Each frame:
/// let camera = gouge::Camera::new([1280, 720]);
/// renderer.prepare(device, queue, encoder, terrain.changes(&mut cursor), &camera)?;
/// renderer.render(pass);
/// # Ok(()) }
/// ```
pub struct PixelRenderer {
    options: PixelOptions,
    /// Or why this device or target will not do, which every `prepare` reports.
    terrain: Result<GpuTerrain, Refusal>,
    /// One for each filter, or `None` where the host has them for each kind of pass.
    pipelines: Option<[wgpu::RenderPipeline; 3]>,
    /// What the pipelines were made from, for siblings.
    shaders: Option<Arc<Shaders>>,
    views: Vec<View>,
}

/// What particles need of the last `prepare`.
pub(crate) struct Prepared<'a> {
    pub planes: &'a wgpu::Buffer,
    pub size: [u32; 2],
    /// A bit for each solid edge: left, right, top, bottom.
    pub edges: u32,
    pub views: &'a [View],
}

impl PixelRenderer {
    /// A renderer for passes like `target`. It draws over what is there, and ignores depth.
    /// If the device cannot, `prepare` says why.
    pub fn new(device: &wgpu::Device, target: impl Into<Target>) -> PixelRenderer {
        PixelRenderer::with_pipelines(device, target.into())
            .unwrap_or_else(|refusal| PixelRenderer::sharing(device, Err(refusal)))
    }

    fn with_pipelines(device: &wgpu::Device, target: Target) -> Result<PixelRenderer, Refusal> {
        let shaders = Shaders::new(device)?;
        let strip = wgpu::PrimitiveTopology::TriangleStrip;
        let pipeline = |constants: &[(&str, f64)]| {
            target.overlay(device, "gouge pixels", &shaders.draw, &shaders.layout, strip, constants)
        };
        let pipelines = target.create(device, || Filter::pipelines(pipeline))?;
        let bare = PixelRenderer::sharing(device, Ok(&shaders));
        Ok(PixelRenderer { pipelines: Some(pipelines), shaders: Some(Arc::new(shaders)), ..bare })
    }

    /// A renderer for another terrain, such as a falling piece, with this one's pipelines and options. It
    /// compiles nothing, so make one for each piece. It needs a cursor of its own, and may outlive this one.
    ///
    /// [`Camera::for_piece`] moves and turns what it draws.
    #[must_use]
    pub fn sibling(&self) -> PixelRenderer {
        let terrain = self.terrain().and_then(|own| {
            let shaders = self.shaders.as_ref().expect("a renderer that the public API made has its shaders");
            GpuTerrain::new(&own.device, shaders)
        });
        let (pipelines, shaders) = (self.pipelines.clone(), self.shaders.clone());
        PixelRenderer { options: self.options, terrain, pipelines, shaders, views: Vec::new() }
    }

    /// A renderer with no pipelines of its own.
    pub(crate) fn sharing(device: &wgpu::Device, shaders: Result<&Shaders, Refusal>) -> PixelRenderer {
        let terrain = shaders.and_then(|shaders| GpuTerrain::new(device, shaders));
        PixelRenderer { options: PixelOptions::default(), terrain, pipelines: None, shaders: None, views: Vec::new() }
    }

    /// Changes how it draws, from the next `prepare`.
    pub fn set_options(&mut self, options: PixelOptions) {
        self.options = options;
    }

    /// Records the upload of `changes`, and of whatever colour has come into the camera's view. With
    /// no changes and the same camera, it records nothing.
    ///
    /// Pass it every packet from one cursor, in order. If the camera is refused the changes are
    /// still taken, and nothing is drawn. After any other error, start a new cursor.
    /// It also fails if the device is lost, or cannot draw terrain into the target.
    pub fn prepare(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        changes: PixelChanges,
        camera: &Camera,
    ) -> Result<(), Error> {
        self.prepare_views(device, queue, encoder, changes, std::slice::from_ref(camera))
    }

    /// [`prepare`](Self::prepare) for up to 16 cameras at once, such as a split screen and its map.
    pub fn prepare_views(
        &mut self,
        device: &wgpu::Device,
        _queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        changes: PixelChanges,
        cameras: &[Camera],
    ) -> Result<(), Error> {
        let checked = check_limit("views", cameras.len() as u64, MAX_VIEWS as u64)
            .and_then(|()| Ok(cameras.iter().try_for_each(Camera::check)?));
        let views = cameras.iter().filter(|_| checked.is_ok()).map(View::from);
        self.update(device, encoder, changes, views).and(checked)
    }

    pub(crate) fn update(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        changes: PixelChanges,
        views: impl Iterator<Item = View>,
    ) -> Result<(), Error> {
        self.views.clear();
        self.views.extend(views);
        let terrain = self.terrain.as_mut().map_err(|refusal| refusal.clone())?;
        terrain.update(device, encoder, pixel_parts(changes), &self.views, &self.options)
    }

    /// Draws the terrain across the pass's viewport, which should be the camera's size.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.render_view(pass, 0);
    }

    /// Draws what the camera at this index of the last [`prepare_views`](Self::prepare_views) sees.
    pub fn render_view(&self, pass: &mut wgpu::RenderPass<'_>, view: usize) {
        if let Some(pipelines) = &self.pipelines {
            self.draw(pass, pipelines, view);
        }
    }

    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass<'_>, pipelines: &[wgpu::RenderPipeline; 3], view: usize) {
        if let Ok(terrain) = &self.terrain {
            terrain.draw(pass, pipelines, view);
        }
    }

    /// WGSL that lets your own shader read the land, with its bindings in this group. Put it before your
    /// code, and set [`bind_group`](Self::bind_group) there. Its names all start with `gouge`, in some case.
    ///
    /// ```wgsl
    /// fn gouge_size() -> vec2i
    /// fn gouge_is_solid(pixel: vec2i) -> bool
    /// fn gouge_is_indestructible(pixel: vec2i) -> bool
    /// fn gouge_material(pixel: vec2i) -> i32         // its id, or -1 where the pixel is not solid
    /// fn gouge_colour(pixel: vec2i) -> vec4f         // `PixelTerrain::colour`, from 0 to 1
    /// fn gouge_linear_colour(pixel: vec2i) -> vec4f  // the same, in linear light
    /// ```
    ///
    /// They work in any stage, and answer for the whole level as of the last `prepare`, whatever the cameras
    /// see. Outside it there is no land. Until you ask for [`PixelOptions::readable_materials`] all land is
    /// material 0, and until you ask for [`PixelOptions::readable_colours`] every colour is zero.
    ///
    /// ```no_run
    /// # use gouge_wgpu::{PixelRenderer, wgpu};
    /// # fn frame(device: &wgpu::Device, renderer: &PixelRenderer, pass: &mut wgpu::RenderPass) -> Result<(), gouge_wgpu::Error> {
    /// let source = PixelRenderer::wgsl(0)
    ///     + "fn is_surface(pixel: vec2i) -> bool {
    ///            return gouge_is_solid(pixel) && !gouge_is_solid(pixel - vec2(0, 1));
    ///        }";
    /// let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
    ///     bind_group_layouts: &[Some(renderer.bind_group_layout()?)],
    ///     ..Default::default()
    /// });
    ///
    /// // Each frame, after `prepare`:
    /// pass.set_bind_group(0, renderer.bind_group()?, &[]);
    /// # Ok(()) }
    /// ```
    ///
    /// Rely on those functions alone. What the group holds, and every other name, may change in any release.
    pub fn wgsl(group: u32) -> String {
        lookup_wgsl(&group.to_string(), 0)
    }

    /// The layout of [`bind_group`](Self::bind_group), for your pipeline. It fails if the device cannot
    /// draw terrain, or cannot read storage buffers in a vertex shader, as WebGL2 cannot.
    pub fn bind_group_layout(&self) -> Result<&wgpu::BindGroupLayout, Error> {
        let terrain = self.terrain()?;
        Ok(terrain.lookup.layout(&terrain.device)?)
    }

    /// What [`wgsl`](Self::wgsl) reads. Ask after each `prepare`: a new level, or an edit, may bring a new one.
    /// It fails with [`Error::MissedChanges`] until a whole level has been prepared, and with [`Error::TooLarge`]
    /// if the readable materials and colours do not fit one storage binding. The land is still drawn then.
    pub fn bind_group(&self) -> Result<&wgpu::BindGroup, Error> {
        let terrain = self.terrain()?;
        Ok(terrain.lookup.group(&terrain.device, terrain.level()?)?)
    }

    /// The buffers of [`bind_group`](Self::bind_group), for a host that binds them itself.
    pub(crate) fn lookup_buffers(&self) -> Result<&[wgpu::Buffer; 3], Error> {
        let terrain = self.terrain()?;
        Ok(terrain.lookup.buffers(&terrain.device, terrain.level()?)?)
    }

    /// The bytes of terrain that the last `prepare` uploaded.
    pub fn uploaded(&self) -> u64 {
        self.terrain.as_ref().map_or(0, |terrain| terrain.uploaded)
    }

    /// The bytes of GPU memory that hold the terrain.
    pub fn memory(&self) -> u64 {
        let Ok(GpuTerrain { level: Some(level), lookup, .. }) = &self.terrain else { return 0 };
        level.planes.store.size() + level.pages.store.size() + lookup.memory()
    }

    fn terrain(&self) -> Result<&GpuTerrain, Refusal> {
        self.terrain.as_ref().map_err(Refusal::clone)
    }

    pub(crate) fn prepared(&self, device: &wgpu::Device) -> Result<Prepared<'_>, Error> {
        let terrain = self.terrain()?;
        require_same(&terrain.device, device)?;
        let level = terrain.level()?;
        let planes = level.planes.store.buffer("particles")?;
        Ok(Prepared { planes, size: level.land.size, edges: level.edges, views: &self.views })
    }
}
