// Takes in what the CPU sent: `reset` readies slots and the table, and `ingest` writes a 32x32
// square of depths to every resident level.

@compute @workgroup_size(256)
fn reset(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let header = frame.header;
    if group.x < header.wipes.x {
        let first = upload[header.wipes.y + group.x] * 4096u;
        for (var i = lane; i < 4096u; i += 256u) {
            atomicStore(&depths[first + i], 0u);
        }
    }
    let index = group.x * 256u + lane;
    if index < header.patches.x {
        let at = header.patches.y + 3u * index;
        gouge_table[upload[at]] = vec2(upload[at + 1u], upload[at + 2u]);
    }
}

var<workgroup> sums: array<u32, 256>;
var<workgroup> level_slots: array<u32, 6>;

// For a whole workgroup of 256 lanes.
fn ingest(square: u32, lane: u32) {
    let header = frame.header;
    let id = vec2(lane & 15u, lane >> 4u);
    let corner = 32 * vec2i(vec2(upload[header.places.y + 2u * square], upload[header.places.y + 2u * square + 1u]));
    if lane < 6u {
        level_slots[lane] = slot_of(lane, corner >> vec2(lane));
    }
    workgroupBarrier();

    // Each lane has two rows of two texels.
    let texel = corner + 2 * vec2i(id);
    var sum = 0u;
    for (var i = 0u; i < 4u; i++) {
        let pair = upload[header.depths + 512u * square + 16u * (2u * id.y + (i >> 1u)) + id.x];
        let depth = (pair >> (16u * (i & 1u))) & 0xffffu;
        sum += depth;
        if depth > 0u && level_slots[0] != GOUGE_ABSENT {
            atomicMax(&depths[word_of(level_slots[0], texel + vec2i(vec2(i & 1u, i >> 1u)))], depth + header.fallen);
        }
    }
    for (var level = 1u; level <= 5u; level++) {
        let stride = 1u << (level - 1u);
        if ((id.x | id.y) & (stride - 1u)) == 0u {
            if level > 1u {
                let half = stride >> 1u;
                sum += sums[lane + half] + sums[lane + 16u * half] + sums[lane + 17u * half];
            }
            sums[lane] = sum;
            if level_slots[level] != GOUGE_ABSENT {
                atomicStore(&depths[word_of(level_slots[level], texel >> vec2(level))], sum >> (2u * level));
            }
        }
        workgroupBarrier();
    }
}
