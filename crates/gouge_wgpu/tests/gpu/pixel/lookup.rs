//! A user's own shader, reading the land through `PixelRenderer::wgsl`.

use gouge::{Brush, Layer, PixelTerrain};
use gouge_harness::Canvas;
use gouge_wgpu::{Error, PixelRenderer};

use super::levels::{Dice, edit, layered};
use super::screen::{Picture, Screen, UNORM};

/// The pixels that are drawn beyond each side of the level.
const MARGIN: i32 = 3;
const PAINT: &str = "
    @vertex fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
        return vec4(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
    }
    @fragment fn fragment(@builtin(position) place: vec4f) -> @location(0) vec4f {
        let pixel = vec2i(place.xy) - MARGIN;
        return vec4(f32(gouge_is_solid(pixel)), f32(gouge_is_indestructible(pixel)), 0.0, 1.0);
    }";

/// Paints what the shader finds, with the bindings in group 1. It needs no compute, so any device that draws can be checked.
#[track_caller]
pub fn assert_reads(screen: &Screen, terrain: &PixelTerrain) {
    let (gpu, renderer) = (&screen.gpu, &screen.renderer);
    let source = format!("{}const MARGIN = {MARGIN};{PAINT}", PixelRenderer::wgsl(1));
    let source = wgpu::ShaderSource::Wgsl(source.into());
    let module = &gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let bind_group_layouts = &[None, Some(renderer.bind_group_layout().unwrap())];
    let layout =
        gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() });
    let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(&layout),
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: Default::default(), buffers: &[] },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(UNORM.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    let canvas = Canvas::new(&gpu.device, terrain.size().map(|side| side + 2 * MARGIN as u32), UNORM);
    gpu.submit(|encoder| {
        let mut pass = canvas.pass(encoder, Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(1, renderer.bind_group().unwrap(), &[]);
        pass.draw(0..3, 0..1);
    });
    Picture::read(gpu, &canvas).assert_near(0, |at| match terrain.layer(at.map(|v| v - MARGIN)) {
        None => [0, 0, 0, 255],
        Some(Layer::Destructible) => [255, 0, 0, 255],
        Some(_) => [255, 255, 0, 255],
    });
}

#[test]
fn a_shader_reads_the_land_through_edits_and_new_levels() {
    let (mut screen, mut terrain, mut dice) = (Screen::new(), layered([333, 201]), Dice(12));
    assert!(matches!(screen.renderer.bind_group(), Err(Error::MissedChanges)));
    screen.follow(&terrain, &[]).unwrap();
    assert_reads(&screen, &terrain);
    (0..20).for_each(|_| edit(&mut terrain, &mut dice));
    screen.follow(&terrain, &[]).unwrap();
    assert_reads(&screen, &terrain);

    let mut other = PixelTerrain::builder().size([70, 130]).solid([9, 9, 9, 255]).build().unwrap();
    other.carve(&Brush::circle(20), [64, 64]);
    screen.follow(&other, &[]).unwrap();
    assert_reads(&screen, &other);
}
