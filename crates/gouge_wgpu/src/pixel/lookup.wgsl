// What a user's shader may ask of pixel terrain. `PixelRenderer::wgsl` documents it, and `lookup.rs`
// declares the bindings.

struct GougeExtent {
    size: vec2u,
    // The tiles in a row.
    across: u32,
    has_channels: u32,
}

fn gouge_size() -> vec2i {
    return vec2i(gouge_extent.size);
}

fn gouge_is_in_plane(plane: u32, pixel: vec2i) -> bool {
    // As unsigned, a negative coordinate is past the far side too.
    let inside = vec2u(pixel);
    if any(inside >= gouge_extent.size) {
        return false;
    }
    return gouge_plane_bit(gouge_plane_entry(plane, inside, gouge_extent.across), inside);
}

fn gouge_is_solid(pixel: vec2i) -> bool {
    return gouge_is_in_plane(GOUGE_PLANE_SOLID, pixel);
}

fn gouge_is_indestructible(pixel: vec2i) -> bool {
    return gouge_is_in_plane(GOUGE_PLANE_HARD, pixel);
}

// The value of a pixel in the level, in the lowest of its `bits`. `channels.rs` describes the layout.
fn gouge_channel_value(channel: u32, bits: u32, pixel: vec2u) -> u32 {
    if gouge_extent.has_channels == 0u {
        return 0u;
    }
    let entry = GOUGE_CHANNEL_STRIDE * ((pixel.y >> 6u) * gouge_extent.across + (pixel.x >> 6u)) + channel;
    let place = gouge_channels[entry];
    if place == GOUGE_CHANNEL_ALIKE {
        return gouge_channels[entry + 1u];
    }
    let bit = bits * ((pixel.y & 63u) * 64u + (pixel.x & 63u));
    return gouge_channels[place + (bit >> 5u)] >> (bit & 31u);
}

fn gouge_material(pixel: vec2i) -> i32 {
    if !gouge_is_solid(pixel) {
        return -1;
    }
    return i32(gouge_channel_value(GOUGE_CHANNEL_MATERIAL, 8u, vec2u(pixel)) & 255u);
}

fn gouge_colour(pixel: vec2i) -> vec4f {
    if !gouge_is_in_plane(GOUGE_PLANE_DRAWN, pixel) {
        return vec4(0.0);
    }
    return unpack4x8unorm(gouge_channel_value(GOUGE_CHANNEL_COLOUR, 32u, vec2u(pixel)));
}

// Through the sRGB transfer function (IEC 61966-2-1). The renderers' `to_linear` could clash with a user's.
fn gouge_linear_colour(pixel: vec2i) -> vec4f {
    let stored = gouge_colour(pixel);
    let curved = pow((stored.rgb + 0.055) / 1.055, vec3(2.4));
    return vec4(select(curved, stored.rgb / 12.92, stored.rgb <= vec3(0.04045)), stored.a);
}
