//! Captures: windows under characters that the host draws its meshes into.
//!
//! A frame's windows share one depth target, seen from below. The update turns their depths into prints,
//! both in the pages and in a buffer of results, which the `ring` brings back for the CPU copy.

mod fresh;
mod ring;
mod window;

use glam::{DMat4, DVec2, DVec3, DVec4, UVec2, Vec3Swizzles};
use gouge::Captured;
use gouge::internal::{Land, MAX_SOILS, Stamp};
use ring::Ring;
use window::FORMAT;
pub use window::{Capture, CaptureWindow};

use super::fields::Anchor;
use super::jobs::WindowJob;
use super::level::Level;
use crate::error::{Refusal, check_limit};
use crate::{Error, binding};

/// The longest sweep, in texels.
const MAX_SWEEP: f64 = 8192.0;
const MAX_WINDOWS: usize = 4096;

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

fn fits(what: &'static str, needed: f64, limit: f64) -> Result<(), Error> {
    check_limit(what, needed.ceil() as u64, limit as u64)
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

    pub fn pending(&self) -> usize {
        self.ring.pending()
    }

    /// The prints that have arrived, and that `level` lacks.
    pub fn receive(&mut self, device: &wgpu::Device, level: &Level) -> Vec<Captured> {
        self.ring.receive(device, level)
    }

    /// Finds a window its place in the target and in the results. A refusal takes none of either.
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
        // The result covers the window all along its sweep, as far as that is within the level.
        let within_level = |texel: DVec2| texel.clamp(DVec2::ZERO, UVec2::from(land.texels).as_dvec2());
        let first = within_level(min.min(min - sweep).floor());
        let end = within_level((min.max(min - sweep) + size).ceil());
        let words = ((end.x - first.x) / 2.0).ceil() * (end.y - first.y);

        fits("texels of a capture's sweep", sweep.abs().max_element(), MAX_SWEEP)?;
        fits("bytes for this frame's captures", 4.0 * (self.result_words as f64 + words), self.results.size() as f64)?;
        fits("captures in a frame", self.windows.len() as f64 + 1.0, MAX_WINDOWS as f64)?;
        let place = self.shelve(size)?;

        let (low, span) = (centre.y - f64::from(capture.planes[0]), f64::from(capture.planes[0] + capture.planes[1]));
        // A window wholly outside the level can be drawn in, and is not merged.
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
                rises: super::constants::NO_RISES,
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

    /// Takes a place in the target: beside the last window, or else at the start of a new shelf.
    fn shelve(&mut self, size: DVec2) -> Result<UVec2, Error> {
        fits("texels across the capture target", size.x, self.side.into())?;
        let place = if self.next.x + size.x as u32 > self.side { UVec2::new(0, self.floor) } else { self.next };
        fits("texels down the capture target", f64::from(place.y) + size.y, self.side.into())?;
        self.next = place + UVec2::X * size.x as u32;
        self.floor = self.floor.max(place.y + size.y as u32);
        self.used = self.used.max(UVec2::new(self.next.x, self.floor));
        Ok(place)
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
