// A workgroup's block of a page, and the depths around it.
//
// `slump` and `derive` give each square of `BLOCK` texels a workgroup. Both read well past the block's
// edge, and so into the pages next to its own. The nine slots are looked up once, and shared.

// The blocks along a page's side.
const BLOCKS = SURFACE_SIDE / BLOCK;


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

// The slots of the block's page and of the eight round it, row by row.
var<workgroup> near_slots: array<u32, 9>;
var<workgroup> any_deepened: u32;

// Reads a workgroup's job. Call `workgroupBarrier` before reading the depths.
//
// A job is two words. The first is the page's column and row, in 16 bits each. The second, from its low
// end, is the slot in 16 bits, the level in 4, the block's index in 4, and `watched` in 8.
fn open_block(group: u32, lane: i32) -> Block {
    let page = vec2i(split(upload[frame.header.blocks.y + 2u * group]));
    let job = upload[frame.header.blocks.y + 2u * group + 1u];
    let slot = job & 0xffffu;
    let level = (job >> 16u) & 15u;
    let index = i32((job >> 20u) & 15u);
    let watched = i32(job >> 24u);
    if lane < 9 {
        near_slots[lane] = gouge_slot(level, page + vec2(lane % 3, lane / 3) - 1, frame.header.table_mask);
    }
    return Block(slot, level, PAGE_SIDE * page, BLOCK * vec2(index % BLOCKS, index / BLOCKS) - 1, watched);
}

// Whether the block can be skipped. A capture lists every block under its window, since only the GPU
// knows where it touched the ground.
//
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

// Sets `any_deepened` if this update has marked a cell within `watched` of the block.
fn look_for_deepened(block: Block, lane: i32) {
    let first = (block.page + block.first - block.watched) >> vec2(CELL_SHIFT);
    let cells = ((block.page + block.first + BLOCK - 1 + block.watched) >> vec2(CELL_SHIFT)) + 1 - first;
    for (var i = lane; i < cells.x * cells.y; i += LANES) {
        if atomicLoad(&deepened[cell_word(first + unfold(i, cells.x))]) == frame.header.serial {
            any_deepened = 1u;
        }
    }
}

// The column and row of an index, in rows of up to 64, with no division by a variable in the loop.
// It multiplies by the side's reciprocal, in fixed point and rounded up, which is the same in each turn.
fn unfold(index: i32, side: i32) -> vec2i {
    let row = (index * ((1 << 20u) / side + 1)) >> 20u;
    return vec2(index - row * side, row);
}

// Texels are counted from the page's first.
fn near_slot(texel: vec2i) -> u32 {
    return near_slots[((texel.y >> PAGE_SHIFT) + 1) * 3 + (texel.x >> PAGE_SHIFT) + 1];
}

// A texel's depth, less the snow that has fallen into it since. A page that is absent is untouched.
// It has no branch, so that the loads of several calls overlap.
fn pressed_at(block: Block, texel: vec2i) -> u32 {
    let slot = near_slot(texel);
    let fallen = select(0u, frame.header.fallen, block.level == 0u);
    let word = merged[word_of(select(slot, 0u, slot == GOUGE_ABSENT), texel)];
    return select(max(word, fallen) - fallen, 0u, slot == GOUGE_ABSENT);
}

// Each soil's share at a texel's middle.
fn shares_in(block: Block, texel: vec2i) -> vec4f {
    return gouge_soil_shares((vec2f(block.page + texel) + 0.5) * f32(1u << block.level));
}

// How much a texel counts as part of a print. It has no jump, so that rims do not pop as prints fill.
fn inside(depth: f32) -> f32 {
    return min(depth * INSIDE_PER_UNIT, 1.0);
}

// Two numbers of 16 bits as one word, the first at the low end.
fn join(halves: vec2u) -> u32 {
    return halves.x | (halves.y << 16u);
}

fn split(word: u32) -> vec2u {
    return vec2(word & 0xffffu, word >> 16u);
}
