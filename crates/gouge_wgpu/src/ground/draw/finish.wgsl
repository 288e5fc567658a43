// The finishes of snow, sand and mud, and their mixing.
//
// Each finish is a few reads of the tiling patterns of `grain.rs`, at different sizes. The factors are
// chosen by eye. A pattern's side must divide the 192 metres at which `gouge.phase` wraps, or it would
// jump as the anchor moves.

// The patterns' layers.
const GOUGE_SNOW_LAYER = 0i;
const GOUGE_SAND_LAYER = 1i;
const GOUGE_MUD_LAYER = 2i;
const GOUGE_NOISE_LAYER = 3i;

// Where a pixel lies in the patterns, and the steps to its neighbours, in metres.
struct GougeSpot {
    metres: vec2f,
    across: vec2f,
    down: vec2f,
}

struct GougeFinish {
    // The shares of the level's soils, and of snow, sand and mud.
    soils: vec4f,
    shares: vec3f,
    untouched: vec3f,
    pressed: vec3f,
    // What sand and mud add: a slope, a factor of the colour, and how damp they are when nothing wets them.
    relief: vec2f,
    shade: f32,
    damp: f32,
}

// Each soil's share of a pixel. Noise decides which one wins, so that borders are ragged.
fn gouge_mix_soils(at: vec2f, spot: GougeSpot, broad: vec4f, pixel: f32) -> vec4f {
    let shares = gouge_soil_blend((vec2f(gouge.anchor.texel) + at) * gouge_soils.step + 0.5);
    // Away from borders, one soil has it all.
    if dot(shares, shares) > 0.99 {
        return shares;
    }
    let noise = gouge_pattern(spot, GOUGE_NOISE_LAYER, 3.0, 0.5 * broad.xy) + 0.6 * broad;
    // Each soil has a noise of its own. Since it multiplies, no soil shows where it has no share.
    let scores = shares * exp2(2.2 * noise);
    let best = max(max(scores.x, scores.y), max(scores.z, scores.w));
    // Those within a margin of the best show too. A far pixel covers many patches, and shows their mean.
    let margin = min(0.3 + pixel * gouge.texel * 3.0, 1.0);
    let weights = saturate((scores / best - 1.0) / margin + 1.0);
    return weights / dot(weights, vec4(1.0));
}

// `pixel` is the pixel's width in texels, `prints` is from `gouge_prints`, and `fine` is the slope of snow's grain.
fn gouge_finish(at: vec2f, spot: GougeSpot, pixel: f32, prints: vec4f, fine: vec2f) -> GougeFinish {
    var finish = GougeFinish(vec4(0.0), vec3(0.0), vec3(0.0), vec3(0.0), vec2(0.0), 1.0, 0.0);
    var weights = vec4(1.0, 0.0, 0.0, 0.0);
    // Slow noise that varies everything else. Ground that is all one snow has no use for it.
    var broad = vec4(0.0);
    if gouge_soils.count > 1u || gouge_soils.soils[0].finish != 0u {
        broad = gouge_pattern(spot, GOUGE_NOISE_LAYER, 24.0, vec2(0.0));
    }
    if gouge_soils.count > 1u {
        weights = gouge_mix_soils(at, spot, broad, pixel);
    }
    finish.soils = weights;
    for (var i = 0u; i < gouge_soils.count; i++) {
        let soil = gouge_soils.soils[i];
        finish.shares += weights[i] * vec3f(vec3(soil.finish) == vec3(0u, 1u, 2u));
        finish.untouched += weights[i] * soil.untouched;
        finish.pressed += weights[i] * soil.pressed;
    }

    // Prints in sand are shallow, and even their rims wipe the ripples out.
    let disturbed = saturate(abs(prints.x) * 160.0 + 25.0 * dot(prints.yz, prints.yz));
    if finish.shares.y > 0.0 {
        // The broad noise bends the ripples and thins them out, which hides that they repeat.
        let ripples = gouge_pattern(spot, GOUGE_SAND_LAYER, 3.0, 0.12 * broad.zw).xyz * (1.0 - disturbed) * saturate(0.8 + 1.1 * broad.x);
        let grains = gouge_pattern(spot, GOUGE_SAND_LAYER, 0.75, vec2(0.0)).w;
        finish.relief += finish.shares.y * (0.33 * ripples.xy + fine * (0.07 + 0.2 * disturbed));
        finish.shade += finish.shares.y * (0.3 * grains + 0.06 * ripples.z + 0.1 * broad.y);
    }
    if finish.shares.z > 0.0 {
        // A print's flat floor is pressed smooth, while its walls and rim are rougher than the rest.
        let squashed = saturate(prints.x * 60.0) * saturate(1.0 - 2.0 * dot(prints.yz, prints.yz));
        let lumps = gouge_pattern(spot, GOUGE_MUD_LAYER, 2.0, 0.1 * broad.zw);
        let crumbs = gouge_pattern(spot, GOUGE_MUD_LAYER, 0.6, vec2(0.0));
        let rough = (1.0 - 0.62 * squashed) * saturate(0.75 + 0.8 * broad.x + disturbed);
        finish.relief += finish.shares.z * rough * (1.1 * lumps.xy + 0.75 * crumbs.xy);
        finish.shade += finish.shares.z * (rough * (0.4 * lumps.z + 0.3 * crumbs.z) + 0.16 * crumbs.w + 0.35 * broad.y - 0.15);
        // A rim is turned up from below, so it is nearly as damp as the print.
        let turned = 0.8 * saturate(max(prints.x, -1.5 * prints.x) * 45.0);
        finish.damp = finish.shares.z * saturate(0.05 - 0.45 * lumps.z - 0.5 * broad.y + turned);
    }
    return finish;
}
