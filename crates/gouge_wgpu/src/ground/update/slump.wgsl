// Lets a block's walls fall in to their soil's repose. The core's `slump.rs` is its twin.
//
// No texel may be deeper than its neighbour by more than the repose allows over one step. So each texel
// stands for a cone, and the slumped depth is the least of all the cones. That is a chamfer distance
// transform (Borgefors, 1986) that starts from the depths: here, a sweep along each of the two axes and
// the two diagonals. Each soil slumps alone and the results are blended, so that a border between
// soils makes no step.
//
// It runs only for ground that has such a soil, whose `depths` are twice as long. A word of the second
// half holds a texel's depth once it has slumped, and the height that its wall would have there if it
// went on past the print's edge.


// The block and the longest wall on each side.
const CONES_SIDE = BLOCK + 2 * SLUMP_TEXELS;
// The lanes that sweep one way, a line to each. As many again sweep the other way.
const LINES = 64;
const_assert CONES_SIDE <= LINES && 2 * LINES <= LANES;
// Higher than any cone, so that a line's first texel is left as it is.
const NO_CONE = 0xffffu;
const ROOT_TWO = 1.41421356;

// Two cones to a word, which are lowered alike: the depth, and the wall's height.
var<workgroup> cones: array<u32, CONES_SIDE * CONES_SIDE>;
// For each soil, whether the block has any of it, and whether anything is pressed near.
var<workgroup> soil_found: array<u32, 4>;
var<workgroup> print_found: array<u32, 4>;

// A texel's index in the second half of `merged`.
fn settled_word(slot: u32, texel: vec2i) -> u32 {
    return arrayLength(&merged) / 2u + word_of(slot, texel);
}

// Lowers each cone along a line, both ways, until none is more than `rise` above its neighbour.
// A line that leaves by one side comes in again by the other as a new one, so `side` lines cover all.
// A line has a lane for each way, and the two pass each other at a barrier. Every lane must call it.
//
// A line goes down the rows, and `slant` columns along for each. `strides` are the words to the next
// column and to the next row, so swapping them makes it go across.
fn erode(lane: i32, side: i32, strides: vec2i, slant: i32, rise: u32) {
    // The lanes that have no line take no steps, but still meet the barriers.
    let steps = select(0, side / 2, lane < 2 * LINES && (lane & (LINES - 1)) < side);
    let way = select(-1, 1, lane < LINES);
    var row = select(side - 1, 0, lane < LINES);
    var column = ((lane & (LINES - 1)) + side + slant * row) % side;
    var last = vec2(NO_CONE);
    for (var half = 0; half < 2; half++) {
        for (var i = 0; i < steps; i++) {
            let index = column * strides.x + row * strides.y;
            last = min(split(cones[index]), last + rise);
            cones[index] = join(last);
            row += way;
            column += way * slant;
            let wraps = u32(column) >= u32(side);
            column = select(column, side - abs(column), wraps);
            last = select(last, vec2(NO_CONE), wraps);
        }
        workgroupBarrier();
    }
}

@compute @workgroup_size(LANES)
fn slump(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
    let lane = i32(index);
    let block = open_block(group.x, lane);
    if is_current(block, lane) {
        return;
    }
    if lane < 4 {
        soil_found[lane] = 0u;
        print_found[lane] = 0u;
    }
    workgroupBarrier();

    // A lane has two texels of the block, one above the other. The last lanes repeat the last pair.
    let upper = vec2(1, 2) * unfold(min(lane, BLOCK * BLOCK / 2 - 1), BLOCK);
    let lower = upper + vec2(0, 1);
    let upper_shares = shares_in(block, block.first + upper);
    let lower_shares = shares_in(block, block.first + lower);
    // The longest wall in this level's texels, rounded up.
    let reach = (SLUMP_TEXELS + (1 << block.level) - 1) >> block.level;
    let side = BLOCK + 2 * reach;
    // The upper texel's depth and wall, and then the lower's.
    var settled = vec4(0.0);
    for (var soil = 0u; soil < gouge_soils.count; soil++) {
        // Skip a soil that the block has none of.
        let shares = vec2(upper_shares[soil], lower_shares[soil]);
        if shares.x + shares.y > 0.0 {
            soil_found[soil] = 1u;
        }
        if workgroupUniformLoad(&soil_found[soil]) == 0u {
            continue;
        }
        let repose = gouge_soils.soils[soil].repose;
        if repose == 0.0 {
            // This soil never slumps: its depths are only ragged, and it adds no wall.
            // A loop, since FXC takes seconds over each copy of `ragged_at`.
            var pair = vec2(0.0);
            for (var row = 0; row < 2; row++) {
                pair = vec2(pair.y, ragged_at(block, block.first + upper + vec2(0, row)));
            }
            settled += shares.xxyy * vec4(pair.x, 0.0, pair.y, 0.0);
            continue;
        }

        // How far a cone rises over one texel, in depth units: at level 0, and at this level.
        let finest = floor(clamp(OCTAGON * repose * frame.header.texel / DEPTH_UNIT, 1.0, STEEPEST_STEP));
        let step = min(finest * f32(1u << block.level), STEEPEST_STEP);
        // An edge lies half way between two texels' middles. This is added there, and taken off at the end.
        let half = floor(step * 0.5);
        // The deepest that the longest wall goes.
        let cap = min(f32(SLUMP_TEXELS) * finest, HIGHEST_CONE);

        // Every lane takes as many turns, or FXC takes the loop over soils to vary, and refuses its barriers.
        // The lanes that are left over repeat the last texel.
        for (var first = 0; first < side * side; first += LANES) {
            let i = min(first + lane, side * side - 1);
            let depth = ragged_at(block, block.first - reach + unfold(i, side));
            // The depth's cones rise inwards from the ground outside a print, and the wall's outwards from the print.
            let depth_cone = min(depth, cap) + half * inside(depth);
            let wall_cone = (cap + half) * (1.0 - inside(depth));
            cones[i] = join(vec2u(vec2(depth_cone, wall_cone) + 0.5));
            if depth > 0.0 {
                print_found[soil] = 1u;
            }
        }
        if workgroupUniformLoad(&print_found[soil]) != 0u {
            // Across, down, and then the two diagonals.
            for (var axis = 0; axis < 4; axis++) {
                let slant = select(0, 2 * axis - 5, axis > 1);
                let strides = select(vec2(1, side), vec2(side, 1), axis == 0);
                let rise = u32(step * select(1.0, ROOT_TWO, axis > 1));
                erode(lane, side, strides, slant, rise);
            }
        }
        let here = (upper.y + reach) * side + upper.x + reach;
        let lowered = vec4f(vec4(split(cones[here]), split(cones[here + side])));
        var eroded = max(lowered - half, vec4(0.0));
        // Where a print goes deeper than that, the lower half of its wall steepens to reach the floor.
        let steepening = saturate(eroded.xz * (2.0 / cap) - 1.0);
        // Every lane takes both turns, for FXC again.
        for (var row = 0; row < 2; row++) {
            if steepening.x + steepening.y > 0.0 {
                let beyond = max(ragged_at(block, block.first + upper + vec2(0, row)) - cap, 0.0);
                eroded += select(vec4(steepening.x, 0.0, 0.0, 0.0), vec4(0.0, 0.0, steepening.y, 0.0), row == 1) * beyond;
            }
        }
        settled += shares.xxyy * eroded;
    }

    let words = vec4u(min(settled + 0.5, vec2(65535.0, HIGHEST_WALL).xyxy));
    for (var row = 0; row < 2; row++) {
        let texel = block.first + upper + vec2(0, row);
        // The border is the next page's to settle.
        if all(texel >= vec2(0)) && all(texel < vec2(PAGE_SIDE)) {
            merged[settled_word(block.slot, texel)] = join(select(words.xy, words.zw, row == 1));
        }
    }
}
