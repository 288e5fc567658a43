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

// `corner` is the patch's first vertex, from the anchor, and `grid` the vertex's place in the patch.
// Where `varied` is true it rises to the top of any water, which then needs no pass of its own.
fn gouge_vertex(corner: vec2f, level: u32, grid: vec2f, varied: bool) -> GougeVertex {
    let step = f32(1u << level);
    // Vertices lie on the middles of texels, starting with one outside the level.
    let home = corner + grid * step - 0.5;
    // Odd vertices slide onto their even neighbours, which makes the next level's grid. The sums
    // are exact at both ends of the slide, so patches that meet get the very same positions.
    let morph = saturate((gouge_distance(home) / (gouge.mesh_range * step) - GOUGE_MORPH_START) / GOUGE_MORPH_SPAN);
    let at = clamp(home - fract(grid * 0.5) * (2.0 * step * morph), gouge.bounds.xy, gouge.bounds.zw);

    let distance = gouge_distance(at);
    let layer = gouge_layer_at(gouge.anchor, at);
    // Prints no finer than the mesh, which would shimmer as its vertices slid over them.
    var prints = gouge_prints(at, distance, distance / gouge.mesh_range);
    let bare = gouge_bare_at(gouge.anchor, at);
    let slope = gouge_slope(at);
    var water = 0.0;
    if varied {
        prints = gouge_raise(prints, gouge_moved(at, distance, distance / gouge.mesh_range));
        water = gouge_water(bare + layer, layer, min(prints.x, layer), slope);
    }
    let position = vec3(at.x * gouge.texel, bare + max(layer - prints.x, 0.0) + water, at.y * gouge.texel);
    // Water is level.
    return GougeVertex(position, vec4(at, distance, layer), select(slope + prints.yz, vec2(0.0), water > 0.0));
}
