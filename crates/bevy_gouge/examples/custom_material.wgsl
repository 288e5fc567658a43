#import bevy_gouge::prints::gouge_surface
#import bevy_pbr::forward_io::VertexOutput
#import bevy_pbr::pbr_fragment::pbr_input_from_standard_material
#import bevy_pbr::pbr_functions::{apply_pbr_lighting, main_pass_post_lighting_processing}

@group(#{MATERIAL_BIND_GROUP}) @binding(100) var<uniform> glow: vec4f;

@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let place = in.world_position.xz;
    let surface = gouge_surface(place, length(dpdx(place)));
    var pbr = pbr_input_from_standard_material(in, is_front);
    pbr.N = surface.normal;
    let heat = smoothstep(0.02, 0.17, surface.pressed);
    pbr.material.emissive = vec4(glow.rgb * heat * heat, 0.0);
    return main_pass_post_lighting_processing(pbr, apply_pbr_lighting(pbr));
}
