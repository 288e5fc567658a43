// The surface's table and textures, and what is read from them through a sampler.

@group(0) @binding(1) var<storage, read> gouge_table: array<vec2u>;
@group(0) @binding(2) var gouge_surfaces: texture_2d<f32>;
@group(0) @binding(3) var gouge_bare: texture_2d<f32>;
@group(0) @binding(4) var gouge_layer: texture_2d<f32>;
@group(0) @binding(5) var gouge_slopes: texture_2d<f32>;
@group(0) @binding(6) var gouge_sampler: sampler;
@group(0) @binding(8) var gouge_soil_map: texture_2d<f32>;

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
