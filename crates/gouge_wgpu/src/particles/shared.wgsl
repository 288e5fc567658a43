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
    // In ticks, of which a second has CLOCK_RATE.
    clock: u32,
    // The frame is cut into this many steps, of this many seconds.
    steps: u32,
    step: f32,
    seed: u32,
    // A bit for each solid edge: left, right, top, bottom.
    edges: u32,
    kinds: array<Kind, MAX_KINDS + 1u>,
    views: array<View, MAX_VIEWS>,
    // A centre, a radius and a speed.
    blasts: array<vec4f, MAX_PUSHES>,
}

struct Motion {
    // In fixed point, since an f32 far from the origin would lose slow movement.
    position: vec2i,
    velocity: vec2f,
}

// The part of a position that is less than a pixel, and its value in a pixel's middle.
const FRACTION_MASK = i32((1u << FRACTION_BITS) - 1u);
const HALF_PIXEL = i32(1u << (FRACTION_BITS - 1u));

// A particle's look is its colour, then its tag: its birth by the clock, above its kind. Kind 0 is dead.
fn kind_of(look: vec2u) -> u32 {
    return look.y & MAX_KINDS;
}

// 2^32 over the golden ratio, near enough. Multiplying by it sets neighbouring numbers far apart.
const SPREAD = 0x9e3779b1u;

// A hash that stands in for random numbers: Chris Wellons's lowbias32.
fn scramble(value: u32) -> u32 {
    var hash = (value ^ (value >> 16u)) * 0x7feb352du;
    hash = (hash ^ (hash >> 15u)) * 0x846ca68bu;
    return hash ^ (hash >> 16u);
}

// From 0 up to 1, from the 24 bits that an f32 can hold.
fn unit(bits: u32) -> f32 {
    return f32(bits >> 8u) / 16777216.0;
}

fn seconds_lived(look: vec2u) -> f32 {
    // The tag holds only the low bits of the clock.
    return f32((frame.clock - (look.y >> KIND_BITS)) & (0xffffffffu >> KIND_BITS)) / CLOCK_RATE;
}

// The share of its life that a particle has lived. Its lifetime takes no memory: it is drawn afresh
// from its slot and its tag, which never change.
fn aged(slot: u32, look: vec2u) -> f32 {
    let range = frame.kinds[kind_of(look)].lifetime;
    let lifetime = mix(range.x, range.y, unit(scramble(slot * SPREAD + look.y)));
    return seconds_lived(look) / max(lifetime, 1e-6);
}

@group(0) @binding(0) var<uniform> frame: Frame;
