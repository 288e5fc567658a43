// Gives birth to particles. The CPU sends runs, not particles, and numbers the frame's births through
// them. A lane with a slot to fill finds the run that holds its number, and then its own pixel in that run.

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

const TURN = 6.2831853;
// How far debris strays from flying straight outwards: a random direction of this weight is added.
const STRAY = 0.6;

// The place of set bit number `n`, by halving: the furthest place that has no more than `n` set bits below it.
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

// The last run that starts at or before a birth.
fn run_of(birth: u32) -> Run {
    var low = 0u;
    for (var high = frame.runs; high - low > 1u;) {
        let middle = (low + high) / 2u;
        if runs[middle].first <= birth {
            low = middle;
        } else {
            high = middle;
        }
    }
    return runs[low];
}

fn give_birth(slot: u32, birth: u32) {
    let run = run_of(birth);
    let for_angle = scramble(birth * SPREAD + frame.seed);
    let for_distance = scramble(for_angle + 1u);
    let for_speed = scramble(for_distance + 1u);

    // An emitter's particle starts anywhere in its disc. The root spreads them evenly over its area.
    let angle = unit(for_angle) * TURN;
    var direction = vec2(cos(angle), sin(angle));
    var position = vec2i(run.centre * ONE) + vec2i(direction * (run.radius * sqrt(unit(for_distance)) * ONE));
    var colour = run.colour;

    // Debris starts in the middle of the pixel that it was.
    if any(run.mask != vec2(0u)) {
        let column = nth_bit(run.mask, birth - run.first);
        let pixel = run.pixel + vec2(i32(column), 0);
        position = (pixel << vec2(FRACTION_BITS)) + HALF_PIXEL;
        colour = colours[run.colour + column];
        let outwards = vec2f(pixel) + 0.5 - run.centre;
        direction = normalize(outwards / max(length(outwards), 1e-3) + STRAY * direction);
    }

    if kind_of(looks[slot]) != 0u {
        atomicAdd(&gone[REPLACED], 1u);
    }
    motions[slot] = Motion(position, run.velocity + direction * mix(run.speed.x, run.speed.y, unit(for_speed)));
    looks[slot] = vec2(colour, (frame.clock << KIND_BITS) | run.kind);
    if frame.kinds[run.kind].collides != 0u && solid(pixel_of(position)) {
        die(slot);
    }
}
