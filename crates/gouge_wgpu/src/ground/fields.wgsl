// The bare heights and the layer's depth. Places are in texels from an anchor, whose own place in
// each map is split in two, so that the far corner of a level is as precise as its origin.

struct GougeAnchor {
    bare_whole: vec2i,
    layer_whole: vec2i,
    bare_fraction: vec2f,
    layer_fraction: vec2f,
    // Samples to a texel.
    bare_step: vec2f,
    layer_step: vec2f,
    texel: vec2i,
    spare: vec2i,
}

// Filtered by hand: hardware filtering of f32 is optional, and has only 8 bits of weight.
fn gouge_field(map: texture_2d<f32>, whole: vec2i, offset: vec2f) -> f32 {
    let last = vec2i(textureDimensions(map)) - 1;
    if last.x + last.y == 0 {
        return textureLoad(map, vec2(0), 0).r;
    }
    let cell = whole + vec2i(floor(offset));
    let t = offset - floor(offset);
    let a = clamp(cell, vec2(0), last);
    let b = clamp(cell + 1, vec2(0), last);
    let corner = textureLoad(map, a, 0).r;
    let near = (textureLoad(map, vec2(b.x, a.y), 0).r - corner) * t.x;
    let far = mix(textureLoad(map, vec2(a.x, b.y), 0).r - corner, textureLoad(map, b, 0).r - corner, t.x);
    return corner + mix(near, far, t.y);
}

fn gouge_bare_at(anchor: GougeAnchor, at: vec2f) -> f32 {
    return gouge_field(gouge_bare, anchor.bare_whole, anchor.bare_fraction + at * anchor.bare_step);
}

fn gouge_layer_at(anchor: GougeAnchor, at: vec2f) -> f32 {
    return gouge_field(gouge_layer, anchor.layer_whole, anchor.layer_fraction + at * anchor.layer_step);
}
