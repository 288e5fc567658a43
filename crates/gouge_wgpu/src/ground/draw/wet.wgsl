// The look of standing water. Its motion repeats each minute, which is when `gouge.seconds` wraps.

// The slope of the rings on one grid, whose every cell has a drop at a time. Nothing is stored: a hash of
// the cell and the time says where its drop fell. A ring dies within its cell, so a pixel asks only its own.
fn gouge_rings(cells: vec2f, seed: u32) -> vec2f {
    // The grid repeats after 256 cells, which keeps it whole where `gouge.phase` wraps.
    let cell = vec2u(vec2i(floor(cells)) & vec2(255));
    var hash = (cell.x + (cell.y << 8u) + seed) * 0x9e3779b1u;
    hash = (hash ^ (hash >> 15u)) * 0x85ebca77u;
    // The clock counts drops, 90 to the minute, and each cell's is out of step with the others.
    let clock = gouge.seconds * 1.5 + f32(hash >> 24u) / 256.0;
    hash = (hash ^ (hash >> 13u) ^ (u32(clock) % 90u)) * 0x7feb352du;
    // Where it falls, and how hard it must rain for it to fall at all.
    let drop = unpack4x8unorm((hash ^ (hash >> 15u)) * 0x846ca68bu);
    let age = fract(clock);
    let offset = fract(cells) - 0.35 - 0.3 * drop.xy;
    let radius = length(offset);
    // A short train of waves about a front that spreads, and fades as it does.
    let behind = radius - 0.29 * age;
    let crest = saturate(1.0 - abs(behind + 0.03) * 11.0) * sin(behind * 70.0);
    return offset / (radius + 0.01) * (crest * (1.0 - age) * step(drop.z, gouge.rain));
}

// The slope of the rings that spread from what wades, at a place in texels.
fn gouge_wakes(at: vec2f) -> vec2f {
    var slope = vec2(0.0);
    for (var i = 0u; i < gouge.wake_count; i++) {
        let offset = (at - gouge.wakes[i].xy) * gouge.texel;
        let age = gouge.wakes[i].z;
        let radius = length(offset);
        // A train of waves, which lengthens as it spreads.
        let behind = (radius - 0.12 - 0.95 * age) / (0.09 + 0.2 * age);
        slope += offset / (radius + 0.02) * (saturate(1.0 - behind * behind) * sin(7.0 * behind) * (1.0 - age) * (1.0 - age));
    }
    return slope;
}

// The water's slope. `pixel` is in metres.
fn gouge_waves(at: vec2f, spot: GougeSpot, depth: f32, pixel: f32) -> vec2f {
    // Snow's pattern serves for waves. Three copies slide different ways, each by its own side in a minute.
    let drift = gouge.seconds / 60.0;
    let swell = gouge_pattern(spot, GOUGE_SNOW_LAYER, 12.0, drift * vec2(12.0, 0.0)).zw + gouge_pattern(spot, GOUGE_SNOW_LAYER, 6.0, drift * vec2(-6.0, 6.0)).wz;
    let chop = gouge_pattern(spot, GOUGE_SNOW_LAYER, 12.0, drift * vec2(0.0, -12.0)).xy;
    // Shallow water is nearly still.
    var slope = (swell + 0.8 * chop) * (0.012 + 0.13 * saturate(depth * 2.5));
    // Rings fade out before they are finer than a pixel.
    let sharp = saturate(1.4 - pixel * 45.0);
    if gouge.rain * sharp > 0.0 {
        // Three grids that do not line up, so that none shows.
        let rings = gouge_rings(spot.metres * 4.0, 0u) + gouge_rings(spot.metres * (8.0 / 3.0) + 0.43, 0x10000u);
        slope += 0.6 * sharp * (rings + gouge_rings(spot.metres.yx * (8.0 / 3.0) + 0.17, 0x20000u).yx);
    }
    return slope + 0.3 * saturate(1.4 - pixel * 25.0) * gouge_wakes(at);
}

// The colour of `depth` metres of water over soil that is this much mud, and how much of the bed still shows. Mud clouds
// it, by the Beer-Lambert law.
fn gouge_murk(depth: f32, mud: f32, soil: vec3f) -> vec4f {
    let silt = soil * mix(0.6, 0.35, saturate(depth));
    return vec4(mix(vec3(0.012, 0.06, 0.075), silt, mud), exp(-depth * (1.6 + 9.0 * mud)));
}

// What is left of the bed's colour. Water takes red first.
fn gouge_absorbed(depth: f32) -> vec3f {
    return exp(-depth * vec3(3.4, 1.1, 0.8));
}

// Far water is rougher, for the waves that are too small to see.
fn gouge_water_roughness(pixel: f32) -> f32 {
    return min(0.08 + pixel, 0.3);
}

// The surface of the water near a focus, which is blended over its bed and over whatever stands in it.
struct GougeWaterLook {
    // How much of the pixel it is, and how much of what lies under that is hidden.
    cover: f32,
    murk: f32,
    albedo: vec3f,
    normal: vec3f,
    roughness: f32,
}

// `ground` is as in `GougeVertex`, and `height` is the surface's.
fn gouge_water_look(ground: vec4f, height: f32) -> GougeWaterLook {
    let at = ground.xy;
    let spot = GougeSpot(at * gouge.texel + gouge.phase, dpdx(at) * gouge.texel, dpdy(at) * gouge.texel);
    let pixel = sqrt(sqrt(dot(spot.across, spot.across) * dot(spot.down, spot.down)));
    let sunk = gouge_prints(at, ground.z, 0.8 * pixel / gouge.texel).x;
    let left = max(ground.w - sunk + gouge_moved(at, ground.z, 0.8 * pixel / gouge.texel, sunk).x, 0.0);
    let depth = max(height - gouge_bare_at(gouge.anchor, at) - left, 0.0);

    var shares = vec4(1.0, 0.0, 0.0, 0.0);
    if gouge_soils.count > 1u {
        shares = gouge_soil_blend((vec2f(gouge.anchor.texel) + at) * gouge_soils.step + 0.5);
    }
    var soil = vec4(0.0);
    for (var i = 0u; i < gouge_soils.count; i++) {
        soil += shares[i] * vec4(gouge_soils.soils[i].untouched, f32(gouge_soils.soils[i].finish == 2u));
    }
    var cover = smoothstep(0.0, 0.008, depth) * gouge_clarity(ground.z);
    if gouge_is_masked() {
        cover *= step(0.0, gouge_inset(at).x);
    }
    let murk = gouge_murk(depth, soil.w, soil.rgb);
    return GougeWaterLook(cover, 1.0 - murk.a, murk.rgb, gouge_normal(gouge_waves(at, spot, depth, pixel)), gouge_water_roughness(pixel));
}
