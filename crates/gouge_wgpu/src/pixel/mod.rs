//! Drawing pixel terrain.

mod hosted;
mod level;
mod lookup;
mod pages;
mod planes;
mod scatter;
mod shrink;
mod view;

use gouge::internal::{PixelParts, pixel_parts};
use gouge::{Camera, PixelChanges};
pub use hosted::{HostPass, Hosted, HostedShaders};
use level::{Level, Needs};
use lookup::Lookup;
use scatter::{Scatter, Writes};
pub use view::View;
use view::{Filter, ViewUniform};
use wgpu::ShaderStages;

use crate::binding::{self, READ, UNIFORM_SLOT, UNIFORM_STRIDE};
use crate::device::{create, out_of_step, require_limits, require_same, require_uniform_slots};
use crate::error::{Refusal, check_limit};
use crate::shader::Shader;
use crate::staging::Staging;
use crate::{Error, Target};

const DRAW: Shader = Shader {
    choices: &[("FILTER", Filter::ALL.len())],
    ..Shader::new(
        "gouge pixels",
        &[include_str!("../colour.wgsl"), include_str!("planes.wgsl"), include_str!("draw.wgsl")],
    )
};
pub(crate) const SHADERS: [Shader; 2] = [DRAW, scatter::SCATTER];

/// The most views that one call can prepare.
pub(crate) const MAX_VIEWS: usize = 16;
const UNIFORM_BYTES: u64 = MAX_VIEWS as u64 * UNIFORM_STRIDE as u64;

/// How a [`PixelRenderer`] draws.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct PixelOptions {
    parallax: f32,
    background: bool,
    square_pixels: bool,
    colour_budget: u64,
}

impl Default for PixelOptions {
    fn default() -> PixelOptions {
        PixelOptions { parallax: 1.0, background: true, square_pixels: false, colour_budget: 96 << 20 }
    }
}

impl PixelOptions {
    /// How fast the background moves with the camera: 1, the default, with the land, and 0 not at
    /// all. At anything but 1 it fills the screen, past the level's edges. NaN counts as 1.
    pub fn parallax(self, factor: f32) -> Self {
        Self { parallax: if factor.is_nan() { 1.0 } else { factor.clamp(-1e3, 1e3) }, ..self }
    }

    /// Whether to draw the background. Without it, the host's picture shows through empty pixels.
    pub fn background(self, background: bool) -> Self {
        Self { background, ..self }
    }

    /// Whether magnified pixels stay square, for pixel art. By default the land's outline is rounded.
    pub fn square_pixels(self, square_pixels: bool) -> Self {
        Self { square_pixels, ..self }
    }

    /// The most GPU memory that colour may take: 96 MiB by default, and 2 MiB at least. A view that
    /// needs more is drawn less sharply. It takes effect with the next whole level.
    pub fn colour_budget(self, bytes: u64) -> Self {
        Self { colour_budget: bytes, ..self }
    }
}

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
    device: wgpu::Device,
    options: PixelOptions,
    /// Or why this device or target will not do, which every `prepare` reports.
    equipment: Result<Equipment, Refusal>,
    /// One for each filter, or `None` where the host has them for each kind of pass.
    pipelines: Option<[wgpu::RenderPipeline; 3]>,
    staging: Staging,
    writes: Writes,
    level: Option<Level>,
    /// The group for drawing, and the planes' buffer that it holds.
    bound: Option<(wgpu::BindGroup, wgpu::Buffer)>,
    views: Vec<View>,
    /// The uniforms as the GPU has them, and as this frame wants them.
    sent: Vec<ViewUniform>,
    planned: Vec<ViewUniform>,
    filters: Vec<Filter>,
    needs: Vec<Needs>,
    uploaded: u64,
}

/// What a renderer has on the device whatever its level.
struct Equipment {
    layout: wgpu::BindGroupLayout,
    uniforms: wgpu::Buffer,
    scatter: Scatter,
    lookup: Lookup,
}

/// What particles need of the last `prepare`.
pub(crate) struct Land<'a> {
    pub planes: &'a wgpu::Buffer,
    pub size: [u32; 2],
    pub edges: u32,
    pub views: &'a [View],
}

/// What any number of renderers can share.
struct Shaders {
    layout: wgpu::BindGroupLayout,
    draw: wgpu::ShaderModule,
    scatter: Scatter,
}

impl Shaders {
    fn new(device: &wgpu::Device) -> Result<Shaders, Refusal> {
        require_limits!(device,
            max_storage_buffers_per_shader_stage: 2,
            max_uniform_buffers_per_shader_stage: 1,
            max_bind_groups: 1,
            max_bindings_per_bind_group: 3,
            max_inter_stage_shader_variables: 1,
            max_buffer_size: UNIFORM_BYTES,
        )?;
        require_uniform_slots(device)?;
        let bindings = [
            (ShaderStages::VERTEX_FRAGMENT, UNIFORM_SLOT),
            (ShaderStages::FRAGMENT, READ),
            (ShaderStages::FRAGMENT, READ),
        ];
        create(device, DRAW.label, || Shaders {
            layout: binding::layout(device, "gouge pixels", &bindings),
            draw: DRAW.compile(device),
            scatter: Scatter::new(device),
        })
    }

    fn equip(&self, device: &wgpu::Device) -> Result<Equipment, Refusal> {
        create(device, "gouge views", || Equipment {
            layout: self.layout.clone(),
            uniforms: binding::uniforms(device, "gouge views", UNIFORM_BYTES),
            scatter: self.scatter.clone(),
            lookup: Lookup::new(device),
        })
    }
}

impl PixelRenderer {
    /// A renderer for passes like `target`. It draws over what is there, and ignores depth.
    /// If the device cannot, `prepare` says why.
    pub fn new(device: &wgpu::Device, target: impl Into<Target>) -> PixelRenderer {
        let (target, strip) = (target.into(), wgpu::PrimitiveTopology::TriangleStrip);
        let made = Shaders::new(device).and_then(|shaders| {
            let pipeline = |constants: &[(&str, f64)]| {
                target.overlay(device, "gouge pixels", &shaders.draw, &shaders.layout, strip, constants)
            };
            Ok((target.create(device, || Filter::pipelines(pipeline))?, shaders.equip(device)?))
        });
        match made {
            Ok((pipelines, equipment)) => {
                PixelRenderer { pipelines: Some(pipelines), ..PixelRenderer::with(device, Ok(equipment)) }
            }
            Err(refusal) => PixelRenderer::with(device, Err(refusal)),
        }
    }

    fn with(device: &wgpu::Device, equipment: Result<Equipment, Refusal>) -> PixelRenderer {
        PixelRenderer {
            device: device.clone(),
            options: PixelOptions::default(),
            equipment,
            pipelines: None,
            staging: Staging::default(),
            writes: Writes::default(),
            level: None,
            bound: None,
            views: Vec::new(),
            sent: Vec::new(),
            planned: Vec::new(),
            filters: Vec::new(),
            needs: Vec::new(),
            uploaded: 0,
        }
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
        self.views.clear();
        self.views.extend(cameras.iter().filter(|_| checked.is_ok()).map(View::from));
        self.update(device, encoder, changes).and(checked)
    }

    fn update(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        changes: PixelChanges,
    ) -> Result<(), Error> {
        self.uploaded = 0;
        let updated = self.upload(device, encoder, pixel_parts(changes));
        // A packet out of order is ignored. Any other failure can leave the GPU's copy half written.
        if updated.as_ref().is_err_and(|error| !matches!(error, Error::MissedChanges)) {
            (self.level, self.bound, self.writes) = (None, None, Writes::default());
        }
        updated
    }

    fn upload(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        mut parts: PixelParts,
    ) -> Result<(), Error> {
        let Equipment { layout, uniforms, scatter, lookup } =
            self.equipment.as_mut().map_err(|refusal| refusal.clone())?;
        require_same(&self.device, device)?;
        if parts.packet.span.is_whole() {
            self.level = Some(Level::new(device, &parts, self.options.colour_budget)?);
        }
        let level = self.level.as_mut().filter(|level| parts.packet.span.follows(Some(level.span)));
        let level = level.ok_or_else(|| out_of_step(device))?;
        for coarser in 0..=shrink::TOP_LEVEL {
            self.planned.clear();
            self.filters.clear();
            self.needs.clear();
            for (uniform, filter, needs) in self.views.iter().map(|view| view.plan(level, &self.options, coarser)) {
                self.planned.push(uniform);
                self.filters.push(filter);
                self.needs.push(needs);
            }
            let pages = self.needs.iter().map(|(land, back)| land.count() + back.as_ref().map_or(0, |b| b.count()));
            if level.pages.can_hold(pages.sum()) {
                break;
            }
        }
        level.update(&mut parts, &self.needs, &mut self.writes)?;
        level.planes.make_room(device, encoder)?;
        let (planes, pages) = (&level.planes.buffer, &level.pages.buffer);
        self.uploaded = scatter.flush(device, encoder, &self.staging, &mut self.writes, [planes, pages])?;
        if self.planned != self.sent {
            self.staging.write(device, encoder, uniforms, &[bytemuck::cast_slice(&self.planned)])?;
            std::mem::swap(&mut self.planned, &mut self.sent);
        }
        lookup.follow(device, encoder, &self.staging, level)?;
        if self.bound.as_ref().is_none_or(|(_, bound)| bound != planes) {
            lookup.unbind();
            let resources = [binding::uniform_slot(uniforms), planes.as_entire_binding(), pages.as_entire_binding()];
            let group = create(device, DRAW.label, || binding::bind(device, layout, resources))?;
            self.bound = Some((group, planes.clone()));
        }
        Ok(())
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

    fn draw(&self, pass: &mut wgpu::RenderPass<'_>, pipelines: &[wgpu::RenderPipeline; 3], view: usize) {
        if let Some(((group, _), &filter)) = self.bound.as_ref().zip(self.filters.get(view)) {
            pass.set_pipeline(&pipelines[filter as usize]);
            pass.set_bind_group(0, group, &[view as u32 * UNIFORM_STRIDE]);
            pass.draw(0..4, 0..1);
        }
    }

    /// WGSL that lets your own shader read the land, with its bindings in this group. Put it before your
    /// code, and set [`bind_group`](Self::bind_group) there. Its names all start with `gouge`, in some case.
    ///
    /// ```wgsl
    /// // In any stage. Outside the level both are false, as `PixelTerrain::is_solid` is.
    /// fn gouge_is_solid(pixel: vec2i) -> bool
    /// fn gouge_is_indestructible(pixel: vec2i) -> bool
    /// ```
    ///
    /// They answer for the whole level as of the last `prepare`, whatever the cameras see. This lights
    /// the pixels that have open air above them:
    ///
    /// ```no_run
    /// # use gouge_wgpu::{PixelRenderer, wgpu};
    /// # fn frame(device: &wgpu::Device, renderer: &PixelRenderer, pass: &mut wgpu::RenderPass) -> Result<(), gouge_wgpu::Error> {
    /// let source = PixelRenderer::wgsl(0)
    ///     + "@fragment fn fragment(@location(0) place: vec2f) -> @location(0) vec4f {
    ///            let pixel = vec2i(floor(place));
    ///            return vec4(f32(gouge_is_solid(pixel) && !gouge_is_solid(pixel - vec2(0, 1))));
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
        lookup::wgsl(group)
    }

    /// The layout of [`bind_group`](Self::bind_group), for your pipeline. It fails if the device cannot
    /// draw terrain, or cannot read storage buffers in a vertex shader.
    pub fn bind_group_layout(&self) -> Result<&wgpu::BindGroupLayout, Error> {
        Ok(self.equipment()?.lookup.layout(&self.device)?)
    }

    /// What [`wgsl`](Self::wgsl) reads. Ask after each `prepare`: a new level, or an edit, may bring a new one.
    /// It fails with [`Error::MissedChanges`] until a whole level has been prepared.
    pub fn bind_group(&self) -> Result<&wgpu::BindGroup, Error> {
        let lookup = &self.equipment()?.lookup;
        let level = self.level.as_ref().ok_or_else(|| out_of_step(&self.device))?;
        Ok(lookup.group(&self.device, level)?)
    }

    fn equipment(&self) -> Result<&Equipment, Refusal> {
        self.equipment.as_ref().map_err(Refusal::clone)
    }

    pub(crate) fn land(&self, device: &wgpu::Device) -> Result<Land<'_>, Error> {
        self.equipment()?;
        require_same(&self.device, device)?;
        let level = self.level.as_ref().ok_or_else(|| out_of_step(device))?;
        Ok(Land { planes: &level.planes.buffer, size: level.land.size, edges: level.edges, views: &self.views })
    }

    /// The bytes of terrain that the last `prepare` uploaded.
    pub fn uploaded(&self) -> u64 {
        self.uploaded
    }

    /// The bytes of GPU memory that hold the terrain.
    pub fn memory(&self) -> u64 {
        self.level.as_ref().map_or(0, |level| level.planes.buffer.size() + level.pages.buffer.size())
    }
}

/// Reads the GPU's copy back, a byte a pixel: 0 empty, 128 destructible, 255 indestructible.
/// It is empty if there is no copy, or the device is lost.
pub fn read_solidity(renderer: &PixelRenderer, read: impl Fn(&wgpu::Buffer) -> Vec<u32>) -> Vec<u8> {
    let Some(level) = &renderer.level else { return Vec::new() };
    let words = read(&level.planes.buffer);
    if words.is_empty() { Vec::new() } else { planes::decode(&words, level.land.size) }
}
