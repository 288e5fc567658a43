#define_import_path bevy_gouge::look

#import bevy_pbr::pbr_types::PbrInput
#import bevy_gouge::prints::{gouge, gouge_distance, gouge_grain, gouge_grain_sampler, gouge_layer_at, gouge_look}

// Gives a pixel of the ground the snow's colour, normal and occlusion.
fn apply_look(bare: PbrInput) -> PbrInput {
    let at = (bare.world_position.xz - gouge.position.xz) / gouge.texel;
    let ground = vec4(at, gouge_distance(at), gouge_layer_at(gouge.anchor, at));
    let look = gouge_look(ground, gouge_grain, gouge_grain_sampler);

    var snow = bare;
    // Light sinks into a broken wall instead of bouncing off it. Without this a print looks raised.
    snow.material.base_color *= vec4(look.albedo * (1.0 - 0.25 * look.trodden), 1.0);
    snow.N = look.normal;
    snow.world_normal = look.smooth_normal;
    snow.diffuse_occlusion *= 1.0 - 0.75 * look.occlusion;
    return snow;
}
