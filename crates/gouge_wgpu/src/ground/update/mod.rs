//! The compute pass that keeps the pages up to date, and the memory that they live in.

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};
use gouge::internal::Soils;
use wgpu::{BindingResource::TextureView, BindingType, TextureFormat, TextureSampleType, TextureUsages};

use super::capture::WindowJob;
pub(super) use super::constants::LANES;
use super::constants::{self, DEEPENED_SIDE};
use super::fields::Fields;
use super::pages::SURFACE_SIDE;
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

const DEPTH_BYTES: u64 = 4 * 64 * 64;
const SURFACE_BYTES: u64 = 8 * (SURFACE_SIDE * SURFACE_SIDE) as u64;
/// A slot has at most eight entries of the table.
const TABLE_BYTES: u64 = 64;
/// The most slots along the atlas's side: nine blocks of each must fit one dispatch.
const MAX_ACROSS: u64 = 85;

/// One frame's work.
#[derive(Default)]
pub(super) struct Jobs {
    /// Slots to zero.
    pub wipes: Vec<u32>,
    /// Entries of the table, each after its index.
    pub patches: Vec<[u32; 3]>,
    /// Squares of 32x32 depths: the column and row of each, and all their depths.
    pub places: Vec<[u32; 2]>,
    pub depths: Vec<u16>,
    /// Blocks to derive, packed as `block.wgsl` reads them.
    pub blocks: Vec<[u32; 2]>,
}

/// `Header` in `shared.wgsl`. The caller gives the fields from `fallen` to `reach`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    pub wipes: [u32; 2],
    pub patches: [u32; 2],
    pub places: [u32; 2],
    pub blocks: [u32; 2],
    pub depths: u32,
    pub fallen: u32,
    pub table_mask: u32,
    pub atlas_across: u32,
    pub blur: f32,
    pub texel: f32,
    pub reach: f32,
    pub serial: u32,
    pub windows: u32,
    pub spare: u32,
}

/// The pages' memory.
pub(super) struct Store {
    pub table: wgpu::Buffer,
    pub surfaces: wgpu::TextureView,
    depths: wgpu::Buffer,
    /// Slots across and down the atlas of surfaces.
    pub grid: [u32; 2],
    /// The entry points that derive its blocks, in order.
    derivation: &'static [&'static str],
}

impl Store {
    pub fn new(device: &wgpu::Device, budget: u64, soils: &Soils) -> Store {
        // Where walls slump, a slot keeps its depths both before and after.
        let (derivation, depth_bytes): (&[_], _) = match (soils.slumps(), soils.is_plain()) {
            (true, _) => (&["slump", "derive_slumped"], 2 * DEPTH_BYTES),
            (false, false) => (&["derive_rimmed"], DEPTH_BYTES),
            (false, true) => (&["derive_plain"], DEPTH_BYTES),
        };
        let widest = MAX_ACROSS.min((device.limits().max_texture_dimension_2d / SURFACE_SIDE).into());
        let afforded = budget / (depth_bytes + SURFACE_BYTES + TABLE_BYTES);
        let slots = afforded.max(64).min(widest * widest).min(binding::storage_limit(device) / depth_bytes);
        let grid = [slots.isqrt(), (slots / slots.isqrt()).min(widest)];
        let (slots, grid) = (grid[0] * grid[1], grid.map(|count| count as u32));
        let usage = TextureUsages::STORAGE_BINDING | TextureUsages::TEXTURE_BINDING;
        let size = grid.map(|count| count * SURFACE_SIDE);
        Store {
            table: binding::storage(device, "gouge page table", 8 * (4 * slots).next_power_of_two()),
            surfaces: binding::texture(device, "gouge surfaces", size, TextureFormat::Rgba16Float, usage),
            depths: binding::storage(device, "gouge depths", slots * depth_bytes),
            grid,
            derivation,
        }
    }

    pub fn slots(&self) -> usize {
        (self.grid[0] * self.grid[1]) as usize
    }

    pub fn memory(&self) -> u64 {
        self.slots() as u64 * SURFACE_BYTES + self.depths.size() + self.table.size()
    }
}

/// What an update reads and writes.
pub(super) struct Resources<'a> {
    pub store: &'a Store,
    pub fields: &'a Fields,
    pub captures: &'a wgpu::TextureView,
    pub results: &'a wgpu::Buffer,
    pub windows: &'a [WindowJob],
}

pub(super) struct Updater {
    layout: wgpu::BindGroupLayout,
    module: wgpu::ShaderModule,
    stages: [wgpu::ComputePipeline; 2],
    /// The stages that follow those, which depend on the level's soils, and their entry points.
    derivation: (Vec<wgpu::ComputePipeline>, &'static [&'static str]),
    /// Where captures have deepened the pages, and in which update.
    deepened: wgpu::Buffer,
    serial: u32,
    bound: Option<Bound>,
    /// This update's windows, a row of workgroups at a time.
    rows: Vec<WindowJob>,
    pub jobs: Jobs,
}

struct Bound {
    upload: wgpu::Buffer,
    /// The table stands for the whole level: a new level has a new one.
    table: wgpu::Buffer,
    results: wgpu::Buffer,
    captures: wgpu::TextureView,
    group: wgpu::BindGroup,
}

impl Updater {
    pub fn new(device: &wgpu::Device) -> Updater {
        let surfaces = BindingType::StorageTexture {
            access: wgpu::StorageTextureAccess::WriteOnly,
            format: TextureFormat::Rgba16Float,
            view_dimension: wgpu::TextureViewDimension::D2,
        };
        let captures = binding::sampled(TextureSampleType::Depth);
        let bindings = [READ, READ, WRITE, WRITE, WRITE, surfaces, captures, EXACT, EXACT, UNIFORM, FILTERED, WRITE];
        let layout =
            binding::layout(device, "gouge ground update", &bindings.map(|ty| (wgpu::ShaderStages::COMPUTE, ty)));
        let module = UPDATE.compile(device);
        let stages = ["reset", "merge"].map(|entry| binding::compute(device, &module, entry, &[&layout]));
        let (deepened, jobs) =
            (binding::storage(device, "gouge deepened cells", 4 * DEEPENED_SIDE * DEEPENED_SIDE), Jobs::default());
        Updater {
            layout,
            module,
            stages,
            derivation: Default::default(),
            deepened,
            serial: 0,
            bound: None,
            rows: Vec::new(),
            jobs,
        }
    }

    /// Records the jobs as one upload and one pass, empties them, and returns the bytes sent.
    pub fn run(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        staging: &Staging,
        mut header: Header,
        resources: &Resources,
    ) -> Result<u64, Refusal> {
        let entries = resources.store.derivation;
        if entries != self.derivation.1 {
            let stage = |entry: &&str| binding::compute(device, &self.module, entry, &[&self.layout]);
            self.derivation = (create(device, UPDATE.label, || entries.iter().map(stage).collect())?, entries);
        }
        // A lane merges one texel, and a word of the result holds two.
        let workgroups = |window: &WindowJob| (2 * window.result_words()).div_ceil(LANES as usize);
        let longest = resources.windows.iter().map(workgroups).max().unwrap_or(0);
        let across = longest.min(MAX_ROW).max(self.jobs.places.len().isqrt());
        self.rows.clear();
        for window in resources.windows {
            let firsts = (0..workgroups(window) as u32).step_by(across);
            self.rows.extend(firsts.map(|first_group| WindowJob { first_group, ..*window }));
        }
        let (jobs, windows) = (&self.jobs, &self.rows[..]);
        let groups = [
            [jobs.wipes.len().max(jobs.patches.len().div_ceil(LANES as usize)), 1],
            [across, windows.len() + jobs.places.len().div_ceil(across.max(1))],
            [jobs.blocks.len(), 1],
        ];
        if groups.iter().all(|[count, _]| *count == 0) {
            return Ok(0);
        }
        require_limits!(device, max_compute_workgroups_per_dimension: groups.into_iter().flatten().fold(0, usize::max))?;
        let lists: [&[u8]; 5] = [
            cast_slice(&jobs.wipes),
            cast_slice(&jobs.patches),
            cast_slice(&jobs.places),
            cast_slice(&jobs.blocks),
            cast_slice(&jobs.depths),
        ];
        let mut size = size_of::<Header>() + size_of_val(windows);
        let starts = lists.map(|list| {
            size += list.len();
            ((size - list.len()) / 4) as u32
        });
        let counts = [jobs.wipes.len(), jobs.patches.len(), jobs.places.len(), jobs.blocks.len()];
        [header.wipes, header.patches, header.places, header.blocks] =
            [0, 1, 2, 3].map(|i| [counts[i] as u32, starts[i]]);
        self.serial = self.serial.wrapping_add(1);
        (header.depths, header.serial, header.windows) = (starts[4], self.serial, windows.len() as u32);

        let size = size as u64;
        self.bound.take_if(|bound| bound.upload.size() < size || !bound.binds(resources));
        let bound = match &mut self.bound {
            Some(bound) => bound,
            unbound => unbound.insert(Bound::new(device, &self.layout, &self.deepened, size, resources)?),
        };
        let [a, b, c, d, e] = lists;
        staging.write(device, encoder, &bound.upload, &[bytes_of(&header), cast_slice(windows), a, b, c, d, e])?;
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_bind_group(0, &bound.group, &[]);
        let derivation = self.derivation.0.iter().map(|stage| (stage, groups[2]));
        for (stage, [x, y]) in self.stages.iter().zip(groups).chain(derivation).filter(|(_, [count, _])| *count > 0) {
            pass.set_pipeline(stage);
            pass.dispatch_workgroups(x as u32, y as u32, 1);
        }
        // What paging in a whole level needed is not worth holding for the frames that follow.
        if size > 4 << 20 {
            (self.bound, self.jobs) = (None, Jobs::default());
        }
        let Jobs { wipes, patches, places, depths, blocks } = &mut self.jobs;
        wipes.clear();
        patches.clear();
        places.clear();
        depths.clear();
        blocks.clear();
        Ok(size)
    }
}

impl Bound {
    fn binds(&self, resources: &Resources) -> bool {
        self.table == resources.store.table
            && self.results == *resources.results
            && self.captures == *resources.captures
    }

    fn new(
        device: &wgpu::Device,
        layout: &wgpu::BindGroupLayout,
        deepened: &wgpu::Buffer,
        size: u64,
        resources: &Resources,
    ) -> Result<Bound, Refusal> {
        let Resources { store, fields, captures, results, .. } = *resources;
        let upload = binding::roomy_storage(device, "gouge ground upload", size, size.next_multiple_of(1 << 19))?;
        let [a, b, c, d, e] = [&upload, &upload, &store.table, &store.depths, results].map(|b| b.as_entire_binding());
        let [f, g, h, i] = [&store.surfaces, captures, &fields.bare, &fields.layer].map(TextureView);
        let (j, k) = (fields.soils.soils.as_entire_binding(), TextureView(&fields.soils.shares));
        let all = [a, b, c, d, e, f, g, h, i, j, k, deepened.as_entire_binding()];
        let group = create(device, UPDATE.label, || binding::bind(device, layout, all))?;
        Ok(Bound { upload, table: store.table.clone(), results: results.clone(), captures: captures.clone(), group })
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
        assert_layout!(&source, "Header", Header: wipes patches places blocks depths fallen table_mask atlas_across blur texel reach serial windows spare);
        assert_layout!(&source, "Window", WindowJob: anchor result_size offset atlas size sweep rise low span result caps first_group spare);
        assert_layout!(&source, "GougeAnchor", Anchor: bare_whole layer_whole bare_fraction layer_fraction bare_step layer_step texel spare);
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
