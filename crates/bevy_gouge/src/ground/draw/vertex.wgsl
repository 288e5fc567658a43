// One vertex shader for the main, prepass, deferred and shadow passes, so that they cannot disagree.

#import bevy_pbr::{mesh_functions, view_transformations::position_world_to_clip}
#import bevy_gouge::prints::{gouge, gouge_last_position, gouge_texels, gouge_to_world, gouge_vertex}

#ifdef PREPASS_PIPELINE
#import bevy_pbr::prepass_io::{Vertex, VertexOutput}
#else
#import bevy_pbr::forward_io::{Vertex, VertexOutput}
#endif

@vertex
fn vertex(in: Vertex) -> VertexOutput {
    // A patch's corner is a multiple of 16 texels, so rounding recovers it exactly.
    let translation = mesh_functions::get_world_from_local(in.instance_index)[3].xz;
    let corner = 16.0 * round(gouge_texels(translation) / 16.0);
    let placed = gouge_vertex(corner, mesh_functions::get_tag(in.instance_index), in.position.xz, gouge.varied != 0u);
    let normal = gouge_to_world(normalize(vec3(-placed.slope.x, 1.0, -placed.slope.y)));
    // Along u, which is the world's x.
    let tangent = vec4(normalize(vec3(normal.y, -normal.x, 0.0)), 1.0);

    var out: VertexOutput;
    out.world_position = vec4(gouge.position + gouge_to_world(placed.position), 1.0);
    out.position = position_world_to_clip(out.world_position.xyz);
#ifdef VERTEX_UVS_A
    out.uv = out.world_position.xz;
#endif
#ifdef VERTEX_TANGENTS
    out.world_tangent = tangent;
#endif
#ifdef VERTEX_OUTPUT_INSTANCE_INDEX
    out.instance_index = in.instance_index;
#endif

#ifdef PREPASS_PIPELINE
#ifdef NORMAL_PREPASS_OR_DEFERRED_PREPASS
    out.world_normal = normal;
#endif
#ifdef MOTION_VECTOR_PREPASS
    // A patch's entity may have been anywhere, so it is the ground's own motion that counts.
    out.previous_world_position = vec4(gouge_last_position(placed.position), 1.0);
#endif
#ifdef UNCLIPPED_DEPTH_ORTHO_EMULATION
    out.unclipped_depth = out.position.z;
    out.position.z = min(out.position.z, 1.0);
#endif
#else
    out.world_normal = normal;
#endif
    return out;
}
