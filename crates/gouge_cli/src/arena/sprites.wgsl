// Capsules drawn from their signed distance. Lengths are screen pixels.

const BALL = 1.0;
const GLOW = 2.0;
const RING = 3.0;

struct Varying {
    @builtin(position) clip: vec4f,
    // From the first end.
    @location(0) offset: vec2f,
    // The second end from the first, the radius and the finish.
    @location(1) @interpolate(flat) shape: vec4f,
    @location(2) @interpolate(flat) colour: vec4f,
}

@vertex
fn corner(
    @builtin(vertex_index) index: u32,
    @location(0) ends: vec4f,
    // The radius, the finish and the viewport's size.
    @location(1) style: vec4f,
    @location(2) colour: vec4f,
) -> Varying {
    let low = min(ends.xy, ends.zw) - style.x - 1.0;
    let high = max(ends.xy, ends.zw) + style.x + 1.0;
    let at = mix(low, high, vec2f(f32(index & 1u), f32(index >> 1u)));
    let clip = (at / style.zw * 2.0 - 1.0) * vec2f(1.0, -1.0);
    return Varying(vec4f(clip, 0.0, 1.0), at - ends.xy, vec4f(ends.zw - ends.xy, style.xy), colour);
}

@fragment
fn shade(in: Varying) -> @location(0) vec4f {
    let axis = in.shape.xy;
    let radius = in.shape.z;
    let away = in.offset - axis * saturate(dot(in.offset, axis) / max(dot(axis, axis), 1e-6));
    let out = length(away) / radius;
    var alpha = in.colour.a * saturate(radius - length(away) + 0.5);
    var colour = in.colour.rgb;
    if in.shape.w == GLOW {
        let fall = saturate(1.0 - out);
        return vec4f(colour * alpha * fall * fall, 0.0);
    } else if in.shape.w == RING {
        alpha *= smoothstep(0.72, 1.0, out);
    } else if in.shape.w == BALL {
        let normal = vec3f(away / radius, sqrt(saturate(1.0 - out * out)));
        let light = saturate(dot(normal, vec3f(-0.35, -0.6, 0.72)));
        colour = colour * (0.62 + 0.45 * light) + 0.22 * pow(light, 14.0);
    }
    return vec4f(colour * alpha, alpha);
}
