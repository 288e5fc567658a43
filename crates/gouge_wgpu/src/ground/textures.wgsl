// What is read from the surface's textures through a sampler. `bindings.rs` declares them.

// The atlas of surfaces, at a place in its texels.
fn gouge_atlas_at(texel: vec2f) -> vec4f {
    return textureSampleLevel(gouge_surfaces, gouge_sampler, texel * gouge.atlas_scale, 0.0);
}

// The untouched surface's slope along x and z.
fn gouge_slope(at: vec2f) -> vec2f {
    return textureSampleLevel(gouge_slopes, gouge_sampler, at * gouge.slopes.xy + gouge.slopes.zw, 0.0).xy;
}

// The soils' shares, at a place in their map's samples.
fn gouge_soil_blend(samples: vec2f) -> vec4f {
    return textureSampleLevel(gouge_soil_map, gouge_sampler, samples / vec2f(textureDimensions(gouge_soil_map)), 0.0);
}
