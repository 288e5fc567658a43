// Gives birth to particles.

// One emitter's particles, or one row of a blast's.
struct Run {
    centre: vec2f,
    speed: vec2f,
    velocity: vec2f,
    // For a row: its first pixel, and a bit for each that was removed. An emitter has no bits.
    pixel: vec2i,
    mask: vec2u,
    // Which of the frame's births is its first.
    first: u32,
    kind: u32,
    // An emitter's colour, or where a row's start in `colours`.
    colour: u32,
    radius: f32,
}

// The place of set bit number `n`.
fn nth_bit(mask: vec2u, n: u32) -> u32 {
    let high = n >= countOneBits(mask.x);
    let word = select(mask.x, mask.y, high);
    let wanted = n - select(0u, countOneBits(mask.x), high);
    var place = 0u;
    for (var width = 16u; width > 0u; width >>= 1u) {
        if countOneBits(word & ((1u << (place + width)) - 1u)) <= wanted {
            place += width;
        }
    }
    return place + select(0u, 32u, high);
}

fn give_birth(slot: u32, birth: u32) {
    var low = 0u;
    for (var high = frame.runs; high - low > 1u;) {
        let middle = (low + high) / 2u;
        if runs[middle].first <= birth {
            low = middle;
        } else {
            high = middle;
        }
    }
    let run = runs[low];
    let a = scramble(birth * 0x9e3779b1u + frame.seed);
    let b = scramble(a + 1u);
    let angle = unit(a) * 6.2831853;
    var direction = vec2(cos(angle), sin(angle));
    var position = vec2i(run.centre * ONE) + vec2i(direction * (run.radius * sqrt(unit(b)) * ONE));
    var colour = run.colour;
    if any(run.mask != vec2(0u)) {
        let column = nth_bit(run.mask, birth - run.first);
        let pixel = run.pixel + vec2(i32(column), 0);
        position = (pixel << vec2(FRACTION_BITS)) + 8192;
        colour = colours[run.colour + column];
        let outwards = vec2f(pixel) + 0.5 - run.centre;
        direction = normalize(outwards / max(length(outwards), 1e-3) + 0.6 * direction);
    }
    if kind_of(looks[slot]) != 0u {
        atomicAdd(&gone[1], 1u);
    }
    motions[slot] = Motion(position, run.velocity + direction * mix(run.speed.x, run.speed.y, unit(scramble(b + 1u))));
    looks[slot] = vec2(colour, (frame.clock << 6u) | run.kind);
    if frame.kinds[run.kind].collides != 0u && solid(pixel_of(position)) {
        die(slot);
    }
}
