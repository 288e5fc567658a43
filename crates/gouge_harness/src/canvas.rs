//! Something to draw on.

use gouge_wgpu::Target;

use crate::resources::flat_texture;

/// The attachments of a [`Target`], off screen.
pub struct Canvas {
    /// The finished picture. An sRGB one can also be viewed without that suffix.
    pub texture: wgpu::Texture,
    view: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    depth: Option<wgpu::TextureView>,
    far: f32,
}

impl Canvas {
    /// Makes the attachments.
    pub fn new(device: &wgpu::Device, size: [u32; 2], target: impl Into<Target>) -> Canvas {
        use wgpu::TextureUsages as Usage;
        let target = target.into();
        let texture = |format: wgpu::TextureFormat, sample_count, usage| {
            device.create_texture(&wgpu::TextureDescriptor {
                sample_count,
                view_formats: &[format.remove_srgb_suffix()],
                ..flat_texture("canvas", size, format, Usage::RENDER_ATTACHMENT | usage)
            })
        };
        let attachment =
            |format| texture(format, target.sample_count(), Usage::empty()).create_view(&Default::default());
        let picture = texture(target.colour_format(), 1, Usage::COPY_SRC | Usage::TEXTURE_BINDING);
        Canvas {
            view: picture.create_view(&Default::default()),
            texture: picture,
            multisampled: (target.sample_count() > 1).then(|| attachment(target.colour_format())),
            depth: target.depth_format().map(attachment),
            far: if target.is_depth_reversed() { 0.0 } else { 1.0 },
        }
    }

    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.texture.width(), self.texture.height()]
    }

    /// Begins a pass that clears the canvas.
    pub fn pass<'a>(&self, encoder: &'a mut wgpu::CommandEncoder, clear: wgpu::Color) -> wgpu::RenderPass<'a> {
        let store = wgpu::StoreOp::Store;
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: self.multisampled.as_ref().unwrap_or(&self.view),
                depth_slice: None,
                resolve_target: self.multisampled.as_ref().map(|_| &self.view),
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(clear), store },
            })],
            depth_stencil_attachment: self.depth.as_ref().map(|view| cleared_depth(view, self.far)),
            ..Default::default()
        })
    }
}

/// Begins a pass that clears `depth` to `far`, and the colour, if there is one, to transparent black.
pub fn depth_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    depth: &wgpu::TextureView,
    far: f32,
    colour: Option<&wgpu::TextureView>,
) -> wgpu::RenderPass<'a> {
    let colour = colour.map(|view| {
        Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() })
    });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: colour.as_slice(),
        depth_stencil_attachment: Some(cleared_depth(depth, far)),
        ..Default::default()
    })
}

fn cleared_depth(view: &wgpu::TextureView, far: f32) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(far), store: wgpu::StoreOp::Store });
    wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
}
