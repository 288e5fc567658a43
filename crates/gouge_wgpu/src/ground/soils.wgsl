// The level's soils, and their shares at a place.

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

// `texel` is measured from the level's corner. The core's `Soils::shares_at` is its twin.
fn gouge_soil_shares(texel: vec2f) -> vec4f {
    if gouge_soils.count == 1u {
        return vec4(1.0, 0.0, 0.0, 0.0);
    }
    let last = vec2i(textureDimensions(gouge_soil_map)) - 1;
    let place = clamp(texel * gouge_soils.step, vec2(0.0), vec2f(last));
    let a = vec2i(place);
    let b = min(a + 1, last);
    let t = fract(place);
    let near = mix(textureLoad(gouge_soil_map, a, 0), textureLoad(gouge_soil_map, vec2(b.x, a.y), 0), t.x);
    let far = mix(textureLoad(gouge_soil_map, vec2(a.x, b.y), 0), textureLoad(gouge_soil_map, b, 0), t.x);
    return mix(near, far, t.y);
}
