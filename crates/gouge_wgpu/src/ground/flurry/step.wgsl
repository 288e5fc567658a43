// Gives birth to particles, moves them and lands them. All of it is looks, and none of it is physics.

@group(1) @binding(0) var<uniform> frame: Frame;
@group(1) @binding(1) var<storage, read_write> particles: array<Particle>;

const WHITE = 0xfffaf7u;
const WATER = 0xe6d7cdu;
// Water shallower than this, in metres, counts as damp ground.
const SHALLOW = 0.003;
// Seconds. `pools.rs` waits for these to pass before it gives slots up.
const FADE = 1.5;
const FLIGHT = 2.5;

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
    return (frame.home.xz - gouge.position.xz + position.xz) / gouge.texel;
}

// The ground or its water. Beyond the level there is none.
fn floor_under(position: vec3f) -> Floor {
    let at = texels_from_anchor(position);
    if any(at < gouge.bounds.xy) || any(at > gouge.bounds.zw) {
        return Floor(-1e30, false);
    }
    let surface = gouge_surface(frame.home.xz + position.xz, 0.0);
    return Floor(surface.height - frame.home.y + surface.water, surface.water > SHALLOW);
}

fn turn(particle: ptr<function, Particle>, kind: u32) {
    (*particle).look = ((*particle).look & 0xffffffu) | (kind << 24u);
}

// Flies under gravity, while `drag` a second pulls it towards the wind.
fn fly(particle: ptr<function, Particle>, drag: f32) {
    let terminal = vec3(frame.wind.x, -9.81 / drag, frame.wind.y);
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
        (*particle).look = WATER | (RIPPLE << 24u);
    } else if kind == DROP {
        (*particle).velocity = vec3(dice.x - 0.5, 0.7 + 0.8 * dice.y, dice.z - 0.5);
        turn(particle, SPRAY);
    } else if kind == SPRAY {
        (*particle).life = 0.0;
    } else if kind != RIPPLE {
        turn(particle, RESTING);
    }
}

fn falling_velocity(pool: u32, index: u32, height: f32) -> vec3f {
    let own = random(index);
    let wind = vec3(frame.wind.x, 0.0, frame.wind.y);
    if pool == 1u {
        return wind - vec3(0.0, 6.0 + 3.0 * own.x, 0.0);
    }
    // A flake sways by its height in the world, so it needs no clock.
    let sway = 6.2832 * fract(own.yz + (height + frame.home.y) * (0.3 + 0.5 * own.wx));
    return wind * (0.8 + 0.4 * own.w) + vec3(0.3 * sin(sway.x), -0.7 - 0.6 * own.x, 0.3 * sin(sway.y));
}

fn step_weather(particle: ptr<function, Particle>, pool: u32, index: u32, dice: vec4f) -> u32 {
    let wanted = index < frame.wanted[pool];
    let half = reach(index);
    let kind = kind_of(*particle);
    if kind <= UNSEEN && !wanted {
        (*particle).look = NONE;
        return NO_FLOOR;
    }
    if kind == NONE {
        *particle = Particle(frame.eye + (dice.xyz * 2.0 - 1.0) * half, 0.0, vec3(0.0), UNSEEN << 24u);
    } else if kind <= DROP {
        (*particle).velocity = falling_velocity(pool, index, (*particle).position.y);
        (*particle).position += (*particle).velocity * frame.seconds;
        (*particle).life = min((*particle).life + select(-1.0, 1.0, wanted) * frame.seconds / FADE, 1.0);
    } else {
        (*particle).life -= frame.seconds / select(0.35, FADE, kind == RESTING);
        if kind == SPRAY {
            fly(particle, 1.0);
        }
    }

    // The box moves with the eye, and what it leaves behind comes in at the other side.
    let laps = round(((*particle).position - frame.eye) / (2.0 * half));
    if kind == NONE || any(laps != vec3(0.0)) {
        (*particle).position -= laps * 2.0 * half;
        if laps.y != 0.0 {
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
    let outward = vec3(cos(6.2832 * dice.x), 0.0, sin(6.2832 * dice.x)) * sqrt(dice.y);
    let velocity = kick.velocity * (0.4 + 0.8 * dice.z) + outward * (0.15 + 0.5 * length(kick.velocity));
    return Particle(kick.position + outward * kick.radius, 1.0, velocity, NONE);
}

// Lifts that particle out of the floor, and makes it of the same stuff.
fn start(particle: ptr<function, Particle>, under: Floor, n: u32, dice: vec4f) {
    (*particle).position.y = max((*particle).position.y, under.height + 0.005);
    // Where soils mix, each throws its share.
    let shares = gouge_soil_shares(vec2f(gouge.anchor.texel) + texels_from_anchor((*particle).position));
    let sums = vec3(shares.x, shares.x + shares.y, shares.x + shares.y + shares.z);
    let soil = gouge_soils.soils[min(u32(dot(vec3f(sums < vec3(dice.w)), vec3(1.0))), gouge_soils.count - 1u)];
    let more = random(bitcast<u32>(dice.x) + n);
    let colour = pack4x8unorm(vec4(to_srgb(mix(soil.untouched, soil.pressed, 0.5 * more.x)), 0.0));
    let kind = select(GRAIN, POWDER, soil.finish == 0u);
    (*particle).look = select(colour | (kind << 24u), WATER | (SPRAY << 24u), under.wet);
}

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
        fly(particle, select(0.6, 3.0 + 6.0 * random(index).y, kind == POWDER));
    }
    (*particle).life -= frame.seconds / select(0.6, FLIGHT, kind < RESTING);
    return TO_LAND;
}

fn meet_floor(particle: ptr<function, Particle>, need: u32, pool: u32, index: u32, dice: vec4f) {
    let under = floor_under((*particle).position);
    if need == TO_START {
        start(particle, under, birth_in(index), dice);
    } else if need == TO_APPEAR {
        if (*particle).position.y > under.height {
            (*particle).look = select(WATER, WHITE, pool == 0u) | ((FLAKE + pool) << 24u);
        }
    } else {
        let was_falling = kind_of(*particle) <= DROP;
        land(particle, under, dice);
        if (*particle).life <= 0.0 {
            // A kicked particle dies. Weather goes on falling unseen, unless it is only just fading in.
            if pool == 2u {
                (*particle).look = NONE;
            } else if !was_falling || index >= frame.wanted[pool] {
                (*particle).life = 1.0;
                turn(particle, UNSEEN);
            }
        }
    }
}

@compute @workgroup_size(64)
fn advance(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= frame.used.x + frame.used.y + frame.used.z {
        return;
    }
    let at = locate(id.x);
    let slot = frame.first[at.x] + at.y;
    let dice = random(slot ^ hash(frame.seed));
    var particle = particles[slot];
    particle.position += frame.shift;
    var need = NO_FLOOR;
    if at.x == 2u {
        need = step_kicked(&particle, at.y, dice);
    } else {
        need = step_weather(&particle, at.x, at.y, dice);
    }
    if need != NO_FLOOR {
        meet_floor(&particle, need, at.x, at.y, dice);
    }
    particles[slot] = particle;
}
