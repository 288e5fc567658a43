//! Reads back a pixel renderer's copy of the land, as a host's own shader sees it.
//!
//! It is drawn rather than computed, since the renderer works on devices that cannot compute.

use gouge_wgpu::PixelRenderer;

use crate::canvas::Canvas;
use crate::gpu::Gpu;
use crate::pipelines::{fragment, pipeline_layout, shader, vertices_only};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Uint;
/// The pixels that are read at once. A megabyte fits any device.
const PIECE: [u32; 2] = [2048, 512];

/// The GPU's copy of a level of this size, a byte a pixel: 0 empty, 128 destructible, 255
/// indestructible. It is empty if there is no copy, or the device is lost.
pub fn read_solidity(gpu: &Gpu, renderer: &PixelRenderer, [width, height]: [u32; 2]) -> Vec<u8> {
    let (Ok(layout), Ok(land)) = (renderer.bind_group_layout(), renderer.bind_group()) else { return Vec::new() };
    let device = &gpu.device;
    let module = &shader(device, "solidity", &[&PixelRenderer::wgsl(0), include_str!("solidity.wgsl")]);
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        layout: Some(&pipeline_layout(device, std::slice::from_ref(layout))),
        fragment: Some(fragment(module, None, &[Some(FORMAT.into())])),
        ..vertices_only(module, None, &[])
    });
    let texels_across = width.min(PIECE[0]).div_ceil(4);
    let canvas = Canvas::new(device, [texels_across, height.min(PIECE[1])], FORMAT);

    let mut shades = vec![0; width as usize * height as usize];
    for (row, band) in (0..).zip(shades.chunks_mut((width * PIECE[1]) as usize)) {
        for column in 0..width.div_ceil(PIECE[0]) {
            gpu.submit(|encoder| {
                let mut pass = canvas.pass(encoder, wgpu::Color::TRANSPARENT);
                pass.set_pipeline(&pipeline);
                pass.set_bind_group(0, land, &[]);
                let instance = row << 16 | column;
                pass.draw(0..3, instance..instance + 1);
            });
            let piece = gpu.read_texture(&canvas.texture);
            if piece.is_empty() {
                return Vec::new();
            }
            let left = (column * PIECE[0]) as usize;
            let kept = (width as usize - left).min(PIECE[0] as usize);
            for (line, drawn) in band.chunks_mut(width as usize).zip(piece.chunks(4 * texels_across as usize)) {
                line[left..][..kept].copy_from_slice(&drawn[..kept]);
            }
        }
    }
    shades
}

#[cfg(test)]
mod tests {
    use gouge::{Brush, Camera, Cursor, Edit, Layer, PixelTerrain};

    use super::*;

    #[test]
    fn a_level_of_several_ragged_pieces_is_read_whole() {
        let (gpu, size) = (Gpu::open().unwrap(), [PIECE[0] + 51, PIECE[1] + 33]);
        let mut terrain = PixelTerrain::builder().size(size).solid([9, 9, 9, 255]).build().unwrap();
        let seam = PIECE.map(|side| side as i32);
        terrain.carve(&Brush::circle(30), seam);
        terrain.apply(&Edit::fill(Brush::circle(9), seam, [1, 1, 1]).layer(Layer::Indestructible));
        let mut renderer = PixelRenderer::new(&gpu.device, wgpu::TextureFormat::Rgba8Unorm);
        assert!(read_solidity(&gpu, &renderer, size).is_empty());

        let (changes, camera) = (terrain.changes(&mut Cursor::new()), Camera::new([8, 8]));
        gpu.submit(|encoder| renderer.prepare(&gpu.device, &gpu.queue, encoder, changes, &camera)).unwrap();
        let shade = |at| terrain.layer(at).map_or(0, |layer| if layer == Layer::Destructible { 128 } else { 255 });
        let pixels = (0..size[1] as i32).flat_map(|y| (0..size[0] as i32).map(move |x| [x, y]));
        assert!(read_solidity(&gpu, &renderer, size).into_iter().eq(pixels.map(shade)));
    }
}
