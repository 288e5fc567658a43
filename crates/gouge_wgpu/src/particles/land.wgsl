// Where particles meet the land. One walks from pixel to pixel through their sides (Amanatides and
// Woo, 1987) and never enters a solid one, so no speed takes it through a wall.

fn tiles_across() -> u32 {
    return u32(frame.level.x + 63) >> 6u;
}

// As unsigned, a negative coordinate is past the far side too.
fn in_level(pixel: vec2i) -> bool {
    return all(vec2u(pixel) < vec2u(frame.level));
}

// The tile last looked into, and its entry. Most steps stay in one.
var<private> held_tile = vec2(-1);
var<private> held_entry: u32;

fn solid_entry(pixel: vec2i) -> u32 {
    if any((pixel >> vec2(6u)) != held_tile) {
        held_tile = pixel >> vec2(6u);
        held_entry = gouge_plane_entry(GOUGE_PLANE_SOLID, vec2u(pixel), tiles_across());
    }
    return held_entry;
}

fn solid(pixel: vec2i) -> bool {
    if !in_level(pixel) {
        // In the order of the bits of `edges`: left, right, top, bottom.
        let beyond = vec4((pixel < vec2(0)), (pixel >= frame.level)).xzyw;
        return (dot(vec4u(beyond), vec4(1u, 2u, 4u, 8u)) & frame.edges) != 0u;
    }
    return gouge_plane_bit(solid_entry(pixel), vec2u(pixel));
}

fn pixel_of(position: vec2i) -> vec2i {
    return position >> vec2(FRACTION_BITS);
}

// Whether the box between two pixels is small, in the level, and all air. A step whose box is
// open needs no walk. The box is 32 pixels a side at most, so it meets two tiles down and two words across.
fn is_open(start: vec2i, end: vec2i) -> bool {
    let low = min(start, end);
    let high = max(start, end);
    if !in_level(low) || !in_level(high) || any(high - low > vec2(31)) {
        return false;
    }
    var found = 0u;
    for (var top = low.y; top <= high.y; top = (top | 63) + 1) {
        for (var left = low.x; left <= high.x; left = (left | 31) + 1) {
            let entry = solid_entry(vec2(left, top));
            // A bit for each column of this word that is solid in any of the box's rows.
            var columns = select(0u, 0xffffffffu, entry == GOUGE_PLANE_FULL);
            if entry > GOUGE_PLANE_FULL {
                let first = entry + u32(2 * (top & 63) + ((left >> 5u) & 1));
                let last = first + 2u * u32(min(high.y, top | 63) - top);
                for (var word = first; word <= last; word += 2u) {
                    columns |= gouge_planes[word];
                }
            }
            // Shift out the columns left of the box, and then those right of it.
            found |= (columns >> u32(left & 31)) << u32(31 - (high.x - left));
        }
    }
    return found == 0u;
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
    while any(pixel != last) {
        // An axis that has arrived never steps again, so the walk ends at `last` whatever the rounding.
        let along_x = pixel.y == last.y || (pixel.x != last.x && crossing.x < crossing.y);
        let axis = select(vec2(0, 1), vec2(1, 0), along_x);
        if solid(pixel + axis * direction) {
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
