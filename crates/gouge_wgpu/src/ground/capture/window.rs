//! What a host asks to capture, and where it is told to draw.

use gouge::internal::{check_maker, require};
use gouge::{Load, Maker, Point};

use crate::ground::checks::check_point;

pub(super) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// A box around a character's feet. Whatever is drawn inside it leaves its prints.
///
/// ```
/// let feet = [12.0, 3.0, 40.0];
/// let capture = gouge_wgpu::Capture::new(feet, [1.5, 1.5]).planes(0.3, 0.6);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Capture {
    pub(super) centre: Point,
    pub(super) size: [f32; 2],
    pub(super) planes: [f32; 2],
    pub(super) from: Option<Point>,
    pub(super) load: Option<Load>,
    pub(super) maker: Option<Maker>,
    /// Whether its size is along the level's axes, and not the world's.
    pub(in crate::ground) is_along_level: bool,
}

impl Capture {
    /// A window of this size along x and z, in metres, around a point at the feet.
    pub fn new(centre: impl Into<Point>, size: impl Into<[f32; 2]>) -> Capture {
        Capture {
            centre: centre.into(),
            size: size.into(),
            planes: [0.5, 0.75],
            from: None,
            load: None,
            maker: None,
            is_along_level: false,
        }
    }

    /// How far it reaches below and above that point: 0.5 and 0.75 m by default. On a slope, leave
    /// room for the uphill side. Each texel is clipped against its own ground, so more does no harm.
    pub fn planes(self, below: f32, above: f32) -> Self {
        Self { planes: [below, above], ..self }
    }

    /// Sweeps what is drawn along the straight line from where the centre was last frame. This suits
    /// a rigid body. It would smear a walker's planted foot.
    pub fn swept_from(self, centre: impl Into<Point>) -> Self {
        Self { from: Some(centre.into()), ..self }
    }

    /// Holds the prints to the depth that the soil at each texel lets this load sink. The patch is
    /// yours to give: that of all the feet which are down, say.
    pub fn load(self, load: Load) -> Self {
        Self { load: Some(load), ..self }
    }

    /// Says who is drawn, for [tracking](gouge::SoftGround::start_tracking) and for clumps. Give a walker's
    /// [`heading`](Maker::heading), since it is not swept.
    pub fn by(self, maker: impl Into<Maker>) -> Self {
        Self { maker: Some(maker.into()), ..self }
    }

    pub(super) fn check(&self) -> Result<(), gouge::Error> {
        check_point("centre", self.centre)?;
        self.from.map_or(Ok(()), |from| check_point("swept_from", from))?;
        self.maker.as_ref().map_or(Ok(()), check_maker)?;
        require(self.size.iter().all(|&side| side > 0.0 && side <= 1e6), "size", self.size, "above 0 m, and finite")?;
        let span = self.planes[0] + self.planes[1];
        require((1e-3..=1e4).contains(&span), "planes", self.planes, "from 1 mm to 10 km apart")
    }
}

/// Where and how to draw for one [`Capture`], in this frame's capture pass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CaptureWindow {
    pub(super) matrix: [[f32; 4]; 4],
    pub(super) viewport: [u32; 4],
}

impl CaptureWindow {
    /// The depth state for the host's pipeline, which has no colour target and one sample. Turn
    /// culling off: the window looks up from below, and keeps the lowest surface.
    pub fn depth_stencil() -> wgpu::DepthStencilState {
        crate::target::depth_state(FORMAT, true, wgpu::CompareFunction::Less)
    }

    /// The view and projection to draw with, as an array of columns.
    pub fn matrix(&self) -> [[f32; 4]; 4] {
        self.matrix
    }

    /// Points the pass's viewport and scissor at this window.
    pub fn aim(&self, pass: &mut wgpu::RenderPass<'_>) {
        let [x, y, width, height] = self.viewport;
        pass.set_viewport(x as f32, y as f32, width as f32, height as f32, 0.0, 1.0);
        pass.set_scissor_rect(x, y, width, height);
    }
}
