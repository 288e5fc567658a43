// Places and displaces a patch's vertex, for this crate's passes and an engine's alike.
//
// This is the morph of continuous distance-dependent level of detail (Strugar, 2009), whose patches
// `lod.rs` chooses. Towards the end of its range a patch turns into the next level's grid, so levels
// meet with no crack and change with no pop.

// The morph starts at this share of a level's range, and takes this much, ending just short of it.
const GOUGE_MORPH_START = 0.75f;
const GOUGE_MORPH_SPAN = 0.24f;

struct GougeVertex {
    // Metres from the anchor.
    position: vec3f,
    // Texels from the anchor, texels to the nearest focus, and the layer's depth.
    ground: vec4f,
    slope: vec2f,
}

// Where a vertex lies, in texels from the anchor. `corner` is the patch's first vertex, and `grid` the vertex's place in the patch.
fn gouge_morph(corner: vec2f, level: u32, grid: vec2f) -> vec2f {
    let step = f32(1u << level);
    // Vertices lie on the middles of texels, starting with one outside the level.
    let home = corner + grid * step - 0.5;
    // Odd vertices slide onto their even neighbours, which makes the next level's grid. The sums
    // are exact at both ends of the slide, so patches that meet get the very same positions.
    let morph = saturate((gouge_distance(home) / (gouge.mesh_range * step) - GOUGE_MORPH_START) / GOUGE_MORPH_SPAN);
    return clamp(home - fract(grid * 0.5) * (2.0 * step * morph), gouge.bounds.xy, gouge.bounds.zw);
}

// The most metres between two vertices of a triangle, this far from a focus.
fn gouge_widest_triangle(distance: f32) -> f32 {
    return (1.5 + 4.0 * distance / gouge.mesh_range) * gouge.texel;
}

// Where `varied` is true it follows moved soil and the outline, and far water, which then needs no pass of its own.
fn gouge_vertex(corner: vec2f, level: u32, grid: vec2f, varied: bool) -> GougeVertex {
    var at = gouge_morph(corner, level, grid);
    let distance = gouge_distance(at);
    // A vertex just outside the outline moves onto it, and is the foot of the side. Those farther out are dropped.
    var inset = 1e9;
    if varied && gouge_is_masked() {
        let edge = gouge_inset(at);
        inset = edge.x;
        at -= edge.yz * (min(inset, 0.0) / gouge.texel);
    }

    let layer = gouge_layer_at(gouge.anchor, at);
    // Prints no finer than the mesh, which would shimmer as its vertices slid over them.
    var prints = gouge_prints(at, distance, distance / gouge.mesh_range);
    let bare = gouge_bare_at(gouge.anchor, at);
    var slope = gouge_slope(at) + prints.yz;
    var height = bare + max(layer - prints.x, 0.0);
    if varied {
        let moved = gouge_moved(at, distance, distance / gouge.mesh_range, prints.x);
        height = bare + gouge_shoulder(inset, layer, max(layer - prints.x + moved.x, 0.0));
        let water = max(gouge_water_line(at, distance, distance / gouge.mesh_range) - height, 0.0) * (1.0 - gouge_clarity(distance));
        height = select(height + water, bitcast<f32>(gouge.not_a_number), inset < -gouge_widest_triangle(distance));
        // Water is level.
        slope = select(slope + moved.yz, vec2(0.0), water > 0.0);
    }
    return GougeVertex(vec3(at.x * gouge.texel, height, at.y * gouge.texel), vec4(at, distance, layer), slope);
}

// The same vertex of the surface of the water near a focus. Where there is none, its triangles are dropped.
fn gouge_water_vertex(corner: vec2f, level: u32, grid: vec2f) -> GougeVertex {
    let at = gouge_morph(corner, level, grid);
    let distance = gouge_distance(at);
    let line = gouge_water_line(at, distance, distance / gouge.mesh_range);
    let height = select(bitcast<f32>(gouge.not_a_number), line, gouge_is_water(line));
    return GougeVertex(vec3(at.x * gouge.texel, height, at.y * gouge.texel), vec4(at, distance, gouge_layer_at(gouge.anchor, at)), vec2(0.0));
}
