// Lights the ground. This is made to look right, not derived from how light moves through it.
//
// Drawing the ground is bound by its pixels: what this shading costs is spread over many small parts,
// and the vertices' work hardly shows beside it. So heights are filtered exactly, from four loads, and
// what only some ground needs is behind overrides, whose pipelines are made apart.

// Whether to squeeze the light into the range 0 to 1, and whether to leave it linear.
override TONE: bool;
override LINEAR: bool;

@group(2) @binding(0) var gouge_grain: texture_2d_array<f32>;
@group(2) @binding(1) var gouge_grain_sampler: sampler;
@group(2) @binding(2) var shadow_map: texture_depth_2d;
@group(2) @binding(3) var shadow_sampler: sampler_comparison;

// Ice absorbs red first, so light that has been through snow comes out blue.
const SCATTERED = vec3(0.35, 0.62, 1.0);

// How much of the sun reaches a place in the shadow map. All of it does outside the map.
fn sunlit(at: vec3f) -> f32 {
    let inside = 0.5 - max(abs(at.x - 0.5), abs(at.y - 0.5));
    if !SHADOWED || inside <= 0.0 || abs(at.z - 0.5) >= 0.5 {
        return 1.0;
    }
    // Two filtered taps soften the edge, and shadows fade out before the map ends.
    let offset = vec2(0.7, 0.3) * view.shadow_texel;
    let lit = textureSampleCompareLevel(shadow_map, shadow_sampler, at.xy + offset, at.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, at.xy - offset, at.z);
    return mix(1.0, 0.5 * lit, saturate(inside * 12.0));
}

// What `light` becomes under a film or a pool of water: Schlick's Fresnel for the sky, and GGX for the sun.
fn reflected(light: vec3f, look: GougeLook, towards_eye: vec3f, lit: f32) -> vec3f {
    let normal = look.shine_normal;
    let facing = saturate(dot(normal, towards_eye));
    let smoothness = 1.0 - look.roughness;
    // A rough film hides most of its own grazing reflection. Water's is overdone, so that puddles read from above.
    let fresnel = 0.02 + 0.03 * look.water + 0.93 * pow(1.0 - facing * 0.999, 5.0) * smoothness * smoothness * (0.4 + 0.6 * look.water);
    // The height of the reflected ray, which picks a colour between the horizon's and the sky's.
    let up = 2.0 * facing * normal.y - towards_eye.y;
    // A ray that goes down meets the ground.
    let sky = mix(view.fog, view.sky, saturate(0.8 * up)) * (saturate(1.0 + 4.0 * up) * (1.0 - look.occlusion));

    // GGX's distribution (Walter and others, 2007), times Schlick's Fresnel (1994), where water reflects
    // 2% head on, over Kelemen and Szirmay-Kalos's term for masking (2001).
    let half = normalize(towards_eye + view.towards_sun);
    let mirror = saturate(dot(normal, half));
    let edge = max(dot(half, towards_eye), 0.1);
    let spread = look.roughness * look.roughness;
    let lobe = spread / (mirror * mirror * (spread * spread - 1.0) + 1.0);
    let sun_fresnel = 0.02 + 0.98 * pow(1.001 - edge, 5.0);
    let glint = lobe * lobe * sun_fresnel * saturate(dot(normal, view.towards_sun)) / (4.0 * edge * edge);
    return mix(light, sky, fresnel) + view.sun * (min(glint, 12.0) * lit * (0.45 + 0.55 * look.water));
}

@fragment
fn fragment(in: Vertex) -> @location(0) vec4f {
    // Detail follows the eye, so a triangle spans too small an angle for this to need normalising again.
    let towards_eye = in.to_eye.xyz;
    let look = gouge_look(in.ground, towards_eye, VARIED);
    // The wireframe's three sets of lines. Derivatives must be taken before any branch that varies.
    let lines = vec3(in.grid.xy, in.grid.x - in.grid.y);
    let line_width = fwidth(lines);
    let normal = look.normal;
    let trodden = look.trodden;

    // Diffuse light: from the sun, from the sky, off the ground nearby, and through the snow.
    let facing = dot(normal, view.towards_sun);
    // Beyond the shadow map, a print's depth stands in for the shadow of its walls.
    let lit = sunlit(in.shadow) * (1.0 - 0.7 * trodden * saturate(in.ground.z * gouge.texel * 0.12 - 0.6));
    // Light sinks into a broken wall instead of bouncing off it. Without this a print looks raised.
    let direct = saturate(facing * 0.97 + 0.03) * lit * (1.0 - 0.5 * trodden);
    let open = 1.0 - 0.75 * look.occlusion;
    let scattered = 0.035 * (saturate(facing + 0.6) + look.wall) * look.snow * open;
    let bounced = 0.22 * view.towards_sun.y * (1.0 - normal.y) * open;
    let from_sun = view.sun * (direct + bounced + SCATTERED * scattered);
    var light = look.albedo * (from_sun + view.sky * ((0.6 + 0.4 * normal.y) * open));

    // Snow's sheen is a Blinn-Phong highlight of power 16, and its crystals glint.
    let mirror = saturate(dot(normal, normalize(towards_eye + view.towards_sun)));
    let mirror4 = (mirror * mirror) * (mirror * mirror);
    let sheen = 0.12 * ((mirror4 * mirror4) * (mirror4 * mirror4));
    let sparkle = gouge_glint(in.ground.xy, look, towards_eye);
    light += view.sun * ((sheen + 5.0 * sparkle) * saturate(4.0 * direct) * look.snow);
    if VARIED {
        // Soil is lit from around by the sunlit soil beside it, which keeps its shadows warm.
        light += look.albedo * look.albedo * view.sun * (0.3 * saturate(view.towards_sun.y) * open * (1.0 - look.snow));
        if look.shine > 0.0 {
            light = mix(light, reflected(light, look, towards_eye, lit * saturate(8.0 * facing)), look.shine);
        }
    }

    // Lines a pixel wide, in a hue for each level.
    if WIREFRAME {
        let away = abs(fract(lines + 0.5) - 0.5) / line_width;
        let ink = 0.25 + 0.25 * cos(in.grid.z * 2.1 + vec3(0.0, 2.1, 4.2));
        light = mix(light, ink, saturate(0.9 - min(away.x, min(away.y, away.z))));
    }
    light = mix(light, view.fog, in.to_eye.w);
    if TONE {
        light = 1.0 - exp(-light);
    }
    if !LINEAR {
        light = to_srgb(light);
    }
    return vec4(light, 1.0);
}
