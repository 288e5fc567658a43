//! Short forms of wgpu's descriptors. Bindings are numbered in the order given.

use wgpu::{BindingType, BufferBindingType};

pub(crate) use crate::device::UNIFORM_STRIDE;
use crate::device::{create, require_storage};
use crate::error::Refusal;

const fn buffer_type(ty: BufferBindingType, has_dynamic_offset: bool) -> BindingType {
    BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None }
}

pub(crate) const UNIFORM: BindingType = buffer_type(BufferBindingType::Uniform, false);
/// One of several uniforms in a buffer, [`UNIFORM_STRIDE`] apart.
pub(crate) const UNIFORM_SLOT: BindingType = buffer_type(BufferBindingType::Uniform, true);
pub(crate) const READ: BindingType = buffer_type(BufferBindingType::Storage { read_only: true }, false);
pub(crate) const WRITE: BindingType = buffer_type(BufferBindingType::Storage { read_only: false }, false);

pub(crate) const fn sampled(sample_type: wgpu::TextureSampleType) -> BindingType {
    BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
}

pub(crate) const FILTERED: BindingType = sampled(wgpu::TextureSampleType::Float { filterable: true });
/// A float texture that is only loaded from.
pub(crate) const EXACT: BindingType = sampled(wgpu::TextureSampleType::Float { filterable: false });
pub(crate) const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

/// A buffer of zeros.
pub fn buffer(device: &wgpu::Device, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor { label: Some(label), size, usage, mapped_at_creation: false })
}

/// A storage buffer that can be copied both ways.
pub(crate) fn storage(device: &wgpu::Device, label: &str, size: u64) -> wgpu::Buffer {
    use wgpu::BufferUsages as Usage;
    buffer(device, label, size, Usage::STORAGE | Usage::COPY_DST | Usage::COPY_SRC)
}

/// A storage buffer of at least `needed` bytes, and as many as `wanted` if the device allows.
pub(crate) fn roomy_storage(
    device: &wgpu::Device,
    label: &'static str,
    needed: u64,
    wanted: u64,
) -> Result<wgpu::Buffer, Refusal> {
    require_storage(device, needed)?;
    create(device, label, || storage(device, label, wanted.min(storage_limit(device))))
}

/// A buffer that starts with `contents`, a whole number of words. It maps nothing, which a lost device would panic at.
pub(crate) fn filled_buffer(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    label: &str,
    usage: wgpu::BufferUsages,
    contents: &[u8],
) -> wgpu::Buffer {
    let filled = buffer(device, label, contents.len() as u64, usage | wgpu::BufferUsages::COPY_DST);
    queue.write_buffer(&filled, 0, contents);
    filled
}

pub(crate) fn uniforms(device: &wgpu::Device, label: &str, size: u64) -> wgpu::Buffer {
    buffer(device, label, size, wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST)
}

pub(crate) fn flat_texture(
    label: &str,
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

/// A texture of zeros.
pub fn texture(
    device: &wgpu::Device,
    label: &str,
    size: [u32; 2],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureView {
    device.create_texture(&flat_texture(label, size, format, usage)).create_view(&Default::default())
}

/// A texture to read from. `data` holds its mip levels end to end.
pub fn filled_texture(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    label: &str,
    size: [u32; 2],
    format: wgpu::TextureFormat,
    mip_level_count: u32,
    data: &[u8],
) -> wgpu::TextureView {
    use wgpu::util::DeviceExt;
    let flat = flat_texture(label, size, format, wgpu::TextureUsages::TEXTURE_BINDING);
    let descriptor = wgpu::TextureDescriptor { mip_level_count, ..flat };
    device.create_texture_with_data(queue, &descriptor, Default::default(), data).create_view(&Default::default())
}

/// The most bytes that one storage binding can hold, in whole words.
pub(crate) fn storage_limit(device: &wgpu::Device) -> u64 {
    let limits = device.limits();
    limits.max_storage_buffer_binding_size.min(limits.max_buffer_size) & !3
}

/// The binding for [`UNIFORM_SLOT`].
pub(crate) fn uniform_slot(buffer: &wgpu::Buffer) -> wgpu::BindingResource<'_> {
    let size = wgpu::BufferSize::new(UNIFORM_STRIDE.into());
    wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size })
}

/// One module from several pieces of WGSL.
pub fn shader(device: &wgpu::Device, label: &str, pieces: &[&str]) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(pieces.concat().into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
}

pub(crate) fn layout(
    device: &wgpu::Device,
    label: &str,
    bindings: &[(wgpu::ShaderStages, BindingType)],
) -> wgpu::BindGroupLayout {
    let entry = |(binding, &(visibility, ty))| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries })
}

/// A bind group.
pub fn bind<const N: usize>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: [wgpu::BindingResource<'_>; N],
) -> wgpu::BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries: Vec<_> = (0..).zip(resources).map(entry).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

pub(crate) fn pipeline_layout(device: &wgpu::Device, groups: &[&wgpu::BindGroupLayout]) -> wgpu::PipelineLayout {
    let groups: Vec<_> = groups.iter().copied().map(Some).collect();
    device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts: &groups, ..Default::default() })
}

pub(crate) fn compute(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    entry: &str,
    groups: &[&wgpu::BindGroupLayout],
) -> wgpu::ComputePipeline {
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(entry),
        layout: Some(&pipeline_layout(device, groups)),
        module,
        entry_point: Some(entry),
        // Every shader here writes its workgroup memory before it reads it.
        compilation_options: wgpu::PipelineCompilationOptions {
            zero_initialize_workgroup_memory: false,
            ..Default::default()
        },
        cache: None,
    })
}
