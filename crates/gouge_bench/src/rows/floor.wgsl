// The least that a pass of each kind can do.

@group(0) @binding(0) var<storage, read_write> motions: array<vec4u>;
@group(0) @binding(1) var<storage, read> looks: array<vec2u>;

// Reads and writes what a particle's step does.
@compute @workgroup_size(256)
fn stream(@builtin(global_invocation_id) id: vec3u) {
    motions[id.x] += looks[id.x].xyxy + 1u;
}

@vertex
fn screen(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4(vec2f(vec2(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.5, 1.0);
}

// Patches of 16x16 quads, 30 to a row, of which 18 rows fill the lower two thirds of the screen.
@vertex
fn patches(@builtin(vertex_index) index: u32, @builtin(instance_index) piece: u32) -> @builtin(position) vec4f {
    let at = vec2f(vec2(piece % 30u, piece / 30u) * 16u + vec2(index & 31u, index >> 5u));
    return vec4(at / vec2(240.0, 216.0) - 1.0, 0.5, 1.0);
}

@fragment
fn white() -> @location(0) vec4f {
    return vec4(1.0);
}
