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

// A radius in metres, an opacity, and the seconds of motion that it is smeared over.
fn shape(kind: u32, life: f32, size: f32) -> vec3f {
    switch kind {
        case FLAKE: { return vec3(0.007 + 0.009 * size, 0.95 * life, 0.006); }
        case DROP: { return vec3(0.003, 0.5 * life, 0.012); }
        // Most of it is crystals, and the rest a haze that spreads.
        case POWDER: { return vec3(select(vec2(0.004 + 0.007 * size, 0.9), vec2(0.3 - 0.25 * life, 0.16), size > 0.85) * vec2(1.0, life * life), 0.0); }
        case GRAIN: { return vec3(0.005 + 0.012 * size * size, saturate(4.0 * life), 0.004); }
        case SPRAY: { return vec3(0.004 + 0.006 * size, 0.7 * life, 0.006); }
        case RIPPLE: { return vec3(0.015 + (0.05 + 0.06 * size) * (1.0 - life), 0.55 * life, 0.0); }
        default: { return vec3(0.005 + 0.006 * size, life, 0.0); }
    }
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let at = locate(index / 6u);
    let particle = particles[frame.first[at.x] + at.y];
    let kind = kind_of(particle);
    // A kick lands so thickly that a ring for each particle would turn the water white.
    if kind <= UNSEEN || (kind == RIPPLE && at.x == 2u && at.y % 12u != 0u) {
        return Corner(vec4(2.0, 2.0, 2.0, 1.0), vec4(0.0), vec3(0.0));
    }
    let form = shape(kind, saturate(particle.life), random(at.y).y);
    let rows = transpose(frame.to_clip);
    let right = normalize(rows[0].xyz);
    let up = normalize(rows[1].xyz);
    let radius = max(form.x, FINEST * dot(rows[3], vec4(particle.position, 1.0)) / length(rows[1].xyz));

    let corner = vec2f((vec2(0x32u, 0x2cu) >> vec2(index % 6u)) & vec2(1u)) * 2.0 - 1.0;
    let smear = vec2(dot(particle.velocity, right), dot(particle.velocity, up)) * form.z + vec2(0.0, 1e-6);
    let along = normalize(smear);
    let across = (along * radius + smear) * corner.y + vec2(along.y, -along.x) * (radius * corner.x);
    var offset = right * across.x + up * across.y + vec3(0.0, 0.5 * form.x, 0.0);
    if kind == RIPPLE {
        offset = vec3(corner.x * radius, 0.004, corner.y * radius);
    }

    // Fading hides the walls of the weather's box, and what would fill the view from next to the eye.
    let away = particle.position - frame.eye;
    let wall = abs(away) / reach(at.y);
    let inside = select(saturate(5.0 - 5.0 * max(wall.x, max(wall.y, wall.z))), 1.0, at.x == 2u);
    let clear = exp(-frame.fog_density * length(away)) * saturate(2.5 * length(away) - 0.5);
    let alpha = form.y * inside * clear * form.x / radius;

    var light = to_linear(unpack4x8unorm(particle.look).rgb) * frame.light;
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
    let r = length(corner.offset.xy);
    let inside = saturate(mix(1.4 - 1.4 * r, 1.0 - 5.0 * abs(r - 0.8), corner.offset.z));
    return corner.colour * (inside * inside * (3.0 - 2.0 * inside));
}
