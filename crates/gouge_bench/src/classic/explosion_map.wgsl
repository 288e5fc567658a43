// Drawing the frame's explosions into the map.

@group(0) @binding(0) var mask: texture_2d<f32>;
@group(0) @binding(1) var<storage> centres: array<vec2i>;

struct Blast {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) corner: vec2i,
}

@vertex
fn blast_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) blast: u32) -> Blast {
    let size = vec2i(textureDimensions(mask));
    let corner = centres[blast] - size / 2;
    let at = vec2f(corner + size * vec2i(vec2u(vertex & 1u, vertex >> 1u))) / vec2f(textureDimensions(indestructible));
    return Blast(vec4f(2.0 * at.x - 1.0, 1.0 - 2.0 * at.y, 0.0, 1.0), corner);
}

@fragment
fn blast_fragment(blast: Blast) -> @location(0) vec4f {
    if textureLoad(mask, vec2i(blast.position.xy) - blast.corner, 0).r > 0.5 {
        discard;
    }
    return vec4f(1.0);
}

// Clearing the whole level's land under the map.

@group(0) @binding(2) var indestructible: texture_2d<f32>;
@group(0) @binding(3) var map: texture_2d<f32>;

@vertex
fn clear_vertex(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(2.0 * vec2f(vec2u(vertex & 1u, vertex >> 1u)) - 1.0, 0.0, 1.0);
}

@fragment
fn clear_fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let at = vec2i(position.xy);
    if textureLoad(map, at, 0).r < 0.5 || textureLoad(indestructible, at, 0).a >= 0.5 {
        discard;
    }
    return vec4f(0.0);
}
