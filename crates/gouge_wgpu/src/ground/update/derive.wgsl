// Derives a 22x22 block of a page's surface from the depths around it: how far it is sunk, its
// slope along x and z, and how much of the sky it sees. The core's `surface.rs` is its twin.

const BLOCK = 22;
// The widest blur and one texel for the slope, on each side.
const WIDE = 40;

var<workgroup> pressed: array<f32, 1600>;
var<workgroup> across: array<f32, 960>;
var<workgroup> blurred: array<f32, 576>;
var<workgroup> near_slots: array<u32, 9>;

fn blur_weight(offset: i32, radius: f32) -> f32 {
    let tent = 1.0 - f32(abs(offset)) / (radius + 1.0);
    return tent * tent;
}

@compute @workgroup_size(256)
fn derive(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
    let header = frame.header;
    let place = upload[header.blocks.y + 2u * group.x];
    let job = upload[header.blocks.y + 2u * group.x + 1u];
    let page = vec2i(vec2(place & 0xffffu, place >> 16u));
    let slot = job & 0xffffu;
    let level = (job >> 16u) & 15u;
    let block = BLOCK * vec2i(vec2((job >> 20u) % 3u, (job >> 20u) / 3u));
    let lane = i32(index);

    if lane < 9 {
        near_slots[lane] = gouge_slot(level, page + vec2(lane % 3, lane / 3) - 1, header.table_mask);
    }
    workgroupBarrier();

    let radius = header.blur / f32(1u << level);
    let taps = i32(ceil(radius));
    let halo = max(taps + 1, 4);
    let side = BLOCK + 2 * halo;
    let fallen = select(0u, header.fallen, level == 0u);
    for (var i = lane; i < side * side; i += 256) {
        let at = vec2(i % side, i / side);
        let texel = block - 1 - halo + at;
        let near = near_slots[((texel.y >> 6u) + 1) * 3 + (texel.x >> 6u) + 1];
        var depth = 0u;
        if near != GOUGE_ABSENT {
            depth = max(atomicLoad(&depths[word_of(near, texel)]), fallen) - fallen;
        }
        pressed[at.y * WIDE + at.x] = f32(depth) * DEPTH_UNIT;
    }
    workgroupBarrier();

    // The blur covers the block and a texel around it: 24 a side.
    var total = 0.0;
    for (var k = -taps; k <= taps; k++) {
        total += blur_weight(k, radius);
    }
    for (var i = lane; i < 24 * side; i += 256) {
        var sum = 0.0;
        for (var k = -taps; k <= taps; k++) {
            sum += blur_weight(k, radius) * pressed[i / 24 * WIDE + i % 24 + halo - 1 + k];
        }
        across[i] = sum / total;
    }
    workgroupBarrier();
    for (var i = lane; i < 24 * 24; i += 256) {
        var sum = 0.0;
        for (var k = -taps; k <= taps; k++) {
            sum += blur_weight(k, radius) * across[i + 24 * (halo - 1 + k)];
        }
        blurred[i] = sum / total;
    }
    workgroupBarrier();

    let texel_size = header.texel * f32(1u << level);
    let corner = 66 * vec2i(vec2(slot % header.atlas_across, slot / header.atlas_across)) + block;
    for (var i = lane; i < BLOCK * BLOCK; i += 256) {
        let at = vec2(i % BLOCK, i / BLOCK);
        let middle = (at.y + 1) * 24 + at.x + 1;
        let sunk = blurred[middle];
        let slope = vec2(blurred[middle - 1] - blurred[middle + 1], blurred[middle - 24] - blurred[middle + 24]) / (2.0 * texel_size);

        // The sine of the horizon's height in eight directions, about four texels away.
        var hidden = 0.0;
        var offsets = array(4, 4 * WIDE, 3 * WIDE + 3, 3 * WIDE - 3);
        for (var k = 0; k < 4; k++) {
            let here = (at.y + halo) * WIDE + at.x + halo;
            let rise = max(sunk - vec2(pressed[here + offsets[k]], pressed[here - offsets[k]]), vec2(0.0)) / (4.0 * texel_size);
            hidden += dot(rise * inverseSqrt(1.0 + rise * rise), vec2(0.125));
        }
        textureStore(surfaces, corner + at, vec4(sunk, slope, hidden));
    }
}
