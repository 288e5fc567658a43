// Draws one piece of a level, a byte a pixel and so four pixels a texel.

// `PIECE` in `solidity.rs`.
const PIECE = vec2u(2048u, 512u);

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) origin: vec2i,
}

// One triangle covers the target. The instance's halves are the piece's column and row.
@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) piece: u32) -> Corner {
    let place = 4.0 * vec2f(vec2(index & 1u, index >> 1u)) - 1.0;
    return Corner(vec4(place, 0.0, 1.0), vec2i(vec2(piece & 0xffffu, piece >> 16u) * PIECE));
}

fn shade(pixel: vec2i) -> u32 {
    return select(128u * u32(gouge_is_solid(pixel)), 255u, gouge_is_indestructible(pixel));
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4u {
    let left = corner.origin + vec2i(corner.position.xy) * vec2(4, 1);
    return vec4(shade(left), shade(left + vec2(1, 0)), shade(left + vec2(2, 0)), shade(left + vec2(3, 0)));
}
