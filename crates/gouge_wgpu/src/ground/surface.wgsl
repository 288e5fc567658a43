// The ground's surface, for every pass and for the host's own shaders. `gouge_surface` at the end
// is the public part; every other name here may change.
//
// The surface is the bare ground, plus the soft layer and moved soil, less the prints. Prints are kept in pages, at
// levels whose texels double in width, and finer levels are resident only near a focus. So a look-up
// chooses a level by its distance, finds the page's slot in a table, and samples that slot of an atlas.
// All of it is along the level's own axes, which may be turned from the world's.
// Constants that no file declares come from `ground/constants.rs`.

struct GougeGround {
    anchor: GougeAnchor,
    // The anchor's position, at the level's height 0.
    position: vec3f,
    texel: f32,
    // The level's least and greatest corner, in texels from the anchor.
    bounds: vec4f,
    // A scale and an offset from those texels to the map of slopes.
    slopes: vec4f,
    // The anchor's place in metres, wrapped for patterns that repeat.
    phase: vec2f,
    atlas_scale: vec2f,
    // In texels from a focus: one over how far level 0 reaches, how far the top level does, and the finest mesh.
    per_fine_range: f32,
    far_range: f32,
    mesh_range: f32,
    table_mask: u32,
    atlas_across: u32,
    focus_count: u32,
    // The same for stains. Both are 0 where there are none.
    stain_ranges: vec2f,
    // The flood's height over the level's 0, or `GOUGE_NO_FLOOD`.
    flood: f32,
    wetness: f32,
    // The share of the drops that ring the water, and the weather's time within the minute.
    rain: f32,
    seconds: f32,
    // A unit vector, or zero with no sun.
    towards_sun: vec3f,
    // 0 where the ground is one snow, clean and dry.
    varied: u32,
    // Worked out here once, rather than in every pixel: `per_` is one over.
    per_far_range: f32,
    atlas_columns: f32,
    per_atlas_column: f32,
    // The bits of a NaN, which WGSL cannot write. A triangle with one for a corner is not drawn.
    not_a_number: u32,
    // As `stain_ranges`, for moved soil and for puddles.
    moved_ranges: vec2f,
    puddle_ranges: vec2f,
    // What white that faces the sun gives back.
    sun: vec3f,
    // 0 where there are no artist's textures.
    textured: u32,
    // The sine and the cosine of the ground's turn about y.
    turn: vec2f,
    // How far under its brim each puddle lies, and within how many texels of a focus water can be seen through.
    puddle_drop: f32,
    clear_range: f32,
    wake_count: u32,
    lamp_count: u32,
    // `turn` and `position` as they were a frame ago.
    last_turn: vec2f,
    last_position: vec3f,
    spare: u32,
    outline: GougeMap,
    basins: GougeMap,
    // As `artwork::layout` gives them.
    textures: array<vec4f, GOUGE_MAX_TEXTURES>,
    // Each one's place, and the share of its life that is over.
    wakes: array<vec4f, GOUGE_MAX_WAKES>,
    // Each one's position in metres from the anchor, and its colour.
    lamps: array<mat2x4f, GOUGE_MAX_LAMPS>,
    // In texels: each one's place from the anchor, and its height over the ground.
    foci: array<vec4f, GOUGE_MAX_FOCI>,
}

// Takes a direction in the level's axes to the world's.
fn gouge_to_world(way: vec3f) -> vec3f {
    return vec3(gouge.turn.y * way.x + gouge.turn.x * way.z, way.y, gouge.turn.y * way.z - gouge.turn.x * way.x);
}

// And back.
fn gouge_to_level(way: vec3f) -> vec3f {
    return vec3(gouge.turn.y * way.x - gouge.turn.x * way.z, way.y, gouge.turn.y * way.z + gouge.turn.x * way.x);
}

// Where a point of the ground was in the world a frame ago. It is in metres from the anchor.
fn gouge_last_position(point: vec3f) -> vec3f {
    let turn = gouge.last_turn;
    return gouge.last_position + vec3(turn.y * point.x + turn.x * point.z, point.y, turn.y * point.z - turn.x * point.x);
}

// A world position's x and z, in texels from the anchor.
fn gouge_texels(place: vec2f) -> vec2f {
    let offset = place - gouge.position.xz;
    return gouge_to_level(vec3(offset.x, 0.0, offset.y)).xz / gouge.texel;
}

// Texels to the nearest focus.
fn gouge_distance(at: vec2f) -> f32 {
    var nearest = 1e30;
    for (var i = 0u; i < gouge.focus_count; i++) {
        let offset = gouge.foci[i].xyz - vec3(at, 0.0);
        nearest = min(nearest, dot(offset, offset));
    }
    return sqrt(nearest);
}

// Whole numbers within 2^22 of zero, read from the low bits of their sum with 1.5 * 2^23. That spares
// the clamping which a conversion comes with.
fn gouge_integers(whole: vec2f) -> vec2i {
    return bitcast<vec2i>(whole + 12582912.0) - 0x4b400000i;
}

// How far the surface is sunk, its slope along x and z, and the share of the sky hidden from it.
// `place` is in that level's pages from the anchor, which lies on a corner of the pages of every level.
fn gouge_page(level: u32, place: vec2f) -> vec4f {
    let page = floor(place);
    let slot = gouge_slot(level, (gouge.anchor.texel >> vec2(level + GOUGE_PAGE_SHIFT)) + gouge_integers(page), gouge.table_mask);
    if slot == GOUGE_ABSENT {
        return vec4(0.0);
    }
    // Divided as floats, which is quicker than as integers. The half keeps rounding from changing the row.
    let row = floor((f32(slot) + 0.5) * gouge.per_atlas_column);
    let column = f32(slot) - row * gouge.atlas_columns;
    // A slot has a border of one texel, so that filtering never reads the slot beside it.
    let texel = f32(GOUGE_SURFACE_SIDE) * vec2(column, row) + 1.0 + f32(GOUGE_PAGE_SIDE) * (place - page);
    return gouge_atlas_at(texel);
}

// 1 over most of a range, and falling to 0 over its last eighth, so that its end does not show.
fn gouge_fade(share_of_range: f32) -> f32 {
    return saturate(8.0 - 8.0 * share_of_range);
}

// One over the first power of two above a positive number, made by negating the float's exponent.
fn gouge_per_power_above(value: f32) -> f32 {
    return bitcast<f32>((253u << 23u) - (bitcast<u32>(value) & (255u << 23u)));
}

// What `gouge_page` gives, from the level that suits. `coarseness` is below 1 where level 0 will do,
// and each doubling of it is a level. Levels blend over the last quarter, as the mesh morphs.
fn gouge_prints(at: vec2f, distance: f32, coarseness: f32) -> vec4f {
    if distance >= gouge.far_range {
        return vec4(0.0);
    }
    let wanted = clamp(max(coarseness, distance * gouge.per_fine_range), 0.5, f32(1u << (GOUGE_TOP_LEVEL - 1u)));
    // The float's exponent is its logarithm, rounded down. That of 0.5 is stored as 126.
    let level = (bitcast<u32>(wanted) >> 23u) - 126u;
    let per_texel = gouge_per_power_above(wanted);
    let blend = saturate(wanted * per_texel * 4.0 - 3.0);
    let place = at * (per_texel / f32(GOUGE_PAGE_SIDE));
    var prints = gouge_page(level, place);
    // The second look-up is dear, which is why most of a level does without it.
    if blend > 0.0 {
        prints = mix(prints, gouge_page(level + 1u, 0.5 * place), blend);
    }
    return prints * gouge_fade(distance * gouge.per_far_range);
}

struct GougeSurface {
    // The drawn surface's y, and its unit normal.
    height: f32,
    normal: vec3f,
    // How far it is pressed down, and how much soft layer is left under it.
    pressed: f32,
    remaining: f32,
    // The share of the sky that the walls of a print hide, from 0 to 1.
    occlusion: f32,
    // The depth of the puddle or the flood over it.
    water: f32,
    // The stain's linear colour, and how much of the ground it covers.
    stain: vec4f,
}

// The surface at a world position's x and z, in any shader stage. `spacing` is the distance between
// your vertices or pixels there, or 0 for the finest detail that is resident. Lengths are metres.
fn gouge_surface(place: vec2f, spacing: f32) -> GougeSurface {
    let at = clamp(gouge_texels(place), gouge.bounds.xy, gouge.bounds.zw);
    let distance = gouge_distance(at);
    let coarseness = 0.7 * spacing / gouge.texel;
    var prints = gouge_prints(at, distance, coarseness);
    prints = gouge_raise(prints, gouge_moved(at, distance, coarseness, prints.x));
    let layer = gouge_layer_at(gouge.anchor, at);
    // Nothing is pressed into the bare ground, though a blurred print may say so where the layer thins.
    let pressed = min(prints.x, layer);
    var left = layer - pressed;
    if gouge_is_masked() {
        left = gouge_shoulder(gouge_inset(at).x, layer, left);
    }
    let slope = gouge_slope(at) + prints.yz;
    let bare = gouge_bare_at(gouge.anchor, at);
    let water = max(gouge_water_line(at, distance, coarseness) - bare - left, 0.0);
    let stain = gouge_stain(at, distance, spacing / gouge.texel);
    let normal = gouge_to_world(normalize(vec3(-slope.x, 1.0, -slope.y)));
    return GougeSurface(gouge.position.y + bare + left, normal, pressed, left, prints.w, water, stain);
}
