//! What the GPU takes for each row's commands when they do no work of ours.

use anyhow::{Result, ensure};
use gouge_harness::{Canvas, bind, buffer, compute, fragment, shader, vertices_only};
use gouge_wgpu::Target;
use gouge_wgpu::wgpu::util::{BufferInitDescriptor, DeviceExt};
use gouge_wgpu::wgpu::{self, BufferUsages as Usage};

use crate::bench::Bench;
use crate::depth;
use crate::figure::{Figure, Timing};
use crate::game::{FORMAT, SCREEN};
use crate::timer::Sampler;

/// About what a frame of ten blasts, or of 16 walkers, sends.
const UPLOAD_BYTES: u64 = 20_000;
/// Sixteen windows of 76x76 texels.
const READ_BACK_BYTES: u64 = 16 * 76 * 76 * 2;
const PATCHES: u32 = 30 * 18;

pub fn all(bench: &Bench, name: &str) -> Result<Vec<Figure>> {
    let timer = bench.timer()?;
    let module = shader(&timer.gpu.device, "floor", &[include_str!("floor.wgsl")]);
    let timings = computing(timer, &module)?.into_iter().chain(drawing(timer, &module)?);
    Ok(timings.map(|(suffix, timing)| Figure::new(format!("{name}{suffix}"), timing)).collect())
}

fn time(timer: &Sampler, record: impl Fn(&mut wgpu::CommandEncoder)) -> Result<Timing> {
    timer.measure(|_| {
        timer.sample(|encoder| {
            record(encoder);
            Ok(())
        })
    })
}

fn computing(timer: &Sampler, module: &wgpu::ShaderModule) -> Result<Vec<(&'static str, Timing)>> {
    let device = &timer.gpu.device;
    let pipeline = compute(device, module, "stream", None);
    let storage = Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST;
    let [motions, looks] = [16, 8].map(|bytes| buffer(device, "floor", bytes << 23, storage));
    let group = bind(device, &pipeline.get_bind_group_layout(0), [&motions, &looks].map(|b| b.as_entire_binding()));
    let staged = buffer(device, "floor", UPLOAD_BYTES, Usage::MAP_WRITE | Usage::COPY_SRC);
    let read = buffer(device, "floor", READ_BACK_BYTES, Usage::MAP_READ | Usage::COPY_DST);
    let pass = |encoder: &mut wgpu::CommandEncoder, dispatches: &[u32]| {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        dispatches.iter().for_each(|&groups| pass.dispatch_workgroups(groups, 1, 1));
    };
    let update = |encoder: &mut wgpu::CommandEncoder, dispatches: &[u32]| {
        encoder.copy_buffer_to_buffer(&staged, 0, &looks, 0, UPLOAD_BYTES);
        pass(encoder, dispatches);
    };
    let round_trip = |encoder: &mut wgpu::CommandEncoder| {
        update(encoder, &[1; 3]);
        encoder.copy_buffer_to_buffer(&motions, 0, &read, 0, READ_BACK_BYTES);
    };
    let timings = vec![
        ("", time(timer, |_| {})?),
        ("_pass", time(timer, |encoder| pass(encoder, &[1]))?),
        ("_update", time(timer, |encoder| update(encoder, &[1]))?),
        ("_round_trip", time(timer, round_trip)?),
        ("_particles", time(timer, |encoder| update(encoder, &[(1 << 20) / 256]))?),
        ("_particles_8m", time(timer, |encoder| update(encoder, &[(8 << 20) / 256]))?),
    ];
    let untouched = timer.gpu.read_buffer::<u32>(&motions).into_iter().filter(|&word| word == 0).count();
    ensure!(untouched == 0, "the pass left {untouched} words of the particles untouched");
    Ok(timings)
}

fn drawing(timer: &Sampler, module: &wgpu::ShaderModule) -> Result<Vec<(&'static str, Timing)>> {
    let device = &timer.gpu.device;
    let pipeline = |vertex, blend, depth_stencil| {
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            depth_stencil,
            fragment: Some(fragment(module, None, &[Some(wgpu::ColorTargetState { blend, ..FORMAT.into() })])),
            ..vertices_only(module, Some(vertex), &[])
        })
    };
    let screen = pipeline("screen", Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING), None);
    let patches = pipeline("patches", None, Some(gouge_wgpu::CaptureWindow::depth_stencil()));
    let quad = |i: u16| [0, 32, 33, 0, 33, 1].map(|corner| (i / 4 % 16 * 32) + i / 64 * 4 + i % 4 + corner);
    let indices = Vec::from_iter((0..256).flat_map(quad));
    let contents = bytemuck::cast_slice(&indices);
    let index_buffer = device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage: Usage::INDEX });
    let canvas = Canvas::new(device, SCREEN, FORMAT);
    let deep = Canvas::new(device, SCREEN, Target::new(FORMAT).depth(depth::FORMAT));

    let fill = time(timer, |encoder| {
        let mut pass = canvas.pass(encoder, wgpu::Color::BLACK);
        pass.set_pipeline(&screen);
        pass.draw(0..3, 0..1);
    })?;
    let mesh = time(timer, |encoder| {
        let mut pass = deep.pass(encoder, wgpu::Color::BLACK);
        pass.set_pipeline(&patches);
        pass.set_index_buffer(index_buffer.slice(..), wgpu::IndexFormat::Uint16);
        pass.draw_indexed(0..indices.len() as u32, 0, 0..PATCHES);
    })?;
    for (canvas, thirds) in [(&canvas, 3), (&deep, 2)] {
        let white = timer.gpu.read_texture(&canvas.texture).chunks(4).filter(|pixel| pixel[0] == 255).count() as u32;
        ensure!(3 * white == thirds * SCREEN[0] * SCREEN[1], "{white} pixels are drawn, and not {thirds} thirds");
    }
    Ok(vec![("_fill", fill), ("_mesh", mesh)])
}
