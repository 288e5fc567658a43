//! The public renderer: the ground's state, and our own drawer over it.

mod captures;
mod prepare;

use glam::Mat4;
use gouge::{GroundChanges, Point};

use super::checks::{MAX_VIEWS, check_matrix, check_point};
use super::draw::Drawer;
use super::foci::MAX_FOCI;
use super::options::{GroundOptions, Light};
use super::state::GroundState;
use super::surface;
use crate::device::create;
use crate::error::check_limit;
use crate::{Error, Target};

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
    pub(super) state: GroundState,
    drawer: Drawer,
    /// The host's foci. Each frame adds the cameras' eyes.
    points: Vec<Point>,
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
        let state = GroundState::new(device, queue, options, changes, None)?;
        let drawer = create(device, "the ground's shaders", || Drawer::new(device, queue, target.into(), &state))?;
        Ok(GroundRenderer { state, drawer, points: Vec::new() })
    }

    /// A renderer for another ground, such as the snow on a bridge, that shares this one's pipelines, target and
    /// textures. It is quick to make. To share one budget too, give each its options from [`GroundOptions::shared_among`].
    pub fn sibling(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        options: GroundOptions,
        changes: GroundChanges,
    ) -> Result<GroundRenderer, Error> {
        let state = GroundState::new(device, queue, options, changes, Some(&self.state))?;
        let drawer = create(device, "the ground's patches", || self.drawer.sibling(device))?;
        Ok(GroundRenderer { state, drawer, points: Vec::new() })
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
        self.state.origin = origin.to_array().into();
        Ok(())
    }

    /// Changes the light, from the next `prepare`.
    pub fn set_light(&mut self, light: Light) {
        self.state.light = light;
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

    /// Draws the ground, lit, as the first view sees it. What you have drawn before shows through shallow water.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.render_view(pass, 0);
    }

    /// Draws it as the view at this index of the last [`prepare_views`](Self::prepare_views) sees it.
    pub fn render_view(&self, pass: &mut wgpu::RenderPass<'_>, view: usize) {
        self.drawer.draw(pass, &self.state.surface.group, view, true);
    }

    /// Draws that view's depth alone, into a shadow pass with no colour target and one sample.
    pub fn render_depth(&self, pass: &mut wgpu::RenderPass<'_>, view: usize) {
        self.drawer.draw(pass, &self.state.surface.group, view, false);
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
    ///     pressed: f32,   // how far it is pressed or dug down, which is negative on a rim or a heap
    ///     remaining: f32, // how much soft layer is left under it
    ///     occlusion: f32, // the share of the sky that a print's walls hide
    ///     water: f32,     // the depth of the puddle or the flood over it
    ///     stain: vec4f,   // a linear colour, and how much of the ground it covers
    /// }
    /// ```
    pub fn wgsl(group: u32) -> String {
        surface::wgsl(group)
    }

    /// The layout of [`bind_group`](Self::bind_group), for your pipeline.
    pub fn bind_group_layout(&self) -> &wgpu::BindGroupLayout {
        &self.state.surface.layout
    }

    /// What [`wgsl`](Self::wgsl) reads. Ask after each `prepare`: a new level brings a new one, and so may its first wetness.
    pub fn bind_group(&self) -> &wgpu::BindGroup {
        &self.state.surface.group
    }

    /// Whether the last `prepare` left nothing to page in or redraw. A frame uploads about 16 MB at
    /// most, so heavily trodden ground can take a few to appear.
    pub fn is_settled(&self) -> bool {
        let level = &self.state.level;
        level.layers.is_settled(level.stamp.fallen)
    }

    /// The bytes of prints, stains and jobs that the last `prepare` uploaded.
    pub fn uploaded(&self) -> u64 {
        self.state.uploaded
    }

    /// The triangles that a view of the last `prepare` draws.
    pub fn triangles(&self, view: usize) -> u64 {
        self.drawer.triangles(view)
    }

    /// The bytes of GPU memory that count against [`GroundOptions::budget`]. The heightmaps do not.
    pub fn memory(&self) -> u64 {
        self.state.level.layers.memory() + self.state.captures.memory()
    }
}
