// Reads the layers of `grain.rs`. The including shader declares `gouge_grain` and its sampler.

// A layer of the grain, repeating every `side` metres. The spot brings its own derivatives, so this can
// be called in a branch that only some pixels take.
fn gouge_pattern(spot: GougeSpot, layer: i32, side: f32, shift: vec2f) -> vec4f {
    let place = (spot.metres + shift) / side;
    return textureSampleGrad(gouge_grain, gouge_grain_sampler, place, layer, spot.across / side, spot.down / side);
}

// Snow's layer, which repeats over the unit square.
fn gouge_snow_pattern(place: vec2f) -> vec4f {
    return textureSample(gouge_grain, gouge_grain_sampler, place, 0);
}

// A layer of an artist's textures, which the including shader declares as `gouge_artworks`. `footprint` is a pixel's width in `place`.
fn gouge_artwork_at(place: vec2f, layer: i32, footprint: f32) -> vec4f {
    let level = log2(footprint * f32(textureDimensions(gouge_artworks).x));
    return textureSampleLevel(gouge_artworks, gouge_grain_sampler, place, layer, level);
}
