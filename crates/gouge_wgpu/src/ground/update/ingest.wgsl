// Takes in what the CPU sent: `reset` readies slots and the table, and `ingest` writes a square of
// depths to every resident level.

// Two jobs share this dispatch. Each workgroup zeroes a slot, and each lane writes an entry of the table.
@compute @workgroup_size(LANES)
fn reset(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let header = frame.header;
    if group.x < header.wipes.x {
        let first = upload[header.wipes.y + group.x] * PAGE_AREA;
        for (var i = lane; i < PAGE_AREA; i += LANES) {
            atomicStore(&depths[first + i], 0u);
        }
    }
    let index = group.x * LANES + lane;
    if index < header.patches.x {
        // Three words: the entry's index, and then the entry.
        let at = header.patches.y + 3u * index;
        gouge_table[upload[at]] = vec2(upload[at + 1u], upload[at + 2u]);
    }
}

// A square is a quarter of a page. Each lane has 2x2 of its texels, and the whole is one texel of the top level.
const SQUARE_SIDE = PAGE_SIDE / 2;
const LANES_ACROSS = SQUARE_SIDE / 2;
// A word of the upload holds two depths of a row.
const SQUARE_WORDS = SQUARE_SIDE * SQUARE_SIDE / 2;
const_assert LANES_ACROSS * LANES_ACROSS == LANES && SQUARE_SIDE == (1u << TOP_LEVEL);

// The sum of the depths under each texel of the last level done, kept by the lane at its first corner.
var<workgroup> sums: array<u32, LANES>;
// The slot that holds the square at each level.
var<workgroup> level_slots: array<u32, TOP_LEVEL + 1u>;

// Writes a square to level 0, and its means to the levels above. Every lane must call it.
fn ingest(square: u32, lane: u32) {
    let header = frame.header;
    let id = vec2(lane % LANES_ACROSS, lane / LANES_ACROSS);
    let place = header.places.y + 2u * square;
    let corner = SQUARE_SIDE * vec2i(vec2(upload[place], upload[place + 1u]));
    if lane <= TOP_LEVEL {
        level_slots[lane] = slot_of(lane, corner >> vec2(lane));
    }
    workgroupBarrier();

    // Level 0 keeps the deeper of the two, since it may hold captures that the CPU has yet to hear of.
    let texel = corner + 2 * vec2i(id);
    var sum = 0u;
    for (var i = 0u; i < 4u; i++) {
        let offset = vec2(i & 1u, i >> 1u);
        let pair = upload[header.depths + SQUARE_WORDS * square + LANES_ACROSS * (2u * id.y + offset.y) + id.x];
        let depth = (pair >> (16u * offset.x)) & 0xffffu;
        sum += depth;
        if depth > 0u && level_slots[0] != GOUGE_ABSENT {
            atomicMax(&depths[word_of(level_slots[0], texel + vec2i(offset))], depth + header.fallen);
        }
    }

    // A parallel reduction: at each level, one lane in four adds the sums of the other three to its own.
    for (var level = 1u; level <= TOP_LEVEL; level++) {
        let stride = 1u << (level - 1u);
        if ((id.x | id.y) & (stride - 1u)) == 0u {
            if level > 1u {
                let right = stride >> 1u;
                let below = LANES_ACROSS * right;
                sum += sums[lane + right] + sums[lane + below] + sums[lane + below + right];
            }
            sums[lane] = sum;
            if level_slots[level] != GOUGE_ABSENT {
                let mean = sum >> (2u * level);
                atomicStore(&depths[word_of(level_slots[level], texel >> vec2(level))], mean);
            }
        }
        workgroupBarrier();
    }
}
