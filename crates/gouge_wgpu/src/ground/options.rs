//! What the host tells a ground renderer: its budgets, its views and its light.

use glam::{DVec3, Vec3};
use gouge::Point;

use super::constants::MAX_LAMPS;

/// The sizes that a [`GroundRenderer`](super::GroundRenderer) is made with.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct GroundOptions {
    pub(super) budget: u64,
    pub(super) capture_side: u32,
    pub(super) detail: f32,
    pub(super) trail_distance: f32,
    pub(super) shadow_format: wgpu::TextureFormat,
    /// Whether the budget is a share of one that many grounds have.
    pub(super) is_shared: bool,
}

impl Default for GroundOptions {
    fn default() -> GroundOptions {
        GroundOptions {
            budget: 128_000_000,
            capture_side: 2048,
            detail: 1.0,
            trail_distance: 300.0,
            shadow_format: wgpu::TextureFormat::Depth32Float,
            is_shared: false,
        }
    }
}

impl GroundOptions {
    /// The fewest pages of prints, whatever the budget, and of the other layers.
    pub(super) fn least_slots(&self) -> u64 {
        if self.is_shared { 12 } else { 64 }
    }

    /// The GPU memory for prints and for the capture target: 128 MB by default. Prints get 3.3 MB at
    /// least. When they need more than they have, fine detail draws in towards the foci; no print is lost.
    /// A sixth of their share, from 1 to 17 MB, is set aside for stains, moved soil and puddles.
    pub fn budget(self, bytes: u64) -> Self {
        Self { budget: bytes, ..self }
    }

    /// The side of the square that a frame's capture windows share, in texels, from 64 to 4096. The
    /// default, 2048, holds 256 windows of 2.5 m at 2 cm. All of it is cleared in a frame with
    /// captures, so a game with few of them gains from a smaller one. The Bevy plugin sees to that itself.
    pub fn capture_side(self, texels: u32) -> Self {
        Self { capture_side: texels.clamp(64, 4096), ..self }
    }

    /// How far fine geometry reaches from each focus, from 1, the default, to 4. At 1, vertices are
    /// a texel apart for 72 texels around. Triangles grow with its square.
    pub fn detail(self, factor: f32) -> Self {
        Self { detail: if factor >= 1.0 { factor.min(4.0) } else { 1.0 }, ..self }
    }

    /// How far from the nearest focus trails are drawn, in metres: 300 by default.
    pub fn trail_distance(self, metres: f32) -> Self {
        Self { trail_distance: if metres >= 1.0 { metres.min(1e5) } else { 1.0 }, ..self }
    }

    /// The format of the pass that [`render_depth`](super::GroundRenderer::render_depth) draws into:
    /// `Depth32Float` by default. Its depth runs the same way as the main target's.
    pub fn shadow_format(self, format: wgpu::TextureFormat) -> Self {
        Self { shadow_format: format, ..self }
    }
}

/// One way of looking at the ground. Matrices are arrays of columns, as glam's `to_cols_array_2d`
/// gives, and take the world to wgpu's clip space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroundView {
    pub(super) matrix: [[f32; 4]; 4],
    pub(super) eye: Option<Point>,
}

impl GroundView {
    /// A camera. Its eye is also a focus for detail.
    pub fn new(view_projection: impl Into<[[f32; 4]; 4]>, eye: impl Into<Point>) -> GroundView {
        GroundView { matrix: view_projection.into(), eye: Some(eye.into()) }
    }

    /// A light's view, for a shadow pass. It gets the same triangles that the cameras do.
    pub fn shadow(view_projection: impl Into<[[f32; 4]; 4]>) -> GroundView {
        GroundView { matrix: view_projection.into(), eye: None }
    }
}

/// The light that the ground is drawn in. Colours are linear.
///
/// A float target is given the light as it is. Any other gets it through the curve 1 - exp(-light).
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Light {
    pub(super) towards_sun: Vec3,
    pub(super) sun: Vec3,
    pub(super) sky: Vec3,
    pub(super) fog: Vec3,
    pub(super) fog_density: f32,
    /// Each one's position and colour.
    pub(super) lamps: [Option<(DVec3, Vec3)>; MAX_LAMPS],
}

impl Default for Light {
    /// A clear winter afternoon.
    fn default() -> Light {
        Light {
            towards_sun: Vec3::new(-0.75, 0.3, -0.55).normalize(),
            sun: Vec3::new(4.2, 3.2, 2.0),
            sky: Vec3::new(0.22, 0.38, 0.8),
            fog: Vec3::new(1.05, 1.3, 1.75),
            fog_density: 0.0012,
            lamps: [None; MAX_LAMPS],
        }
    }
}

impl Light {
    /// The direction towards the sun, and what white ground that faces it gives back.
    pub fn sun(self, towards: impl Into<[f32; 3]>, colour: impl Into<[f32; 3]>) -> Self {
        Self { towards_sun: Vec3::from(towards.into()).normalize_or(Vec3::Y), sun: colour.into().into(), ..self }
    }

    /// What level white ground gives back in the shade.
    pub fn sky(self, colour: impl Into<[f32; 3]>) -> Self {
        Self { sky: colour.into().into(), ..self }
    }

    /// Adds a lamp, such as a lantern, which lights the ground and the flakes round it and casts no shadow. Its colour is
    /// what white gives back a metre away. The first four count.
    pub fn lamp(mut self, position: impl Into<Point>, colour: impl Into<[f32; 3]>) -> Self {
        if let Some(free) = self.lamps.iter_mut().find(|lamp| lamp.is_none()) {
            *free = Some((position.into().to_array().into(), colour.into().into()));
        }
        self
    }

    /// Each lamp's position as `place` gives it, and then its colour, followed by zeros. And how many there are.
    pub(super) fn lamps(&self, place: impl Fn(DVec3) -> DVec3) -> ([[f32; 8]; MAX_LAMPS], u32) {
        let lamp =
            |(position, colour): (DVec3, Vec3)| [place(position).as_vec3(), colour].map(|v| v.extend(0.0).to_array());
        (
            self.lamps.map(|found| bytemuck::cast(found.map(lamp).unwrap_or_default())),
            self.lamps.iter().flatten().count() as u32,
        )
    }

    /// Haze that hides 1 - exp(-density × metres) of the ground.
    pub fn fog(self, colour: impl Into<[f32; 3]>, density: f32) -> Self {
        Self { fog: colour.into().into(), fog_density: density, ..self }
    }
}
