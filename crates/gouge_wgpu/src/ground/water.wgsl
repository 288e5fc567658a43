// Standing water. The core's `water_depth` is its twin.
//
// Nothing flows. Puddles are a water table that lies a little under the untouched top, and shows
// wherever a print goes deeper. A flood is a level plane.

// The depth of the puddle or the flood, where the untouched ground has this height and slope.
fn gouge_water(top: f32, layer: f32, sunk: f32, slope: vec2f) -> f32 {
    // A table that follows the ground would run uphill, so it thins out on slopes.
    let thinning = 1.0 / (GOUGE_PUDDLE_STEEP - GOUGE_PUDDLE_FLAT);
    let flatness = saturate(GOUGE_PUDDLE_STEEP * thinning - thinning * length(slope));
    let held = flatness * min(1.0, (1.0 / GOUGE_DAMP) * gouge.wetness);
    // It sinks as the ground dries, which empties the shallowest prints first.
    let dry = 1.0 - gouge.wetness;
    let puddle = max(sunk - GOUGE_FREEBOARD - min(layer, GOUGE_TABLE_RANGE) * dry * dry, 0.0) * held;
    return max(puddle, gouge.flood - (top - sunk));
}
