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

@compute @workgroup_size(16, 16)
fn blur(@builtin(global_invocation_id) id: vec3u) {
    var sum = 0.0;
    for (var z = -1; z <= 1; z++) {
        for (var x = -1; x <= 1; x++) {
            let at = clamp(vec2i(id.xy) + vec2i(x, z), vec2i(0), vec2i(SIDE - 1));
            sum += sharp[at.y * SIDE + at.x];
        }
    }
    blurred[id.y * SIDE + id.x] = sum / 9.0;
}
