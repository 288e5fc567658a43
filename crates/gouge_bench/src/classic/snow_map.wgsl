const SIDE = 2048;
const WINDOW = 75;

struct Window {
    corner: vec2i,
    // The height of the lower clip plane, and the distance to the upper.
    low: f32,
    span: f32,
}

@group(0) @binding(0) var<storage, read_write> pressed: array<atomic<u32>>;
@group(0) @binding(1) var<storage> tops: array<f32>;
@group(0) @binding(2) var<storage> windows: array<Window>;
@group(0) @binding(3) var captures: texture_depth_2d;

@compute @workgroup_size(8, 8)
fn merge(@builtin(global_invocation_id) id: vec3u) {
    let at = vec2i(id.xy);
    if any(at >= vec2i(WINDOW)) { return; }
    let window = windows[id.z];
    let height = window.low + window.span * textureLoad(captures, at + vec2i(WINDOW * i32(id.z), 0), 0);
    let texel = window.corner + at;
    let index = texel.y * SIDE + texel.x;
    // Windows overlap. Floats that are not negative sort as their bits do.
    if height < tops[index] { atomicMax(&pressed[index], bitcast<u32>(tops[index] - height)); }
}

@group(0) @binding(4) var<storage> sharp: array<f32>;
@group(0) @binding(5) var<storage, read_write> blurred: array<f32>;

// Three texels of a row. It has no loop, since wgpu's counter in one would double the blur's time.
fn row_sum(at: vec2i) -> f32 {
    let row = clamp(at.y, 0, SIDE - 1) * SIDE;
    return sharp[row + max(at.x - 1, 0)] + sharp[row + at.x] + sharp[row + min(at.x + 1, SIDE - 1)];
}

@compute @workgroup_size(16, 16)
fn blur(@builtin(global_invocation_id) id: vec3u) {
    let at = vec2i(id.xy);
    blurred[at.y * SIDE + at.x] = (row_sum(at - vec2(0, 1)) + row_sum(at) + row_sum(at + vec2(0, 1))) / 9.0;
}
