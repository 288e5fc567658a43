//! Captures: windows under characters that the host draws its meshes into.

mod cycle;
mod fresh;
mod ring;

use bytemuck::{Pod, Zeroable};
use glam::{DMat4, DVec2, DVec3, DVec4, UVec2, Vec3Swizzles};
use gouge::internal::{Land, MAX_SOILS, Stamp, require};
use gouge::{Load, Point, Rect};
use ring::Ring;

use super::fields::Anchor;
use crate::error::{Refusal, check_limit};
use crate::{Error, binding};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
/// The longest sweep, in texels.
const MAX_SWEEP: f64 = 8192.0;
const MAX_WINDOWS: usize = 4096;

/// A box around a character's feet. Whatever is drawn inside it leaves its prints.
///
/// ```
/// let feet = [12.0, 3.0, 40.0];
/// let capture = gouge_wgpu::Capture::new(feet, [1.5, 1.5]).planes(0.3, 0.6);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Capture {
    centre: Point,
    size: [f32; 2],
    planes: [f32; 2],
    from: Option<Point>,
    load: Option<Load>,
}

impl Capture {
    /// A window of this size along x and z, in metres, around a point at the feet.
    pub fn new(centre: impl Into<Point>, size: impl Into<[f32; 2]>) -> Capture {
        Capture { centre: centre.into(), size: size.into(), planes: [0.5, 0.75], from: None, load: None }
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

    fn check(&self) -> Result<(), gouge::Error> {
        super::check_point("centre", self.centre)?;
        self.from.map_or(Ok(()), |from| super::check_point("swept_from", from))?;
        require(self.size.iter().all(|&side| side > 0.0 && side <= 1e6), "size", self.size, "above 0 m, and finite")?;
        let span = self.planes[0] + self.planes[1];
        require((1e-3..=1e4).contains(&span), "planes", self.planes, "from 1 mm to 10 km apart")
    }
}

/// Where and how to draw for one [`Capture`], in this frame's capture pass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CaptureWindow {
    matrix: [[f32; 4]; 4],
    viewport: [u32; 4],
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

/// `Window` in `update/shared.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct WindowJob {
    pub anchor: Anchor,
    pub result_size: [i32; 2],
    pub offset: [i32; 2],
    pub atlas: [i32; 2],
    pub size: [i32; 2],
    pub sweep: [f32; 2],
    pub rise: f32,
    pub low: f32,
    pub span: f32,
    pub result: u32,
    pub caps: [f32; MAX_SOILS],
    pub first_group: u32,
    pub spare: u32,
}

impl WindowJob {
    /// Two texels to a word, and each row a whole number of words.
    pub fn result_words(&self) -> usize {
        (self.result_size[0] as usize).div_ceil(2) * self.result_size[1] as usize
    }

    pub fn texels(&self) -> Rect {
        Rect::new(self.anchor.texel, self.result_size.map(|side| side as u32))
    }
}

/// The depth target that a frame's windows share, packed in shelves, and the way back to the CPU.
pub(super) struct Captures {
    pub target: wgpu::TextureView,
    pub results: wgpu::Buffer,
    pub windows: Vec<WindowJob>,
    side: u32,
    /// Where the next window goes, and where the next shelf starts.
    next: UVec2,
    floor: u32,
    /// The part of the target that windows have ever taken.
    used: UVec2,
    result_words: u64,
    /// Whether the target has been cleared for these windows.
    begun: bool,
    ring: Ring,
}

fn target(device: &wgpu::Device, size: [u32; 2]) -> wgpu::TextureView {
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
    binding::texture(device, "gouge captures", size, FORMAT, usage)
}

impl Captures {
    pub fn new(device: &wgpu::Device, side: u32) -> Captures {
        let side = side.min(device.limits().max_texture_dimension_2d);
        // Half as much again as the windows themselves, for their sweeps.
        let result_bytes = (3 * u64::from(side * side).next_multiple_of(4)).min(binding::storage_limit(device));
        Captures {
            target: target(device, [side; 2]),
            results: binding::storage(device, "gouge capture results", result_bytes),
            windows: Vec::new(),
            side,
            next: UVec2::ZERO,
            floor: 0,
            used: UVec2::ONE,
            result_words: 0,
            begun: false,
            ring: Ring::default(),
        }
    }

    pub fn memory(&self) -> u64 {
        4 * u64::from(self.side * self.side) + self.results.size()
    }

    pub fn open(&mut self, land: &Land, origin: DVec3, capture: &Capture) -> Result<CaptureWindow, Error> {
        capture.check()?;
        let caps = capture.load.map_or(Ok([f32::MAX; MAX_SOILS]), |load| land.soils.sinkages(load))?;
        if self.ring.is_full() {
            return Err(Error::CapturesPending);
        }
        let corner = DVec3::from(land.origin);
        let centre = DVec3::from(capture.centre.to_array()) - corner;
        let motion = capture.from.map_or(DVec3::ZERO, |from| centre + corner - DVec3::from(from.to_array()));
        let sweep = motion.xz() / land.texel;
        // Whole texels, so that the target's pixels fall on the ground's texels.
        let size = (DVec2::from(capture.size.map(f64::from)) / land.texel).ceil() + 1.0;
        let min = (centre.xz() / land.texel - size / 2.0).round();
        let level = UVec2::from(land.texels).as_dvec2();
        let [first, end] =
            [min.min(min - sweep).floor(), (min.max(min - sweep) + size).ceil()].map(|v| v.clamp(DVec2::ZERO, level));

        let fits = |what, needed: f64, limit: f64| check_limit(what, needed.ceil() as u64, limit as u64);
        let words = ((end.x - first.x) / 2.0).ceil() * (end.y - first.y);
        fits("texels of a capture's sweep", sweep.abs().max_element(), MAX_SWEEP)?;
        fits("bytes for this frame's captures", 4.0 * (self.result_words as f64 + words), self.results.size() as f64)?;
        fits("captures in a frame", self.windows.len() as f64 + 1.0, MAX_WINDOWS as f64)?;
        fits("texels across the capture target", size.x, self.side.into())?;
        let place = if self.next.x + size.x as u32 > self.side { UVec2::new(0, self.floor) } else { self.next };
        fits("texels down the capture target", f64::from(place.y) + size.y, self.side.into())?;
        (self.next, self.floor) = (place + UVec2::X * size.x as u32, self.floor.max(place.y + size.y as u32));
        self.used = self.used.max(UVec2::new(self.next.x, self.floor));

        let (low, span) = (centre.y - f64::from(capture.planes[0]), f64::from(capture.planes[0] + capture.planes[1]));
        if words > 0.0 {
            self.windows.push(WindowJob {
                anchor: Anchor::new(land, first.as_ivec2()),
                result_size: (end - first).as_ivec2().into(),
                offset: (min - first).as_ivec2().into(),
                atlas: place.as_ivec2().into(),
                size: size.as_ivec2().into(),
                sweep: sweep.as_vec2().into(),
                rise: motion.y as f32,
                low: low as f32,
                span: span as f32,
                result: self.result_words as u32,
                caps,
                first_group: 0,
                spare: 0,
            });
            self.result_words += words as u64;
        }
        // x runs across the target and z down it, and depth is height above the lower plane.
        let (middle, scale) = ((min + size / 2.0) * land.texel, 2.0 / (size * land.texel));
        let to_clip = DMat4::from_cols(DVec4::X * scale.x, DVec4::Z / span, DVec4::Y * -scale.y, DVec4::W);
        let matrix = to_clip * DMat4::from_translation(origin - corner - DVec3::new(middle.x, low, middle.y));
        Ok(CaptureWindow {
            matrix: matrix.as_mat4().to_cols_array_2d(),
            viewport: [place.x, place.y, size.x as u32, size.y as u32],
        })
    }

    /// Cuts the target down to what is used of it, which makes clearing it cheap. Call it when the
    /// frame's last window has been opened, and before the first is drawn.
    pub fn fit(&mut self, device: &wgpu::Device) {
        let size = self.used.to_array().map(|texels| texels.next_power_of_two().min(self.side));
        if size != [self.target.texture().width(), self.target.texture().height()] {
            self.target = target(device, size);
        }
    }

    pub fn begin<'a>(&mut self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        let load = if std::mem::replace(&mut self.begun, true) { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(1.0) };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("gouge captures"),
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.target,
                depth_ops: Some(wgpu::Operations { load, store: wgpu::StoreOp::Store }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }

    /// Forgets the windows if nothing was drawn for them: the target still holds an earlier frame's.
    pub fn drop_undrawn(&mut self) {
        if !self.begun {
            self.forget();
        }
    }

    pub fn forget(&mut self) {
        self.windows.clear();
        (self.next, self.floor, self.result_words, self.begun) = (UVec2::ZERO, 0, 0, false);
    }

    /// Starts the merged windows on their way back, and ends the frame.
    pub fn send(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        stamp: Stamp,
    ) -> Result<(), Refusal> {
        if !self.windows.is_empty() {
            self.ring.send(device, encoder, (&self.results, 4 * self.result_words), stamp, &self.windows)?;
        }
        self.forget();
        Ok(())
    }
}
