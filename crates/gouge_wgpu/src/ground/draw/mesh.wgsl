// Projects the patches' vertices. Positions are in metres from the anchor.

struct View {
    to_clip: mat4x4f,
    to_shadow: mat4x4f,
    eye: vec3f,
    // The shadow map's texel as a share of its side.
    shadow_texel: f32,
    towards_sun: vec3f,
    // That texel in metres.
    shadow_metres: f32,
    sun: vec3f,
    spare: f32,
    sky: vec3f,
    fog_density: f32,
    fog: vec3f,
}

// Whether the ground is anything but one snow, clean and dry.
override VARIED: bool;
// Whether it has an artist's textures.
override TEXTURED: bool;
// Whether there is a shadow map, and whether the triangles' edges are drawn.
override SHADOWED: bool;
override WIREFRAME: bool;

@group(1) @binding(0) var<uniform> view: View;

struct Vertex {
    @builtin(position) @invariant clip: vec4f,
    // Texels from the anchor, texels to the nearest focus, and the layer's depth.
    @location(0) ground: vec4f,
    // The direction to the eye, and the share hidden by fog.
    @location(1) to_eye: vec4f,
    // The place in the shadow map, and the height.
    @location(2) shadow: vec4f,
    // The place in the patch, and its level.
    @location(3) grid: vec3f,
}

// There is no buffer of vertices. `lod::Grid` packs each one's row and column into its index.
fn grid_of(index: u32) -> vec2f {
    return vec2f(vec2(index & ((1u << COLUMN_BITS) - 1u), index >> COLUMN_BITS));
}

// `piece` is a `lod::Patch`, whose own name WGSL reserves.
@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) piece: vec3i) -> Vertex {
    return project(gouge_vertex(vec2f(piece.xy), u32(piece.z), grid_of(index), VARIED), vec3(grid_of(index), f32(piece.z)));
}

@vertex
fn water_vertex(@builtin(vertex_index) index: u32, @location(0) piece: vec3i) -> Vertex {
    return project(gouge_water_vertex(vec2f(piece.xy), u32(piece.z), grid_of(index)), vec3(0.0));
}

fn project(placed: GougeVertex, grid: vec3f) -> Vertex {
    let position = placed.position;
    let to_eye = view.eye - position;
    let distance = max(length(to_eye), 1e-6);
    let fog = 1.0 - exp(-view.fog_density * distance);
    // Looking the shadow up from a little above the surface keeps it from shadowing itself.
    let lifted = position + (vec3(0.0, 1.8, 0.0) + 2.0 * view.towards_sun) * view.shadow_metres;
    let shadow = (view.to_shadow * vec4(lifted, 1.0)).xyz;
    return Vertex(view.to_clip * vec4(position, 1.0), placed.ground, vec4(to_eye / distance, fog), vec4(shadow, position.y), grid);
}
