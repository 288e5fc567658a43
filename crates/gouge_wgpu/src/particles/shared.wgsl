// What moving and drawing particles share. Lengths are terrain pixels, and times seconds.

struct Kind {
    // Over one step, velocity becomes `velocity * decay + speed_up`, and a particle moves by
    // `velocity * carry + drift`.
    speed_up: vec2f,
    drift: vec2f,
    lifetime: vec2f,
    size: vec2f,
    decay: f32,
    carry: f32,
    bounce: f32,
    friction: f32,
    fade: f32,
    glow: f32,
    collides: u32,
    spare: u32,
}

struct View {
    // Takes a step in the terrain to a step on the screen, column by column.
    axes: vec4f,
    centre: vec2i,
    screen: vec2f,
    depth: f32,
}

struct Frame {
    level: vec2i,
    // The step to the pixel that gravity pulls towards.
    down: vec2i,
    // The ring's slots in use: the first and how many. The last `newborn` of them are filled now.
    first: u32,
    count: u32,
    newborn: u32,
    capacity: u32,
    // How many of this frame's births had no room, and how many runs they all come in.
    skipped: u32,
    runs: u32,
    pushes: u32,
    // In 1/1024 s.
    clock: u32,
    steps: u32,
    step: f32,
    seed: u32,
    // A bit for each solid edge: left, right, top, bottom.
    edges: u32,
    kinds: array<Kind, 64>,
    views: array<View, 16>,
    // A centre, a radius and a speed.
    blasts: array<vec4f, 256>,
}

struct Motion {
    // In fixed point, since an f32 far from the origin would lose slow movement.
    position: vec2i,
    velocity: vec2f,
}

const FRACTION_BITS = 14u;
const ONE = 16384.0;

// A particle's look is its colour, then its birth by the clock above six bits of kind. Kind 0 is dead.
fn kind_of(look: vec2u) -> u32 {
    return look.y & 63u;
}

fn scramble(value: u32) -> u32 {
    var h = (value ^ (value >> 16u)) * 0x7feb352du;
    h = (h ^ (h >> 15u)) * 0x846ca68bu;
    return h ^ (h >> 16u);
}

fn unit(bits: u32) -> f32 {
    return f32(bits >> 8u) / 16777216.0;
}

// The share of its life that a particle has lived.
fn aged(slot: u32, look: vec2u) -> f32 {
    let lifetime = frame.kinds[kind_of(look)].lifetime;
    let age = f32((frame.clock - (look.y >> 6u)) & 0x3ffffffu) / 1024.0;
    return age / max(mix(lifetime.x, lifetime.y, unit(scramble(slot * 0x9e3779b1u + look.y))), 1e-6);
}

@group(0) @binding(0) var<uniform> frame: Frame;
