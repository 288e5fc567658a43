// Derives a block of a page's surface from the depths around it: how far it is sunk, which is negative
// on a rim, its slope along x and z, and how much of the sky is hidden from it. The core's `relief` is
// its twin.
//
// The surface is a pure function of the depths, so any block can be derived again at any time. A narrow
// blur rounds the print's walls. A wider one measures how much has been pressed away nearby, and that
// piles up, outside the print, as its rim. Each blur is done along x and then along z, in the
// workgroup's memory.

// The most texels that are read on each side of the block: the widest rim, and one for the slope.
const MAX_HALO = i32(RIM_WIDEST) + 1;
// A row of `pressed`.
const WIDE = BLOCK + 2 * MAX_HALO;
// The blur covers the block and a texel around it, for the slope. This is a row of `across`.
const BLURRED = BLOCK + 2;
// A lane has up to three of those texels.
const_assert BLURRED * BLURRED <= 3 * LANES && 3 * LANES <= BLURRED * WIDE;
// How many texels away the horizon is looked for: along an axis, and along each axis of a diagonal.
const HORIZON = 4;
const HORIZON_DIAGONAL = 3;
// The first lane that works out a weight. It is well clear of those that are searching the table.
const WEIGHT_LANE = 32;
// A share of 1 in `across_room`, and the greatest wall there.
const FULL_SHARE = 1023;
const FULL_WALL = 4095;
// Fitted so that coarser levels show as much rim as level 0: in firm soil, and in soil that slumps.
const COARSE_GAINS = vec2(1.3, 0.8);

// Each texel's depth, and its wall's height.
var<workgroup> pressed: array<u32, WIDE * WIDE>;
// Blurred along x: the depth by the blur and by the rim's wider one. It later holds the surface.
var<workgroup> across: array<u32, BLURRED * WIDE>;
// The wall in 12 bits, then in 10 each the share that is not print, by the blur and by the rim's.
// It is packed so that all of this fits the 16 kB that every device gives a workgroup.
var<workgroup> across_room: array<u32, BLURRED * WIDE>;
// The blur's weights from its middle outwards. They add up to one.
var<workgroup> weights: array<f32, MAX_BLUR_TAPS + 1>;
var<workgroup> any_pressed: u32;

// The narrow blur's kernel, before it is scaled to add up to one.
fn blur_weight(offset: i32, radius: f32) -> f32 {
    let tent = 1.0 - f32(abs(offset)) / (radius + 1.0);
    return tent * tent;
}

// For each soil, the share of a hole that piles up round it.
fn rim_shares() -> vec4f {
    return vec4(gouge_soils.soils[0].rim, gouge_soils.soils[1].rim, gouge_soils.soils[2].rim, gouge_soils.soils[3].rim);
}

// How far a rim gathers from, in a level's texels. One that holds more is wider. A coarse texel counts
// as print if any of it is, so a coarse rim starts farther out.
fn rim_radius(share: f32, level: u32) -> f32 {
    return max(min(RIM_BASE + RIM_SPREAD * share, RIM_WIDEST) / f32(1u << level) + 1.0, RIM_NARROWEST);
}

// The wide blur's kernel. `offset` is a share of the rim's radius.
fn rim_weight(offset: f32) -> f32 {
    let square = offset * offset;
    return max(1.0 - square * square, 0.0);
}

// How readily a deep wall breaks off, from 0 to 1. `loose` is the share of soils that slump.
fn brittleness(share: f32, roughness: f32, loose: f32) -> f32 {
    return min(2.0 * roughness, 1.0) * (1.0 - loose) * saturate(1.5 - 1.5 * share / CRUMBLE_RIM);
}

// A rim's height, from the mean depth round about and the share of that ground which is not print.
// `noise` is the fine one and the broad one.
fn rim_height(share: f32, roughness: f32, loose: f32, hole: f32, room: f32, noise: vec2f) -> f32 {
    // Loose soil piles up the higher the less room there is. It is fitted so that a footprint's rim holds `share` of the hole.
    let gain = RIM_GAIN * share + RIM_SKIRT_GAIN * min(RIM_SKIRT_ONSET * share, 1.0) * (1.0 - share) * (1.0 - share);
    let heap = gain * hole / (max(room, RIM_LEAST_ROOM) * max(room, RIM_LEAST_ROOM));
    // Soil that stands is squeezed out in a dome, whose toe the broad noise cuts into lobes.
    let bitten = max(1.0 - room - LOBE_BITE * roughness * max(-noise.y, 0.0), 0.0);
    let dome = DOME_GAIN * gain * hole * bitten / ((bitten + DOME_TOE) * max(1.0 - room, LEAST_COVER));
    let pile = mix(dome, heap, loose);
    // It levels off smoothly as it nears its ceiling.
    let over = pile / max(RIM_CEILING * share * frame.header.texel / DEPTH_UNIT, 1e-3);
    let lumps = 1.0 + LUMPS * roughness * mix(noise.x, noise.y, BROAD_LUMPS * (1.0 - loose));
    return pile * inverseSqrt(1.0 + over * over) * lumps;
}

// Blurs along x about `pressed[middle]`, into `across[index]`. A rim of no taps is no rim.
fn blur_across(block: Block, texel: vec2i, middle: i32, index: i32, taps: i32, rim_taps: i32) {
    // The depth, the wall, and the share that is print.
    var narrow = vec3(0.0);
    for (var k = -taps; k <= taps; k++) {
        let here = vec2f(split(pressed[middle + k]));
        narrow += weights[abs(k)] * vec3(here, inside(here.x));
    }
    // The depth, the share that is print, and the sum of the weights, which varies with the soil.
    var wide = vec3(0.0);
    if rim_taps > 0 {
        let scale = 1.0 / rim_radius(dot(shares_in(block, texel), rim_shares()), block.level);
        for (var k = -rim_taps; k <= rim_taps; k++) {
            let depth = f32(pressed[middle + k] & 0xffffu);
            wide += rim_weight(f32(k) * scale) * vec3(depth, inside(depth), 1.0);
        }
        wide /= wide.z;
        let room = vec3u(vec3(narrow.y, FULL_SHARE * (1.0 - vec2(narrow.z, wide.y))) + 0.5);
        across_room[index] = room.x | (room.y << 12u) | (room.z << 22u);
    }
    across[index] = join(vec2u(vec2(narrow.x, wide.x) + 0.5));
}

// Blurs along z about `across[middle]`, and gives how far the texel is sunk, in depth units.
fn blur_down(block: Block, texel: vec2i, middle: i32, taps: i32, rim_taps: i32) -> f32 {
    var narrow = vec3(0.0);
    for (var k = -taps; k <= taps; k++) {
        let index = middle + BLURRED * k;
        var room = 0u;
        if rim_taps > 0 {
            room = across_room[index];
        }
        narrow += weights[abs(k)] * vec3f(vec3(across[index] & 0xffffu, room & FULL_WALL, (room >> 12u) & FULL_SHARE));
    }
    let depth = narrow.x;
    let wall = narrow.y;
    let outside = narrow.z;
    if rim_taps == 0 {
        return depth;
    }
    let shares = shares_in(block, texel);
    let share = dot(shares, rim_shares());
    let roughness = roughness_of(shares);
    let reposes = vec4(gouge_soils.soils[0].repose, gouge_soils.soils[1].repose, gouge_soils.soils[2].repose, gouge_soils.soils[3].repose);
    // The share of the texel that is of soils that slump.
    let loose = dot(shares, sign(reposes));
    let brittle = brittleness(share, roughness, loose);
    // No rim stands well inside a print.
    if outside == 0.0 && brittle == 0.0 {
        return depth;
    }

    let scale = 1.0 / rim_radius(share, block.level);
    // The depth, the share that is not print, and the sum of the weights.
    var wide = vec3(0.0);
    for (var k = -rim_taps; k <= rim_taps; k++) {
        let index = middle + BLURRED * k;
        wide += rim_weight(f32(k) * scale) * vec3f(vec3(across[index] >> 16u, across_room[index] >> 22u, 1u));
    }
    // Nor where nothing near has been pressed.
    if wide.x == 0.0 {
        return depth;
    }

    let hole = wide.x / wide.z;
    let room = wide.y / (FULL_SHARE * wide.z);
    let noise = vec2(select(edge_noise(block.page + texel).z, 0.0, block.level > 0u), broad_noise(block.page + texel, block.level));
    let gain = select(1.0, mix(COARSE_GAINS.x, COARSE_GAINS.y, loose), block.level > 0u);
    let rim = rim_height(share, roughness, loose, hole * gain, room, noise) * outside / FULL_SHARE;
    // A deep wall of brittle soil breaks off, down to the mean depth round about. So it leans, and a thin one is gone.
    let uneven = 1.0 + CRUMBLE_NOISE * room * 0.5 * (noise.x + noise.y);
    let broken = max(depth, brittle * uneven * (hole - CRUMBLE_DEPTH * (1.0 - room)));
    // The part of the rim that is of soils that slump lies under their walls, so that it is no steeper than they are.
    return broken - rim * (1.0 - loose) - min(rim * loose, wall);
}

// The flags are constants of each entry point, so ground runs none of the code that it has no use for.
fn derive(group: u32, lane: i32, has_soil: bool, slumps: bool) {
    let header = frame.header;
    let block = open_block(group, lane);
    if is_current(block, lane) {
        return;
    }
    let radius = header.blur / f32(1u << block.level);
    let taps = i32(ceil(radius));

    // 1. Work out the narrow blur's weights, a lane to each.
    if lane >= WEIGHT_LANE && lane <= WEIGHT_LANE + taps {
        var total = 0.0;
        for (var k = -taps; k <= taps; k++) {
            total += blur_weight(k, radius);
        }
        weights[lane - WEIGHT_LANE] = blur_weight(lane - WEIGHT_LANE, radius) / total;
    }
    if lane == 0 {
        any_pressed = 0u;
    }
    workgroupBarrier();

    // 2. Load the depths of the block, and of as much round it as the blurs and the horizon reach.
    let shares = rim_shares();
    let most = max(max(shares.x, shares.y), max(shares.z, shares.w));
    let rim_taps = select(0, i32(ceil(rim_radius(most, block.level))) - 1, has_soil && most > 0.0);
    let halo = max(max(taps, rim_taps) + 1, HORIZON);
    let side = BLOCK + 2 * halo;
    for (var i = lane; i < side * side; i += LANES) {
        let at = unfold(i, side);
        let texel = block.first - halo + at;
        var word = 0u;
        if slumps {
            let slot = near_slot(texel);
            if slot != GOUGE_ABSENT {
                word = merged[settled_word(slot, texel)];
            }
        } else if has_soil {
            word = u32(ragged_at(block, texel) + 0.5);
        } else {
            word = pressed_at(block, texel);
        }
        pressed[at.y * WIDE + at.x] = word;
        if (word & 0xffffu) != 0u {
            any_pressed = 1u;
        }
    }

    // The block's first texel in the atlas.
    let corner = SURFACE_SIDE * vec2i(vec2(block.slot % header.atlas_across, block.slot / header.atlas_across)) + block.first + 1;
    // Much of a capture's window is untouched, and so is flat.
    if workgroupUniformLoad(&any_pressed) == 0u {
        for (var i = lane; i < BLOCK * BLOCK; i += LANES) {
            textureStore(surfaces, corner + vec2(i % BLOCK, i / BLOCK), vec4(0.0));
        }
        return;
    }

    // 3. Blur along x, in every row that the blur along z will read.
    for (var i = lane; i < BLURRED * side; i += LANES) {
        let at = vec2(i % BLURRED + halo - 1, i / BLURRED);
        blur_across(block, block.first - halo + at, at.y * WIDE + at.x, i, taps, rim_taps);
    }
    workgroupBarrier();

    // 4. Blur along z. A lane holds its results until every lane has read `across`, and then puts them there.
    var own = vec3(0.0);
    for (var i = lane; i < BLURRED * BLURRED; i += LANES) {
        let sunk = blur_down(block, block.first - 1 + vec2(i % BLURRED, i / BLURRED), i + BLURRED * (halo - 1), taps, rim_taps);
        own = select(own, vec3(sunk * DEPTH_UNIT), vec3(i / LANES) == vec3(0, 1, 2));
    }
    workgroupBarrier();
    for (var i = 0; i < 3; i++) {
        across[lane + LANES * i] = bitcast<u32>(own[i]);
    }
    workgroupBarrier();

    // 5. Store each texel, with its slope by central differences, and its occlusion.
    let per_texel = 1.0 / (header.texel * f32(1u << block.level));
    for (var i = lane; i < BLOCK * BLOCK; i += LANES) {
        let at = vec2(i % BLOCK, i / BLOCK);
        let middle = (at.y + 1) * BLURRED + at.x + 1;
        let sunk = bitcast<f32>(across[middle]);
        let beside = bitcast<vec4f>(vec4(across[middle - 1], across[middle - BLURRED], across[middle + 1], across[middle + BLURRED]));
        let slope = (beside.xy - beside.zw) * (0.5 * per_texel);

        // The mean sine of the horizon's height in eight directions, which are four offsets taken both ways.
        var hidden = 0.0;
        var offsets = array(HORIZON, HORIZON * WIDE, HORIZON_DIAGONAL * (WIDE + 1), HORIZON_DIAGONAL * (WIDE - 1));
        for (var k = 0; k < 4; k++) {
            let here = (at.y + halo) * WIDE + at.x + halo;
            let there = vec2f(vec2(pressed[here + offsets[k]], pressed[here - offsets[k]]) & vec2(0xffffu));
            let rise = max(sunk - there * DEPTH_UNIT, vec2(0.0)) * (1.0 / HORIZON * per_texel);
            // From a tangent to a sine.
            hidden += dot(rise * inverseSqrt(1.0 + rise * rise), vec2(1.0 / 8.0));
        }
        textureStore(surfaces, corner + at, vec4(sunk, slope, hidden));
    }
}

@compute @workgroup_size(LANES)
fn derive_plain(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    derive(group.x, i32(lane), false, false);
}

@compute @workgroup_size(LANES)
fn derive_rimmed(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    derive(group.x, i32(lane), true, false);
}

@compute @workgroup_size(LANES)
fn derive_slumped(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    derive(group.x, i32(lane), true, true);
}
