#define_import_path bevy_gouge::look

#import bevy_pbr::pbr_types::PbrInput
#import bevy_gouge::prints::{gouge, gouge_distance, gouge_glint, gouge_glow, gouge_layer_at, gouge_look, gouge_texels, gouge_to_level, gouge_to_world}

// Fainter glints are left out, since turning their pixels could darken them.
const FAINTEST_GLINT = 0.08;
// With this roughness a full glint is about five times as bright as the snow round it.
const GLINT_ROUGHNESS = 0.3;

// Gives a pixel of the ground the colour, normal, occlusion, shine and glints of its soil, stains and water.
fn apply_look(bare: PbrInput) -> PbrInput {
    let at = gouge_texels(bare.world_position.xz);
    let ground = vec4(at, gouge_distance(at), gouge_layer_at(gouge.anchor, at));
    // The look is along the ground's own axes.
    let towards_eye = gouge_to_level(bare.V);
    let look = gouge_look(ground, bare.world_position.y - gouge.position.y, towards_eye, gouge.varied != 0u, gouge.textured != 0u);

    var pbr = bare;
    // Light sinks into a broken wall of snow instead of bouncing off it. Without this a print looks raised.
    pbr.material.base_color *= vec4(look.albedo * (1.0 - 0.25 * look.trodden), 1.0);
    pbr.material.perceptual_roughness = mix(bare.material.perceptual_roughness, look.roughness, look.shine);
    // Water's own is 0.35. A film gets less and a pool more, so that puddles stand out from wet ground.
    pbr.material.reflectance = mix(bare.material.reflectance, vec3(0.25 + 0.25 * look.water), look.shine);
    var normal = gouge_to_world(look.normal);
#ifdef STANDARD_MATERIAL_NORMAL_MAP
    // What the map did to the mesh's normal is done to the soil's.
    normal = normalize(normal + bare.N - normalize(bare.world_normal));
#endif
    pbr.N = normalize(mix(normal, gouge_to_world(look.shine_normal), look.water));
    pbr.world_normal = gouge_to_world(look.smooth_normal);
    pbr.diffuse_occlusion *= 1.0 - 0.75 * look.occlusion;
    // An alpha of 1 has the camera's exposure apply to it.
    let glow = gouge.sun * gouge_glow(look, towards_eye) * pbr.material.base_color.rgb;
    if all(pbr.material.emissive.rgb == vec3(0.0)) {
        pbr.material.emissive = vec4(glow, 1.0);
    }

    // A glint is a crystal that mirrors the sun into the eye. Bevy lights it, so shadows put it out in any pass.
    let sunward = saturate(4.0 * dot(look.normal, gouge.towards_sun));
    let glint = gouge_glint(at, look, towards_eye) * look.snow * sunward;
    if glint > FAINTEST_GLINT {
        pbr.N = normalize(bare.V + gouge_to_world(gouge.towards_sun));
        pbr.material.perceptual_roughness = GLINT_ROUGHNESS;
        pbr.material.reflectance = vec3(sqrt(glint));
    }
    return pbr;
}
