// Places are in texels from an anchor. Its own place in each heightmap is split in two, so that the far
// corner of a level is as precise as its origin.

struct GougeAnchor {
    // The anchor's place in the maps of bare heights and of the layer: whole samples, and what is left.
    bare_whole: vec2i,
    layer_whole: vec2i,
    bare_fraction: vec2f,
    layer_fraction: vec2f,
    // Samples to a texel.
    bare_step: vec2f,
    layer_step: vec2f,
    // The anchor's place in texels from the level's corner.
    texel: vec2i,
    // The metres of snow that have piled up on the layer.
    piled: f32,
    spare: f32,
}
