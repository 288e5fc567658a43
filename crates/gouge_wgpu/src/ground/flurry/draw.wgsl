// Draws each particle as two triangles: a soft dot, a streak along its motion, or a ring on water.

// Whether to squeeze the light into the range 0 to 1, and whether to leave it linear.
override TONE: bool;
override LINEAR: bool;

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage, read> particles: array<Particle>;

// The least radius, in half heights of the view. Anything smaller is drawn this wide and fainter.
const FINEST = 0.003;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) colour: vec4f,
    // From the middle in radii, and whether it is a ring.
    @location(1) offset: vec3f,
}

struct Form {
    // In metres.
    radius: f32,
    opacity: f32,
    // The seconds of motion that it is smeared over.
    smear: f32,
}

// `life` runs from 1 down to 0, and `size` is the particle's own number from 0 to 1.
fn form_of(kind: u32, life: f32, size: f32) -> Form {
    switch kind {
        case FLAKE: { return Form(0.007 + 0.009 * size, 0.95 * life, 0.006); }
        case DROP: { return Form(0.003, 0.5 * life, 0.012); }
        case POWDER: {
            // Most of it is crystals, and the rest a haze that spreads.
            let haze = size > 0.85;
            return Form(select(0.004 + 0.007 * size, 0.3 - 0.25 * life, haze), select(0.9, 0.16, haze) * (life * life), 0.0);
        }
        case GRAIN: { return Form(0.005 + 0.012 * size * size, saturate(4.0 * life), 0.004); }
        case SPRAY: { return Form(0.004 + 0.006 * size, 0.7 * life, 0.006); }
        case RIPPLE: { return Form(0.015 + (0.05 + 0.06 * size) * (1.0 - life), 0.55 * life, 0.0); }
        default: { return Form(0.005 + 0.006 * size, life, 0.0); }
    }
}

// There is no buffer of vertices: each six in a row are one particle's.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let at = locate(index / 6u);
    let kicked = at.x == KICK_POOL;
    let particle = particles[frame.first[at.x] + at.y];
    let kind = kind_of(particle);
    // A kick lands so thickly that a ring for each particle would turn the water white.
    if kind <= UNSEEN || (kind == RIPPLE && kicked && at.y % 12u != 0u) {
        // All six corners go to one point outside the view, which draws nothing.
        return Corner(vec4(2.0, 2.0, 2.0, 1.0), vec4(0.0), vec3(0.0));
    }
    let form = form_of(kind, saturate(particle.life), random(at.y).y);

    // The matrix's rows give the view's right and up, and the last gives the particle's depth.
    let rows = transpose(frame.to_clip);
    let right = normalize(rows[0].xyz);
    let up = normalize(rows[1].xyz);
    let radius = max(form.radius, FINEST * dot(rows[3], vec4(particle.position, 1.0)) / length(rows[1].xyz));

    // Each mask has a bit for each of the six corners: whether it is on the right, and whether at the top.
    let corner = vec2f((vec2(0x32u, 0x2cu) >> vec2(index % 6u)) & vec2(1u)) * 2.0 - 1.0;
    // The quad is stretched along its motion in the view. The tiny term gives one at rest a direction.
    let smear = vec2(dot(particle.velocity, right), dot(particle.velocity, up)) * form.smear + vec2(0.0, 1e-6);
    let along = normalize(smear);
    let across = (along * radius + smear) * corner.y + vec2(along.y, -along.x) * (radius * corner.x);
    // It is lifted, so that one that has landed is not half buried. A ring lies flat on the water.
    var offset = right * across.x + up * across.y + vec3(0.0, 0.5 * form.radius, 0.0);
    if kind == RIPPLE {
        offset = vec3(corner.x * radius, 0.004, corner.y * radius);
    }

    // Fading hides the walls of the weather's box, and what would fill the view from next to the eye.
    let away = particle.position - frame.eye;
    let wall = abs(away) / reach(at.y);
    let inside = select(saturate(5.0 - 5.0 * max(wall.x, max(wall.y, wall.z))), 1.0, kicked);
    let clear = exp(-frame.fog_density * length(away)) * saturate(2.5 * length(away) - 0.5);
    let alpha = form.opacity * inside * clear * form.radius / radius;

    var light = frame.light;
    for (var i = 0u; i < frame.lamp_count; i++) {
        let to_lamp = frame.lamps[i][0].xyz - particle.position;
        light += frame.lamps[i][1].rgb / (dot(to_lamp, to_lamp) + 0.05);
    }
    light *= to_linear(unpack4x8unorm(particle.look).rgb);
    if TONE {
        light = 1.0 - exp(-light);
    }
    if !LINEAR {
        light = to_srgb(light);
    }
    let clip = frame.to_clip * vec4(particle.position + offset, 1.0);
    return Corner(clip, vec4(light, 1.0) * alpha, vec3(corner, f32(kind == RIPPLE)));
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    let radius = length(corner.offset.xy);
    let disc = 1.4 - 1.4 * radius;
    let ring = 1.0 - 5.0 * abs(radius - 0.8);
    let inside = saturate(mix(disc, ring, corner.offset.z));
    return corner.colour * (inside * inside * (3.0 - 2.0 * inside));
}
