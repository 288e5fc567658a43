// Reads the layers of `grain.rs`. The including shader declares `gouge_grain` and its sampler.

// Where a pixel lies in the patterns, and the steps to its neighbours, in metres.
struct GougeSpot {
    metres: vec2f,
    across: vec2f,
    down: vec2f,
}

// A layer of the grain, repeating every `side` metres.
fn gouge_pattern(spot: GougeSpot, layer: i32, side: f32, shift: vec2f) -> vec4f {
    let place = (spot.metres + shift) / side;
    return textureSampleGrad(gouge_grain, gouge_grain_sampler, place, layer, spot.across / side, spot.down / side);
}

fn gouge_normal(slope: vec2f) -> vec3f {
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}
