//! The bindings through which a user's own shader reads the land.

use std::sync::OnceLock;

use bytemuck::{Pod, Zeroable, bytes_of};
use gouge::internal::PixelParts;
use wgpu::ShaderStages;

use super::PixelOptions;
use super::channels::{CHANNEL_CONSTANTS, Channels};
use super::level::Level;
use super::planes::{PLANE_CONSTANTS, PLANE_WGSL};
use super::scatter::{Scatter, Writes};
use crate::binding::{self, READ, UNIFORM};
use crate::device::{create, require_compute};
use crate::error::Refusal;
use crate::shader::{self, Shader};
use crate::staging::Staging;

const LABEL: &str = "gouge pixel lookup";
const READERS: &str = "shaders that read the land";
pub(super) const LOOKUP: Shader = Shader::new(LABEL, &[PLANE_WGSL, include_str!("lookup.wgsl")])
    .with(&[PLANE_CONSTANTS, CHANNEL_CONSTANTS])
    .declaring(|| declare("0", 0));

/// The type of each binding, in order. If all are zeros, they read as a level with no pixels.
pub const LOOKUP_BINDINGS: [wgpu::BindingType; 3] = [UNIFORM, READ, READ];
const DECLARATIONS: [&str; 3] = [
    "var<uniform> gouge_extent: GougeExtent",
    "var<storage, read> gouge_planes: array<u32>",
    "var<storage, read> gouge_channels: array<u32>",
];

fn declare(group: &str, first: u32) -> String {
    let line = |(binding, declaration)| format!("@group({group}) @binding({binding}) {declaration};\n");
    (first..).zip(DECLARATIONS).map(line).collect()
}

/// The WGSL that reads the land, with its bindings numbered from `first`.
pub fn lookup_wgsl(group: &str, first: u32) -> String {
    declare(group, first) + &shader::wgsl(LOOKUP.constants, LOOKUP.pieces)
}

/// `GougeExtent` in `lookup.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Extent {
    size: [u32; 2],
    across: u32,
    has_channels: u32,
}

/// Each part is made when it is first asked for. A game that reads nothing pays nothing, and runs on
/// devices that refuse bindings which every stage can see.
pub(super) struct Lookup {
    /// Whether materials, and colours, are readable.
    readable: [bool; 2],
    /// `None` while neither is. A refusal stands until the level or the options change.
    channels: Option<Result<Channels, Refusal>>,
    /// The tiles of the packet that is being taken.
    changed: Vec<[u32; 2]>,
    /// Never used itself, so that the buffers which a clone binds go with the channels.
    scatter: Scatter,
    layout: OnceLock<Result<wgpu::BindGroupLayout, Refusal>>,
    buffers: OnceLock<Result<[wgpu::Buffer; 3], Refusal>>,
    group: OnceLock<Result<wgpu::BindGroup, Refusal>>,
}

impl Lookup {
    pub fn new(scatter: Scatter) -> Lookup {
        let (layout, buffers, group) = Default::default();
        Lookup { readable: [false; 2], channels: None, changed: Vec::new(), scatter, layout, buffers, group }
    }

    /// Call it before the level takes a packet, and `follow` after.
    pub fn note(&mut self, parts: &PixelParts, options: &PixelOptions) {
        let readable = [options.readable_materials, options.readable_colours];
        if parts.packet.span.is_whole() || readable != self.readable {
            self.readable = readable;
            self.forget();
        }
        self.changed.clear();
        if let Some(Ok(_)) = self.channels {
            self.changed.extend(parts.packet.tiles.iter().map(|(coord, _)| *coord));
        }
    }

    /// Records the upload of the readable materials and colours that have changed, and returns the bytes
    /// sent. A refusal is kept for whoever asks for the bindings, since the land can still be drawn.
    pub fn follow(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        staging: &Staging,
        writes: &mut Writes,
        level: &Level,
    ) -> u64 {
        if self.readable == [false; 2] {
            return 0;
        }
        let is_new = self.channels.is_none();
        let make = || {
            require_compute(device, READERS)?;
            Channels::new(device, level.tiles.len(), self.readable, self.scatter.clone())
        };
        let Ok(channels) = self.channels.get_or_insert_with(make) else { return 0 };
        let size = channels.buffer.size();

        let all = 0..if is_new { level.tiles.len() } else { 0 };
        let changed = self.changed.iter().map(|&coord| level.land.entry(0, coord) as usize);
        let sent = channels.update(device, encoder, staging, level, all.chain(changed), writes);
        if sent.is_err() || channels.buffer.size() != size {
            self.unbind();
        }
        sent.unwrap_or_else(|refusal| {
            (self.channels, *writes) = (Some(Err(refusal)), Writes::default());
            0
        })
    }

    /// Drops all that belongs to the level.
    pub fn forget(&mut self) {
        self.channels = None;
        self.unbind();
    }

    /// Call it when a buffer is replaced.
    pub fn unbind(&mut self) {
        self.buffers.take();
        self.group.take();
    }

    /// The bytes of GPU memory that hold materials and colours.
    pub fn memory(&self) -> u64 {
        self.channels.iter().flatten().map(|channels| channels.buffer.size()).sum()
    }

    pub fn layout(&self, device: &wgpu::Device) -> Result<&wgpu::BindGroupLayout, Refusal> {
        require_compute(device, READERS)?;
        let bindings = LOOKUP_BINDINGS.map(|ty| (ShaderStages::VERTEX_FRAGMENT | ShaderStages::COMPUTE, ty));
        let made = self.layout.get_or_init(|| create(device, LABEL, || binding::layout(device, LABEL, &bindings)));
        made.as_ref().map_err(Refusal::clone)
    }

    /// One for each binding.
    pub fn buffers(&self, device: &wgpu::Device, level: &Level) -> Result<&[wgpu::Buffer; 3], Refusal> {
        let made = self.buffers.get_or_init(|| {
            let channels = self.channels.as_ref().map(Result::as_ref).transpose().map_err(Refusal::clone)?;
            let (size, across) = (level.land.size, level.land.pages(0)[0]);
            let extent = constant(device, Extent { size, across, has_channels: channels.is_some().into() })?;
            // With no channels, the planes fill a binding that is never read.
            let planes = level.planes.store.buffer(READERS)?;
            Ok([extent, planes.clone(), channels.map_or(planes, |channels| &channels.buffer).clone()])
        });
        made.as_ref().map_err(Refusal::clone)
    }

    pub fn group(&self, device: &wgpu::Device, level: &Level) -> Result<&wgpu::BindGroup, Refusal> {
        let layout = self.layout(device)?;
        let resources = self.buffers(device, level)?.each_ref().map(wgpu::Buffer::as_entire_binding);
        let made = self.group.get_or_init(|| create(device, LABEL, || binding::bind(device, layout, resources)));
        made.as_ref().map_err(Refusal::clone)
    }
}

/// A uniform that never changes, and so needs no encoder.
fn constant(device: &wgpu::Device, extent: Extent) -> Result<wgpu::Buffer, Refusal> {
    let (size, usage) = (size_of::<Extent>() as u64, wgpu::BufferUsages::UNIFORM);
    let descriptor = wgpu::BufferDescriptor { label: Some(LABEL), size, usage, mapped_at_creation: true };
    let buffer = create(device, LABEL, || device.create_buffer(&descriptor))?;
    buffer.get_mapped_range_mut(..).copy_from_slice(bytes_of(&extent));
    buffer.unmap();
    Ok(buffer)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout_test::assert_layout;

    #[test]
    fn the_extent_matches_the_shader() {
        assert_layout!(&LOOKUP.source(), "GougeExtent", Extent: size across has_channels);
    }
}
