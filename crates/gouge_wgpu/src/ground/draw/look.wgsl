// The ground's colour, relief and shine at a pixel, before any light falls on it.
//
// The mesh is too coarse to show small prints, so each pixel reads them again for its normal. Plain snow
// stops there. Other ground goes on to its soils' finishes, an artist's textures, stains, wetness and standing water, each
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
    // How thin the snow is, as at the lip of a print, so that light comes through it.
    thin: f32,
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

// What the grain adds to the normal of a wall. It is seen from the side, or it would be stretched into streaks.
fn gouge_wall_grain(point: GougePoint, slope: vec2f, layer: i32, side: f32) -> vec3f {
    let axis = select(2u, 1u, abs(slope.x) > abs(slope.y));
    let metres = point.metres + vec3(gouge.phase.x, 0.0, gouge.phase.y);
    let spot = GougeSpot(gouge_project(metres, axis), gouge_project(point.across, axis), gouge_project(point.down, axis));
    let grain = gouge_pattern(spot, layer, side, vec2(0.0)).xy;
    return select(vec3(-grain.x, grain.y, 0.0), vec3(0.0, grain.y, -grain.x), axis == 1u);
}

// Lays the stain at a place on `look`. `fine` is the slope of snow's grain, and `deep` is 1 well down a wall.
fn gouge_stained(look: ptr<function, GougeLook>, at: vec2f, distance: f32, spot: GougeSpot, fine: vec2f, deep: f32) {
    // The grain frays a stain's edge, which would otherwise show its texels, and mottles it where it is thin.
    let blotches = gouge_pattern(spot, GOUGE_SNOW_LAYER, 8.0, vec2(0.0)).xy;
    // First what has soaked in round about, and then the stain itself. It is a loop so that the look-up is compiled once.
    for (var sharp = 0.0; sharp < 2.0; sharp += 1.0) {
        let stain = gouge_stain(at + 1.2 * fine + (3.5 - 1.7 * sharp) * blotches, distance, max(1.2 * (*look).pixel, 4.0 - 4.0 * sharp));
        if stain.a == 0.0 && sharp == 0.0 {
            return;
        }
        var cover = saturate(stain.a * (1.0 + (1.4 * fine.y + 1.5 * blotches.x) * (1.0 - stain.a)));
        // Snow draws it in, so a pale halo spreads, and grains stand out of the middle. It lies only on top, not down a wall.
        let soaked = 0.4 * saturate(2.0 * cover) * (*look).snow;
        cover = mix(soaked, cover * (1.0 - (*look).snow * saturate(0.15 + 0.5 * fine.x - 0.4 * blotches.y) * 0.5), sharp) * (1.0 - deep);
        // A thin stain dyes the ground, as a filter would, and a thick one hides it.
        let dyed = (*look).albedo * pow(min((stain.rgb + 1e-3) / ((*look).albedo + 1e-3), vec3(1.0)), vec3(cover * (0.35 + 0.65 * sharp)));
        (*look).albedo = mix(mix((*look).albedo, dyed, 0.85), stain.rgb, cover * cover * sharp);
        (*look).snow *= 1.0 - saturate(1.5 * cover) * sharp;
    }
}

// `ground` is as in `GougeVertex`, and `height` is the mesh's. Where `varied` is false, the ground is one snow, whole, clean,
// dry and unmoved. Where `textured` is, it has no artist's textures.
fn gouge_look(ground: vec4f, height: f32, towards_eye: vec3f, varied: bool, textured: bool) -> GougeLook {
    var at = ground.xy;
    let distance = ground.z;
    let layer = ground.w;
    let across = dpdx(at);
    let down = dpdy(at);
    // The geometric mean of the pixel's sides, so that ground seen at a slant does not blur away.
    let pixel = sqrt(sqrt(dot(across, across) * dot(down, down)));
    let surface = GougeSpot(at * gouge.texel + gouge.phase, across * gouge.texel, down * gouge.texel);

    let point = GougePoint(
        vec3(at.x * gouge.texel, height, at.y * gouge.texel),
        vec3(surface.across.x, dpdx(height), surface.across.y),
        vec3(surface.down.x, dpdy(height), surface.down.y),
    );

    // The untouched top's height, which only water and an outline need.
    var top = 0.0;
    var line = GOUGE_NO_FLOOD;
    // How much of any water is drawn here, and not by a surface of its own.
    let opaque = 1.0 - gouge_clarity(distance);
    if varied {
        line = gouge_water_line(at, distance, 0.8 * pixel);
        if gouge_is_water(line) || gouge_is_masked() {
            top = gouge_bare_at(gouge.anchor, at) + layer;
        }
    }
    if varied && gouge.flood > GOUGE_NO_FLOOD {
        // The mesh lies on the flood, so the bed is looked up where the refracted ray meets it.
        let ray = GOUGE_REFRACTION * towards_eye.xz * opaque;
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
        let moved = gouge_moved(at, distance, 0.8 * pixel, prints.x);
        packing += max(-moved.x, 0.0) * (1.0 - moved.w);
        rubble = moved.w * (1.0 - saturate(prints.x * 40.0));
        prints = gouge_raise(prints, moved);
        if gouge_is_masked() {
            // The side is shaded as the circle that rounds it, by how far down that the mesh is.
            let inset = gouge_inset(at);
            let radius = max(gouge_shoulder_radius(layer), 1e-3);
            let near = saturate(2.0 - inset.x / max(radius, 0.5 * gouge_widest_triangle(distance)));
            let cosine = 1.0 - 0.9 * near * saturate((top - prints.x - height) / radius);
            prints += vec4(0.0, inset.yz * (sqrt(1.0 - cosine * cosine) / cosine), 0.0);
        }
    }
    // A far trail is averaged with the snow beside it, so it takes less depth to count as trodden.
    let trodden = saturate(packing * (14.0 + distance * 0.004));
    let wall = saturate(dot(prints.yz, prints.yz));
    // Earth shows in patches through the last centimetre or two of the layer.
    let left = layer - prints.x;
    let earth = saturate(1.0 - left * 70.0 + 1.5 * (fine.x + drifts.y)) * saturate(1.0 - left * 40.0);
    let broad = untouched_slope + prints.yz;
    // In plain snow only a print's walls count, which spares the hills a look-up.
    let walls = select(prints.yz, broad, varied);
    let steep = saturate(0.6 * dot(walls, walls) - 0.3);
    // A print wipes out the drifts, and its broken walls are the roughest of all.
    let relief = fine * (0.2 + 0.25 * trodden + 0.9 * wall) * (1.0 - steep) + drifts * (0.42 - 0.42 * trodden);
    let packed = trodden * (1.0 - 0.35 * wall);

    var crumbs = vec3(0.0);
    if steep > 0.0 {
        crumbs = steep * gouge_wall_grain(point, broad, GOUGE_SNOW_LAYER, 3.0);
    }
    let thin = wall * saturate(1.0 - prints.x * 5.0) * (1.0 - prints.w);

    var look = GougeLook(vec3(0.0), vec3(0.0), gouge_normal(broad), trodden, wall, 1.0 - earth, prints.w, thin, pixel, 0.0, 1.0, vec3(0.0, 1.0, 0.0), 0.0);
    if !varied {
        look.albedo = mix(mix(gouge_soils.soils[0].untouched, gouge_soils.soils[0].pressed, packed), GOUGE_EARTH, earth);
        look.normal = normalize(gouge_normal(broad + relief) + crumbs);
        return look;
    }

    // The soils' finishes.
    let spot = GougeSpot(metres, surface.across, surface.down);
    let finish = gouge_finish(at, spot, pixel, prints, fine);
    let snow = finish.shares.x;
    let pressed = mix(saturate(packing * (45.0 + distance * 0.01)), packed, snow);
    look.albedo = mix(mix(finish.untouched, finish.pressed, pressed), GOUGE_EARTH, earth * snow);
    look.albedo *= finish.shade;
    look.trodden *= snow;
    look.snow *= snow;
    var small = relief * snow + finish.relief * (1.0 - steep) + drifts * (0.12 - 0.12 * snow) * (1.0 - pressed);
    if rubble > 0.0 {
        // Snow and mud break into lumps. Sand hardly does.
        let lumps = gouge_pattern(spot, GOUGE_SNOW_LAYER, 6.0, vec2(0.0)).xy;
        small += lumps * (rubble * dot(finish.shares, vec3(1.3, 0.15, 1.3)));
    }
    var tilt = crumbs * dot(finish.shares, vec3(1.0, 0.2, 0.7));

    var art = GougeArtwork(0.0, vec3(0.0), vec3(0.0), 1.0);
    if textured {
        // With no texture of its own, the bare ground shows only through snow.
        let has_bare = gouge.textures[GOUGE_MAX_TEXTURES - 1u].w >= 0.0;
        let bare = select(earth * snow, saturate(1.0 - left * 25.0), has_bare);
        art = gouge_artwork(point, spot, look.smooth_normal, finish.soils, select(pressed, trodden, snow > 0.5), bare);
        look.albedo = mix(look.albedo, art.albedo, art.cover);
        look.snow *= 1.0 - bare * art.cover;
        // The drifts stay, since they are broader than a texture.
        small = mix(small, drifts * (0.3 * look.snow * (1.0 - trodden)), art.cover);
        tilt = mix(tilt, art.tilt, art.cover);
    }
    if gouge.stain_ranges.y > 0.0 {
        gouge_stained(&look, at, distance, spot, fine, saturate(1.5 * steep) * saturate((prints.x - 0.015 - 0.02 * crumbs.y) * 30.0));
    }

    // Wet ground is darker and shines, by amounts that differ for snow, sand and mud.
    let depth = line - top + min(prints.x, layer);
    // Water creeps a little way up its shore.
    let wet = max(gouge.wetness, saturate(2.2 + (depth + 0.012 * fine.x + 0.03 * drifts.x) * 70.0));
    let damp = finish.damp * (1.0 - art.cover);
    look.albedo *= (1.0 - wet * dot(finish.shares, vec3(0.16, 0.5, 0.42))) * (1.0 - 0.25 * damp);
    look.snow *= 1.0 - 0.6 * wet;
    look.shine = saturate(0.8 * damp + wet * dot(finish.shares, vec3(0.3, 0.35, 0.65)));
    look.roughness = 0.62 - 0.38 * look.shine;
    let gloss = art.cover * saturate(1.8 - 2.0 * art.roughness);
    look.roughness = mix(look.roughness, max(art.roughness, 0.08), gloss / max(gloss + look.shine, 1e-6));
    look.shine = max(look.shine, gloss);
    look.normal = normalize(gouge_normal(broad + small) + tilt);
    look.shine_normal = look.normal;

    if depth > 0.0 {
        let under = smoothstep(0.0, 0.01, depth);
        look.albedo *= gouge_absorbed(depth);
        look.shine *= 1.0 - under;
        look.snow *= 1.0 - under;
        if opaque > 0.0 {
            // The water's waves lie on its surface, where the pixel was before it was refracted.
            let waves = gouge_waves(ground.xy, surface, depth, pixel * gouge.texel);
            let murk = gouge_murk(depth, finish.shares.z, finish.untouched);
            look.water = under * opaque;
            look.albedo = mix(look.albedo, murk.rgb, (1.0 - murk.a) * opaque);
            // The bed's relief fades as the water clouds, and the waves' own shows faintly.
            let bed = mix(1.0, 0.6 * murk.a, look.water);
            look.normal = gouge_normal((broad + small) * bed + 0.45 * waves * look.water);
            look.smooth_normal = gouge_normal(broad * (1.0 - look.water));
            look.shine_normal = gouge_normal(mix(broad + small, waves, look.water));
            look.shine = mix(look.shine, 1.0, look.water);
            look.roughness = mix(look.roughness, gouge_water_roughness(pixel * gouge.texel), look.water);
            look.occlusion *= bed;
            look.trodden *= bed;
            look.wall *= bed;
        }
    }
    return look;
}

// The sunlight that comes through thin snow, as a share of it. It is most on the shaded side, seen against the sun.
fn gouge_glow(look: GougeLook, towards_eye: vec3f) -> vec3f {
    if look.thin < 0.01 {
        return vec3(0.0);
    }
    // It is whole by the edge of the shade, which would otherwise show as a dark line.
    let behind = saturate(1.0 - 1.6 * dot(look.smooth_normal, gouge.towards_sun));
    let through = look.thin * look.snow * behind * (0.12 - 0.07 * dot(towards_eye, gouge.towards_sun));
    // Ice absorbs red first.
    return vec3(0.55, 0.85, 1.15) * through;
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
