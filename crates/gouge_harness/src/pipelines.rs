//! Short forms of wgpu's descriptors for pipelines and their bindings, which are numbered in the order given.

use wgpu::{BindGroup, BindGroupLayout, BindingResource, Device, ShaderModule};

/// One module from several pieces of WGSL.
pub fn shader(device: &Device, label: &str, pieces: &[&str]) -> ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(pieces.concat().into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
}

/// The layout of a bind group.
pub fn layout(device: &Device, visibility: wgpu::ShaderStages, types: &[wgpu::BindingType]) -> BindGroupLayout {
    let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

/// The layout of a pipeline.
pub fn pipeline_layout(device: &Device, groups: &[BindGroupLayout]) -> wgpu::PipelineLayout {
    let groups: Vec<_> = groups.iter().map(Some).collect();
    device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts: &groups, ..Default::default() })
}

/// A bind group.
pub fn bind<const N: usize>(device: &Device, layout: &BindGroupLayout, resources: [BindingResource; N]) -> BindGroup {
    bind_from(device, layout, 0, &resources)
}

/// A bind group whose numbers start at `first`.
pub fn bind_from(device: &Device, layout: &BindGroupLayout, first: u32, resources: &[BindingResource]) -> BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries: Vec<_> = (first..).zip(resources.iter().cloned()).map(entry).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

/// A compute pipeline. With no layout, it has the one that its shader implies.
pub fn compute(
    device: &Device,
    module: &ShaderModule,
    entry: &str,
    layout: Option<&wgpu::PipelineLayout>,
) -> wgpu::ComputePipeline {
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(entry),
        layout,
        module,
        entry_point: Some(entry),
        compilation_options: Default::default(),
        cache: None,
    })
}

/// Describes a pipeline of triangles with a vertex stage and nothing else, for the caller to add to.
pub fn vertices_only<'a>(
    module: &'a ShaderModule,
    entry_point: Option<&'a str>,
    buffers: &'a [wgpu::VertexBufferLayout<'a>],
) -> wgpu::RenderPipelineDescriptor<'a> {
    wgpu::RenderPipelineDescriptor {
        label: entry_point,
        layout: None,
        vertex: wgpu::VertexState { module, entry_point, compilation_options: Default::default(), buffers },
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        fragment: None,
        multiview_mask: None,
        cache: None,
    }
}

/// A pipeline's fragment stage.
pub fn fragment<'a>(
    module: &'a ShaderModule,
    entry_point: Option<&'a str>,
    targets: &'a [Option<wgpu::ColorTargetState>],
) -> wgpu::FragmentState<'a> {
    wgpu::FragmentState { module, entry_point, compilation_options: Default::default(), targets }
}
