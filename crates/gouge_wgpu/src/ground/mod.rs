//! Capturing prints in soft ground, and drawing it.

mod capture;
mod constants;
mod draw;
mod fields;
mod flurry;
mod foci;
pub mod hosted;
mod level;
mod limits;
mod options;
mod pages;
mod prepare;
mod probe;
mod soils;
mod stains;
mod surface;
mod update;

use capture::Captures;
pub use capture::{Capture, CaptureWindow};
use draw::Drawer;
use flurry::Stir;
pub use flurry::{GroundParticles, Speck, SpeckKind, read_specks};
use foci::{Foci, MAX_FOCI};
use glam::{DVec3, Mat4};
use gouge::internal::{ground_parts, require};
use gouge::{GroundChanges, Point};
use level::Level;
pub use options::{GroundOptions, GroundView, Light};
pub use probe::resident_bytes;
use surface::Surface;
use update::Updater;

use crate::device::create;
use crate::error::check_limit;
use crate::shader::Shader;
use crate::staging::Staging;
use crate::{Error, Target};

pub(crate) const SHADERS: [Shader; 4] = [update::UPDATE, draw::DRAW, flurry::STEP, flurry::DRAW];

const MAX_VIEWS: usize = 8;

fn check_point(name: &'static str, point: Point) -> Result<(), gouge::Error> {
    require(point.to_array().iter().all(|v| v.abs() <= 2e9), name, point.to_array(), "within 2e9 m of zero")
}

fn check_matrix(matrix: &[[f32; 4]; 4]) -> Result<(), gouge::Error> {
    require(matrix.as_flattened().iter().all(|v| v.is_finite()), "view_projection", matrix, "finite")
}

/// Keeps the GPU's copy of a [`gouge::SoftGround`], captures meshes' prints in it, and draws it.
///
/// ```no_run
/// # use gouge_wgpu::{Capture, GroundOptions, GroundRenderer, GroundView, Target, wgpu};
/// # fn draw_my_character(_: &mut wgpu::RenderPass, _: [[f32; 4]; 4]) {}
/// # fn frame(device: &wgpu::Device, queue: &wgpu::Queue, encoder: &mut wgpu::CommandEncoder, target: Target,
/// #     pass: &mut wgpu::RenderPass, feet: [f32; 3], eye: [f32; 3], camera: [[f32; 4]; 4]) -> Result<(), gouge_wgpu::Error> {
/// let mut ground = gouge::SoftGround::new([1000.0, 1000.0])?;
/// let mut cursor = gouge::Cursor::new();
/// let mut renderer = GroundRenderer::new(device, queue, target, GroundOptions::default(), ground.changes(&mut cursor))?;
///
/// // Each frame:
/// ground.merge(renderer.take_captures());
/// let window = renderer.capture(&Capture::new(feet, [1.5, 1.5]))?;
/// let mut under_foot = renderer.begin_captures(encoder);
/// window.aim(&mut under_foot);
/// draw_my_character(&mut under_foot, window.matrix());
/// drop(under_foot);
///
/// renderer.set_foci([feet])?;
/// renderer.prepare(device, queue, encoder, ground.changes(&mut cursor), &GroundView::new(camera, eye))?;
/// renderer.render(pass);
/// # Ok(()) }
/// ```
pub struct GroundRenderer {
    device: wgpu::Device,
    /// Whether an update failed part way, so that only a whole level can follow.
    broken: bool,
    options: GroundOptions,
    level: Level,
    surface: Surface,
    captures: Captures,
    updater: Updater,
    drawer: Drawer,
    stir: Stir,
    staging: Staging,
    origin: DVec3,
    /// The host's foci, and those with the cameras' eyes.
    points: Vec<Point>,
    foci: Foci,
    /// The uniforms and patches as the GPU has them.
    sent: [Vec<u8>; 3],
    uploaded: u64,
}

impl GroundRenderer {
    /// A renderer for passes like `target`, which should have depth. `changes` is the first packet
    /// of a new cursor. After a lost device, make a new renderer the same way.
    ///
    /// It fails if the device lacks a limit. If it cannot draw into the target, `prepare` says so.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        target: impl Into<Target>,
        options: GroundOptions,
        changes: GroundChanges,
    ) -> Result<GroundRenderer, Error> {
        let parts = Some(ground_parts(changes))
            .filter(|parts| parts.layers.prints.span.is_whole())
            .ok_or(Error::MissedChanges)?;
        limits::check(device)?;
        let captures = create(device, "the capture target", || Captures::new(device, options.capture_side))?;
        let stir = Stir::new(&parts);
        let level = Level::new(device, queue, parts, &options, captures.memory())?;
        let (drawer, surface, updater) = create(device, "the ground's shaders", || {
            let surface = Surface::new(device, Surface::layout(device), &level);
            let drawer = Drawer::new(device, queue, target.into(), &options, &surface.layout, &level);
            (drawer, surface, Updater::new(device))
        })?;
        Ok(GroundRenderer {
            device: device.clone(),
            broken: false,
            drawer,
            options,
            level,
            surface,
            captures,
            updater,
            stir,
            staging: Staging::default(),
            origin: DVec3::ZERO,
            points: Vec::new(),
            foci: Foci::default(),
            sent: Default::default(),
            uploaded: 0,
        })
    }

    /// The places, such as the players' feet, that get the finest detail: up to 8. Each camera's eye
    /// gets it too.
    pub fn set_foci<P: Into<Point>>(&mut self, foci: impl IntoIterator<Item = P>) -> Result<(), Error> {
        let kept = self.points.len();
        self.points.extend(foci.into_iter().map(Into::into));
        let new = &self.points[kept..];
        let checked = check_limit("foci", new.len() as u64, (MAX_FOCI - MAX_VIEWS) as u64)
            .and_then(|()| Ok(new.iter().try_for_each(|&point| check_point("focus", point))?));
        self.points.drain(if checked.is_ok() { 0..kept } else { kept..self.points.len() });
        checked
    }

    /// For a floating origin: every matrix given or returned, and every position in WGSL, is then
    /// measured from this point. A [`Point`] is always a position in the world.
    pub fn set_origin(&mut self, origin: impl Into<Point>) -> Result<(), Error> {
        let origin = origin.into();
        check_point("origin", origin)?;
        self.origin = origin.to_array().into();
        Ok(())
    }

    /// Changes the light, from the next `prepare`.
    pub fn set_light(&mut self, light: Light) {
        self.drawer.light = light;
    }

    /// Whether to draw the edges of the triangles over the ground, in a colour for each level of detail.
    pub fn set_wireframe(&mut self, wireframe: bool) {
        self.drawer.wireframe = wireframe;
    }

    /// Lets the sun's shadows fall on the ground, from the next `prepare`: a square depth texture
    /// that you draw with an orthographic matrix, whose depth runs the same way as the main target's.
    pub fn set_shadow_map(
        &mut self,
        map: &wgpu::TextureView,
        view_projection: impl Into<[[f32; 4]; 4]>,
    ) -> Result<(), Error> {
        let matrix = view_projection.into();
        check_matrix(&matrix)?;
        self.drawer.shadow = Some((map.clone(), Mat4::from_cols_array_2d(&matrix)));
        Ok(())
    }

    /// Draws with no shadows again.
    pub fn remove_shadow_map(&mut self) {
        self.drawer.shadow = None;
    }

    /// Draws the ground, lit, as the first view sees it.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.render_view(pass, 0);
    }

    /// Draws it as the view at this index of the last [`prepare_views`](Self::prepare_views) sees it.
    pub fn render_view(&self, pass: &mut wgpu::RenderPass<'_>, view: usize) {
        self.drawer.draw(pass, &self.surface.group, view, true);
    }

    /// Draws that view's depth alone, into a shadow pass with no colour target and one sample.
    pub fn render_depth(&self, pass: &mut wgpu::RenderPass<'_>, view: usize) {
        self.drawer.draw(pass, &self.surface.group, view, false);
    }

    /// WGSL for your own terrain material, with its bindings in this group. Put it before your code,
    /// and set [`bind_group`](Self::bind_group) there. Its names all start with `gouge`, in some case.
    ///
    /// ```wgsl
    /// // In any stage. `place` is world x and z, and `spacing` the distance between your vertices or
    /// // pixels there, or 0 for the finest detail. Lengths are metres.
    /// fn gouge_surface(place: vec2f, spacing: f32) -> GougeSurface
    ///
    /// struct GougeSurface {
    ///     height: f32,    // the drawn surface's y
    ///     normal: vec3f,
    ///     pressed: f32,   // how far it is pressed down
    ///     remaining: f32, // how much soft layer is left under it
    ///     occlusion: f32, // the share of the sky that a print's walls hide
    ///     water: f32,     // the depth of the puddle or the flood over it
    ///     stain: vec4f,   // a linear colour, and how much of the ground it covers
    /// }
    /// ```
    pub fn wgsl(group: u32) -> String {
        crate::shader::wgsl(&[constants::SURFACE], &[surface::SOURCE]).replace("@group(0)", &format!("@group({group})"))
    }

    /// The layout of [`bind_group`](Self::bind_group), for your pipeline.
    pub fn bind_group_layout(&self) -> &wgpu::BindGroupLayout {
        &self.surface.layout
    }

    /// What [`wgsl`](Self::wgsl) reads. Ask after each `prepare`: a new level, or its first stain, brings a new one.
    pub fn bind_group(&self) -> &wgpu::BindGroup {
        &self.surface.group
    }

    /// Whether the last `prepare` left nothing to page in or redraw. A frame uploads about 16 MB at
    /// most, so heavily trodden ground can take a few to appear.
    pub fn is_settled(&self) -> bool {
        let Level { pages, stains, stamp, .. } = &self.level;
        pages.is_settled(stamp.fallen) && stains.as_ref().is_none_or(|stains| stains.is_settled(stamp.fallen))
    }

    /// The bytes of prints, stains and jobs that the last `prepare` uploaded.
    pub fn uploaded(&self) -> u64 {
        self.uploaded
    }

    /// The triangles that a view of the last `prepare` draws.
    pub fn triangles(&self, view: usize) -> u64 {
        self.drawer.triangles(view)
    }

    /// The bytes of GPU memory that count against [`GroundOptions::budget`]. The heightmaps do not.
    pub fn memory(&self) -> u64 {
        let stains = self.level.stains.as_ref().map_or(0, |stains| stains.texels.size());
        self.level.store.memory() + stains + self.captures.memory()
    }
}
