// Reads the pages of stains. A texel is sRGB times alpha, and alpha. They are filtered by hand,
// because an engine's materials have few sampled textures to spare.


fn gouge_stain_index(level: u32, texel: vec2i) -> u32 {
    let page = (gouge.anchor.texel >> vec2(level + 6u)) + (texel >> vec2(6u));
    let slot = gouge_slot(GOUGE_STAIN_LEVELS + level, page, gouge.table_mask);
    return select(slot * 4096u + u32((texel.y & 63) * 64 + (texel.x & 63)), GOUGE_ABSENT, slot == GOUGE_ABSENT);
}

fn gouge_stain_level(level: u32, at: vec2f) -> vec4f {
    let place = at / f32(1u << level) - 0.5;
    let texel = vec2i(floor(place));
    let first = gouge_stain_index(level, texel);
    var indices = first + vec4(0u, 1u, 64u, 65u);
    if any((texel & vec2(63)) == vec2(63)) {
        indices.y = gouge_stain_index(level, texel + vec2(1, 0));
        indices.z = gouge_stain_index(level, texel + vec2(0, 1));
        indices.w = gouge_stain_index(level, texel + 1);
    } else if first == GOUGE_ABSENT {
        return vec4(0.0);
    }
    let t = fract(place);
    let present = indices != vec4(GOUGE_ABSENT);
    let weights = vec4(1.0 - t.x, t.x, 1.0 - t.x, t.x) * vec4(1.0 - t.yy, t.yy) * vec4f(present);
    let safe = select(vec4(0u), indices, present);
    return unpack4x8unorm(gouge_stains[safe.x]) * weights.x + unpack4x8unorm(gouge_stains[safe.y]) * weights.y
        + unpack4x8unorm(gouge_stains[safe.z]) * weights.z + unpack4x8unorm(gouge_stains[safe.w]) * weights.w;
}

// A linear colour, and how much of the ground it covers. `footprint` is a pixel's width in texels.
fn gouge_stain(at: vec2f, distance: f32, footprint: f32) -> vec4f {
    if distance >= gouge.stain_ranges.y {
        return vec4(0.0);
    }
    let wanted = log2(clamp(max(footprint, 2.0 * distance / gouge.stain_ranges.x), 1.0, 32.0));
    var stain = gouge_stain_level(u32(wanted), at);
    if fract(wanted) > 0.0 {
        stain = mix(stain, gouge_stain_level(u32(wanted) + 1u, at), fract(wanted));
    }
    let srgb = saturate(stain.rgb / max(stain.a, 1e-4));
    // A cubic within 0.002 of sRGB's curve.
    let colour = srgb * (srgb * (srgb * 0.3053 + 0.6822) + 0.0125);
    return vec4(colour, stain.a * saturate(8.0 - 8.0 * distance / gouge.stain_ranges.y));
}
