// Reads the pages of moved soil, which lie in `gouge_words`. A texel has how far the surface is
// raised in its low half, and above that a byte for how much of it is loose, and one for a clump's height.
//
// They are joined by a quadratic B-spline, whose slope has no creases, so a heap needs no stored normals.
// The core's `raise` is its twin.

// One level's rise in metres, its slope along x and z, and how loose it is, from 0 to 1. So much of a clump is `kept`.
fn gouge_moved_level(level: u32, at: vec2f, kept: f32) -> vec4f {
    let per_texel = 1.0 / f32(1u << level);
    let texel = vec2i(floor(at * per_texel));
    let within = texel & vec2(i32(GOUGE_PAGE_SIDE) - 1);
    let middle = gouge_paged_index(GOUGE_MOVED_LEVELS, level, texel);
    // The nine taps are mostly on one page, and share a search of the table.
    let on_one_page = all(within > vec2(0)) && all(within < vec2(i32(GOUGE_PAGE_SIDE) - 1));
    if on_one_page && middle == GOUGE_ABSENT {
        return vec4(0.0);
    }
    let past_middle = fract(at * per_texel) - 0.5;
    var sum = vec4(0.0);
    for (var tap = 0; tap < 9; tap++) {
        let offset = vec2(tap % 3, tap / 3) - 1;
        var index = u32(i32(middle) + offset.y * i32(GOUGE_PAGE_SIDE) + offset.x);
        if !on_one_page {
            index = gouge_paged_index(GOUGE_MOVED_LEVELS, level, texel + offset);
        }
        if index != GOUGE_ABSENT {
            let word = gouge_words[index];
            let clump = kept * f32(word >> 24u);
            let rise = f32(bitcast<i32>(word << 16u) >> 16u) + GOUGE_RISES_TO_A_CLUMP * clump;
            let loose = min(f32((word >> 16u) & 255u) + 8.0 * clump, 255.0);
            // The spline's weight along each axis, and the weight's own slope.
            let side = vec2f(offset);
            let towards = 0.5 + side * past_middle;
            let weight = select(0.5 * towards * towards, 0.75 - past_middle * past_middle, offset == vec2(0));
            let slope = select(side * towards, -2.0 * past_middle, offset == vec2(0));
            sum += vec4(rise * weight.x * weight.y, rise * slope * weight.yx, loose * weight.x * weight.y);
        }
    }
    return sum * vec4(GOUGE_RISE_UNIT, vec2(GOUGE_RISE_UNIT * per_texel / gouge.texel), 1.0 / 255.0);
}

// The same from the level that suits. `coarseness` is as for `gouge_prints`, and `sunk` is from that.
fn gouge_moved(at: vec2f, distance: f32, coarseness: f32, sunk: f32) -> vec4f {
    var moved = vec4(0.0);
    if distance < gouge.moved_ranges.y {
        let wanted = log2(clamp(max(coarseness, distance / gouge.moved_ranges.x), 0.5, f32(1u << (GOUGE_TOP_LEVEL - 1u)))) + 1.0;
        // Levels blend over the last third of each. It is a loop so that the look-up is compiled once.
        let blend = saturate(3.0 * fract(wanted) - 2.0);
        for (var coarser = 0u; coarser <= u32(blend > 0.0); coarser++) {
            moved += gouge_moved_level(u32(wanted) + coarser, at, saturate(1.0 - sunk / GOUGE_CLUMPS_TRODDEN)) * select(1.0 - blend, blend, coarser == 1u);
        }
        moved *= gouge_fade(distance / gouge.moved_ranges.y);
    }
    return moved;
}

// What `gouge_prints` gave, with the surface raised by what `gouge_moved` did.
fn gouge_raise(prints: vec4f, moved: vec4f) -> vec4f {
    return prints + vec4(-moved.x, moved.yz, 0.0);
}
