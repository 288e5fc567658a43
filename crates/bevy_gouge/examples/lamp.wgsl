#import bevy_gouge::terrain::{gouge_linear_colour, gouge_material, gouge_to_pixels}
#import bevy_sprite::mesh2d_vertex_output::VertexOutput

const GLASS: i32 = 16;
const LAVA: i32 = 17;
const AMBIENT = vec3f(0.02, 0.025, 0.05);
const REACH: f32 = 480.0;

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> place: vec4f;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
    let here = gouge_to_pixels(in.world_position.xy);
    if gouge_material(vec2i(floor(here))) == LAVA {
        return vec4(1.0);
    }
    // Walk to the lamp. Glass tints the light, and other land soaks it up within a few pixels.
    let lamp = gouge_to_pixels(place.xy);
    let far = distance(here, lamp);
    var light = vec3(1.0, 0.9, 0.7) * saturate(1.0 - far / REACH);
    for (var along = 0.0; along < far && any(light > vec3(0.002)); along += 1.0) {
        let pixel = vec2i(floor(mix(here, lamp, along / far)));
        let material = gouge_material(pixel);
        if material == GLASS {
            light *= mix(vec3(1.0), gouge_linear_colour(pixel).rgb, 0.06);
        } else if material >= 0 {
            light *= 0.88;
        }
    }
    return vec4(AMBIENT + light, 1.0);
}
