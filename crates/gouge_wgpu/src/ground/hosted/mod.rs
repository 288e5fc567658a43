//! Soft ground inside an engine that draws it with its own materials, culling and passes.

mod layout;
mod mesh;
mod printer;

use gouge::{Captured, GroundChanges, Point};
pub use layout::{Layout, Patch, patch_mesh};
pub use mesh::{PrintMesh, Printers};
use printer::Printer;

use super::{GroundOptions, GroundRenderer, check_point, draw, surface};
use crate::binding::SAMPLER;
use crate::device::create;
use crate::{Error, Target};

/// One of the resources that [`wgsl`] reads.
#[expect(missing_docs, reason = "each variant is its type")]
pub enum Binding {
    Buffer(wgpu::Buffer),
    Texture(wgpu::TextureView),
    Sampler(wgpu::Sampler),
}

/// The types of [`Hosted::bindings`], in order.
pub fn binding_types() -> impl Iterator<Item = wgpu::BindingType> {
    surface::BINDINGS.into_iter().chain([draw::grain::LAYERS, SAMPLER])
}

/// The surface, its patches' vertices and its look, with bindings numbered from `first`.
pub fn wgsl(group: &str, first: u32) -> String {
    let grain = "@group(0) @binding(10) var gouge_grain: texture_2d_array<f32>;\n\
                 @group(0) @binding(11) var gouge_grain_sampler: sampler;\n";
    (0..binding_types().count() as u32).rev().fold([surface::SOURCE, grain, draw::SHARED].concat(), |source, i| {
        source.replace(&format!("@group(0) @binding({i})"), &format!("@group({group}) @binding({})", first + i))
    })
}

/// The points that can be foci. The mesh and its shader must be given the same ones.
fn usable(foci: &[Point]) -> impl Iterator<Item = Point> {
    foci.iter().copied().filter(|&point| check_point("focus", point).is_ok())
}

/// A renderer with no views, which draws its own captures.
pub struct Hosted {
    renderer: GroundRenderer,
    printer: Printer,
}

impl Hosted {
    /// From the first packet of a new cursor.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        options: GroundOptions,
        changes: GroundChanges,
    ) -> Result<Hosted, Error> {
        let unused = Target::new(wgpu::TextureFormat::Rgba8Unorm);
        let renderer = GroundRenderer::new(device, queue, unused, options, changes)?;
        Ok(Hosted { renderer, printer: create(device, "the pipeline for captures", || Printer::new(device))? })
    }

    /// Takes the next packet. One of the whole ground, or with its first stain, brings new [`bindings`](Self::bindings).
    pub fn follow(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, changes: GroundChanges) -> Result<(), Error> {
        self.renderer.follow(device, queue, changes)
    }

    /// Records a frame. If a printer's window is refused, the rest of the frame is still recorded.
    pub fn prepare(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        foci: &[Point],
        printers: &Printers,
    ) -> Result<(), Error> {
        let renderer = &mut self.renderer;
        let printed = self.printer.print(device, encoder, renderer, printers);
        renderer.foci.set(&renderer.level.land, usable(foci));
        renderer.update(device, encoder)?;
        renderer.plan(device, encoder, &[])?;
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

    /// What [`wgsl`] reads, in order.
    pub fn bindings(&self) -> [Binding; 12] {
        let GroundRenderer { surface, level, drawer, .. } = &self.renderer;
        let (grain, tiled) = drawer.grain();
        [
            Binding::Buffer(surface.uniform.clone()),
            Binding::Buffer(level.store.table.clone()),
            Binding::Texture(level.store.surfaces.clone()),
            Binding::Texture(level.fields.bare.clone()),
            Binding::Texture(level.fields.layer.clone()),
            Binding::Texture(level.fields.slopes.clone()),
            Binding::Sampler(surface.sampler.clone()),
            Binding::Buffer(level.fields.soils.soils.clone()),
            Binding::Texture(level.fields.soils.shares.clone()),
            Binding::Buffer(surface.stains.clone()),
            Binding::Texture(grain.clone()),
            Binding::Sampler(tiled.clone()),
        ]
    }
}
