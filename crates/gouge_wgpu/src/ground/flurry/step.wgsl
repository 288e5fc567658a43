// Gives birth to particles, moves them and lands them. All of it is looks, and none of it is physics.
//
// Weather fills a box round the eye and wraps round within it, so a fixed number of particles make a
// fall that has no end. Kicked particles take their slots in turn, as a ring. Each lane steps one slot.

@group(1) @binding(0) var<uniform> frame: Frame;
@group(1) @binding(1) var<storage, read_write> particles: array<Particle>;

// sRGB, with red in the low byte.
const WHITE = 0xfffaf7u;
const WATER = 0xe6d7cdu;
// Water shallower than this, in metres, counts as damp ground.
const SHALLOW = 0.003;
// Seconds that a drop's splash lasts, and a kicked particle once it has landed. `FADE` and `FLIGHT`, the
// longer lives, come from `pools.rs`, which waits for them to pass before it gives slots up.
const SPLASH = 0.35;
const SETTLE = 0.6;
const GRAVITY = 9.81;
const TURN = 6.2832;

// What a particle needs the floor for, once it has moved. The floor is looked up in one place, since
// FXC takes two seconds over each copy of that.
const NO_FLOOR = 0u;
const TO_APPEAR = 1u;
const TO_START = 2u;
const TO_LAND = 3u;

struct Floor {
    height: f32,
    wet: bool,
}

fn texels_from_anchor(position: vec3f) -> vec2f {
    return gouge_to_level(frame.home - gouge.position + position).xz / gouge.texel;
}

fn is_under_a_roof(position: vec3f) -> bool {
    var under = false;
    for (var i = 0u; i < frame.roof_count; i++) {
        let offset = position - frame.roofs[i].middle.xyz;
        under |= offset.y < 0.0 && abs(dot(offset.xz, frame.roofs[i].across)) < 1.0 && abs(dot(offset.xz, frame.roofs[i].along)) < 1.0;
    }
    return under;
}

// The ground or its water. Beyond the level there is none.
fn floor_under(position: vec3f) -> Floor {
    let at = texels_from_anchor(position);
    if any(at < gouge.bounds.xy) || any(at > gouge.bounds.zw) || (gouge_is_masked() && gouge_inset(at).x < 0.0) {
        return Floor(-1e30, false);
    }
    let surface = gouge_surface(frame.home.xz + position.xz, 0.0);
    return Floor(surface.height - frame.home.y + surface.water, surface.water > SHALLOW);
}

// Changes its kind, and keeps its colour.
fn turn(particle: ptr<function, Particle>, kind: u32) {
    (*particle).look = ((*particle).look & 0xffffffu) | (kind << 24u);
}

// Flies under gravity, while `drag` a second pulls it towards the wind. This is the exact solution
// for linear drag, so a long step is as stable as a short one.
fn fly(particle: ptr<function, Particle>, drag: f32) {
    let terminal = vec3(frame.wind.x, -GRAVITY / drag, frame.wind.y);
    let excess = (*particle).velocity - terminal;
    let kept = exp(-drag * frame.seconds);
    (*particle).position += terminal * frame.seconds + excess * ((1.0 - kept) / drag);
    (*particle).velocity = terminal + excess * kept;
}

// Puts it on the floor if it has reached it. What has landed follows the floor as that changes.
fn land(particle: ptr<function, Particle>, under: Floor, dice: vec4f) {
    let kind = kind_of(*particle);
    if kind < RESTING && (*particle).position.y > under.height {
        return;
    }
    (*particle).position.y = under.height;
    (*particle).velocity = vec3(0.0);
    if under.wet {
        // Spray keeps its own colour.
        (*particle).look = select(WATER, (*particle).look & 0xffffffu, kind == SPRAY || kind == RIPPLE) | (RIPPLE << 24u);
    } else if kind == DROP {
        (*particle).velocity = vec3(dice.x - 0.5, 0.7 + 0.8 * dice.y, dice.z - 0.5);
        turn(particle, SPRAY);
    } else if kind == SPRAY {
        (*particle).life = 0.0;
    } else if kind != RIPPLE {
        turn(particle, RESTING);
    }
}

// It follows from the slot, so each flake and drop keeps a speed of its own.
fn falling_velocity(pool: u32, index: u32, height: f32) -> vec3f {
    let own = random(index);
    let wind = vec3(frame.wind.x, 0.0, frame.wind.y);
    if pool == DROP_POOL {
        return wind - vec3(0.0, 6.0 + 3.0 * own.x, 0.0);
    }
    // A flake sways by its height in the world, so it needs no clock.
    let sway = TURN * fract(own.yz + (height + frame.home.y) * (0.3 + 0.5 * own.wx));
    return wind * (0.8 + 0.4 * own.w) + vec3(0.3 * sin(sway.x), -0.7 - 0.6 * own.x, 0.3 * sin(sway.y));
}

// Steps a flake or a drop, and says what it needs the floor for.
fn step_weather(particle: ptr<function, Particle>, pool: u32, index: u32, dice: vec4f) -> u32 {
    let wanted = index < frame.wanted[pool];
    let half = reach(index);
    let kind = kind_of(*particle);
    if kind <= UNSEEN && !wanted {
        (*particle).look = NONE;
        return NO_FLOOR;
    }
    if kind == NONE {
        // Born anywhere in the box, with no life yet, so that it fades in.
        *particle = Particle(frame.eye + (dice.xyz * 2.0 - 1.0) * half, 0.0, vec3(0.0), UNSEEN << 24u);
    } else if kind <= DROP {
        // Falling. It fades in while it is wanted, and out once it is not.
        (*particle).velocity = falling_velocity(pool, index, (*particle).position.y);
        (*particle).position += (*particle).velocity * frame.seconds;
        (*particle).life = min((*particle).life + select(-1.0, 1.0, wanted) * frame.seconds / FADE, 1.0);
    } else {
        // Landed, and dying away.
        (*particle).life -= frame.seconds / select(SPLASH, FADE, kind == RESTING);
        if kind == SPRAY {
            fly(particle, 1.0);
        }
    }

    // The box moves with the eye, and what it leaves behind comes in at the other side.
    let laps = round(((*particle).position - frame.eye) / (2.0 * half));
    if kind == NONE || any(laps != vec3(0.0)) {
        (*particle).position -= laps * 2.0 * half;
        if laps.y != 0.0 {
            // Each fall starts somewhere new, or it would land on the same spot every time.
            let across = frame.eye + (dice.xyz * 2.0 - 1.0) * half;
            (*particle).position = vec3(across.x, (*particle).position.y, across.z);
        }
        (*particle).velocity = falling_velocity(pool, index, (*particle).position.y);
        (*particle).look = UNSEEN << 24u;
        return select(NO_FLOOR, TO_APPEAR, wanted);
    }
    return select(TO_LAND, NO_FLOOR, kind == UNSEEN);
}

// Which particle of this frame's kicks belongs in a slot of their pool, if there are so many.
fn birth_in(index: u32) -> u32 {
    return (index + frame.kick_slots - frame.head) % frame.kick_slots;
}

// The nth particle of this frame's kicks, with no look yet.
fn thrown(n: u32, dice: vec4f) -> Particle {
    var which = 0u;
    while frame.kicks[which].end <= n {
        which++;
    }
    let kick = frame.kicks[which];
    // The root spreads them evenly over a disc.
    let outward = vec3(cos(TURN * dice.x), 0.0, sin(TURN * dice.x)) * sqrt(dice.y);
    let velocity = kick.velocity * (0.4 + 0.8 * dice.z) + outward * (0.15 + 0.5 * length(kick.velocity));
    return Particle(kick.position + outward * kick.radius, 1.0, velocity, NONE);
}

// Lifts that particle out of the floor, and makes it of the same stuff.
fn start(particle: ptr<function, Particle>, under: Floor, n: u32, dice: vec4f) {
    (*particle).position.y = max((*particle).position.y, under.height + 0.005);
    // Where soils mix, each throws its share.
    let shares = gouge_soil_shares(vec2f(gouge.anchor.texel) + texels_from_anchor((*particle).position));
    let sums = vec3(shares.x, shares.x + shares.y, shares.x + shares.y + shares.z);
    let sums_passed = u32(dot(vec3f(sums < vec3(dice.w)), vec3(1.0)));
    let soil = gouge_soils.soils[min(sums_passed, gouge_soils.count - 1u)];
    let more = random(bitcast<u32>(dice.x) + n);
    let colour = pack4x8unorm(vec4(to_srgb(mix(soil.untouched, soil.pressed, 0.5 * more.x)), 0.0));
    // Snow makes powder, and sand and mud make grains.
    let kind = select(GRAIN, POWDER, soil.finish == 0u);
    // Spray is as dirty as the water over that soil.
    let dirt = select(select(0.25, 0.55, soil.finish == 1u), 0.92, soil.finish == 2u) - 0.15 * more.y;
    let spray = pack4x8unorm(mix(unpack4x8unorm(WATER), unpack4x8unorm(colour), dirt));
    (*particle).look = select(colour | (kind << 24u), spray | (SPRAY << 24u), under.wet);
}

// Steps a slot of the kicks' pool, and says what it needs the floor for. A birth replaces what was there.
fn step_kicked(particle: ptr<function, Particle>, index: u32, dice: vec4f) -> u32 {
    if frame.kick_count > 0u && birth_in(index) < frame.kicks[frame.kick_count - 1u].end {
        *particle = thrown(birth_in(index), dice);
        return TO_START;
    }
    let kind = kind_of(*particle);
    if kind == NONE {
        return NO_FLOOR;
    }
    if kind < RESTING {
        // Powder hangs in the air, and grains and spray hardly feel it.
        let drag = select(0.6, 3.0 + 6.0 * random(index).y, kind == POWDER);
        fly(particle, drag);
    }
    (*particle).life -= frame.seconds / select(SETTLE, FLIGHT, kind < RESTING);
    return TO_LAND;
}

fn meet_floor(particle: ptr<function, Particle>, need: u32, pool: u32, index: u32, dice: vec4f) {
    let under = floor_under((*particle).position);
    if need == TO_START {
        start(particle, under, birth_in(index), dice);
    } else if need == TO_APPEAR {
        // Weather that has come in under the ground stays unseen.
        if (*particle).position.y > under.height {
            (*particle).look = select(WATER, WHITE, pool == FLAKE_POOL) | ((FLAKE + pool) << 24u);
        }
    } else {
        let was_falling = kind_of(*particle) <= DROP;
        land(particle, under, dice);
        if (*particle).life <= 0.0 {
            // A kicked particle dies. Weather goes on falling unseen, unless it is only just fading in.
            if pool == KICK_POOL {
                (*particle).look = NONE;
            } else if !was_falling || index >= frame.wanted[pool] {
                (*particle).life = 1.0;
                turn(particle, UNSEEN);
            }
        }
    }
}

@compute @workgroup_size(LANES)
fn advance(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= frame.used.x + frame.used.y + frame.used.z {
        return;
    }
    let at = locate(id.x);
    let pool = at.x;
    let index = at.y;
    let slot = frame.first[pool] + index;
    // New in every frame, whereas `random(index)` is the same in all.
    let dice = random(slot ^ hash(frame.seed));
    var particle = particles[slot];
    particle.position += frame.shift;
    var need = NO_FLOOR;
    if pool == KICK_POOL {
        need = step_kicked(&particle, index, dice);
    } else {
        need = step_weather(&particle, pool, index, dice);
    }
    if need != NO_FLOOR {
        meet_floor(&particle, need, pool, index, dice);
    }
    if pool != KICK_POOL && kind_of(particle) > UNSEEN && is_under_a_roof(particle.position) {
        particle.look = UNSEEN << 24u;
    }
    particles[slot] = particle;
}
