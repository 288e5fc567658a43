// What the stages of an update share. An update is one compute pass, whose stages run in this order:
//
//   reset    ingest.wgsl   empties the slots of new pages, and patches the page table
//   merge    merge.wgsl    adds what was captured, and what the CPU pressed, to the pages' depths
//   slump    slump.wgsl    lets walls fall in, if the ground has a soil that does
//   derive   derive.wgsl   turns the depths into the surface that is drawn
//
// Capitalised names that no file declares, such as `LANES`, come from `ground/constants.rs`.

// Each list is a count and the word of `upload` at which it starts.
struct Header {
    wipes: vec2u,
    patches: vec2u,
    places: vec2u,
    blocks: vec2u,
    depths: u32,
    // Snowfall since the renderer began, in the unit of depths.
    fallen: u32,
    table_mask: u32,
    atlas_across: u32,
    // The blur's radius in texels.
    blur: f32,
    texel: f32,
    reach: f32,
    // Counts updates.
    serial: u32,
    windows: u32,
    // The word at which the windows' lists of moved soil start.
    rises: u32,
}

// One capture. Lengths are in texels, and heights in metres above the level's origin.
struct Window {
    // At the first texel of the result.
    anchor: GougeAnchor,
    result_size: vec2i,
    // Where the window lies in the result, where in the capture target, and its size.
    offset: vec2i,
    atlas: vec2i,
    size: vec2i,
    // The motion since the last pose.
    sweep: vec2f,
    rise: f32,
    low: f32,
    span: f32,
    // The result's first word.
    result: u32,
    // The deepest that it may press each soil, in metres.
    caps: array<f32, 4>,
    // A large window is listed once for each row of workgroups that it needs. This many come before this row.
    first_group: u32,
    // The word of those lists at which its own starts, or `NO_RISES`. It has sixteen bits for each texel of the result.
    rises: u32,
}

struct Frame {
    header: Header,
    windows: array<Window>,
}

// Two views of one buffer.
@group(0) @binding(0) var<storage, read> frame: Frame;
@group(0) @binding(1) var<storage, read> upload: array<u32>;
@group(0) @binding(2) var<storage, read_write> gouge_table: array<vec2u>;
// 64x64 for each slot. At level 0 a word is the depth plus the snowfall at the time, so that `max`
// merges prints of different ages. Above that it is the mean depth when last uploaded.
@group(0) @binding(3) var<storage, read_write> depths: array<atomic<u32>>;
// The same, for the stages after the merge. Plain reads are cached, and atomic ones are not.
@group(0) @binding(3) var<storage, read_write> merged: array<u32>;
@group(0) @binding(4) var<storage, read_write> results: array<u32>;
@group(0) @binding(5) var surfaces: texture_storage_2d<rgba16float, write>;
@group(0) @binding(6) var captures: texture_depth_2d;
@group(0) @binding(7) var gouge_bare: texture_2d<f32>;
@group(0) @binding(8) var gouge_layer: texture_2d<f32>;
@group(0) @binding(9) var<uniform> gouge_soils: GougeSoils;
@group(0) @binding(10) var gouge_soil_map: texture_2d<f32>;
// For each cell of 8x8 texels, the last update in which a capture deepened it. The grid wraps round
// after 128 cells, which at worst derives a block for nothing.
@group(0) @binding(11) var<storage, read_write> deepened: array<atomic<u32>, 16384>;


const PAGE_AREA = PAGE_SIDE * PAGE_SIDE;
// A cell of `deepened` is 2 to this power texels wide.
const CELL_SHIFT = 3u;

// The slot of the page that holds a texel of a level, or `GOUGE_ABSENT`.
fn slot_of(level: u32, texel: vec2i) -> u32 {
    return gouge_slot(level, texel >> vec2(PAGE_SHIFT), frame.header.table_mask);
}

// A cell's index in `deepened`.
fn cell_word(cell: vec2i) -> i32 {
    let wrapped = cell & vec2(DEEPENED_SIDE - 1);
    return wrapped.y * DEEPENED_SIDE + wrapped.x;
}

// A texel's index in `depths`, given its page's slot.
fn word_of(slot: u32, texel: vec2i) -> u32 {
    let within = texel & vec2(PAGE_SIDE - 1);
    return slot * PAGE_AREA + u32((within.y << PAGE_SHIFT) | within.x);
}
