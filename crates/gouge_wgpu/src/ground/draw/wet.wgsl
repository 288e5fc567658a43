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

// The water's slope. `pixel` is in metres.
fn gouge_waves(spot: GougeSpot, depth: f32, pixel: f32) -> vec2f {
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
    return slope;
}

// The bed's colour through `depth` metres of water. Water takes red first, and mud clouds it.
// Both follow the Beer-Lambert law. The last number is how much of the bed still shows.
fn gouge_submerge(bed: vec3f, depth: f32, finish: GougeFinish) -> vec4f {
    let mud = finish.shares.z;
    let clear = exp(-depth * (1.6 + 16.0 * mud));
    let silt = finish.untouched * mix(0.6, 0.35, saturate(depth));
    let deep = mix(vec3(0.012, 0.06, 0.075), silt, mud);
    return vec4(mix(deep, bed * exp(-depth * vec3(3.4, 1.1, 0.8)), clear), clear);
}
