// Reads the pages of stains. A texel is sRGB times alpha, and alpha. They are filtered by hand,
// because an engine's materials have few sampled textures to spare.

// One level's stain, between the four texels round a place.
fn gouge_stain_level(level: u32, at: vec2f) -> vec4f {
    let place = at / f32(1u << level) - 0.5;
    let texel = vec2i(floor(place));
    let first = gouge_paged_index(GOUGE_STAIN_LEVELS, level, texel);
    // The four are mostly on one page, and share a search of the table. In its last row or column they are not.
    var indices = first + vec4(0u, 1u, GOUGE_PAGE_SIDE, GOUGE_PAGE_SIDE + 1u);
    if any(vec2u(texel) % GOUGE_PAGE_SIDE == vec2(GOUGE_PAGE_SIDE - 1u)) {
        indices.y = gouge_paged_index(GOUGE_STAIN_LEVELS, level, texel + vec2(1, 0));
        indices.z = gouge_paged_index(GOUGE_STAIN_LEVELS, level, texel + vec2(0, 1));
        indices.w = gouge_paged_index(GOUGE_STAIN_LEVELS, level, texel + 1);
    } else if first == GOUGE_ABSENT {
        return vec4(0.0);
    }
    let along = fract(place);
    // A texel whose page is absent is clean. It reads the first word, and has no weight.
    let present = indices != vec4(GOUGE_ABSENT);
    let weights = vec4(1.0 - along.x, along.x, 1.0 - along.x, along.x) * vec4(1.0 - along.yy, along.yy) * vec4f(present);
    let safe = select(vec4(0u), indices, present);
    return unpack4x8unorm(gouge_words[safe.x]) * weights.x + unpack4x8unorm(gouge_words[safe.y]) * weights.y
        + unpack4x8unorm(gouge_words[safe.z]) * weights.z + unpack4x8unorm(gouge_words[safe.w]) * weights.w;
}

// A linear colour, and how much of the ground it covers. `footprint` is a pixel's width in texels.
fn gouge_stain(at: vec2f, distance: f32, footprint: f32) -> vec4f {
    if distance >= gouge.stain_ranges.y {
        return vec4(0.0);
    }
    // Trilinear filtering, at a level that is as wide as the pixel, and is resident at this distance.
    let wanted = log2(clamp(max(footprint, 2.0 * distance / gouge.stain_ranges.x), 1.0, f32(1u << GOUGE_TOP_LEVEL)));
    var stain = gouge_stain_level(u32(wanted), at);
    if fract(wanted) > 0.0 {
        stain = mix(stain, gouge_stain_level(u32(wanted) + 1u, at), fract(wanted));
    }
    return vec4(gouge_to_linear(saturate(stain.rgb / max(stain.a, 1e-4))), stain.a * gouge_fade(distance / gouge.stain_ranges.y));
}

// A cubic within 0.002 of sRGB's curve.
fn gouge_to_linear(srgb: vec3f) -> vec3f {
    return srgb * (srgb * (srgb * 0.3053 + 0.6822) + 0.0125);
}
