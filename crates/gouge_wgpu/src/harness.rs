//! A device with no window, for Gouge's own command, tests and benchmarks. Unlike the renderers,
//! this submits and waits.

use crate::Target;
use crate::binding::{buffer, flat_texture};
use crate::device::require_alive;

/// No GPU could be opened.
#[derive(Debug, thiserror::Error)]
#[error(
    "no GPU adapter was found ({0}). Install your GPU's Vulkan driver, or Mesa's software one \
     (Debian and Ubuntu: apt-get install mesa-vulkan-drivers libvulkan1)"
)]
pub struct NoAdapter(String);

/// A device within the default limits, and its queue.
#[derive(Clone)]
pub struct Gpu {
    /// The device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
    /// What it runs on.
    pub adapter: wgpu::Adapter,
}

impl Gpu {
    /// Opens the fastest adapter, with no optional feature.
    pub fn open() -> Result<Gpu, NoAdapter> {
        Gpu::open_with(wgpu::Features::empty())
    }

    /// Opens the fastest adapter, with those of the `wanted` features that it has.
    pub fn open_with(wanted: wgpu::Features) -> Result<Gpu, NoAdapter> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(|e| NoAdapter(e.to_string()))?;
        let descriptor =
            wgpu::DeviceDescriptor { required_features: wanted & adapter.features(), ..Default::default() };
        let opened = pollster::block_on(adapter.request_device(&descriptor));
        let (device, queue) = opened.map_err(|error| NoAdapter(error.to_string()))?;
        Ok(Gpu { device, queue, adapter })
    }

    /// Whether the CPU does the drawing, which is far slower.
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Records commands and submits them.
    pub fn submit<T>(&self, record: impl FnOnce(&mut wgpu::CommandEncoder) -> T) -> T {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let result = record(&mut encoder);
        self.queue.submit([encoder.finish()]);
        result
    }

    /// Waits for everything submitted.
    pub fn wait(&self) {
        self.device.poll(wgpu::PollType::wait_indefinitely()).expect("the GPU stopped answering");
    }

    /// The `size` bytes that `copy` puts in the buffer that it is given, or none if the device is lost.
    pub fn read(&self, size: u64, copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer)) -> Vec<u8> {
        if require_alive(&self.device).is_err() {
            return Vec::new();
        }
        let target = buffer(&self.device, "read", size, wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
        self.submit(|encoder| copy(encoder, &target));
        target.map_async(wgpu::MapMode::Read, .., |_| {});
        self.wait();
        target.get_mapped_range(..).to_vec()
    }

    /// A whole buffer, as values.
    pub fn read_buffer<T: bytemuck::Pod>(&self, source: &wgpu::Buffer) -> Vec<T> {
        let size = source.size();
        let bytes = self.read(size, |encoder, target| encoder.copy_buffer_to_buffer(source, 0, target, 0, size));
        bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect()
    }

    /// A whole texture of four-byte texels, without row padding.
    pub fn read_texture(&self, texture: &wgpu::Texture) -> Vec<u8> {
        let (row, rows) = (4 * texture.width(), texture.height());
        let padded = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(padded), rows_per_image: None };
        let bytes = self.read(u64::from(padded) * u64::from(rows), |encoder, buffer| {
            let target = wgpu::TexelCopyBufferInfo { buffer, layout };
            encoder.copy_texture_to_buffer(texture.as_image_copy(), target, texture.size());
        });
        bytes.chunks(padded as usize).map(|line| &line[..row as usize]).collect::<Vec<_>>().concat()
    }
}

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
        let attachment = |format| texture(format, target.samples, Usage::empty()).create_view(&Default::default());
        let picture = texture(target.colour, 1, Usage::COPY_SRC | Usage::TEXTURE_BINDING);
        Canvas {
            view: picture.create_view(&Default::default()),
            texture: picture,
            multisampled: (target.samples > 1).then(|| attachment(target.colour)),
            depth: target.depth.map(attachment),
            far: if target.reversed { 0.0 } else { 1.0 },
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
            depth_stencil_attachment: self.depth.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(self.far), store }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}
