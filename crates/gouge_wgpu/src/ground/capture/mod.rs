//! Captures: windows under characters that the host draws its meshes into.
//!
//! A frame's windows share one depth target, seen from below. The update turns their depths into prints,
//! both in the pages and in a buffer of results, which the `ring` brings back for the CPU copy.

mod fresh;
mod ring;
mod window;

use glam::{DMat4, DVec2, DVec3, DVec4, UVec2, Vec3Swizzles};
use gouge::internal::{Land, MAX_SOILS, Stamp, or_heading};
use gouge::{Captured, Maker};
use ring::Ring;
use window::FORMAT;
pub use window::{Capture, CaptureWindow};

use super::fields::Anchor;
use super::jobs::WindowJob;
use super::level::Level;
use super::options::GroundOptions;
use crate::device::create;
use crate::error::{Refusal, check_limit};
use crate::{Error, binding};

/// The longest sweep, in texels.
const MAX_SWEEP: f64 = 8192.0;
const MAX_WINDOWS: usize = 4096;
/// Captures that grow as they are needed are allowed one part in this many of the budget.
const GROWING_PART: u64 = 8;

/// The depth target that a frame's windows share, packed in shelves, and the way back to the CPU.
pub(super) struct Captures {
    pub target: wgpu::TextureView,
    pub results: wgpu::Buffer,
    pub windows: Vec<WindowJob>,
    /// Who is drawn in each of those.
    makers: Vec<Option<Maker>>,
    /// The bytes of the budget that are set aside for them.
    pub reserved: u64,
    /// Whether the target and the results start small. They grow up to `side`, and `most_results` bytes.
    grows: bool,
    most_results: u64,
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

fn results(device: &wgpu::Device, bytes: u64) -> wgpu::Buffer {
    binding::storage(device, "gouge capture results", bytes)
}

impl Captures {
    pub fn new(device: &wgpu::Device, options: &GroundOptions) -> Captures {
        let (side, grows) = (options.capture_side.min(device.limits().max_texture_dimension_2d), options.is_shared);
        // Half as much again as the windows themselves, for their sweeps.
        let most_results = (3 * u64::from(side * side).next_multiple_of(4)).min(binding::storage_limit(device));
        Captures {
            target: target(device, [if grows { 1 } else { side }; 2]),
            results: results(device, if grows { 4 } else { most_results }),
            windows: Vec::new(),
            makers: Vec::new(),
            reserved: if grows { options.budget / GROWING_PART } else { 4 * u64::from(side * side) + most_results },
            grows,
            most_results,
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
        4 * u64::from(self.target_size().element_product()) + self.results.size()
    }

    fn target_size(&self) -> UVec2 {
        UVec2::new(self.target.texture().width(), self.target.texture().height())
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
        let in_level = |point: gouge::Point| DVec3::from(land.to_level(point.to_array()));
        let centre = in_level(capture.centre);
        let motion = capture.from.map_or(DVec3::ZERO, |from| centre - in_level(from));
        let sweep = motion.xz() / land.texel;
        // On a turned ground, the window is the box round the one that was asked for.
        let [x, z] = capture.size.map(f64::from);
        let reach = |side: [f64; 3]| DVec3::from(land.placement.unturn(side)).xz().abs();
        let metres =
            if capture.is_along_level { DVec2::new(x, z) } else { reach([x, 0.0, 0.0]) + reach([0.0, 0.0, z]) };
        // Whole texels, so that the target's pixels fall on the ground's texels.
        let size = (metres / land.texel).ceil() + 1.0;
        let min = (centre.xz() / land.texel - size / 2.0).round();
        // The result covers the window all along its sweep, as far as that is within the level.
        let within_level = |texel: DVec2| texel.clamp(DVec2::ZERO, UVec2::from(land.texels).as_dvec2());
        let first = within_level(min.min(min - sweep).floor());
        let end = within_level((min.max(min - sweep) + size).ceil());
        let words = ((end.x - first.x) / 2.0).ceil() * (end.y - first.y);

        fits("texels of a capture's sweep", sweep.abs().max_element(), MAX_SWEEP)?;
        fits("bytes for this frame's captures", 4.0 * (self.result_words as f64 + words), self.most_results as f64)?;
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
            let [x, _, z] = land.placement.turn(motion.into());
            self.makers.push(capture.maker.map(|maker| or_heading(maker, [x as f32, z as f32])));
            self.result_words += words as u64;
        }
        // x runs across the target and z down it, and depth is height above the lower plane.
        let (middle, scale) = ((min + size / 2.0) * land.texel, 2.0 / (size * land.texel));
        let to_clip = DMat4::from_cols(DVec4::X * scale.x, DVec4::Z / span, DVec4::Y * -scale.y, DVec4::W);
        let from_middle = DVec3::from(land.to_level(origin.into())) - DVec3::new(middle.x, low, middle.y);
        let matrix = to_clip * DMat4::from_translation(from_middle) * DMat4::from_rotation_y(-land.placement.radians);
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
        let end = place + size.as_uvec2();
        self.used = self.used.max(end);
        if self.begun {
            // The target cannot be replaced now, but will be large enough in the next frame.
            fits("texels across the capture target, once begun", end.x.into(), self.target_size().x.into())?;
            fits("texels down the capture target, once begun", end.y.into(), self.target_size().y.into())?;
        }
        (self.next, self.floor) = (place.with_x(end.x), self.floor.max(end.y));
        Ok(place)
    }

    /// Cuts the target down to what is used of it, which makes clearing it cheap. Call it when the
    /// frame's last window has been opened, and before the first is drawn.
    pub fn fit(&mut self, device: &wgpu::Device) {
        let size = self.used.to_array().map(|texels| texels.next_power_of_two().min(self.side));
        if size != self.target_size().to_array() {
            self.target = target(device, size);
        }
    }

    /// Grows the results to hold this frame's windows.
    pub fn make_room(&mut self, device: &wgpu::Device) -> Result<(), Refusal> {
        if 4 * self.result_words > self.results.size() {
            let bytes = (4 * self.result_words).next_power_of_two().min(self.most_results);
            self.results = create(device, "the results of captures", || results(device, bytes))?;
        }
        Ok(())
    }

    pub fn begin<'a>(&mut self, device: &wgpu::Device, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        if self.grows && !self.begun {
            self.fit(device);
        }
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
        self.makers.clear();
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
            self.ring.send(
                device,
                encoder,
                (&self.results, 4 * self.result_words),
                stamp,
                self.windows.iter().copied().zip(self.makers.iter().copied()),
            )?;
        }
        self.forget();
        Ok(())
    }
}
