// The snow's colour and relief at a pixel, before any light falls on it.

const GOUGE_FRESH = vec3f(0.93, 0.95, 0.98);
const GOUGE_PACKED = vec3f(0.62, 0.7, 0.84);
const GOUGE_EARTH = vec3f(0.13, 0.1, 0.075);

struct GougeLook {
    albedo: vec3f,
    normal: vec3f,
    // The normal without the grain.
    smooth_normal: vec3f,
    // Each from 0 to 1: packed snow, a print's wall, bare earth, and the share of the sky hidden.
    trodden: f32,
    wall: f32,
    earth: f32,
    occlusion: f32,
    // The pixel's width in texels.
    pixel: f32,
}

// `ground` is as in `GougeVertex`.
fn gouge_look(ground: vec4f, grain: texture_2d<f32>, tiled: sampler) -> GougeLook {
    let at = ground.xy;
    let metres = at * gouge.texel + gouge.phase;
    let fine = textureSample(grain, tiled, metres / 1.5).xy;
    let ripples = textureSample(grain, tiled, vec2(metres.x + metres.y * 0.5, metres.y) / 24.0).zw;
    let steps = vec2(dot(dpdx(at), dpdx(at)), dot(dpdy(at), dpdy(at)));
    let pixel = sqrt(sqrt(steps.x * steps.y));

    let prints = gouge_prints(at, ground.z, 0.8 * pixel);
    // A far trail is averaged with the snow beside it, so it takes less depth to count as trodden.
    let trodden = saturate(prints.x * (14.0 + ground.z * 0.004));
    let wall = saturate(dot(prints.yz, prints.yz));
    let earth = saturate(1.0 - (ground.w - prints.x) * 70.0 + 1.5 * (fine.x + ripples.y));
    let broad = gouge_slope(at) + prints.yz;
    let slope = broad + fine * (0.2 + 0.25 * trodden + 0.9 * wall) + ripples * (0.42 - 0.42 * trodden);
    let snow = mix(GOUGE_FRESH, GOUGE_PACKED, trodden * (1.0 - 0.35 * wall));
    let albedo = mix(snow, GOUGE_EARTH, earth * saturate(1.0 - (ground.w - prints.x) * 40.0));
    let normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    return GougeLook(albedo, normal, normalize(vec3(-broad.x, 1.0, -broad.y)), trodden, wall, earth, prints.w, pixel);
}
