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
@group(2) @binding(4) var gouge_artworks: texture_2d_array<f32>;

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

// What a film or a pool of water reflects, and the share of what is under it that it holds back: Schlick's Fresnel for
// the sky, and GGX for the sun. `water` is 1 for a pool.
fn reflection(normal: vec3f, roughness: f32, water: f32, occlusion: f32, towards_eye: vec3f, lit: f32) -> vec4f {
    let facing = saturate(dot(normal, towards_eye));
    let smoothness = 1.0 - roughness;
    // A rough film hides most of its own grazing reflection. Water's is overdone, so that puddles read from above.
    let fresnel = 0.02 + 0.03 * water + 0.93 * pow(1.0 - facing * 0.999, 5.0) * smoothness * smoothness * (0.4 + 0.6 * water);
    // The height of the reflected ray, which picks a colour between the horizon's and the sky's.
    let up = 2.0 * facing * normal.y - towards_eye.y;
    // A ray that goes down meets the ground.
    let sky = mix(view.fog, view.sky, saturate(0.8 * up)) * (saturate(1.0 + 4.0 * up) * (1.0 - occlusion));

    // GGX's distribution (Walter and others, 2007), times Schlick's Fresnel (1994), where water reflects
    // 2% head on, over Kelemen and Szirmay-Kalos's term for masking (2001).
    let half = normalize(towards_eye + view.towards_sun);
    let mirror = saturate(dot(normal, half));
    let edge = max(dot(half, towards_eye), 0.1);
    let spread = roughness * roughness;
    let lobe = spread / (mirror * mirror * (spread * spread - 1.0) + 1.0);
    let sun_fresnel = 0.02 + 0.98 * pow(1.001 - edge, 5.0);
    let glint = lobe * lobe * sun_fresnel * saturate(dot(normal, view.towards_sun)) / (4.0 * edge * edge);
    return vec4(sky * fresnel + view.sun * (min(glint, 12.0) * lit * (0.45 + 0.55 * water)), fresnel);
}

// The light of the lamps on a surface. It wraps round a little, as it does in snow.
fn lamplight(in: Vertex, normal: vec3f) -> vec3f {
    var light = vec3(0.0);
    for (var i = 0u; i < gouge.lamp_count; i++) {
        let offset = gouge.lamps[i][0].xyz - vec3(in.ground.x * gouge.texel, in.shadow.w, in.ground.y * gouge.texel);
        let square = dot(offset, offset) + 0.05;
        light += gouge.lamps[i][1].rgb * (saturate(0.9 * dot(normal, offset) * inverseSqrt(square) + 0.1) / square);
    }
    return light;
}

// Takes light through the fog to the target.
fn exposed(light: vec3f, fog: f32) -> vec3f {
    var colour = mix(light, view.fog, fog);
    if TONE {
        colour = 1.0 - exp(-colour);
    }
    if !LINEAR {
        colour = to_srgb(colour);
    }
    return colour;
}

@fragment
fn fragment(in: Vertex) -> @location(0) vec4f {
    // Detail follows the eye, so a triangle spans too small an angle for this to need normalising again.
    let towards_eye = in.to_eye.xyz;
    let look = gouge_look(in.ground, in.shadow.w, towards_eye, VARIED, TEXTURED);
    // The wireframe's three sets of lines. Derivatives must be taken before any branch that varies.
    let lines = vec3(in.grid.xy, in.grid.x - in.grid.y);
    let line_width = fwidth(lines);
    let normal = look.normal;
    let trodden = look.trodden;

    // Diffuse light: from the sun, from the sky, off the ground nearby, and through the snow.
    let facing = dot(normal, view.towards_sun);
    // Beyond the shadow map, a print's depth stands in for the shadow of its walls.
    let lit = sunlit(in.shadow.xyz) * (1.0 - 0.7 * trodden * saturate(in.ground.z * gouge.texel * 0.12 - 0.6));
    // Light sinks into a broken wall instead of bouncing off it. Without this a print looks raised.
    let direct = saturate(facing * 0.97 + 0.03) * lit * (1.0 - 0.5 * trodden);
    let open = 1.0 - 0.75 * look.occlusion;
    let scattered = 0.035 * (saturate(facing + 0.6) + look.wall) * look.snow * open;
    let bounced = 0.22 * view.towards_sun.y * (1.0 - normal.y) * open;
    let from_sun = view.sun * (direct + bounced + SCATTERED * scattered + gouge_glow(look, towards_eye));
    var light = look.albedo * (from_sun + view.sky * ((0.6 + 0.4 * normal.y) * open));

    // Snow's sheen is a Blinn-Phong highlight of power 16, and its crystals glint.
    let mirror = saturate(dot(normal, normalize(towards_eye + view.towards_sun)));
    let mirror4 = (mirror * mirror) * (mirror * mirror);
    let sheen = 0.12 * ((mirror4 * mirror4) * (mirror4 * mirror4));
    let sparkle = gouge_glint(in.ground.xy, look, towards_eye);
    light += view.sun * ((sheen + 5.0 * sparkle) * saturate(4.0 * direct) * look.snow);
    if VARIED {
        light += look.albedo * lamplight(in, normal) * open;
        // Soil is lit from around by the sunlit soil beside it, which keeps its shadows warm.
        light += look.albedo * look.albedo * view.sun * (0.3 * saturate(view.towards_sun.y) * open * (1.0 - look.snow));
        if look.shine > 0.0 {
            let film = reflection(look.shine_normal, look.roughness, look.water, look.occlusion, towards_eye, lit * saturate(8.0 * facing));
            light += (film.rgb - light * film.a) * look.shine;
        }
    }

    // Lines a pixel wide, in a hue for each level.
    if WIREFRAME {
        let away = abs(fract(lines + 0.5) - 0.5) / line_width;
        let ink = 0.25 + 0.25 * cos(in.grid.z * 2.1 + vec3(0.0, 2.1, 4.2));
        light = mix(light, ink, saturate(0.9 - min(away.x, min(away.y, away.z))));
    }
    return vec4(exposed(light, in.to_eye.w), 1.0);
}

// In premultiplied alpha.
@fragment
fn water_fragment(in: Vertex) -> @location(0) vec4f {
    let water = gouge_water_look(in.ground, in.shadow.w);
    if water.cover < 0.01 {
        discard;
    }
    let lit = sunlit(in.shadow.xyz);
    let film = reflection(water.normal, water.roughness, 1.0, 0.0, in.to_eye.xyz, lit);
    let body = water.albedo * (view.sun * (saturate(dot(water.normal, view.towards_sun)) * lit) + view.sky + lamplight(in, water.normal));
    let light = film.rgb + body * (water.murk * (1.0 - film.a));
    // A glint hides what is under it too, or the tone curve would hold it to the water's own opacity.
    let alpha = max(1.0 - (1.0 - water.murk) * (1.0 - film.a), saturate(0.5 * film.g));
    return vec4(exposed(light / alpha, in.to_eye.w), 1.0) * (alpha * water.cover);
}
