//! Uploads that take their turn in the host's encoder.
//!
//! `Queue::write_buffer` runs before every command of the next submission, so two calls to
//! `prepare` in one submission would both see the second's data. A recorded copy keeps its place.

use std::sync::{Arc, Mutex};

use crate::device::{create, require_alive, require_limits};
use crate::error::Refusal;

/// A larger buffer, such as a whole level needs once, is not kept for reuse.
const KEPT_BYTES: u64 = 4 << 20;

/// Small, since a game may have hundreds of renderers that each send one uniform a frame.
const LEAST_BYTES: u64 = 4 << 10;

/// Mapped buffers, each of which comes back when the GPU has finished with it.
#[derive(Default)]
pub(crate) struct Staging {
    free: Arc<Mutex<Vec<wgpu::Buffer>>>,
}

impl Staging {
    /// A buffer that starts with `pieces`, end to end, for copies recorded in `encoder`. Each
    /// piece is a whole number of words, and they are not all empty.
    pub fn stage(
        &self,
        device: &wgpu::Device,
        encoder: &wgpu::CommandEncoder,
        pieces: &[&[u8]],
    ) -> Result<wgpu::Buffer, Refusal> {
        let size = pieces.iter().map(|piece| piece.len() as u64).sum::<u64>();
        let reused = self.free.lock().ok().and_then(|mut free| {
            let fit = free.iter().enumerate().filter(|(_, b)| b.size() >= size).min_by_key(|(_, b)| b.size())?.0;
            Some(free.swap_remove(fit))
        });
        let buffer = match reused {
            Some(buffer) => require_alive(device).map(|()| buffer)?,
            None => mapped(device, size)?,
        };
        let (mut view, mut at) = (buffer.get_mapped_range_mut(..size), 0);
        for piece in pieces {
            view.slice(at..at + piece.len()).copy_from_slice(piece);
            at += piece.len();
        }
        drop(view);
        buffer.unmap();
        if buffer.size() <= KEPT_BYTES {
            let (free, returning) = (self.free.clone(), buffer.clone());
            encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Write, .., move |mapped| {
                if let (Ok(()), Ok(mut free)) = (mapped, free.lock()) {
                    free.push(returning);
                }
            });
        }
        Ok(buffer)
    }

    /// Records a copy of `pieces`, end to end, to the start of `target`.
    pub fn write(
        &self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::Buffer,
        pieces: &[&[u8]],
    ) -> Result<(), Refusal> {
        let size = pieces.iter().map(|piece| piece.len() as u64).sum::<u64>();
        if size > 0 {
            let staged = self.stage(device, encoder, pieces)?;
            encoder.copy_buffer_to_buffer(&staged, 0, target, 0, size);
        }
        Ok(())
    }
}

/// A new buffer of at least this size. One that will be kept is rounded up, so that it suits later frames.
fn mapped(device: &wgpu::Device, size: u64) -> Result<wgpu::Buffer, Refusal> {
    require_limits!(device, max_buffer_size: size)?;
    let wanted = if size > KEPT_BYTES { size } else { size.next_power_of_two().max(LEAST_BYTES) };
    let descriptor = wgpu::BufferDescriptor {
        label: Some("gouge staging"),
        size: wanted.min(device.limits().max_buffer_size & !3),
        usage: wgpu::BufferUsages::MAP_WRITE | wgpu::BufferUsages::COPY_SRC,
        mapped_at_creation: true,
    };
    create(device, "a buffer to upload from", || device.create_buffer(&descriptor))
}
