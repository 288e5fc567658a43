// A workgroup's 22x22 block of a page, and the depths around it.


struct Block {
    slot: u32,
    level: u32,
    // The page's first texel among those of its level, and the block's in the page. Blocks start one
    // texel before the page, at its border.
    page: vec2i,
    first: vec2i,
    // If not 0, the block is out of date only if a capture has just deepened a texel this near it.
    watched: i32,
}

var<workgroup> near_slots: array<u32, 9>;
var<workgroup> any_deepened: u32;

// Call `workgroupBarrier` before reading the depths.
fn open_block(group: u32, lane: i32) -> Block {
    let place = upload[frame.header.blocks.y + 2u * group];
    let job = upload[frame.header.blocks.y + 2u * group + 1u];
    let page = vec2i(vec2(place & 0xffffu, place >> 16u));
    let level = (job >> 16u) & 15u;
    if lane < 9 {
        near_slots[lane] = gouge_slot(level, page + vec2(lane % 3, lane / 3) - 1, frame.header.table_mask);
    }
    let index = i32((job >> 20u) & 15u);
    return Block(job & 0xffffu, level, 64 * page, BLOCK * vec2(index % 3, index / 3) - 1, i32(job >> 24u));
}

// Every lane must ask. It has one `return`: after an early one, FXC takes the answer to vary between
// lanes, and refuses every barrier that follows.
fn is_current(block: Block, lane: i32) -> bool {
    var current = false;
    if block.watched != 0 {
        if lane == 0 {
            any_deepened = 0u;
        }
        workgroupBarrier();
        look_for_deepened(block, lane);
        current = workgroupUniformLoad(&any_deepened) == 0u;
    }
    return current;
}

fn look_for_deepened(block: Block, lane: i32) {
    let first = (block.page + block.first - block.watched) >> vec2(3u);
    let cells = ((block.page + block.first + BLOCK - 1 + block.watched) >> vec2(3u)) + 1 - first;
    for (var i = lane; i < cells.x * cells.y; i += 256) {
        if atomicLoad(&deepened[cell_word(first + unfold(i, cells.x))]) == frame.header.serial {
            any_deepened = 1u;
        }
    }
}

// The column and row of an index, in rows of up to 64, with no division by a variable in the loop.
fn unfold(index: i32, side: i32) -> vec2i {
    let row = (index * ((1 << 20u) / side + 1)) >> 20u;
    return vec2(index - row * side, row);
}

// Texels are counted from the page's first.
fn near_slot(texel: vec2i) -> u32 {
    return near_slots[((texel.y >> 6u) + 1) * 3 + (texel.x >> 6u) + 1];
}

// It has no branch, so that the loads of several calls overlap.
fn pressed_at(block: Block, texel: vec2i) -> u32 {
    let slot = near_slot(texel);
    let fallen = select(0u, frame.header.fallen, block.level == 0u);
    let word = merged[word_of(select(slot, 0u, slot == GOUGE_ABSENT), texel)];
    return select(max(word, fallen) - fallen, 0u, slot == GOUGE_ABSENT);
}

fn shares_in(block: Block, texel: vec2i) -> vec4f {
    return gouge_soil_shares((vec2f(block.page + texel) + 0.5) * f32(1u << block.level));
}

// How much a texel counts as part of a print.
fn inside(depth: f32) -> f32 {
    return min(depth * 0.05, 1.0);
}

fn join(halves: vec2u) -> u32 {
    return halves.x | (halves.y << 16u);
}

fn split(word: u32) -> vec2u {
    return vec2(word & 0xffffu, word >> 16u);
}
