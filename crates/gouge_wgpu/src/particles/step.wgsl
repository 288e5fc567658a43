// Gives birth to particles and moves them. A particle walks from pixel to pixel through their sides
// (Amanatides and Woo, 1987) and never enters a solid one, so no speed takes it through a wall.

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

@group(0) @binding(1) var<storage, read_write> motions: array<Motion>;
@group(0) @binding(2) var<storage, read_write> looks: array<vec2u>;
@group(0) @binding(3) var<storage, read> bits: array<u32>;
@group(0) @binding(4) var<storage, read> runs: array<Run>;
@group(0) @binding(5) var<storage, read> colours: array<u32>;
// Deaths, then replacements.
@group(0) @binding(6) var<storage, read_write> gone: array<atomic<u32>, 2>;

const MAX_SPEED = 20000.0;
// Fixed point holds 131,072 pixels either way. A particle that gets this far out dies.
const OUT_OF_REACH = 120000;
// A bounce slower than this, on land, is the last.
const REST_SPEED = 14.0;

fn tiles_across() -> u32 {
    return u32(frame.level.x + 63) >> 6u;
}

fn in_level(pixel: vec2i) -> bool {
    return all(vec2u(pixel) < vec2u(frame.level));
}

// The tile last looked into, and its entry. Most steps stay in one.
var<private> held_tile = vec2(-1);
var<private> held_entry: u32;

fn solid_entry(pixel: vec2i) -> u32 {
    if any((pixel >> vec2(6u)) != held_tile) {
        held_tile = pixel >> vec2(6u);
        held_entry = plane_entry(SOLID, vec2u(pixel), tiles_across());
    }
    return held_entry;
}

fn solid(pixel: vec2i) -> bool {
    if !in_level(pixel) {
        let beyond = vec4((pixel < vec2(0)), (pixel >= frame.level)).xzyw;
        return (dot(vec4u(beyond), vec4(1u, 2u, 4u, 8u)) & frame.edges) != 0u;
    }
    return plane_bit(solid_entry(pixel), vec2u(pixel));
}

fn pixel_of(position: vec2i) -> vec2i {
    return position >> vec2(FRACTION_BITS);
}

struct Reached {
    position: vec2i,
    // The share of the way that it got, and the step into the pixel that stopped it, or 0.
    share: f32,
    blocked: vec2i,
}

fn sweep(start: vec2i, movement: vec2f) -> Reached {
    let end = start + vec2i(round(movement * ONE));
    var pixel = pixel_of(start);
    let last = pixel_of(end);
    if all(pixel == last) {
        return Reached(end, 1.0, vec2(0));
    }
    if all((pixel >> vec2(6u)) == (last >> vec2(6u))) && in_level(pixel) && in_level(last) && solid_entry(pixel) == CLEAR {
        return Reached(end, 1.0, vec2(0));
    }
    let direction = select(vec2(-1), vec2(1), end > start);
    let per_pixel = 1.0 / max(abs(movement), vec2(1e-9));
    let within = vec2f(start & vec2(16383)) / ONE;
    var crossing = select(within, 1.0 - within, end > start) * per_pixel;
    while any(pixel != last) {
        let along_x = pixel.y == last.y || (pixel.x != last.x && crossing.x < crossing.y);
        let axis = select(vec2(0, 1), vec2(1, 0), along_x);
        if solid(pixel + axis * direction) {
            let share = min(select(crossing.y, crossing.x, along_x), 1.0);
            let corner = pixel << vec2(FRACTION_BITS);
            return Reached(clamp(start + vec2i(movement * share * ONE), corner, corner + 16383), share, axis * direction);
        }
        pixel += axis * direction;
        crossing += vec2f(axis) * per_pixel;
    }
    return Reached(end, 1.0, vec2(0));
}

// Leans with the pixels on either side of the one hit, so that debris runs down slopes.
fn normal(pixel: vec2i, blocked: vec2i) -> vec2f {
    let side = blocked.yx;
    let lean = i32(solid(pixel - side)) - i32(solid(pixel + side))
        + i32(solid(pixel + blocked - side)) - i32(solid(pixel + blocked + side));
    return normalize(vec2f(side * lean) * 0.5 - vec2f(blocked));
}

fn rebound(velocity: vec2f, pixel: vec2i, blocked: vec2i, kind: Kind) -> vec2f {
    var n = normal(pixel, blocked);
    if dot(velocity, n) >= 0.0 {
        n = -vec2f(blocked);
    }
    let into = max(-dot(velocity, n), 0.0);
    let along = velocity + n * into;
    let kept = saturate(1.0 - kind.friction * (1.0 + kind.bounce) * into / max(length(along), 1e-6));
    let away = along * kept + n * (into * kind.bounce);
    // The pixel's own face still bars the way, whichever way the slope leans.
    return away - vec2f(blocked) * max(dot(away, vec2f(blocked)), 0.0);
}

fn advance(before: Motion, kind: Kind) -> Motion {
    var now = Motion(before.position, clamp(before.velocity, vec2(-MAX_SPEED), vec2(MAX_SPEED)));
    var movement = clamp(now.velocity * kind.carry + kind.drift, vec2(-1e3), vec2(1e3));
    var gain = now.velocity * (kind.decay - 1.0) + kind.speed_up;
    if kind.collides == 0u {
        return Motion(now.position + vec2i(round(movement * ONE)), now.velocity + gain);
    }
    let falls = dot(kind.speed_up, vec2f(frame.down)) > 0.0;
    if falls && all(now.velocity == vec2(0.0)) && solid(pixel_of(now.position) + frame.down) {
        return now;
    }
    var left = frame.step;
    for (var hit = 0; hit < 3; hit++) {
        let reached = sweep(now.position, movement);
        now.position = reached.position;
        if all(reached.blocked == vec2(0)) {
            return Motion(now.position, now.velocity + gain);
        }
        // A second hit in one step is a slide, which takes all of the step's pull as its weight.
        let spent = select(1.0, reached.share, hit == 0);
        now.velocity = rebound(now.velocity + gain * spent, pixel_of(now.position), reached.blocked, kind);
        if falls && all(reached.blocked == frame.down) && length(now.velocity) < REST_SPEED {
            return Motion(now.position, vec2(0.0));
        }
        left *= 1.0 - reached.share;
        gain = select(vec2(0.0), kind.speed_up * (1.0 - spent), hit == 0);
        movement = clamp((now.velocity + 0.5 * gain) * left, vec2(-1e3), vec2(1e3));
    }
    return now;
}

fn pushed(slot: u32, motion: Motion) -> vec2f {
    var velocity = motion.velocity;
    for (var i = 0u; i < frame.pushes; i++) {
        let blast = frame.blasts[i];
        let offset = vec2f(motion.position) / ONE - blast.xy;
        let distance = length(offset);
        if distance < blast.z {
            // Resting particles are thrown up as well as out, or the land would stop them at once.
            let lift = select(0.0, 0.7, all(motion.velocity == vec2(0.0)));
            let strength = blast.w * (1.0 - distance / blast.z) * (0.6 + 0.4 * unit(scramble(slot + frame.seed)));
            velocity += (offset / max(distance, 1e-3) - vec2f(frame.down) * lift) * strength;
        }
    }
    return velocity;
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

fn die(slot: u32) {
    looks[slot].y = 0u;
    atomicAdd(&gone[0], 1u);
}

@compute @workgroup_size(256)
fn step(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= frame.count {
        return;
    }
    let slot = frame.first + id.x - select(0u, frame.capacity, frame.first + id.x >= frame.capacity);
    if id.x >= frame.count - frame.newborn {
        give_birth(slot, frame.skipped + id.x - (frame.count - frame.newborn));
        return;
    }
    let look = looks[slot];
    if kind_of(look) == 0u {
        return;
    }
    let kind = frame.kinds[kind_of(look)];
    let before = motions[slot];
    let buried = kind.collides != 0u && solid(pixel_of(before.position));
    if buried || aged(slot, look) >= 1.0 || any(abs(pixel_of(before.position)) > vec2(OUT_OF_REACH)) {
        die(slot);
        return;
    }
    var now = Motion(before.position, pushed(slot, before));
    for (var i = 0u; i < frame.steps; i++) {
        now = advance(now, kind);
    }
    if any(now.position != before.position) || any(now.velocity != before.velocity) {
        motions[slot] = now;
    }
}
