// Draws each particle as two triangles. The instance is the view.

override LINEAR: bool;

// A bit for each of the six vertices: whether it is on the right, and whether it is at the bottom.
const CORNERS = vec2(0x32u, 0x2cu);
// A particle up to this many terrain pixels wide is a square. One a pixel wider is a soft disc.
const LARGEST_SQUARE = 1.5;

@group(0) @binding(1) var<storage, read> motions: array<Motion>;
@group(0) @binding(2) var<storage, read> looks: array<vec2u>;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) colour: vec4f,
    // From the middle, in radii. It is 0 all over a small particle, which is drawn square.
    @location(1) offset: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Corner {
    let slot = (frame.first + index / 6u) % frame.capacity;
    let look = looks[slot];
    if kind_of(look) == 0u {
        // All six vertices at one point off the screen, which draws nothing.
        return Corner(vec4(2.0, 2.0, 2.0, 1.0), vec4(0.0), vec2(0.0));
    }
    let kind = frame.kinds[kind_of(look)];
    let view = frame.views[instance];
    let age = saturate(aged(slot, look));
    let size = mix(kind.size.x, kind.size.y, age);
    // One narrower than a screen pixel is drawn that wide and fainter, so that it does not flicker.
    let width = size * length(view.axes.xy);
    var colour = unpack4x8unorm(look.x);
    let alpha = colour.a * saturate((1.0 - age) / kind.fade) * saturate(width * width);
    if LINEAR {
        colour = vec4(to_linear(colour.rgb), 1.0);
    }

    // A resting particle sits on the land's face, so it is drawn in the middle of its pixel instead.
    let motion = motions[slot];
    let rests = all(motion.velocity == vec2(0.0)) && kind.collides != 0u;
    let position = select(motion.position, (motion.position & vec2(~FRACTION_MASK)) + HALF_PIXEL, rests);
    // Subtracted as integers, to be precise far from the origin. Two bits are dropped so that it cannot overflow.
    let offset = vec2f((position >> vec2(2u)) - (view.centre >> vec2(2u))) * (4.0 / ONE);
    let corner = vec2f((CORNERS >> vec2(index % 6u)) & vec2(1u)) * 2.0 - 1.0;
    let screen = view.axes.xy * offset.x + view.axes.zw * offset.y + corner * (0.5 * max(width, 1.0));
    let clip = vec4(screen / view.screen * vec2(2.0, -2.0), view.depth, 1.0);

    // With no alpha, a premultiplied colour is added to what is behind it, so one blend serves every kind.
    let premultiplied = vec4(colour.rgb, 1.0 - kind.glow) * alpha;
    return Corner(clip, premultiplied, corner * saturate(size - LARGEST_SQUARE));
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    let inside = saturate(1.0 - dot(corner.offset, corner.offset));
    // A smoothstep from the middle to the rim.
    return corner.colour * (inside * inside * (3.0 - 2.0 * inside));
}
