//! Soft ground inside an engine that draws it with its own materials, culling and passes.

mod bindings;
mod layout;
mod mesh;
mod morph;
mod printer;
mod unsampled;

pub use bindings::{Binding, binding_types, is_sampled, wgsl};
use gouge::{Captured, GroundChanges, Point};
pub use layout::{Layout, Patch, patch_mesh};
pub use mesh::{PrintMesh, Printers};
use printer::Printer;
use unsampled::Unsampled;

use super::{GroundOptions, GroundRenderer, check_point};
use crate::device::create;
use crate::{Error, Target};

/// The points that can be foci. The mesh and its shader must be given the same ones.
fn usable(foci: &[Point]) -> impl Iterator<Item = Point> {
    foci.iter().copied().filter(|&point| check_point("focus", point).is_ok())
}

/// A renderer with no views, which draws its own captures.
pub struct Hosted {
    renderer: GroundRenderer,
    printer: Printer,
    unsampled: Option<Unsampled>,
}

impl Hosted {
    /// From the first packet of a new cursor.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        options: GroundOptions,
        changes: GroundChanges,
    ) -> Result<Hosted, Error> {
        bindings::check(&device.limits())?;
        let unused = Target::new(wgpu::TextureFormat::Rgba8Unorm);
        let renderer = GroundRenderer::new(device, queue, unused, options, changes)?;
        let printer = create(device, "the pipeline for captures", || Printer::new(device))?;
        let unsampled = (!is_sampled(&device.limits())).then(|| Unsampled::new(device, queue, &renderer.level));
        Ok(Hosted { renderer, printer, unsampled: unsampled.transpose()? })
    }

    /// Takes the next packet. One of the whole ground, or with its first stain, brings new [`bindings`](Self::bindings).
    pub fn follow(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, changes: GroundChanges) -> Result<(), Error> {
        self.renderer.follow(device, queue, changes)?;
        if let Some(unsampled) = &mut self.unsampled {
            unsampled.follow(device, queue, &self.renderer.level)?;
        }
        Ok(())
    }

    /// Records a frame. If a printer's window is refused, the rest of the frame is still recorded.
    /// `towards_sun` is the unit vector that snow glints by, or zero for no glints.
    pub fn prepare(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        foci: &[Point],
        printers: &Printers,
        towards_sun: [f32; 3],
    ) -> Result<(), Error> {
        let renderer = &mut self.renderer;
        let printed = self.printer.print(device, encoder, renderer, printers);
        renderer.foci.set(&renderer.level.land, usable(foci));
        renderer.update(device, encoder)?;
        renderer.drawer.light.towards_sun = towards_sun.into();
        renderer.plan(device, encoder, &[])?;
        // The table changes only by what is uploaded.
        if let Some(unsampled) = self.unsampled.as_ref().filter(|_| renderer.uploaded > 0) {
            unsampled.copy_table(encoder);
        }
        printed
    }

    /// For [`GroundParticles`](crate::GroundParticles), and the count of pending captures.
    pub fn renderer(&mut self) -> &mut GroundRenderer {
        &mut self.renderer
    }

    /// Whether nothing is falling, and nothing has just been pressed that could throw particles.
    pub fn is_still(&self) -> bool {
        self.renderer.stir.is_still()
    }

    /// As [`GroundRenderer::take_captures`].
    pub fn take_captures(&mut self) -> Vec<Captured> {
        self.renderer.take_captures()
    }

    /// What [`wgsl`] reads, by number.
    pub fn bindings(&self) -> Vec<(u32, Binding)> {
        bindings::bindings(&self.renderer, self.unsampled.as_ref())
    }
}
