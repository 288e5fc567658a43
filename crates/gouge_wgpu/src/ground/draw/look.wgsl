// The ground's colour, relief and shine at a pixel, before any light falls on it.
//
// The mesh is too coarse to show small prints, so each pixel reads them again for its normal. Plain snow
// stops there. Other ground goes on to its soils' finishes, stains, wetness and standing water, each
// over the last. The factors are chosen by eye.

// The linear colour of what shows where snow is pressed right through.
const GOUGE_EARTH = vec3f(0.13, 0.1, 0.075);
// The ratio of the refractive indices of air and water.
const GOUGE_REFRACTION = 0.75f;
// A bed is displaced as if it were no more than this many metres down.
const GOUGE_DEEPEST_REFRACTED = 0.6f;

struct GougeLook {
    albedo: vec3f,
    normal: vec3f,
    // The normal without the grain.
    smooth_normal: vec3f,
    // Each from 0 to 1: packed snow, a print's wall, clean snow, and the share of the sky hidden.
    trodden: f32,
    wall: f32,
    snow: f32,
    occlusion: f32,
    // The pixel's width in texels.
    pixel: f32,
    // How much of the pixel is a wet film or water, with that surface's perceptual roughness and normal.
    shine: f32,
    roughness: f32,
    shine_normal: vec3f,
    // How much of it is standing water.
    water: f32,
}

fn gouge_normal(slope: vec2f) -> vec3f {
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}

// `ground` is as in `GougeVertex`. Where `varied` is false, the ground is one snow, clean, dry and unmoved.
fn gouge_look(ground: vec4f, towards_eye: vec3f, varied: bool) -> GougeLook {
    var at = ground.xy;
    let distance = ground.z;
    let layer = ground.w;
    let across = dpdx(at);
    let down = dpdy(at);
    // The geometric mean of the pixel's sides, so that ground seen at a slant does not blur away.
    let pixel = sqrt(sqrt(dot(across, across) * dot(down, down)));
    let surface = GougeSpot(at * gouge.texel + gouge.phase, across * gouge.texel, down * gouge.texel);

    // The untouched top's height, which only a flood needs.
    var top = 0.0;
    if varied && gouge.flood > GOUGE_NO_FLOOD {
        // The mesh lies on the flood, so the bed is looked up where the refracted ray meets it.
        top = gouge_bare_at(gouge.anchor, at) + layer;
        let ray = GOUGE_REFRACTION * towards_eye.xz;
        at -= ray * (inverseSqrt(1.0 - dot(ray, ray)) * clamp(gouge.flood - top, 0.0, GOUGE_DEEPEST_REFRACTED) / gouge.texel);
        at = clamp(at, gouge.bounds.xy, gouge.bounds.zw);
    }

    // Snow's grain and its drifts. The drifts are sheared, so that the two do not repeat along the same lines.
    let metres = at * gouge.texel + gouge.phase;
    let fine = gouge_snow_pattern(metres / 1.5).xy;
    let drifts = gouge_snow_pattern(vec2(metres.x + metres.y * 0.5, metres.y) / 24.0).zw;
    // Asked for before the prints, so that it arrives while their table is searched.
    let untouched_slope = gouge_slope(at);

    var prints = gouge_prints(at, distance, 0.8 * pixel);
    // How far the soil is packed or scraped down, and how much of it is loose rubble.
    var packing = prints.x;
    var rubble = 0.0;
    if varied {
        let moved = gouge_moved(at, distance, 0.8 * pixel);
        packing += max(-moved.x, 0.0) * (1.0 - moved.w);
        rubble = moved.w * (1.0 - saturate(prints.x * 40.0));
        prints = gouge_raise(prints, moved);
    }
    // A far trail is averaged with the snow beside it, so it takes less depth to count as trodden.
    let trodden = saturate(packing * (14.0 + distance * 0.004));
    let wall = saturate(dot(prints.yz, prints.yz));
    // Earth shows in patches through the last centimetre or two of the layer.
    let left = layer - prints.x;
    let earth = saturate(1.0 - left * 70.0 + 1.5 * (fine.x + drifts.y)) * saturate(1.0 - left * 40.0);
    let broad = untouched_slope + prints.yz;
    // A print wipes out the drifts, and its broken walls are the roughest of all.
    let relief = fine * (0.2 + 0.25 * trodden + 0.9 * wall) + drifts * (0.42 - 0.42 * trodden);
    let packed = trodden * (1.0 - 0.35 * wall);

    var look = GougeLook(vec3(0.0), vec3(0.0), gouge_normal(broad), trodden, wall, 1.0 - earth, prints.w, pixel, 0.0, 1.0, vec3(0.0, 1.0, 0.0), 0.0);
    if !varied {
        look.albedo = mix(mix(gouge_soils.soils[0].untouched, gouge_soils.soils[0].pressed, packed), GOUGE_EARTH, earth);
        look.normal = gouge_normal(broad + relief);
        return look;
    }

    // The soils' finishes.
    let spot = GougeSpot(metres, surface.across, surface.down);
    let finish = gouge_finish(at, spot, pixel, prints, fine);
    let snow = finish.shares.x;
    let pressed = mix(saturate(packing * (45.0 + distance * 0.01)), packed, snow);
    look.albedo = mix(mix(finish.untouched, finish.pressed, pressed), GOUGE_EARTH, earth * snow);
    look.trodden *= snow;
    look.snow *= snow;

    if gouge.stain_ranges.y > 0.0 {
        // The grain frays a stain's edge, which would otherwise show its texels, and mottles it where it is thin.
        let blotches = gouge_pattern(spot, GOUGE_SNOW_LAYER, 8.0, vec2(0.0)).xy;
        let stain = gouge_stain(at + 1.2 * fine + 1.8 * blotches, distance, 1.2 * pixel);
        let cover = saturate(stain.a * (1.0 + (1.4 * fine.y + 1.5 * blotches.x) * (1.0 - stain.a)));
        // A thin stain dyes the ground, as a filter would, and a thick one hides it.
        let dyed = look.albedo * pow(min((stain.rgb + 1e-3) / (look.albedo + 1e-3), vec3(1.0)), vec3(cover));
        look.albedo = mix(mix(look.albedo, dyed, 0.85), stain.rgb, cover);
        look.snow *= 1.0 - cover;
    }

    // Wet ground is darker and shines, by amounts that differ for snow, sand and mud.
    let sunk = min(prints.x, layer);
    let depth = gouge_water(top, layer, sunk, untouched_slope);
    // Water creeps a little way up a flood's shore.
    let wet = max(gouge.wetness, saturate(2.2 + (gouge.flood - top + sunk + 0.012 * fine.x + 0.03 * drifts.x) * 70.0));
    look.albedo *= finish.shade * (1.0 - wet * dot(finish.shares, vec3(0.16, 0.5, 0.42))) * (1.0 - 0.25 * finish.damp);
    look.snow *= 1.0 - 0.6 * wet;
    look.shine = saturate(0.8 * finish.damp + wet * dot(finish.shares, vec3(0.3, 0.35, 0.65)));
    look.roughness = 0.62 - 0.38 * look.shine;
    var small = relief * snow + finish.relief + drifts * (0.12 - 0.12 * snow) * (1.0 - pressed);
    if rubble > 0.0 {
        // Snow and mud break into lumps. Sand hardly does.
        let lumps = gouge_pattern(spot, GOUGE_SNOW_LAYER, 6.0, vec2(0.0)).xy;
        small += lumps * (rubble * dot(finish.shares, vec3(1.3, 0.15, 1.3)));
    }
    look.normal = gouge_normal(broad + small);
    look.shine_normal = look.normal;

    if depth > 0.0 {
        // Standing water. Its waves lie on the surface, where the pixel was before it was refracted.
        let waves = gouge_waves(surface, depth, pixel * gouge.texel);
        let seen = gouge_submerge(look.albedo, depth, finish);
        look.water = smoothstep(0.0, 0.01, depth);
        look.albedo = seen.rgb;
        // The bed's relief fades as the water clouds, and the waves' own shows faintly.
        let bed = mix(1.0, 0.6 * seen.a, look.water);
        look.normal = gouge_normal((broad + small) * bed + 0.45 * waves * look.water);
        look.smooth_normal = gouge_normal(broad * (1.0 - look.water));
        look.shine_normal = gouge_normal(mix(broad + small, waves, look.water));
        look.shine = mix(look.shine, 1.0, look.water);
        // Far water is rougher, for the waves that are too small to see.
        look.roughness = mix(look.roughness, min(0.08 + pixel * gouge.texel, 0.3), look.water);
        look.occlusion *= bed;
        look.trodden *= bed;
        look.wall *= bed;
        look.snow *= 1.0 - look.water;
    }
    return look;
}

// A few crystals that face just right, from 0 to 1. They are fixed to the ground, a pixel or two wide at
// any distance, and each flashes only as the eye passes through its own narrow beam.
fn gouge_glint(at: vec2f, look: GougeLook, towards_eye: vec3f) -> f32 {
    let pixel = look.pixel * gouge.texel;
    let strength = saturate(1.5 - pixel * 25.0) * (1.0 - 0.8 * look.trodden);
    let metres = at * gouge.texel + gouge.phase;
    // Cells are a power of two wide, so that they stay put while the eye moves a little.
    let cell = bitcast<vec2u>(gouge_integers(floor(metres * gouge_per_power_above(pixel * 1.2))));
    var hash = (cell.x * 0x9e3779b1u) ^ (cell.y * 0x85ebca77u);
    hash = (hash ^ (hash >> 15u)) * 0x7feb352du;
    // One cell in about fifty has a crystal.
    if hash > 0x05000000u {
        return 0.0;
    }
    let facing = unpack4x8unorm(hash);
    // Each has its own phase in a set of stripes that cross the directions to the eye.
    let beam = abs(fract(facing.x + dot(towards_eye, vec3(2.3, 1.7, 3.1))) - 0.5);
    return strength * saturate(1.0 - 7.0 * beam) * facing.y * facing.y;
}
