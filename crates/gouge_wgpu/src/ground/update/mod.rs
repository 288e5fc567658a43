//! The compute pass that keeps the pages of prints up to date.
//!
//! A frame's jobs go up as one buffer: a header, the captures' windows, and then each list. One pass
//! runs the stages over it, since an upload and a pass cost more than most frames' work does.

use std::sync::{Arc, Mutex, PoisonError};

use bytemuck::{bytes_of, cast_slice};
use wgpu::{BindingResource::TextureView, BindingType, TextureFormat, TextureSampleType};

use super::capture::Captures;
use super::constants::{self, DEEPENED_SIDE, LANES};
use super::jobs::{Header, Jobs, WindowJob};
use super::level::Level;
use crate::binding::{self, EXACT, FILTERED, READ, UNIFORM, WRITE};
use crate::device::{create, require_limits};
use crate::error::Refusal;
use crate::shader::Shader;
use crate::staging::Staging;

pub(super) const UPDATE: Shader = Shader::finite(
    "gouge ground update",
    &[
        include_str!("../anchor.wgsl"),
        include_str!("../fields.wgsl"),
        include_str!("../soils.wgsl"),
        include_str!("../pages/table.wgsl"),
        include_str!("shared.wgsl"),
        include_str!("ingest.wgsl"),
        include_str!("merge.wgsl"),
        include_str!("block.wgsl"),
        include_str!("ragged.wgsl"),
        include_str!("slump.wgsl"),
        include_str!("derive.wgsl"),
    ],
)
.with(&[constants::UPDATE]);

/// The workgroup memory of the largest stage: `derive`'s, with each variable rounded up to 16 bytes.
pub(super) const WORKGROUP_BYTES: u32 = 16_320;

/// The most workgroups in a window's row. A dispatch is as wide as its longest row, so this keeps it within
/// the device's limit, and bounds the work that one large window wastes in the rows of small ones.
const MAX_ROW: usize = 128;

/// A word for each cell of `deepened` in `shared.wgsl`.
const DEEPENED_BYTES: u64 = 4 * DEEPENED_SIDE * DEEPENED_SIDE;
/// The upload buffer doubles, and then grows in steps of this many bytes.
const UPLOAD_STEP: u64 = 1 << 19;
/// What paging in a whole level needs is not worth holding for the frames that follow. Past this, it is freed.
const MOST_KEPT_BYTES: u64 = 4 << 20;

/// The pipelines, which siblings share.
struct Stages {
    layout: wgpu::BindGroupLayout,
    module: wgpu::ShaderModule,
    reset: wgpu::ComputePipeline,
    merge: wgpu::ComputePipeline,
    /// Each derivation that any of them has needed, by its entry points.
    derivations: Mutex<Vec<(&'static [&'static str], Vec<wgpu::ComputePipeline>)>>,
}

pub(super) struct Updater {
    stages: Arc<Stages>,
    /// The stages that follow those, which depend on the level's soils, and their entry points.
    derivation: Vec<wgpu::ComputePipeline>,
    derivation_entries: &'static [&'static str],
    /// Where captures have deepened the pages, and in which update.
    deepened: wgpu::Buffer,
    serial: u32,
    bound: Option<Bound>,
    /// This update's windows, a row of workgroups at a time.
    rows: Vec<WindowJob>,
    pub jobs: Jobs,
}

/// The pass's bind group, with the upload buffer that it reads and what else it was made for.
struct Bound {
    group: wgpu::BindGroup,
    upload: wgpu::Buffer,
    /// The table stands for the whole level: a new level has a new one.
    table: wgpu::Buffer,
    target: wgpu::TextureView,
    results: wgpu::Buffer,
}

impl Stages {
    fn new(device: &wgpu::Device) -> Stages {
        let surfaces = BindingType::StorageTexture {
            access: wgpu::StorageTextureAccess::WriteOnly,
            format: TextureFormat::Rgba16Float,
            view_dimension: wgpu::TextureViewDimension::D2,
        };
        let captures = binding::sampled(TextureSampleType::Depth);
        let bindings = [READ, READ, WRITE, WRITE, WRITE, surfaces, captures, EXACT, EXACT, UNIFORM, FILTERED, WRITE];
        let layout = binding::layout(device, UPDATE.label, &bindings.map(|ty| (wgpu::ShaderStages::COMPUTE, ty)));
        let module = UPDATE.compile(device);
        Stages {
            reset: binding::compute(device, &module, "reset", &[&layout]),
            merge: binding::compute(device, &module, "merge", &[&layout]),
            layout,
            module,
            derivations: Mutex::default(),
        }
    }
}

impl Updater {
    pub fn new(device: &wgpu::Device, sibling: Option<&Updater>) -> Updater {
        Updater {
            stages: sibling.map_or_else(|| Arc::new(Stages::new(device)), |sibling| sibling.stages.clone()),
            derivation: Vec::new(),
            derivation_entries: &[],
            deepened: binding::storage(device, "gouge deepened cells", DEEPENED_BYTES),
            serial: 0,
            bound: None,
            rows: Vec::new(),
            jobs: Jobs::default(),
        }
    }

    /// Records the jobs as one upload and one pass, empties them, and returns the bytes sent.
    pub fn run(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        staging: &Staging,
        level: &Level,
        captures: &Captures,
    ) -> Result<u64, Refusal> {
        self.choose_derivation(device, level.layers.store.derivation)?;
        // `reset` takes a workgroup for each wipe, and a lane for each edit of the table.
        let resets = [self.jobs.wipes.len().max(self.jobs.table_edits.len().div_ceil(LANES as usize)), 1];
        let merges = self.lay_out_merges(&captures.windows);
        let blocks = [self.jobs.blocks.len(), 1];
        let widest = resets[0].max(merges[0]).max(blocks[0]);
        if widest == 0 {
            return Ok(0);
        }
        require_limits!(device, max_compute_workgroups_per_dimension: widest.max(merges[1]))?;

        self.serial = self.serial.wrapping_add(1);
        let (header, size) = self.locate_lists(level.header());
        let bound = match self.bound.take() {
            Some(bound) if bound.serves(size, level, captures) => bound,
            _ => self.bind(device, size, level, captures)?,
        };
        let upload = [
            bytes_of(&header),
            cast_slice(&self.rows),
            cast_slice(&self.jobs.wipes),
            cast_slice(&self.jobs.table_edits),
            cast_slice(&self.jobs.places),
            cast_slice(&self.jobs.blocks),
            cast_slice(&self.jobs.depths),
            cast_slice(&self.jobs.rises),
        ];
        staging.write(device, encoder, &bound.upload, &upload)?;

        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_bind_group(0, &bound.group, &[]);
        let derivation = self.derivation.iter().map(|stage| (stage, blocks));
        for (stage, [across, down]) in
            [(&self.stages.reset, resets), (&self.stages.merge, merges)].into_iter().chain(derivation)
        {
            if across > 0 {
                pass.set_pipeline(stage);
                pass.dispatch_workgroups(across as u32, down as u32, 1);
            }
        }
        if size > MOST_KEPT_BYTES {
            self.jobs = Jobs::default();
        } else {
            self.jobs.clear();
            self.bound = Some(bound);
        }
        Ok(size)
    }

    fn choose_derivation(&mut self, device: &wgpu::Device, entries: &'static [&'static str]) -> Result<(), Refusal> {
        if entries != self.derivation_entries {
            let Stages { module, layout, derivations, .. } = &*self.stages;
            let mut derivations = derivations.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some((_, made)) = derivations.iter().find(|(made_for, _)| *made_for == entries) {
                self.derivation = made.clone();
            } else {
                let stage = |entry: &&str| binding::compute(device, module, entry, &[layout]);
                self.derivation = create(device, UPDATE.label, || entries.iter().map(stage).collect())?;
                derivations.push((entries, self.derivation.clone()));
            }
            self.derivation_entries = entries;
        }
        Ok(())
    }

    /// `merge` is one grid of workgroups: first rows for the windows, then a workgroup for each uploaded
    /// square. Lists each window once for each of its rows, and returns the grid's size.
    fn lay_out_merges(&mut self, windows: &[WindowJob]) -> [usize; 2] {
        // A lane merges one texel, and a word of the result holds two.
        let workgroups = |window: &WindowJob| (2 * window.result_words()).div_ceil(LANES as usize);
        let longest = windows.iter().map(workgroups).max().unwrap_or(0);
        let squares = self.jobs.places.len();
        let across = longest.min(MAX_ROW).max(squares.isqrt());
        self.rows.clear();
        for window in windows {
            let firsts = (0..workgroups(window) as u32).step_by(across);
            self.rows.extend(firsts.map(|first_group| WindowJob { first_group, ..*window }));
        }
        [across, self.rows.len() + squares.div_ceil(across.max(1))]
    }

    /// Completes the level's header with where each list lies in the upload, and gives the upload's size.
    fn locate_lists(&self, header: Header) -> (Header, u64) {
        fn append<T>(size: &mut usize, list: &[T]) -> [u32; 2] {
            let first_word = *size / 4;
            *size += size_of_val(list);
            [list.len() as u32, first_word as u32]
        }
        let mut size = size_of::<Header>();
        let [windows, _] = append(&mut size, &self.rows);
        let wipes = append(&mut size, &self.jobs.wipes);
        let patches = append(&mut size, &self.jobs.table_edits);
        let places = append(&mut size, &self.jobs.places);
        let blocks = append(&mut size, &self.jobs.blocks);
        let [_, depths] = append(&mut size, &self.jobs.depths);
        let [_, rises] = append(&mut size, &self.jobs.rises);
        (Header { windows, wipes, patches, places, blocks, depths, rises, serial: self.serial, ..header }, size as u64)
    }

    fn bind(&self, device: &wgpu::Device, size: u64, level: &Level, captures: &Captures) -> Result<Bound, Refusal> {
        let (store, fields) = (&level.layers.store, &level.fields);
        // The shader's struct ends in an array of windows, and a binding must have room for one of them.
        let size = size.max((size_of::<Header>() + size_of::<WindowJob>()) as u64);
        let upload = binding::roomy_storage(
            device,
            "gouge ground upload",
            size,
            size.next_power_of_two().min(size.next_multiple_of(UPLOAD_STEP)),
        )?;
        // In the order of `shared.wgsl`, which views the upload both as structs and as words.
        let resources = [
            upload.as_entire_binding(),
            upload.as_entire_binding(),
            store.table.as_entire_binding(),
            store.depths.as_entire_binding(),
            captures.results.as_entire_binding(),
            TextureView(&store.surfaces),
            TextureView(&captures.target),
            TextureView(&fields.bare),
            TextureView(&fields.layer),
            fields.soils.soils.as_entire_binding(),
            TextureView(&fields.soils.shares),
            self.deepened.as_entire_binding(),
        ];
        let group = create(device, UPDATE.label, || binding::bind(device, &self.stages.layout, resources))?;
        Ok(Bound {
            group,
            upload,
            table: store.table.clone(),
            target: captures.target.clone(),
            results: captures.results.clone(),
        })
    }
}

impl Bound {
    fn serves(&self, size: u64, level: &Level, captures: &Captures) -> bool {
        let is_same = self.table == level.layers.store.table
            && self.target == captures.target
            && self.results == captures.results;
        is_same && self.upload.size() >= size
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ground::fields::Anchor;
    use crate::layout_test::assert_layout;

    #[test]
    fn the_upload_matches_the_shader() {
        let source = UPDATE.source();
        assert_layout!(&source, "Header", Header: wipes patches places blocks depths fallen table_mask atlas_across blur texel reach serial windows rises);
        assert_layout!(&source, "Window", WindowJob: anchor result_size offset atlas size sweep rise low span result caps first_group rises);
        assert_layout!(&source, "GougeAnchor", Anchor: bare_whole layer_whole bare_fraction layer_fraction bare_step layer_step texel piled spare);
        assert_eq!(crate::layout_test::members(&source, "Frame")[1].1, size_of::<Header>());
    }

    #[test]
    fn the_workgroup_memory_is_that_of_the_largest_stage() {
        let module = naga::front::wgsl::parse_str(&UPDATE.source()).unwrap();
        let info = naga::valid::Validator::new(Default::default(), Default::default()).validate(&module).unwrap();
        let bytes = |stage| {
            let used = module.global_variables.iter().filter(|(handle, global)| {
                global.space == naga::AddressSpace::WorkGroup && !info.get_entry_point(stage)[*handle].is_empty()
            });
            used.map(|(_, global)| module.types[global.ty].inner.size(module.to_ctx()).next_multiple_of(16))
                .sum::<u32>()
        };
        assert_eq!((0..module.entry_points.len()).map(bytes).max(), Some(WORKGROUP_BYTES));
    }
}
