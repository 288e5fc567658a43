// Where particles meet the land. One walks from pixel to pixel through their sides (Amanatides and
// Woo, 1987) and never enters a solid one, so no speed takes it through a wall.

fn tiles_across() -> u32 {
    return u32(frame.level.x + 63) >> 6u;
}

// As unsigned, a negative coordinate is past the far side too.
fn in_level(pixel: vec2i) -> bool {
    return all(vec2u(pixel) < vec2u(frame.level));
}

fn solid_entry(pixel: vec2u) -> u32 {
    return gouge_plane_entry(GOUGE_PLANE_SOLID, pixel, tiles_across());
}

// Whether a box passes an edge of the level that is solid.
fn passes_solid_edge(low: vec2i, high: vec2i) -> bool {
    // In the order of the bits of `edges`: left, right, top, bottom.
    let beyond = vec4((low < vec2(0)), (high >= frame.level)).xzyw;
    return (dot(vec4u(beyond), vec4(1u, 2u, 4u, 8u)) & frame.edges) != 0u;
}

// For a pixel in the level. It has no branch, so that several can be read at once.
fn solid_within(pixel: vec2i) -> bool {
    let at = vec2u(pixel);
    return ((gouge_plane_word(solid_entry(at), at) >> (at.x & 31u)) & 1u) != 0u;
}

fn solid(pixel: vec2i) -> bool {
    let inside = in_level(pixel);
    let within = solid_within(select(vec2(0), pixel, inside));
    if !inside {
        return passes_solid_edge(pixel, pixel);
    }
    return within;
}

fn pixel_of(position: vec2i) -> vec2i {
    return position >> vec2(FRACTION_BITS);
}

// Whether the box between two pixels is known to be all air. A step whose box is open needs no walk.
fn is_open(start: vec2i, end: vec2i) -> bool {
    let low = min(start, end);
    let high = max(start, end);
    if frame.edges != 0u && passes_solid_edge(low, high) {
        return false;
    }
    // Past any other edge there is only air.
    let first = max(low, vec2(0));
    let last = min(high, frame.level - 1);
    if any(first > last) {
        return true;
    }
    return all(last - first < vec2(32)) && is_air(vec2u(first), vec2u(last));
}

// For a box in the level that is 32 pixels a side at most, and so meets two tiles down and two words across.
// Lanes run in step, and some lane's box nearly always does meet them all. So one loop reads both words of
// each row, where a loop for each would be paid for four times over.
fn is_air(low: vec2u, high: vec2u) -> bool {
    // The corners' tiles, left then right.
    var upper = vec2(solid_entry(low), solid_entry(vec2(high.x, low.y)));
    var lower = vec2(solid_entry(vec2(low.x, high.y)), solid_entry(high));
    if all(vec4(upper, lower) == vec4(GOUGE_PLANE_CLEAR)) {
        return true;
    }
    if any(vec4(upper, lower) == vec4(GOUGE_PLANE_FULL)) {
        return false;
    }
    if (low.x ^ high.x) < 32u {
        upper.y = GOUGE_PLANE_CLEAR;
        lower.y = GOUGE_PLANE_CLEAR;
    }
    // A bit for each column of the two words that is solid in any of the box's rows.
    var columns = vec2(0u);
    let halves = (vec2(low.x, high.x) >> vec2(5u)) & vec2(1u);
    // Four rows are read before any is waited for. The last may be read more than once.
    for (var top = low.y; top <= high.y; top += 4u) {
        for (var down = 0u; down < 4u; down++) {
            let y = min(top + down, high.y);
            let entries = select(upper, lower, (y ^ low.y) >= 64u);
            let words = entries + 2u * (y & 63u) + halves;
            if entries.x != GOUGE_PLANE_CLEAR {
                columns.x |= gouge_planes[words.x];
            }
            if entries.y != GOUGE_PLANE_CLEAR {
                columns.y |= gouge_planes[words.y];
            }
        }
    }
    // Shift out the columns left of the box, and then those right of it.
    let from_left = (columns.x >> (low.x & 31u)) | ((columns.y << 1u) << (~low.x & 31u));
    return (from_left << (31u - (high.x - low.x))) == 0u;
}

struct Reached {
    position: vec2i,
    // The share of the way that it got, and the step into the pixel that stopped it, or 0.
    share: f32,
    blocked: vec2i,
}

// Goes as far along `movement` as the land allows.
fn sweep(start: vec2i, movement: vec2f) -> Reached {
    let end = start + vec2i(round(movement * ONE));
    var pixel = pixel_of(start);
    let last = pixel_of(end);
    let direction = select(vec2(-1), vec2(1), end > start);
    // For each axis, the share of the way that crosses one pixel, and the share at which the next side comes.
    let per_pixel = 1.0 / max(abs(movement), vec2(1e-9));
    let within = vec2f(start & vec2(FRACTION_MASK)) / ONE;
    var crossing = select(within, 1.0 - within, end > start) * per_pixel;
    let stays_in_level = in_level(pixel) && in_level(last);
    while any(pixel != last) {
        // An axis that has arrived never steps again, so the walk ends at `last` whatever the rounding.
        let along_x = pixel.y == last.y || (pixel.x != last.x && crossing.x < crossing.y);
        let axis = select(vec2(0, 1), vec2(1, 0), along_x);
        var is_blocked: bool;
        if stays_in_level {
            is_blocked = solid_within(pixel + axis * direction);
        } else {
            is_blocked = solid(pixel + axis * direction);
        }
        if is_blocked {
            let share = min(select(crossing.y, crossing.x, along_x), 1.0);
            // Rounding must not leave it in the wall, so it is kept in the last open pixel.
            let corner = pixel << vec2(FRACTION_BITS);
            return Reached(clamp(start + vec2i(movement * share * ONE), corner, corner + FRACTION_MASK), share, axis * direction);
        }
        pixel += axis * direction;
        crossing += vec2f(axis) * per_pixel;
    }
    return Reached(end, 1.0, vec2(0));
}
