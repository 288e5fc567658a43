// What a user's shader may ask of pixel terrain. `PixelRenderer::wgsl` documents it.

struct GougeExtent {
    size: vec2u,
    tiles: vec2u,
}

@group(0) @binding(0) var<uniform> gouge_extent: GougeExtent;
@group(0) @binding(1) var<storage, read> gouge_planes: array<u32>;

fn gouge_is_in_plane(plane: u32, pixel: vec2i) -> bool {
    // As unsigned, a negative coordinate is past the far side too.
    let inside = vec2u(pixel);
    if any(inside >= gouge_extent.size) {
        return false;
    }
    return gouge_plane_bit(gouge_plane_entry(plane, inside, gouge_extent.tiles.x), inside);
}

fn gouge_is_solid(pixel: vec2i) -> bool {
    return gouge_is_in_plane(GOUGE_PLANE_SOLID, pixel);
}

fn gouge_is_indestructible(pixel: vec2i) -> bool {
    return gouge_is_in_plane(GOUGE_PLANE_HARD, pixel);
}
