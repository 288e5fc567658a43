// Moves the particles. Most fly clear of the land, and take a short path. A workgroup gathers the
// rest and does them together, so that the many do not wait in step with the few.

@group(0) @binding(1) var<storage, read_write> motions: array<Motion>;
@group(0) @binding(2) var<storage, read_write> looks: array<vec2u>;
@group(0) @binding(3) var<storage, read> gouge_planes: array<u32>;
@group(0) @binding(4) var<storage, read> runs: array<Run>;
@group(0) @binding(5) var<storage, read> colours: array<u32>;
// Deaths, then replacements.
@group(0) @binding(6) var<storage, read_write> gone: array<atomic<u32>, 2>;

const MAX_SPEED = 20000.0;
// Fixed point holds 131,072 pixels either way. A particle that gets this far out dies.
const OUT_OF_REACH = 120000;
// A bounce slower than this, on land, is the last.
const REST_SPEED = 14.0;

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

// One step. It gives false if the particle comes near land, unless it is `thorough`.
fn advance(motion: ptr<function, Motion>, kind: Kind, thorough: bool) -> bool {
    let now = Motion((*motion).position, clamp((*motion).velocity, vec2(-MAX_SPEED), vec2(MAX_SPEED)));
    let pixel = pixel_of(now.position);
    if kind.collides != 0u && falls(kind) && all(now.velocity == vec2(0.0)) && solid(pixel + frame.down) {
        return true;
    }
    let movement = clamp(now.velocity * kind.carry + kind.drift, vec2(-1e3), vec2(1e3));
    let gain = now.velocity * (kind.decay - 1.0) + kind.speed_up;
    if thorough && kind.collides != 0u {
        *motion = collide(now, kind, movement, gain);
        return true;
    }
    *motion = Motion(now.position + vec2i(round(movement * ONE)), now.velocity + gain);
    return kind.collides == 0u || is_open(pixel, pixel_of((*motion).position));
}

fn falls(kind: Kind) -> bool {
    return dot(kind.speed_up, vec2f(frame.down)) > 0.0;
}

// A step that would have this movement and gain in velocity, were there no land.
fn collide(before: Motion, kind: Kind, free_movement: vec2f, free_gain: vec2f) -> Motion {
    var now = before;
    var movement = free_movement;
    var gain = free_gain;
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
        if falls(kind) && all(reached.blocked == frame.down) && length(now.velocity) < REST_SPEED {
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

fn die(slot: u32) {
    looks[slot].y = 0u;
    atomicAdd(&gone[0], 1u);
}

// Gives false, and changes nothing, if it would have to be `thorough` and is not.
fn update(index: u32, thorough: bool) -> bool {
    let slot = frame.first + index - select(0u, frame.capacity, frame.first + index >= frame.capacity);
    if index >= frame.count - frame.newborn {
        if thorough {
            give_birth(slot, frame.skipped + index - (frame.count - frame.newborn));
        }
        return thorough;
    }
    let look = looks[slot];
    if kind_of(look) == 0u {
        return true;
    }
    let kind = frame.kinds[kind_of(look)];
    let before = motions[slot];
    let buried = kind.collides != 0u && solid(pixel_of(before.position));
    if buried || aged(slot, look) >= 1.0 || any(abs(pixel_of(before.position)) > vec2(OUT_OF_REACH)) {
        die(slot);
        return true;
    }
    var now = Motion(before.position, pushed(slot, before));
    for (var i = 0u; i < frame.steps; i++) {
        if !advance(&now, kind, thorough) {
            return false;
        }
    }
    if any(now.position != before.position) || any(now.velocity != before.velocity) {
        motions[slot] = now;
    }
    return true;
}

// Their product is `GROUP` in `passes.rs`.
const LANES = 128u;
const TURNS = 4u;

var<workgroup> left_over: array<u32, LANES * TURNS>;
var<workgroup> left_count: atomic<u32>;

@compute @workgroup_size(LANES)
fn step(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    if lane == 0u {
        atomicStore(&left_count, 0u);
    }
    workgroupBarrier();
    for (var index = group.x * LANES * TURNS + lane; index < min((group.x + 1u) * LANES * TURNS, frame.count); index += LANES) {
        if !update(index, false) {
            left_over[atomicAdd(&left_count, 1u)] = index;
        }
    }
    workgroupBarrier();
    let count = atomicLoad(&left_count);
    for (var i = lane; i < count; i += LANES) {
        update(left_over[i], true);
    }
}
