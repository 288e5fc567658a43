// The surface of the water near a focus. It is blended over its bed and over whatever stands in it.

#import bevy_pbr::{mesh_functions, view_transformations::position_world_to_clip}
#import bevy_pbr::forward_io::{Vertex, VertexOutput}
#import bevy_pbr::pbr_fragment::pbr_input_from_standard_material
#import bevy_pbr::pbr_functions::{apply_pbr_lighting, main_pass_post_lighting_processing}
#import bevy_gouge::prints::{gouge, gouge_distance, gouge_layer_at, gouge_texels, gouge_to_world, gouge_water_look, gouge_water_vertex}

// Water's own is 0.35. It gets more, so that puddles stand out from wet ground.
const REFLECTANCE = 0.5;

@vertex
fn vertex(in: Vertex) -> VertexOutput {
    // A patch's corner is a multiple of 16 texels, so rounding recovers it exactly.
    let corner = 16.0 * round(gouge_texels(mesh_functions::get_world_from_local(in.instance_index)[3].xz) / 16.0);
    let placed = gouge_water_vertex(corner, mesh_functions::get_tag(in.instance_index), in.position.xz);

    var out: VertexOutput;
    out.world_position = vec4(gouge.position + gouge_to_world(placed.position), 1.0);
    out.position = position_world_to_clip(out.world_position.xyz);
    out.world_normal = vec3(0.0, 1.0, 0.0);
#ifdef VERTEX_OUTPUT_INSTANCE_INDEX
    out.instance_index = in.instance_index;
#endif
    return out;
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
    let at = gouge_texels(in.world_position.xz);
    let ground = vec4(at, gouge_distance(at), gouge_layer_at(gouge.anchor, at));
    let water = gouge_water_look(ground, in.world_position.y - gouge.position.y);

    var pbr = pbr_input_from_standard_material(in, true);
    pbr.N = gouge_to_world(water.normal);
    // The colour is premultiplied, and the reflection is added whole.
    pbr.material.base_color = vec4(water.albedo * water.murk, 1.0);
    pbr.material.perceptual_roughness = water.roughness;
    pbr.material.reflectance = vec3(REFLECTANCE);
    let grazing = pow(1.0 - saturate(dot(pbr.N, pbr.V)), 5.0);
    let alpha = 1.0 - (1.0 - water.murk) * (0.96 - 0.7 * grazing);
    let colour = main_pass_post_lighting_processing(pbr, vec4(apply_pbr_lighting(pbr).rgb / alpha, 1.0));
    return vec4(colour.rgb, 1.0) * (alpha * water.cover);
}
