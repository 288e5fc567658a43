// Standing water. The core's `water_depth` is its twin.


// The depth of the puddle or the flood, where the untouched ground has this height and slope.
fn gouge_water(top: f32, layer: f32, sunk: f32, slope: vec2f) -> f32 {
    let dry = 1.0 - gouge.wetness;
    let held = saturate(2.0 - 10.0 * length(slope)) * min(1.0, 20.0 * gouge.wetness);
    let puddle = max(sunk - 0.004 - min(layer, 0.25) * dry * dry, 0.0) * held;
    return max(puddle, gouge.flood - (top - sunk));
}
