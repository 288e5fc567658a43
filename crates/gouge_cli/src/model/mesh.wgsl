struct Lighting {
    clip_to_world: mat4x4f,
    shadow: mat4x4f,
    // w is 1 where there is a shadow map.
    eye: vec4f,
    sun: vec4f,
    sun_colour: vec4f,
    // w is the density.
    fog: vec4f,
    // w is how overcast the sky is.
    zenith: vec4f,
    shade: vec4f,
    lamp: vec4f,
    lamp_colour: vec4f,
}

@group(0) @binding(0) var<uniform> world_to_clip: mat4x4f;
@group(0) @binding(1) var<storage> joints: array<mat4x4f>;
@group(1) @binding(0) var<uniform> light: Lighting;
@group(1) @binding(1) var shadow_map: texture_depth_2d;
@group(1) @binding(2) var shadow_sampler: sampler_comparison;
@group(2) @binding(0) var picture: texture_2d<f32>;
@group(2) @binding(1) var picture_sampler: sampler;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) colour: vec4f,
    @location(4) joints: vec4u,
    @location(5) weights: vec4f,
    @location(6) tint: vec3f,
    @location(7) first_joint: u32,
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) @interpolate(perspective, centroid) colour: vec3f,
}

@vertex
fn skin(in: Vertex) -> Surface {
    let j = in.joints + in.first_joint;
    let m = joints[j.x] * in.weights.x + joints[j.y] * in.weights.y + joints[j.z] * in.weights.z
        + joints[j.w] * in.weights.w;
    let world = (m * vec4f(in.position, 1.0)).xyz;
    // Cofactors keep normals true under uneven scales.
    let cofactors = mat3x3f(cross(m[1].xyz, m[2].xyz), cross(m[2].xyz, m[0].xyz), cross(m[0].xyz, m[1].xyz));
    let colour = in.colour.rgb * mix(vec3f(1.0), in.tint, in.colour.a);
    return Surface(world_to_clip * vec4f(world, 1.0), world, normalize(cofactors * in.normal), in.uv, colour);
}

fn sunlit(world: vec3f, normal: vec3f) -> f32 {
    let texel = 1.0 / vec2f(textureDimensions(shadow_map));
    // Two texels' width off the surface, so that it does not shadow itself.
    let metres = 4.0 * texel.x / max(length(transpose(light.shadow)[0].xyz), 1e-6);
    let clip = light.shadow * vec4f(world + (normal + 0.5 * light.sun.xyz) * metres, 1.0);
    let place = clip.xyz / clip.w;
    if light.eye.w == 0.0 || any(abs(place.xy) > vec2f(1.0)) || place.z < 0.0 {
        return 1.0;
    }
    var sum = 0.0;
    for (var tap = 0; tap < 9; tap++) {
        let uv = place.xy * vec2f(0.5, -0.5) + 0.5 + vec2f(vec2i(tap % 3, tap / 3) - 1) * texel;
        sum += textureSampleCompareLevel(shadow_map, shadow_sampler, uv, min(place.z, 1.0));
    }
    return sum / 9.0;
}

@fragment
fn lit(in: Surface, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let albedo = in.colour * textureSample(picture, picture_sampler, in.uv).rgb;
    let normal = normalize(in.normal) * select(-1.0, 1.0, front);
    let view = normalize(light.eye.xyz - in.world);
    let sun = light.sun_colour.rgb * max(dot(normal, light.sun.xyz), 0.0) * sunlit(in.world, normal);
    let bounce = 0.55 * (light.shade.rgb + light.sun_colour.rgb * max(light.sun.y, 0.0));
    let ambient = mix(bounce, light.shade.rgb, 0.5 + 0.5 * normal.y);
    let gloss = 0.04 * pow(max(dot(normal, normalize(view + light.sun.xyz)), 0.0), 24.0);
    let rim = 0.07 * pow(1.0 - saturate(abs(dot(normal, view))), 4.0);
    let to_lamp = light.lamp.xyz - in.world;
    let lamp = light.lamp_colour.rgb * saturate(dot(normal, normalize(to_lamp))) / (dot(to_lamp, to_lamp) + 0.3);
    let colour = (albedo + gloss) * sun + albedo * lamp + (albedo + rim) * ambient;
    let fog = 1.0 - exp(-light.fog.w * distance(light.eye.xyz, in.world));
    return vec4f(1.0 - exp(-mix(colour, light.fog.rgb, fog)), 1.0);
}

struct Sky {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f,
}

@vertex
fn far_plane(@builtin(vertex_index) index: u32) -> Sky {
    let place = vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0;
    return Sky(vec4f(place, 0.0, 1.0), place);
}

fn lattice(cell: vec2i) -> f32 {
    var hash = u32(cell.x) * 0x9e3779b1u + u32(cell.y) * 0x85ebca77u;
    hash = (hash ^ (hash >> 15u)) * 0x2c1b3c6du;
    return f32(hash >> 8u) / 16777216.0;
}

fn noise(place: vec2f) -> f32 {
    let cell = vec2i(floor(place));
    let t = smoothstep(vec2f(0.0), vec2f(1.0), fract(place));
    let low = mix(lattice(cell), lattice(cell + vec2i(1, 0)), t.x);
    return mix(low, mix(lattice(cell + vec2i(0, 1)), lattice(cell + 1), t.x), t.y);
}

@fragment
fn sky(in: Sky) -> @location(0) vec4f {
    // The far plane's point stays homogeneous, since it may be at infinity.
    let far = light.clip_to_world * vec4f(in.place, 1e-4, 1.0);
    let ray = normalize(far.xyz - light.eye.xyz * far.w);
    let up = max(ray.y, 0.0);
    var colour = mix(light.zenith.rgb, light.fog.rgb, exp(-6.0 * up));
    var place = ray.xz / (up + 0.14) * vec2f(1.1, 1.7);
    var density = 0.0;
    for (var weight = 0.5; weight > 0.05; weight *= 0.5) {
        density += weight * noise(place);
        place = mat2x2f(1.7, 1.2, -1.2, 1.7) * place + 7.3;
    }
    let cloud = smoothstep(0.48 - 0.3 * light.zenith.w, 0.8, density) * smoothstep(0.0, 0.16, up);
    colour = mix(colour, mix(light.shade.rgb + 0.55 * light.sun_colour.rgb, light.fog.rgb, light.zenith.w), 0.8 * cloud);
    let near = max(dot(ray, light.sun.xyz), 0.0);
    let glow = 0.12 * pow(near, 10.0) + 0.5 * pow(near, 220.0) + 6.0 * smoothstep(0.9997, 0.9999, near);
    colour += light.sun_colour.rgb * glow * (1.0 - light.zenith.w) * smoothstep(0.0, 0.06, up);
    return vec4f(1.0 - exp(-colour), 1.0);
}
