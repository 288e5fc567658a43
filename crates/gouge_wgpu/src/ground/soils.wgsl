// The level's soils. There are at most four, so that a texel's shares of them are one `vec4f`.

struct GougeSoil {
    // Linear colours. `finish` is 0 for snow, 1 for sand and 2 for mud.
    untouched: vec3f,
    finish: u32,
    pressed: vec3f,
    // How ragged its edges and how lumpy its rims are.
    roughness: f32,
    // Bekker's n, kc and kphi.
    bekker: vec3f,
    // The share of a hole that piles up round it.
    rim: f32,
    // The tangent of the angle of repose, or 0 where it never slumps.
    repose: f32,
}

struct GougeSoils {
    soils: array<GougeSoil, 4>,
    // Samples of the map to a texel.
    step: vec2f,
    count: u32,
}
