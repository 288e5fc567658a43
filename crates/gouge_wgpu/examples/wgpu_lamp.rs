//! A shader of your own that reads the land: a swinging lamp casts shadows, glass tints its light, and
//! lava glows. The left mouse button digs.

mod window;

use gouge::{Brush, Camera, Cursor, Edit, Material};
use gouge_wgpu::{PixelOptions, PixelRenderer};

const GLASS: Material = Material::new(16);
const LAVA: Material = Material::new(17);

fn main() -> window::Result {
    window::run("Click to dig", |device, _, format| {
        let mut terrain = gouge::samples::caves();
        terrain.apply(&Edit::erase(Brush::circle(190), [1024, 1000]));
        terrain.fill(&Brush::circle(16), [1010, 1100], [130, 120, 110]);
        terrain.apply(&Edit::fill(Brush::circle(26), [930, 1020], [255, 70, 70]).material(GLASS));
        terrain.apply(&Edit::fill(Brush::rectangle([24, 70]), [1120, 980], [70, 150, 255]).material(GLASS));
        terrain.apply(&Edit::fill(Brush::rectangle([220, 40]), [1024, 1175], [255, 120, 20]).material(LAVA));

        let (mut renderer, mut cursor) = (PixelRenderer::new(device, format), Cursor::new());
        renderer.set_options(PixelOptions::default().readable_materials(true).readable_colours(true));
        let (lighting, scene, scene_group) = lighting(device, format, renderer.bind_group_layout()?);
        let start = std::time::Instant::now();

        Ok(move |frame: window::Frame| {
            let camera = Camera::new(frame.size).with_centre([1024.0, 1000.0]);
            if let Some(mouse) = frame.pressed {
                terrain.carve(&Brush::circle(24), camera.at(mouse));
            }
            renderer.prepare(frame.device, frame.queue, frame.encoder, terrain.changes(&mut cursor), &camera)?;
            let lamp = [1024.0 + 50.0 * start.elapsed().as_secs_f32().sin(), 980.0];
            frame.queue.write_buffer(&scene, 0, bytemuck::bytes_of(&[camera.to_terrain([0.0, 0.0]), lamp]));

            let ops = wgpu::Operations::default();
            let colour =
                wgpu::RenderPassColorAttachment { view: frame.view, depth_slice: None, resolve_target: None, ops };
            let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(colour)], ..Default::default() };
            let mut pass = frame.encoder.begin_render_pass(&pass);
            renderer.render(&mut pass);
            pass.set_pipeline(&lighting);
            pass.set_bind_group(0, renderer.bind_group()?, &[]);
            pass.set_bind_group(1, &scene_group, &[]);
            pass.draw(0..3, 0..1);
            Ok(())
        })
    })
}

/// A pipeline that multiplies the picture by the light, its uniform, and the group that holds that.
fn lighting(
    device: &wgpu::Device,
    format: wgpu::TextureFormat,
    land: &wgpu::BindGroupLayout,
) -> (wgpu::RenderPipeline, wgpu::Buffer, wgpu::BindGroup) {
    let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
    let scene =
        device.create_buffer(&wgpu::BufferDescriptor { label: None, size: 16, usage, mapped_at_creation: false });
    let ty = wgpu::BindingType::Buffer { ty: Default::default(), has_dynamic_offset: false, min_binding_size: None };
    let entries =
        &[wgpu::BindGroupLayoutEntry { binding: 0, visibility: wgpu::ShaderStages::FRAGMENT, ty, count: None }];
    let layout = &device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
    let entries = &[wgpu::BindGroupEntry { binding: 0, resource: scene.as_entire_binding() }];
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });

    let source = wgpu::ShaderSource::Wgsl((PixelRenderer::wgsl(0) + include_str!("wgpu_lamp.wgsl")).into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let layouts =
        wgpu::PipelineLayoutDescriptor { bind_group_layouts: &[Some(land), Some(layout)], ..Default::default() };
    let multiply = wgpu::BlendComponent { src_factor: wgpu::BlendFactor::Dst, ..wgpu::BlendComponent::REPLACE };
    let blend = Some(wgpu::BlendState { color: multiply, alpha: multiply });
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(&device.create_pipeline_layout(&layouts)),
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: Default::default(), buffers: &[] },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState { blend, ..format.into() })],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    (pipeline, scene, group)
}
