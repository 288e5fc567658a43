//! Gathers a frame's scattered writes into one upload, and one dispatch that puts them in place.
//!
//! wgpu puts a barrier between any two copies to a buffer, so a copy for each run costs several times
//! as much. What is left is nearly all the fixed cost of an upload and a pass.

use bytemuck::{Pod, Zeroable, cast_slice};
use gouge::internal::SIDE;

use super::copies::Copies;
use super::store::Store;
use crate::binding::{self, READ, WRITE};
use crate::device::{create, require_limits, require_workgroups};
use crate::error::Refusal;
use crate::shader::{Constant, Shader};
use crate::staging::Staging;

pub(super) const SCATTER: Shader = Shader::new("gouge scatter", &[include_str!("scatter.wgsl")]).with(&[&[
    Constant::U32("LANES", LANES),
    Constant::U32("TO_PAGES", TO_PAGES),
    Constant::U32("PAGE_SIDE", SIDE as u32),
]]);

/// The lanes that share the copying of one run.
const LANES: u32 = 128;
/// A larger upload, such as a whole level needs once, is not held for the frames that follow.
const KEPT_BYTES: u64 = 4 << 20;

/// One dispatch takes at most this many runs, and about this many words.
const BATCH_RUNS: usize = 65535;
const BATCH_WORDS: u64 = 4 << 20;
/// Room in a binding for each word of a batch. A word can be a run of its own, which takes 20 bytes. Copies
/// pad the rows of a narrow block, but those are few beside the planes of their tiles.
const BYTES_TO_A_WORD: u64 = 32;

/// Marks a place as a word of the colour pages rather than of the bit planes.
pub(super) const TO_PAGES: u32 = 1 << 31;

/// Words that land in rows of `width`, a page's row apart.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Run {
    /// The first word to write, and where its data starts among the words of the upload.
    place: u32,
    source: u32,
    words: u32,
    width: u32,
}

/// The writes of one frame. Their order is not kept, so two to one place must hold the same data.
#[derive(Default)]
pub(super) struct Writes {
    runs: Vec<Run>,
    data: Vec<u32>,
}

impl Writes {
    /// Writes consecutive words.
    pub fn words(&mut self, place: u32, words: &[u32]) {
        self.block(place, SIDE, words);
    }

    /// Writes a block of a page that is `width` words wide.
    pub fn block(&mut self, place: u32, width: usize, words: &[u32]) {
        self.runs.push(Run { place, source: self.data.len() as u32, words: words.len() as u32, width: width as u32 });
        self.data.extend_from_slice(words);
    }
}

#[derive(Clone)]
struct Kernel {
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::ComputePipeline,
    /// The buffers last bound, the upload first, and their group.
    bound: Option<([wgpu::Buffer; 3], wgpu::BindGroup)>,
}

/// Sends [`Writes`] to the GPU. Clones of an unused one share nothing but the pipeline.
#[derive(Clone)]
pub(super) struct Scatter {
    /// Without compute shaders each run is a copy of its own, which is slower and equal.
    kernel: Option<Kernel>,
    batch_words: u32,
}

impl Scatter {
    pub fn new(device: &wgpu::Device) -> Scatter {
        let room = Store::limit(device).min(device.limits().max_buffer_size);
        let batch_words = (room / BYTES_TO_A_WORD).clamp(1, BATCH_WORDS) as u32;
        Scatter { kernel: Kernel::new(device).ok(), batch_words }
    }

    /// Records the writes to the bit planes and the pages, empties them, and returns the bytes sent.
    pub fn flush(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        staging: &Staging,
        writes: &mut Writes,
        targets: [&Store; 2],
    ) -> Result<u64, Refusal> {
        let (mut sent, mut rest) = (0, &mut writes.runs[..]);
        while let Some(start) = rest.first().map(|run| run.source) {
            // A batch is as many runs as one dispatch and one binding can take. Its data starts at 0.
            let count = rest.partition_point(|run| run.source - start < self.batch_words).min(BATCH_RUNS);
            let runs = rest.split_off_mut(..count).unwrap_or_default();
            let data = &writes.data[start as usize..(runs[count - 1].source + runs[count - 1].words) as usize];
            runs.iter_mut().for_each(|run| run.source -= start);
            sent += (size_of_val(runs) + size_of_val(data)) as u64;
            match (&mut self.kernel, targets) {
                (Some(kernel), [Store::Buffer(bits), Store::Buffer(pages)]) => {
                    kernel.dispatch(device, encoder, staging, runs, data, [bits, pages])?;
                }
                _ => copies_of(runs, data).record(device, encoder, staging, targets)?,
            }
        }
        writes.runs.clear();
        writes.data.clear();
        writes.data.shrink_to(1 << 20);
        Ok(sent)
    }
}

impl Kernel {
    fn new(device: &wgpu::Device) -> Result<Kernel, Refusal> {
        require_workgroups(device, LANES, 0)?;
        require_limits!(device, max_storage_buffers_per_shader_stage: 3, max_compute_workgroups_per_dimension: BATCH_RUNS)?;
        create(device, SCATTER.label, || {
            let bindings = [READ, WRITE, WRITE].map(|ty| (wgpu::ShaderStages::COMPUTE, ty));
            let layout = binding::layout(device, SCATTER.label, &bindings);
            Kernel {
                pipeline: binding::compute(device, &SCATTER.compile(device), "scatter", &[&layout]),
                layout,
                bound: None,
            }
        })
    }

    fn dispatch(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        staging: &Staging,
        runs: &[Run],
        data: &[u32],
        [bits, pages]: [&wgpu::Buffer; 2],
    ) -> Result<(), Refusal> {
        let header = [runs.len() as u32, 0, 0, 0];
        let size = (size_of_val(&header) + size_of_val(runs) + size_of_val(data)) as u64;
        self.bound.take_if(|([upload, a, b], _)| upload.size() < size || a != bits || b != pages);
        let ([upload, ..], group) = match &mut self.bound {
            Some(bound) => bound,
            unbound => {
                // Room to spare for later frames, but little for a small piece.
                let roomy = size.next_power_of_two().min(size.next_multiple_of(1 << 18));
                let upload = binding::roomy_storage(device, "gouge upload", size, roomy)?;
                let resources = [&upload, bits, pages].map(|b| b.as_entire_binding());
                let group = create(device, "gouge upload", || binding::bind(device, &self.layout, resources))?;
                unbound.insert(([upload, bits.clone(), pages.clone()], group))
            }
        };
        staging.write(device, encoder, upload, &[cast_slice(&header), cast_slice(runs), cast_slice(data)])?;
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &*group, &[]);
        pass.dispatch_workgroups(runs.len() as u32, 1, 1);
        if size > KEPT_BYTES {
            self.bound = None;
        }
        Ok(())
    }
}

/// The kernel's work, as plain copies.
fn copies_of(runs: &[Run], data: &[u32]) -> Copies {
    let mut copies = Copies::default();
    for run in runs {
        let (target, place) = (usize::from(run.place & TO_PAGES != 0), run.place & !TO_PAGES);
        let rows = data[run.source as usize..][..run.words as usize].chunks(run.width as usize);
        (place..).step_by(SIDE).zip(rows).for_each(|(place, row)| copies.add(target, place, row));
    }
    copies
}
