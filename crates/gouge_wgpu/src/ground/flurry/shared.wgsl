// What stepping and drawing share. Positions are metres from a home near the eye.
//
// One buffer holds three pools of slots: flakes, drops, and what is kicked up. A particle keeps its slot
// and changes its kind as it lands, so nothing is ever sorted, compacted or read back.

const FLAKE_POOL = 0u;
const DROP_POOL = 1u;
const KICK_POOL = 2u;

// The kinds. Their order matters: weather comes first, then what flies, and then what has landed.
const NONE = 0u;
// Weather that has landed goes on falling unseen, until it wraps round to the top of its box.
const UNSEEN = 1u;
const FLAKE = 2u;
const DROP = 3u;
const POWDER = 4u;
const GRAIN = 5u;
const SPRAY = 6u;
const RESTING = 7u;
const RIPPLE = 8u;

struct Particle {
    position: vec3f,
    // From 1 down to 0, where it is gone.
    life: f32,
    velocity: vec3f,
    // sRGB in the low three bytes, and the kind in the top one.
    look: u32,
}

struct Kick {
    position: vec3f,
    // How many particles this kick and those before it throw.
    end: u32,
    velocity: vec3f,
    radius: f32,
}

struct Roof {
    middle: vec4f,
    // Its own x and z, each over half its size that way.
    across: vec2f,
    along: vec2f,
}

struct Frame {
    to_clip: mat4x4f,
    eye: vec3f,
    // The length of this step.
    seconds: f32,
    // The home, as `gouge_surface` measures it.
    home: vec3f,
    seed: u32,
    // The last frame's home, from this one's.
    shift: vec3f,
    kick_count: u32,
    light: vec3f,
    // The slot of the kicks' pool that this frame's first birth takes.
    head: u32,
    // For the pools of flakes, drops and kicks: the slots in use, and the first slot.
    used: vec3u,
    kick_slots: u32,
    first: vec3u,
    fog_density: f32,
    // How many flakes and drops should be falling.
    wanted: vec2u,
    wind: vec2f,
    roof_count: u32,
    lamp_count: u32,
    spares: vec2u,
    roofs: array<Roof, MAX_ROOFS>,
    // Each one's position, and its colour.
    lamps: array<mat2x4f, MAX_LAMPS>,
    kicks: array<Kick, MAX_KICKS>,
}

// Chris Wellons's `lowbias32`.
fn hash(value: u32) -> u32 {
    var h = (value ^ (value >> 16u)) * 0x7feb352du;
    h = (h ^ (h >> 15u)) * 0x846ca68bu;
    return h ^ (h >> 16u);
}

// Four numbers from 0 to 1.
fn random(seed: u32) -> vec4f {
    let a = hash(seed);
    let b = hash(a + 0x9e3779b9u);
    return vec4(unpack2x16unorm(a), unpack2x16unorm(b));
}

// The pool of the nth particle in use, and its place in that pool.
fn locate(n: u32) -> vec2u {
    if n < frame.used.x {
        return vec2(FLAKE_POOL, n);
    }
    let rest = n - frame.used.x;
    return select(vec2(KICK_POOL, rest - frame.used.y), vec2(DROP_POOL, rest), rest < frame.used.y);
}

// Half the size of the box round the eye that a flake or drop stays in. Half of them keep close.
fn reach(index: u32) -> vec3f {
    return select(vec3(14.0, 9.0, 14.0), vec3(5.0, 4.5, 5.0), index % 2u == 0u);
}

fn kind_of(particle: Particle) -> u32 {
    return particle.look >> 24u;
}
