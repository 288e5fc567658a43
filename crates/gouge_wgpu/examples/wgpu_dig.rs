//! The smallest complete program: a level in a window, and the left mouse button digs.

mod window;

use gouge::{Brush, Camera, Cursor};
use gouge_wgpu::PixelRenderer;

fn main() -> window::Result {
    window::run("Click to dig", |device, _, format| {
        let mut terrain = gouge::samples::caves();
        let mut renderer = PixelRenderer::new(device, format);
        let mut cursor = Cursor::new();
        let spade = Brush::circle(24);

        Ok(move |frame: window::Frame| {
            let camera = Camera::new(frame.size).with_centre([1024.0, 600.0]);
            if let Some(mouse) = frame.pressed {
                terrain.carve(&spade, camera.at(mouse));
            }
            renderer.prepare(frame.device, frame.queue, frame.encoder, terrain.changes(&mut cursor), &camera)?;

            let mut pass = frame.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: frame.view,
                    depth_slice: None,
                    resolve_target: None,
                    ops: wgpu::Operations::default(),
                })],
                ..Default::default()
            });
            renderer.render(&mut pass);
            Ok(())
        })
    })
}
