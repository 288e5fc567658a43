// Derives a block of a page's surface from the depths around it: how far it is sunk, which is negative
// on a rim, its slope along x and z, and how much of the sky it sees. The core's `relief` is its twin.

// The widest rim and one texel for the slope, on each side.
const WIDE = 44;
// Fitted so that coarser levels show as much rim as level 0: in firm soil, and in soil that slumps.
const COARSE_GAINS = vec2(1.3, 0.8);

// Each texel's depth, and its wall's height.
var<workgroup> pressed: array<u32, 1936>;
// Blurred along x, 24 to a row: the depth by the blur and by the rim's wider one. It later holds the surface.
var<workgroup> across: array<u32, 1056>;
// The wall in 12 bits, then in 10 each the share that is not print, by the blur and by the rim's.
var<workgroup> across_room: array<u32, 1056>;
// The blur's weights from its middle outwards. They add up to one.
var<workgroup> weights: array<f32, 9>;
var<workgroup> any_pressed: u32;

fn blur_weight(offset: i32, radius: f32) -> f32 {
    let tent = 1.0 - f32(abs(offset)) / (radius + 1.0);
    return tent * tent;
}

fn rim_shares() -> vec4f {
    return vec4(gouge_soils.soils[0].rim, gouge_soils.soils[1].rim, gouge_soils.soils[2].rim, gouge_soils.soils[3].rim);
}

fn rim_radius(share: f32, level: u32) -> f32 {
    return max(min(4.0 + 8.0 * share, 10.0) / f32(1u << level) + 1.0, 1.6);
}

// `offset` is a share of the rim's radius.
fn rim_weight(offset: f32) -> f32 {
    let square = offset * offset;
    return max(1.0 - square * square, 0.0);
}

// A rim's height, from the mean depth round about and the share of that ground which is not print.
fn rim_height(block: Block, texel: vec2i, share: f32, hole: f32, room: f32) -> f32 {
    let gain = 1.2 * share + 0.14 * min(10.0 * share, 1.0) * (1.0 - share) * (1.0 - share);
    let pile = gain * hole / (max(room, 0.4) * max(room, 0.4));
    let over = pile / max(RIM_CEILING * share * frame.header.texel / DEPTH_UNIT, 1e-3);
    return pile * inverseSqrt(1.0 + over * over) * (1.0 + LUMPS * roughness_in(block, texel) * edge_noise(block.page + texel).z);
}

// Blurs along x about `pressed[middle]`, into `across[index]`. A rim of no taps is no rim.
fn blur_across(block: Block, texel: vec2i, middle: i32, index: i32, taps: i32, rim_taps: i32) {
    var narrow = vec3(0.0);
    for (var k = -taps; k <= taps; k++) {
        let here = vec2f(split(pressed[middle + k]));
        narrow += weights[abs(k)] * vec3(here, inside(here.x));
    }
    var wide = vec3(0.0);
    if rim_taps > 0 {
        let scale = 1.0 / rim_radius(dot(shares_in(block, texel), rim_shares()), block.level);
        for (var k = -rim_taps; k <= rim_taps; k++) {
            let depth = f32(pressed[middle + k] & 0xffffu);
            wide += rim_weight(f32(k) * scale) * vec3(depth, inside(depth), 1.0);
        }
        wide /= wide.z;
        let room = vec3u(vec3(narrow.y, 1023.0 * (1.0 - vec2(narrow.z, wide.y))) + 0.5);
        across_room[index] = room.x | (room.y << 12u) | (room.z << 22u);
    }
    across[index] = join(vec2u(vec2(narrow.x, wide.x) + 0.5));
}

// Blurs along z about `across[middle]`, and gives how far the texel is sunk.
fn blur_down(block: Block, texel: vec2i, middle: i32, taps: i32, rim_taps: i32) -> f32 {
    var narrow = vec3(0.0);
    for (var k = -taps; k <= taps; k++) {
        var room = 0u;
        if rim_taps > 0 {
            room = across_room[middle + 24 * k];
        }
        narrow += weights[abs(k)] * vec3f(vec3(across[middle + 24 * k] & 0xffffu, room & 4095u, (room >> 12u) & 1023u));
    }
    if narrow.z == 0.0 {
        return narrow.x;
    }
    let shares = shares_in(block, texel);
    let share = dot(shares, rim_shares());
    let scale = 1.0 / rim_radius(share, block.level);
    var wide = vec3(0.0);
    for (var k = -rim_taps; k <= rim_taps; k++) {
        wide += rim_weight(f32(k) * scale) * vec3f(vec3(across[middle + 24 * k] >> 16u, across_room[middle + 24 * k] >> 22u, 1u));
    }
    if wide.x == 0.0 {
        return narrow.x;
    }
    let reposes = vec4(gouge_soils.soils[0].repose, gouge_soils.soils[1].repose, gouge_soils.soils[2].repose, gouge_soils.soils[3].repose);
    let loose = dot(shares, sign(reposes));
    let hole = wide.x / wide.z * select(1.0, mix(COARSE_GAINS.x, COARSE_GAINS.y, loose), block.level > 0u);
    let rim = rim_height(block, texel, share, hole, wide.y / (1023.0 * wide.z)) * narrow.z / 1023.0;
    // The part of it that is of soils that slump lies under their walls.
    return narrow.x - rim * (1.0 - loose) - min(rim * loose, narrow.y);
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
    // Not the lanes that are searching the table.
    if lane >= 32 && lane <= 32 + taps {
        var total = 0.0;
        for (var k = -taps; k <= taps; k++) {
            total += blur_weight(k, radius);
        }
        weights[lane - 32] = blur_weight(lane - 32, radius) / total;
    }
    if lane == 0 {
        any_pressed = 0u;
    }
    workgroupBarrier();

    let shares = rim_shares();
    let most = max(max(shares.x, shares.y), max(shares.z, shares.w));
    let rim_taps = select(0, i32(ceil(rim_radius(most, block.level))) - 1, has_soil && most > 0.0);
    let halo = max(max(taps, rim_taps) + 1, 4);
    let side = BLOCK + 2 * halo;
    for (var i = lane; i < side * side; i += 256) {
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

    let corner = 66 * vec2i(vec2(block.slot % header.atlas_across, block.slot / header.atlas_across)) + block.first + 1;
    // Much of a capture's window is untouched.
    if workgroupUniformLoad(&any_pressed) == 0u {
        for (var i = lane; i < BLOCK * BLOCK; i += 256) {
            textureStore(surfaces, corner + vec2(i % BLOCK, i / BLOCK), vec4(0.0));
        }
        return;
    }

    // The blur covers the block and a texel around it: 24 a side.
    for (var i = lane; i < 24 * side; i += 256) {
        let at = vec2(i % 24 + halo - 1, i / 24);
        blur_across(block, block.first - halo + at, at.y * WIDE + at.x, i, taps, rim_taps);
    }
    workgroupBarrier();
    var own = vec3(0.0);
    for (var i = lane; i < 24 * 24; i += 256) {
        let sunk = blur_down(block, block.first - 1 + vec2(i % 24, i / 24), i + 24 * (halo - 1), taps, rim_taps);
        own = select(own, vec3(sunk * DEPTH_UNIT), vec3(i / 256) == vec3(0, 1, 2));
    }
    workgroupBarrier();
    for (var i = 0; i < 3; i++) {
        across[lane + 256 * i] = bitcast<u32>(own[i]);
    }
    workgroupBarrier();

    let per_texel = 1.0 / (header.texel * f32(1u << block.level));
    for (var i = lane; i < BLOCK * BLOCK; i += 256) {
        let at = vec2(i % BLOCK, i / BLOCK);
        let middle = (at.y + 1) * 24 + at.x + 1;
        let sunk = bitcast<f32>(across[middle]);
        let beside = bitcast<vec4f>(vec4(across[middle - 1], across[middle - 24], across[middle + 1], across[middle + 24]));
        let slope = (beside.xy - beside.zw) * (0.5 * per_texel);

        // The sine of the horizon's height in eight directions, about four texels away.
        var hidden = 0.0;
        var offsets = array(4, 4 * WIDE, 3 * WIDE + 3, 3 * WIDE - 3);
        for (var k = 0; k < 4; k++) {
            let here = (at.y + halo) * WIDE + at.x + halo;
            let there = vec2f(vec2(pressed[here + offsets[k]], pressed[here - offsets[k]]) & vec2(0xffffu));
            let rise = max(sunk - there * DEPTH_UNIT, vec2(0.0)) * (0.25 * per_texel);
            hidden += dot(rise * inverseSqrt(1.0 + rise * rise), vec2(0.125));
        }
        textureStore(surfaces, corner + at, vec4(sunk, slope, hidden));
    }
}

@compute @workgroup_size(256)
fn derive_plain(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    derive(group.x, i32(lane), false, false);
}

@compute @workgroup_size(256)
fn derive_rimmed(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    derive(group.x, i32(lane), true, false);
}

@compute @workgroup_size(256)
fn derive_slumped(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    derive(group.x, i32(lane), true, true);
}
