//! The public WGSL, in a mesh and a material that are not Gouge's.

use gouge_harness::shader;
use gouge_wgpu::{GroundRenderer, wgpu};

use super::host::*;
use super::pages::rut;

/// A point for each texel of a square 2.56 m a side. Its depth is its height, and its colour its normal.
const SOURCE: &str = "
struct Vertex { @builtin(position) clip: vec4f, @location(0) place: vec2f }

@vertex fn vertex(@builtin(vertex_index) index: u32) -> Vertex {
    let cell = vec2f(vec2(index % 128u, index / 128u)) + 0.5;
    let place = 2.0 + cell * 0.02;
    return Vertex(vec4((cell / 64.0 - 1.0) * vec2(1.0, -1.0), gouge_surface(place, 0.0).height, 1.0), place);
}

@fragment fn fragment(in: Vertex) -> @location(0) vec4f {
    let surface = gouge_surface(in.place, 0.0);
    return vec4(surface.normal.xz * 0.5 + 0.5, surface.pressed, surface.remaining);
}";

#[test]
fn ones_own_mesh_and_material_can_show_the_prints() {
    let mut host = Host::new(flat(20.0), [3.0, 0.3, 3.0]);
    host.ground.apply(&rut([2.4, 2.6], [4.0, 3.8])).unwrap();
    host.settle(&[]);
    let (device, renderer) = (&host.screen.gpu.device, &host.screen.renderer);
    let module = &shader(device, "material", &[&GroundRenderer::wgsl(1), SOURCE]);
    let bind_group_layouts = &[None, Some(renderer.bind_group_layout())];
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(
            &device
                .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() }),
        ),
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: Default::default(), buffers: &[] },
        primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::PointList, ..Default::default() },
        depth_stencil: Some(wgpu::DepthStencilState {
            depth_compare: Some(wgpu::CompareFunction::Greater),
            ..gouge_wgpu::CaptureWindow::depth_stencil()
        }),
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(wgpu::TextureFormat::Rgba8Unorm.into())],
        }),
        multiview_mask: None,
        cache: None,
    });
    let picture = host.screen.picture(|pass| {
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(1, renderer.bind_group(), &[]);
        pass.draw(0..(SIDE * SIDE) as u32, 0..1);
    });
    for (pixel, place) in places(gouge::Rect::new([100, 100], [SIDE as u32; 2])).enumerate() {
        let (height, [x, _, z]) = (host.ground.height(place).unwrap(), host.ground.normal(place).unwrap());
        assert!((picture.depths[pixel] - height).abs() < 5e-4, "at {place:?}");
        let expected = [x * 0.5 + 0.5, z * 0.5 + 0.5, LAYER - height, height];
        let colour = picture.colours[pixel].map(|channel| f32::from(channel) / 255.0);
        assert!(
            colour.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.01),
            "at {place:?}: {colour:?}, not {expected:?}"
        );
    }
}
