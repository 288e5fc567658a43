// Writes the drawn surface's height at each texel of a rectangle. It goes behind `gouge_surface`, whose
// filtering and world positions would round what must be the same wherever a page lies.

struct Probe { first: vec2i, size: vec2i, heights: array<f32> }
@group(1) @binding(0) var<storage, read_write> probe: Probe;

@compute @workgroup_size(64)
fn read_heights(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    if all(texel < probe.size) {
        let place = probe.first + texel;
        let slot = gouge_slot(0u, place >> vec2(6u), gouge.table_mask);
        var sunk = 0.0;
        if slot != GOUGE_ABSENT {
            // Loaded, since how a sampler rounds depends on where in the atlas the page happens to lie.
            let corner = 66 * vec2i(vec2(slot % gouge.atlas_across, slot / gouge.atlas_across));
            sunk = textureLoad(gouge_surfaces, corner + 1 + (place & vec2(63)), 0).x;
        }
        let at = vec2f(place - gouge.anchor.texel) + 0.5;
        sunk -= gouge_moved_level(0u, at, saturate(1.0 - sunk / GOUGE_CLUMPS_TRODDEN)).x;
        let layer = gouge_layer_at(gouge.anchor, at);
        probe.heights[texel.y * probe.size.x + texel.x] = -min(sunk, layer);
    }
}
