// Reads the maps that lie in `gouge_words`, and the outline that one of them holds.

// Floats, row by row, that span the level.
struct GougeMap {
    size: vec2u,
    // Samples to a texel, and the anchor's place in samples.
    step: vec2f,
    anchor: vec2f,
    start: u32,
    spare: u32,
}

// A place in a map's samples, kept just short of its last column and row.
fn gouge_map_place(map: GougeMap, at: vec2f) -> vec2f {
    return clamp(map.anchor + at * map.step, vec2(0.0), vec2f(map.size) - 1.001);
}

// The four samples round such a place.
fn gouge_map_cell(map: GougeMap, place: vec2f) -> vec4f {
    let near = map.start + u32(place.y) * map.size.x + u32(place.x);
    let far = near + map.size.x;
    return bitcast<vec4f>(vec4(gouge_words[near], gouge_words[near + 1u], gouge_words[far], gouge_words[far + 1u]));
}

fn gouge_is_masked() -> bool {
    return gouge.outline.size.x > 0u;
}

// The metres to a masked ground's outline, which are negative outside it, and the way in. The core's `Outline::inset` is its twin.
fn gouge_inset(at: vec2f) -> vec3f {
    let place = gouge_map_place(gouge.outline, at);
    let corners = gouge_map_cell(gouge.outline, place);
    let along = fract(place);
    let rows = mix(corners.xz, corners.yw, along.x);
    let columns = mix(corners.xy, corners.zw, along.y);
    let slope = vec2(columns.y - columns.x, rows.y - rows.x) * gouge.outline.step;
    var inset = vec3(mix(rows.x, rows.y, along.y), slope / max(length(slope), 1e-9));

    // The level's own edges are part of it.
    let before = at - gouge.bounds.xy;
    let after = gouge.bounds.zw - at;
    let to_edge = min(before, after) * gouge.texel;
    let inwards = sign(after - before);
    inset = select(inset, vec3(to_edge.x, inwards.x, 0.0), to_edge.x < inset.x);
    return select(inset, vec3(to_edge.y, 0.0, inwards.y), to_edge.y < inset.x);
}

fn gouge_shoulder_radius(layer: f32) -> f32 {
    return min(GOUGE_SHOULDER * layer, GOUGE_WIDEST_SHOULDER);
}

// What is `left` of a layer, held under its rounded edge. The core's `Outline::ceiling` is its twin.
fn gouge_shoulder(inset: f32, layer: f32, left: f32) -> f32 {
    let radius = gouge_shoulder_radius(layer);
    let outwards = radius - max(inset, 0.0);
    let rounded = min(left, layer - radius + sqrt(max(radius * radius - outwards * outwards, 0.0)));
    return select(select(rounded, left, outwards < 0.0), 0.0, inset <= 0.0);
}
