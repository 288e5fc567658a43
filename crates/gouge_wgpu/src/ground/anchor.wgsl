// Places are in texels from an anchor. Its own place in each heightmap is split in two, so that the far
// corner of a level is as precise as its origin.

struct GougeAnchor {
    bare_whole: vec2i,
    layer_whole: vec2i,
    bare_fraction: vec2f,
    layer_fraction: vec2f,
    // Samples to a texel.
    bare_step: vec2f,
    layer_step: vec2f,
    texel: vec2i,
    spare: vec2i,
}
