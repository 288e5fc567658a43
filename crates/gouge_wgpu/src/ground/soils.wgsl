// The level's soils.

struct GougeSoil {
    // Linear colours. `finish` is 0 for snow, 1 for sand and 2 for mud.
    untouched: vec3f,
    finish: u32,
    pressed: vec3f,
    roughness: f32,
    // Bekker's n, kc and kphi.
    bekker: vec3f,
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
