//! The smallest complete program with snow: a ball rolls, and its mesh leaves a rut. A click clears it.

mod window;

use glam::{Mat4, Quat, Vec3, vec3};
use gouge::{Cursor, SoftGround};
use gouge_wgpu::{Capture, CaptureWindow, GroundOptions, GroundRenderer, GroundView, Target};

const RADIUS: f32 = 0.5;
const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// A striped unit sphere. Instance 0 is drawn for the capture, and instance 1 for the camera.
const BALL: &str = "
@group(0) @binding(0) var<uniform> to_clip: array<mat4x4f, 2>;
struct Vertex { @builtin(position) clip: vec4f, @location(0) point: vec3f }

@vertex fn vertex(@builtin(vertex_index) i: u32, @builtin(instance_index) view: u32) -> Vertex {
    let angle = vec2f(vec2(i / 2u % 65u, i / 130u + i % 2u)) * radians(180.0 / 32.0);
    let point = vec3(cos(angle.x) * sin(angle.y), cos(angle.y), sin(angle.x) * sin(angle.y));
    return Vertex(to_clip[view] * vec4(point, 1.0), point);
}

@fragment fn fragment(in: Vertex) -> @location(0) vec4f {
    return select(vec4(0.7, 0.06, 0.04, 1.0), vec4(0.9, 0.6, 0.1, 1.0), abs(in.point.y) < 0.3);
}";
const VERTICES: u32 = 130 * 32;

fn main() -> window::Result {
    window::run("Click to clear", |device, queue, format| {
        let mut ground = SoftGround::new([1000.0, 1000.0])?;
        let mut cursor = Cursor::new();
        let (target, options) = (Target::new(format).depth(DEPTH), GroundOptions::default());
        let mut renderer = GroundRenderer::new(device, queue, target, options, ground.changes(&mut cursor))?;

        let matrices = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size_of::<[Mat4; 2]>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let [press_ball, show_ball] = [None, Some(format)].map(|colour| ball(device, &matrices, colour));
        let path = |t: f32| vec3(500.0 + 4.0 * (0.5 * t).sin(), RADIUS + 0.12, 500.0 + 3.0 * (0.37 * t).cos());
        let (start, mut last, mut turn) = (std::time::Instant::now(), path(0.0), Quat::IDENTITY);
        let mut depth = depth_buffer(device, [1, 1]);

        Ok(move |frame: window::Frame| {
            let centre = path(start.elapsed().as_secs_f32());
            turn = (Quat::from_scaled_axis(Vec3::Y.cross(centre - last) / RADIUS) * turn).normalize();
            let model = Mat4::from_scale_rotation_translation(Vec3::splat(RADIUS), turn, centre);
            let (eye, aspect) = (vec3(500.0, 4.5, 507.0), frame.size[0] as f32 / frame.size[1] as f32);
            let camera = Mat4::perspective_rh(0.9, aspect, 0.1, 1000.0)
                * Mat4::look_at_rh(eye, vec3(500.0, 0.0, 500.5), Vec3::Y);

            // Earlier frames' prints reach the CPU copy, which keeps them for good.
            ground.merge(renderer.take_captures());
            if frame.pressed.is_some() {
                ground.clear();
            }

            let capture = Capture::new(centre, [2.0 * RADIUS; 2]).planes(1.0, 0.0).swept_from(last);
            let window = renderer.capture(&capture)?;
            let to_clip = [Mat4::from_cols_array_2d(&window.matrix()) * model, camera * model];
            frame.queue.write_buffer(&matrices, 0, bytemuck::bytes_of(&to_clip));
            let mut pass = renderer.begin_captures(frame.encoder);
            window.aim(&mut pass);
            press_ball(&mut pass);
            drop(pass);
            last = centre;

            renderer.set_foci([centre])?;
            let view = GroundView::new(camera.to_cols_array_2d(), eye);
            renderer.prepare(frame.device, frame.queue, frame.encoder, ground.changes(&mut cursor), &view)?;

            if depth.texture().size() != frame.view.texture().size() {
                depth = depth_buffer(frame.device, frame.size);
            }
            let mut pass = frame.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: frame.view,
                    depth_slice: None,
                    resolve_target: None,
                    ops: wgpu::Operations::default(),
                })],
                depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                    view: &depth,
                    depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard }),
                    stencil_ops: None,
                }),
                ..Default::default()
            });
            show_ball(&mut pass);
            renderer.render(&mut pass);
            Ok(())
        })
    })
}

/// What draws the ball: for the camera, or with no colour format for the capture.
fn ball(
    device: &wgpu::Device,
    matrices: &wgpu::Buffer,
    colour: Option<wgpu::TextureFormat>,
) -> impl Fn(&mut wgpu::RenderPass) + use<> {
    let source = wgpu::ShaderSource::Wgsl(BALL.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let targets = &[colour.map(Into::into)];
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: Default::default(), buffers: &[] },
        primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
        // The camera's pass has the same depth format and direction as the capture's.
        depth_stencil: Some(CaptureWindow::depth_stencil()),
        multisample: Default::default(),
        fragment: colour.map(|_| wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets,
        }),
        multiview_mask: None,
        cache: None,
    });
    let entries = &[wgpu::BindGroupEntry { binding: 0, resource: matrices.as_entire_binding() }];
    let layout = &pipeline.get_bind_group_layout(0);
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });
    let instance = u32::from(colour.is_some());
    move |pass| {
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..VERTICES, instance..instance + 1);
    }
}

fn depth_buffer(device: &wgpu::Device, [width, height]: [u32; 2]) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: DEPTH,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}
