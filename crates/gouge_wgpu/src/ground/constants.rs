//! The numbers that the ground's Rust and WGSL share, and the lists that hand them to the shaders.

use gouge::internal::{DEPTH_UNIT, MAX_BLUR_TEXELS, MAX_DEPTH, MAX_SOILS, RISE_UNIT, SIDE, tuning};

use crate::shader::Constant::{self, F32, Int, U32};

/// The coarsest level of pages. Each level's texels are twice as wide as those of the one before.
pub(super) const TOP_LEVEL: u32 = 5;
/// A page's surface has a border of one texel, for filtering.
pub(super) const SURFACE_SIDE: u32 = SIDE as u32 + 2;
/// A surface is derived in 3x3 blocks of this side, a workgroup to each.
pub(super) const BLOCK: i32 = SURFACE_SIDE as i32 / 3;
/// The lanes of the workgroups of each stage of an update.
pub(super) const LANES: u32 = 256;
/// The side of the grid of cells in which captures mark what they have deepened.
pub(super) const DEEPENED_SIDE: u64 = 128;
/// The most points that detail is kept round.
pub(super) const MAX_FOCI: usize = 16;
/// Stains share the table of prints, at levels from this one up.
pub(super) const STAIN_LEVELS: u32 = 8;
/// And moved soil, from this one.
pub(super) const MOVED_LEVELS: u32 = 16;
/// And puddles, from this one.
pub(super) const PUDDLE_LEVELS: u32 = 24;
/// An artist's textures: two for each soil, and the bare ground's.
pub(super) const MAX_TEXTURES: usize = 2 * MAX_SOILS + 1;
/// The most rings that spread at once from what wades.
pub(super) const MAX_WAKES: usize = 24;
/// The most lamps of a light.
pub(super) const MAX_LAMPS: usize = 4;
/// Water can be seen through on the patches of levels up to this, whose vertices are as close as the cells of puddles.
pub(super) const CLEAR_LEVEL: u32 = 2;
/// What a window has in place of a list of rises, where no soil has been moved.
pub(super) const NO_RISES: u32 = u32::MAX;
/// A patch's vertex has its column in this many low bits of its index, and its row above them.
pub(super) const COLUMN_BITS: u32 = 5;
/// The flood's height where there is none.
pub(super) const NO_FLOOD: f32 = -1e30;

/// For `surface.wgsl` and what goes with it. These land in hosts' shaders, so each has the prefix.
pub(super) const SURFACE: &[Constant] = &[
    U32("GOUGE_PAGE_SIDE", SIDE as u32),
    U32("GOUGE_PAGE_SHIFT", SIDE.ilog2()),
    U32("GOUGE_SURFACE_SIDE", SURFACE_SIDE),
    U32("GOUGE_TOP_LEVEL", TOP_LEVEL),
    U32("GOUGE_MAX_FOCI", MAX_FOCI as u32),
    U32("GOUGE_STAIN_LEVELS", STAIN_LEVELS),
    U32("GOUGE_MOVED_LEVELS", MOVED_LEVELS),
    F32("GOUGE_RISE_UNIT", RISE_UNIT as f32),
    F32("GOUGE_NO_FLOOD", NO_FLOOD),
    U32("GOUGE_PUDDLE_LEVELS", PUDDLE_LEVELS),
    U32("GOUGE_MAX_TEXTURES", MAX_TEXTURES as u32),
    U32("GOUGE_MAX_WAKES", MAX_WAKES as u32),
    U32("GOUGE_MAX_LAMPS", MAX_LAMPS as u32),
    F32("GOUGE_RISES_TO_A_CLUMP", tuning::RISES_TO_A_CLUMP as f32),
    F32("GOUGE_CLUMPS_TRODDEN", tuning::CLUMPS_TRODDEN),
    F32("GOUGE_SHOULDER", tuning::SHOULDER),
    F32("GOUGE_WIDEST_SHOULDER", tuning::WIDEST_SHOULDER),
];

/// For `draw/mesh.wgsl`.
pub(super) const MESH: &[Constant] = &[U32("COLUMN_BITS", COLUMN_BITS)];

/// For the shaders in `update`.
pub(super) const UPDATE: &[Constant] = &[
    Int("PAGE_SIDE", SIDE as i64),
    U32("PAGE_SHIFT", SIDE.ilog2()),
    Int("SURFACE_SIDE", SURFACE_SIDE as i64),
    U32("TOP_LEVEL", TOP_LEVEL),
    Int("BLOCK", BLOCK as i64),
    Int("LANES", LANES as i64),
    Int("DEEPENED_SIDE", DEEPENED_SIDE as i64),
    F32("DEPTH_UNIT", DEPTH_UNIT as f32),
    F32("RISE_UNIT", RISE_UNIT as f32),
    F32("MAX_DEPTH", MAX_DEPTH),
    U32("NO_RISES", NO_RISES),
    Int("MAX_BLUR_TAPS", MAX_BLUR_TEXELS as i64),
    F32("RAGGED_TEXELS", tuning::RAGGED_TEXELS),
    Int("SLUMP_TEXELS", tuning::SLUMP_TEXELS as i64),
    F32("OCTAGON", tuning::OCTAGON),
    F32("STEEPEST_STEP", tuning::STEEPEST_STEP),
    F32("HIGHEST_CONE", tuning::HIGHEST_CONE),
    F32("HIGHEST_WALL", tuning::HIGHEST_WALL),
    F32("INSIDE_PER_UNIT", tuning::INSIDE_PER_UNIT),
    F32("RIM_BASE", tuning::RIM_BASE),
    F32("RIM_SPREAD", tuning::RIM_SPREAD),
    F32("RIM_WIDEST", tuning::RIM_WIDEST),
    F32("RIM_NARROWEST", tuning::RIM_NARROWEST),
    F32("RIM_GAIN", tuning::RIM_GAIN),
    F32("RIM_SKIRT_GAIN", tuning::RIM_SKIRT_GAIN),
    F32("RIM_SKIRT_ONSET", tuning::RIM_SKIRT_ONSET),
    F32("RIM_LEAST_ROOM", tuning::RIM_LEAST_ROOM),
    F32("RIM_CEILING", tuning::RIM_CEILING),
    F32("LUMPS", tuning::LUMPS),
    F32("DOME_GAIN", tuning::DOME_GAIN),
    F32("DOME_TOE", tuning::DOME_TOE),
    F32("LEAST_COVER", tuning::LEAST_COVER),
    F32("BROAD_LUMPS", tuning::BROAD_LUMPS),
    F32("LOBE_BITE", tuning::LOBE_BITE),
    F32("CRUMBLE_DEPTH", tuning::CRUMBLE_DEPTH),
    F32("CRUMBLE_NOISE", tuning::CRUMBLE_NOISE),
    F32("CRUMBLE_RIM", tuning::CRUMBLE_RIM),
];
