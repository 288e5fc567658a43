//! A device, and reading back from it.

use crate::resources::buffer;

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

    /// A lost device reports no errors, so this makes a harmless mistake and sees whether it is reported.
    pub(crate) fn is_lost(&self) -> bool {
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let empty = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Occlusion, count: 0 };
        _ = self.device.create_query_set(&empty);
        pollster::block_on(scope.pop()).is_none()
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
        if self.is_lost() {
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
