//! The mesh renderer's pipelines, and what is bound to them.

use gouge_wgpu::wgpu::{self, CompareFunction as Compare, TextureFormat};

use super::mesh::Vertex;

pub const COLOUR: TextureFormat = TextureFormat::Rgba8UnormSrgb;
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

pub fn buffer(device: &wgpu::Device, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}

/// Bindings are numbered in the order given.
pub fn bind<const N: usize>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: [wgpu::BindingResource; N],
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

pub fn layouts(device: &wgpu::Device) -> [wgpu::BindGroupLayout; 3] {
    use wgpu::{BindingType as Type, BufferBindingType as Kind, SamplerBindingType as Sampler, ShaderStages as Stage};
    let data = |ty, has_dynamic_offset| Type::Buffer { ty, has_dynamic_offset, min_binding_size: None };
    let texture = |sample_type| Type::Texture {
        sample_type,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let layout = |visibility, types: &[Type]| {
        let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries: Vec<_> = (0..).zip(types).map(entry).collect();
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some("mesh"), entries: &entries })
    };
    let (depth, colour) = (wgpu::TextureSampleType::Depth, wgpu::TextureSampleType::Float { filterable: true });
    [
        layout(Stage::VERTEX, &[data(Kind::Uniform, true), data(Kind::Storage { read_only: true }, false)]),
        layout(Stage::FRAGMENT, &[data(Kind::Uniform, false), texture(depth), Type::Sampler(Sampler::Comparison)]),
        layout(Stage::FRAGMENT, &[texture(colour), Type::Sampler(Sampler::Filtering)]),
    ]
}

/// The lit, shadow, capture and sky pipelines.
pub fn pipelines(device: &wgpu::Device, layouts: &[wgpu::BindGroupLayout], samples: u32) -> [wgpu::RenderPipeline; 4] {
    let module = &device.create_shader_module(wgpu::include_wgsl!("mesh.wgsl"));
    let meshes = [
        wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![
                0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x4, 4 => Uint16x4, 5 => Float32x4
            ],
        },
        wgpu::VertexBufferLayout {
            array_stride: 16,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![6 => Float32x3, 7 => Uint32],
        },
    ];
    let targets = &[Some(COLOUR.into())];
    let pipeline = |vertex, buffers: &[_], fragment: Option<&str>, groups: usize, compare| {
        let bind_group_layouts = &layouts[..groups].iter().map(Some).collect::<Vec<_>>();
        let layout =
            device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() });
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(vertex),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers,
            },
            primitive: Default::default(),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: fragment.map_or(1, |_| samples), ..Default::default() },
            fragment: fragment.map(|entry| wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    };
    [
        pipeline("skin", &meshes, Some("lit"), 3, Compare::Greater),
        pipeline("skin", &meshes, None, 1, Compare::Greater),
        pipeline("skin", &meshes, None, 1, Compare::Less),
        pipeline("far_plane", &[], Some("sky"), 2, Compare::GreaterEqual),
    ]
}
