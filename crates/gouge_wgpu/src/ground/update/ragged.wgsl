// Irregular edges: each texel takes its depth from a little to one side, by an offset that is smooth
// noise. That leaves a print's flat floor as it is, and makes its outline wander. The core's
// `ragged.rs` is its twin.

// The core's `hash2`, with a seed of 0.
fn hash_of(point: vec2i) -> u32 {
    let down = u32(point.y) * 0x85ebca77u;
    var hash = (u32(point.x) * 0x9e3779b1u) ^ ((down << 13u) | (down >> 19u));
    hash = (hash ^ (hash >> 16u)) * 0x7feb352du;
    hash = (hash ^ (hash >> 15u)) * 0x846ca68bu;
    return hash ^ (hash >> 16u);
}

// Three numbers from 0 to 1023, ten bits each of that.
fn lattice(point: vec2i) -> vec3f {
    return vec3f((vec3(hash_of(point)) >> vec3(0u, 10u, 20u)) & vec3(1023u));
}

// Half of `lattice`'s range.
const LATTICE_MIDDLE = 1023.0 / 2.0;

// Three value noises from -1 to 1, on a lattice of four texels that is fixed to the level. The first two
// move edges, and the third makes rims lumpy.
fn edge_noise(texel: vec2i) -> vec3f {
    let cell = texel >> vec2(2u);
    let along = (vec2f(texel & vec2(3)) + 0.5) * 0.25;
    // Smoothstep, so that the lattice leaves no creases.
    let eased = along * along * (3.0 - 2.0 * along);
    let near = mix(lattice(cell), lattice(cell + vec2(1, 0)), eased.x);
    let far = mix(lattice(cell + vec2(0, 1)), lattice(cell + 1), eased.x);
    return mix(near, far, eased.y) * (1.0 / LATTICE_MIDDLE) - 1.0;
}

// One more, on a lattice twice as wide. `texel` is of this level, and the coarsest have too few to show it.
fn broad_noise(texel: vec2i, level: u32) -> f32 {
    let place = (vec2f(texel & vec2(7)) + 0.5) * f32(1u << level) * 0.125;
    let cell = ((texel >> vec2(3u)) << vec2(level)) + vec2i(place);
    let eased = fract(place) * fract(place) * (3.0 - 2.0 * fract(place));
    var corners = vec4(0.0);
    for (var i = 0; i < 4; i++) {
        corners = vec4(corners.yzw, f32((hash_of(cell + vec2(i & 1, i >> 1u)) >> 11u) & 1023u));
    }
    let rows = mix(corners.xz, corners.yw, eased.x);
    return select(mix(rows.x, rows.y, eased.y) * (1.0 / LATTICE_MIDDLE) - 1.0, 0.0, level > 2u);
}

fn roughness_of(shares: vec4f) -> f32 {
    let each = vec4(gouge_soils.soils[0].roughness, gouge_soils.soils[1].roughness, gouge_soils.soils[2].roughness, gouge_soils.soils[3].roughness);
    return dot(shares, each);
}

// The texels of coarser levels are wider than the fine noise's features, so those levels have none.
fn roughness_in(block: Block, texel: vec2i) -> f32 {
    if block.level > 0u {
        return 0.0;
    }
    return roughness_of(shares_in(block, texel));
}

// The depth at a texel's shifted place, between the four texels round it.
fn ragged_at(block: Block, texel: vec2i) -> f32 {
    let roughness = roughness_in(block, texel);
    if roughness == 0.0 {
        return f32(pressed_at(block, texel));
    }
    let shift = RAGGED_TEXELS * roughness * edge_noise(block.page + texel).xy;
    let first = texel + vec2i(floor(shift));
    let fraction = shift - floor(shift);
    let left = vec2f(vec2(pressed_at(block, first), pressed_at(block, first + vec2(0, 1))));
    let right = vec2f(vec2(pressed_at(block, first + vec2(1, 0)), pressed_at(block, first + 1)));
    let rows = left + (right - left) * fraction.x;
    return rows.x + (rows.y - rows.x) * fraction.y;
}
