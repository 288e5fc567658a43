// Skins a mesh into its capture window. The instance is the index of its first joint.

@group(0) @binding(0) var<storage, read> to_clip: array<mat4x4f>;

@vertex
fn vertex(
    @builtin(instance_index) first: u32,
    @location(0) position: vec3f,
    @location(1) joints: vec4u,
    @location(2) weights: vec4f,
) -> @builtin(position) vec4f {
    // The weights' sum ends up in w, so they need not add up to one.
    var clip = vec4(0.0);
    for (var k = 0; k < 4; k++) {
        clip += weights[k] * (to_clip[first + joints[k]] * vec4(position, 1.0));
    }
    return clip;
}
