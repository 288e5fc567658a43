// The light at each pixel of the screen. `PixelRenderer::wgsl` goes before it.

const GLASS = 16;
const LAVA = 17;
const AMBIENT = vec3f(0.02, 0.025, 0.05);
const REACH = 480.0;

// In the terrain's pixels.
struct Scene {
    screen_corner: vec2f,
    lamp: vec2f,
}

@group(1) @binding(0) var<uniform> scene: Scene;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) screen: vec4f) -> @location(0) vec4f {
    let here = scene.screen_corner + screen.xy;
    if gouge_material(vec2i(floor(here))) == LAVA {
        return vec4(1.0);
    }
    // Walk to the lamp. Glass tints the light, and other land soaks it up within a few pixels.
    let far = distance(here, scene.lamp);
    var light = vec3(1.0, 0.9, 0.7) * saturate(1.0 - far / REACH);
    for (var along = 0.0; along < far && any(light > vec3(0.002)); along += 1.0) {
        let pixel = vec2i(floor(mix(here, scene.lamp, along / far)));
        let material = gouge_material(pixel);
        if material == GLASS {
            light *= mix(vec3(1.0), gouge_linear_colour(pixel).rgb, 0.06);
        } else if material >= 0 {
            light *= 0.88;
        }
    }
    return vec4(AMBIENT + light, 1.0);
}
