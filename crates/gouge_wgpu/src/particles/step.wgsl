// Moves the particles, in two sweeps. Lanes run in step, so one that walks pixel by pixel holds up all
// its neighbours. The first sweep therefore moves only the particles that fly clear of the land, which is
// most of them, and lists the rest. The second is `thorough`: it packs those onto neighbouring lanes,
// and collides them or gives birth to them.

@group(0) @binding(1) var<storage, read_write> motions: array<Motion>;
@group(0) @binding(2) var<storage, read_write> looks: array<vec2u>;
@group(0) @binding(3) var<storage, read> gouge_planes: array<u32>;
@group(0) @binding(4) var<storage, read> runs: array<Run>;
@group(0) @binding(5) var<storage, read> colours: array<u32>;
@group(0) @binding(6) var<storage, read_write> gone: array<atomic<u32>, 2>;
const DIED = 0;
const REPLACED = 1;

// The furthest that one step goes along an axis, in pixels. It bounds the walk.
const MAX_MOVEMENT = 1e3;
// A particle that meets land this often in one step, as in a corner, loses the rest of the step.
const MAX_HITS = 3;
// A resting particle is thrown up as well as out, by this share, or the land would stop it at once.
const LIFT = 0.7;
// Fixed point holds 131,072 pixels either way. A particle that gets this far out dies.
const OUT_OF_REACH = 120000;
// A bounce slower than this, on land, is the last.
const REST_SPEED = 14.0;

// The land's normal where a particle in `pixel` was stopped from stepping by `blocked`.
// It leans with the pixels on either side of the one hit, so that debris runs down slopes.
fn normal(pixel: vec2i, blocked: vec2i) -> vec2f {
    let side = blocked.yx;
    let lean = i32(solid(pixel - side)) - i32(solid(pixel + side))
        + i32(solid(pixel + blocked - side)) - i32(solid(pixel + blocked + side));
    return normalize(vec2f(side * lean) * 0.5 - vec2f(blocked));
}

// The velocity after a hit, by Newton's restitution and Coulomb's friction.
fn rebound(velocity: vec2f, pixel: vec2i, blocked: vec2i, kind: Kind) -> vec2f {
    var outwards = normal(pixel, blocked);
    // A slope that the particle is already leaving cannot be what it hit, so take the pixel's own face.
    if dot(velocity, outwards) >= 0.0 {
        outwards = -vec2f(blocked);
    }
    let into = max(-dot(velocity, outwards), 0.0);
    let along = velocity + outwards * into;
    // Friction takes speed along the land in proportion to the impulse into it, but never reverses it.
    let kept = saturate(1.0 - kind.friction * (1.0 + kind.bounce) * into / max(length(along), 1e-6));
    let away = along * kept + outwards * (into * kind.bounce);
    // The pixel's own face still bars the way, whichever way the slope leans.
    return away - vec2f(blocked) * max(dot(away, vec2f(blocked)), 0.0);
}

// One step. It gives false if the particle comes near land, unless it is `thorough`.
fn advance(motion: ptr<function, Motion>, kind: Kind, thorough: bool) -> bool {
    let now = Motion((*motion).position, clamp((*motion).velocity, vec2(-MAX_SPEED), vec2(MAX_SPEED)));
    let pixel = pixel_of(now.position);
    // At rest, it stays so until the land under it goes or a blast gives it speed.
    if kind.collides != 0u && falls(kind) && all(now.velocity == vec2(0.0)) && solid(pixel + frame.down) {
        return true;
    }
    let movement = clamp(now.velocity * kind.carry + kind.drift, vec2(-MAX_MOVEMENT), vec2(MAX_MOVEMENT));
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
    for (var hit = 0; hit < MAX_HITS; hit++) {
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
        movement = clamp((now.velocity + 0.5 * gain) * left, vec2(-MAX_MOVEMENT), vec2(MAX_MOVEMENT));
    }
    return now;
}

// A particle's velocity after this frame's blasts.
fn pushed(slot: u32, motion: Motion) -> vec2f {
    var velocity = motion.velocity;
    for (var i = 0u; i < frame.pushes; i++) {
        let blast = frame.blasts[i];
        let offset = vec2f(motion.position) / ONE - blast.xy;
        let distance = length(offset);
        if distance < blast.z {
            let lift = select(0.0, LIFT, all(motion.velocity == vec2(0.0)));
            // It fades to nothing at the rim, and varies, so that a heap scatters rather than moving as one.
            let strength = blast.w * (1.0 - distance / blast.z) * (0.6 + 0.4 * unit(scramble(slot + frame.seed)));
            velocity += (offset / max(distance, 1e-3) - vec2f(frame.down) * lift) * strength;
        }
    }
    return velocity;
}

// Most particles are younger than any of their kind dies, and need not draw their own lifetime.
fn is_spent(slot: u32, look: vec2u) -> bool {
    return seconds_lived(look) >= frame.kinds[kind_of(look)].lifetime.x && aged(slot, look) >= 1.0;
}

fn die(slot: u32) {
    looks[slot].y = 0u;
    atomicAdd(&gone[DIED], 1u);
}

// One particle's whole frame. `index` counts from the oldest in the ring, so the newborn come last.
// It gives false, and changes nothing, if it would have to be `thorough` and is not.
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
    // A buried particle that moves finds its way is not open, and so is caught by the second sweep.
    let stays = frame.steps == 0u || all(before.velocity == vec2(0.0));
    let buried = kind.collides != 0u && (thorough || stays) && solid(pixel_of(before.position));
    if buried || is_spent(slot, look) || any(abs(pixel_of(before.position)) > vec2(OUT_OF_REACH)) {
        die(slot);
        return true;
    }
    var now = Motion(before.position, pushed(slot, before));
    for (var i = 0u; i < frame.steps; i++) {
        if !advance(&now, kind, thorough) {
            return false;
        }
    }
    // A particle at rest costs no write.
    if any(now.position != before.position) || any(now.velocity != before.velocity) {
        motions[slot] = now;
    }
    return true;
}

// The particles that the first sweep leaves for the second.
var<workgroup> left_over: array<u32, GROUP>;
var<workgroup> left_count: atomic<u32>;

@compute @workgroup_size(LANES)
fn step(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    if lane == 0u {
        atomicStore(&left_count, 0u);
    }
    workgroupBarrier();
    for (var index = group.x * GROUP + lane; index < min((group.x + 1u) * GROUP, frame.count); index += LANES) {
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
