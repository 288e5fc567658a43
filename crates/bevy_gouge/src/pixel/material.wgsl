#define_import_path bevy_gouge::terrain

// Where a terrain lies in the world. The functions that read its land are added after this file.

// The columns of the map from the world to the land's pixels.
struct GougePlacing {
    right: vec2f,
    up: vec2f,
    origin: vec2f,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(200) var<uniform> gouge_placing: GougePlacing;

fn gouge_to_pixels(world: vec2f) -> vec2f {
    return gouge_placing.right * world.x + gouge_placing.up * world.y + gouge_placing.origin;
}
