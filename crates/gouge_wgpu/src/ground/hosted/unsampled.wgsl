// The twin of `fields.wgsl`, `textures.wgsl` and `grain.wgsl` that takes no sampled texture and no
// sampler. It loads from storage textures, and filters by hand. `gouge_maps` is one run of words, as
// `unsampled.rs` lays it out.

const GOUGE_BARE = 0u;
const GOUGE_LAYER = 1u;
const GOUGE_SLOPES = 2u;
const GOUGE_SHARES = 3u;
const GOUGE_ARTWORKS = 4u;
const GOUGE_GRAIN_START = 10u;
const GOUGE_GRAIN_SIDE = 256u;

fn gouge_entry(index: u32) -> vec2u {
    return textureLoad(gouge_table, vec2(index & 255u, index >> 8u)).xy;
}

fn gouge_word(index: u32) -> u32 {
    return textureLoad(gouge_maps, vec2(index & 2047u, (index >> 11u) & 2047u), index >> 22u).x;
}

// The words at the corners of a cell, from `a` to `b`, of rows that begin at `start`.
fn gouge_corners(start: u32, width: u32, a: vec2u, b: vec2u) -> vec4u {
    let near = start + a.y * width;
    let far = start + b.y * width;
    return vec4(gouge_word(near + a.x), gouge_word(near + b.x), gouge_word(far + a.x), gouge_word(far + b.x));
}

fn gouge_map_size(map: u32) -> vec2u {
    let sides = gouge_word(2u * map + 1u);
    return vec2(sides & 0xffffu, sides >> 16u);
}

// The same for a map, whose edges carry on outside it.
fn gouge_map_corners(map: u32, cell: vec2i) -> vec4u {
    let size = gouge_map_size(map);
    let last = vec2i(size) - 1;
    return gouge_corners(gouge_word(2u * map), size.x, vec2u(clamp(cell, vec2(0), last)), vec2u(clamp(cell + 1, vec2(0), last)));
}

fn gouge_weights(t: vec2f) -> vec4f {
    return vec4(1.0 - t.x, t.x, 1.0 - t.x, t.x) * vec4(1.0 - t.yy, t.yy);
}

fn gouge_field(map: u32, whole: vec2i, offset: vec2f) -> f32 {
    let heights = bitcast<vec4f>(gouge_map_corners(map, whole + vec2i(floor(offset))));
    // Mixing only the differences keeps the precision of a high level.
    return heights.x + dot(heights - heights.x, gouge_weights(fract(offset)));
}

fn gouge_bare_at(anchor: GougeAnchor, at: vec2f) -> f32 {
    return gouge_field(GOUGE_BARE, anchor.bare_whole, anchor.bare_fraction + at * anchor.bare_step);
}

fn gouge_layer_at(anchor: GougeAnchor, at: vec2f) -> f32 {
    return gouge_field(GOUGE_LAYER, anchor.layer_whole, anchor.layer_fraction + at * anchor.layer_step) + anchor.piled;
}

fn gouge_atlas_at(texel: vec2f) -> vec4f {
    let cell = vec2i(floor(texel - 0.5));
    let near = mat2x4(textureLoad(gouge_surfaces, cell), textureLoad(gouge_surfaces, cell + vec2(1, 0)));
    let far = mat2x4(textureLoad(gouge_surfaces, cell + vec2(0, 1)), textureLoad(gouge_surfaces, cell + 1));
    let weights = gouge_weights(fract(texel - 0.5));
    return near * weights.xy + far * weights.zw;
}

fn gouge_slope(at: vec2f) -> vec2f {
    let place = (at * gouge.slopes.xy + gouge.slopes.zw) * vec2f(gouge_map_size(GOUGE_SLOPES)) - 0.5;
    let words = gouge_map_corners(GOUGE_SLOPES, vec2i(floor(place)));
    let slopes = mat4x2(unpack2x16float(words.x), unpack2x16float(words.y), unpack2x16float(words.z), unpack2x16float(words.w));
    return slopes * gouge_weights(fract(place));
}

fn gouge_soil_blend(samples: vec2f) -> vec4f {
    let words = gouge_map_corners(GOUGE_SHARES, vec2i(floor(samples - 0.5)));
    let shares = mat4x4(unpack4x8unorm(words.x), unpack4x8unorm(words.y), unpack4x8unorm(words.z), unpack4x8unorm(words.w));
    return shares * gouge_weights(fract(samples - 0.5));
}

// One level of a texture that tiles, whose layers each have all their smaller levels and begin at `start`.
fn gouge_tiled_level(start: u32, full: u32, place: vec2f, layer: i32, level: u32, is_signed: bool) -> vec4f {
    let side = full >> level;
    // Each level has a quarter of the last one's words.
    let first = start + u32(layer) * ((4u * full * full - 1u) / 3u) + 4u * (full * full - side * side) / 3u;
    let texel = fract(place) * f32(side) - 0.5;
    let cell = bitcast<vec2u>(vec2i(floor(texel)));
    // Flipping a signed byte's top bit adds 128.
    let words = gouge_corners(first, side, cell & vec2(side - 1u), (cell + 1u) & vec2(side - 1u)) ^ vec4(select(0u, 0x80808080u, is_signed));
    let value = mat4x4(unpack4x8unorm(words.x), unpack4x8unorm(words.y), unpack4x8unorm(words.z), unpack4x8unorm(words.w)) * gouge_weights(fract(texel));
    return select(value, (value * 255.0 - 128.0) / 127.0, is_signed);
}

// The same between two levels. `footprint` is a pixel's width in `place`.
fn gouge_tiled(start: u32, side: u32, place: vec2f, layer: i32, footprint: f32, is_signed: bool) -> vec4f {
    let level = log2(clamp(f32(side) * footprint, 1.0, f32(side)));
    let coarser = gouge_tiled_level(start, side, place, layer, min(u32(level) + 1u, firstLeadingBit(side)), is_signed);
    return mix(gouge_tiled_level(start, side, place, layer, u32(level), is_signed), coarser, fract(level));
}

// `across` and `down` are the steps in `place` to the neighbouring pixels.
fn gouge_grain_at(place: vec2f, layer: i32, across: vec2f, down: vec2f) -> vec4f {
    return gouge_tiled(GOUGE_GRAIN_START, GOUGE_GRAIN_SIDE, place, layer, max(length(across), length(down)), true);
}

fn gouge_artwork_at(place: vec2f, layer: i32, footprint: f32) -> vec4f {
    return gouge_tiled(gouge_word(2u * GOUGE_ARTWORKS), gouge_map_size(GOUGE_ARTWORKS).x, place, layer, footprint, false);
}

fn gouge_pattern(spot: GougeSpot, layer: i32, side: f32, shift: vec2f) -> vec4f {
    return gouge_grain_at((spot.metres + shift) / side, layer, spot.across / side, spot.down / side);
}

fn gouge_snow_pattern(place: vec2f) -> vec4f {
    return gouge_grain_at(place, 0, dpdx(place), dpdy(place));
}
