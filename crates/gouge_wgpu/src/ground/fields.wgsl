// Reads the bare heights, the layer's depth, the soils' shares and the page table, which the including
// shader binds.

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
    return gouge_field(gouge_layer, anchor.layer_whole, anchor.layer_fraction + at * anchor.layer_step) + anchor.piled;
}

// `texel` is measured from the level's corner. The core's `SoilMix::shares_at` is its twin.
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

fn gouge_entry(index: u32) -> vec2u {
    return gouge_table[index];
}
