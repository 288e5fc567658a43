// Turns captured undersides into depths, for the resident pages and for the trip back to the CPU.
//
// A capture is a depth map of the host's meshes, seen from below. Wherever an underside is lower than the
// untouched top, the ground is pressed down to it. A mesh is captured once a frame, so it is swept back
// to its last pose, or a fast one would leave a row of separate prints.

// The height of an underside where there is none.
const NOTHING = 1e30;

// The height of the lowest surface over a texel of the window.
fn underside(window: Window, at: vec2i) -> f32 {
    if any(at < vec2(0)) || any(at >= window.size) {
        return NOTHING;
    }
    let depth = textureLoad(captures, window.atlas + at, 0);
    // A texel still at the far plane had nothing drawn on it.
    return select(window.low + depth * window.span, NOTHING, depth >= 1.0);
}

// The lowest that it came, from the last pose to this one, without being under `deepest`. The sweep
// steps a texel at a time along its longer axis, and interpolates along the other.
fn lowest(window: Window, at: vec2i, deepest: f32) -> f32 {
    let along_x = abs(window.sweep.x) >= abs(window.sweep.y);
    let major = select(vec2(0, 1), vec2(1, 0), along_x);
    let length = dot(window.sweep, vec2f(major));
    if abs(length) < 1.0 {
        // It has moved less than a texel, so this pose is all there is.
        let height = underside(window, at);
        return select(height, NOTHING, height < deepest);
    }
    let start = dot(at, major);
    var best = NOTHING;
    // Only the steps that land within the window.
    let first_step = max(min(0, i32(length)), -start);
    let last_step = min(max(0, i32(length)), dot(window.size, major) - 1 - start);
    for (var step = first_step; step <= last_step; step++) {
        // What is now this far ahead passed over the texel this share of a frame ago.
        let ago = f32(step) / length;
        let aside = ago * dot(window.sweep, vec2f(major.yx));
        let share = aside - floor(aside);
        let first = at + major * step + major.yx * i32(floor(aside));
        let before = underside(window, first);
        let after = underside(window, first + major.yx);
        // At the mesh's outline there is nothing to blend with, so the nearer texel decides.
        let nearer = select(before, after, share > 0.5);
        let height = select(mix(before, after, share), nearer, max(before, after) == NOTHING) - ago * window.rise;
        best = min(best, select(height, NOTHING, height < deepest));
    }
    return best;
}

// A depth, held to the cap of the soil with the greatest share. The core's `SoilMix::index_at` is its twin.
fn borne(window: Window, at: vec2i, depth: f32) -> f32 {
    let caps = vec4(window.caps[0], window.caps[1], window.caps[2], window.caps[3]);
    // Most depths are within every cap, and need not read the map of soils.
    if all(vec4(depth) <= caps) {
        return depth;
    }
    let shares = gouge_soil_shares(vec2f(window.anchor.texel + at) + 0.5);
    var soil = 0u;
    for (var other = 1u; other < gouge_soils.count; other++) {
        soil = select(soil, other, shares[other] > shares[soil]);
    }
    return min(depth, caps[soil]);
}

// Presses a texel of the window's result into its page, if that is resident, and gives the depth.
fn press(window: Window, at: vec2i) -> u32 {
    if any(at >= window.result_size) {
        return 0u;
    }
    let bare = gouge_bare_at(window.anchor, vec2f(at) + 0.5);
    var layer = gouge_layer_at(window.anchor, vec2f(at) + 0.5);
    if window.rises != NO_RISES {
        let index = u32(at.y * window.result_size.x + at.x);
        let pair = upload[frame.header.rises + window.rises + index / 2u];
        layer = clamp(layer + RISE_UNIT * f32(bitcast<i32>(pair << (16u * (~index & 1u))) >> 16u), 0.0, MAX_DEPTH);
    }
    // What lies farther under the bare ground than `reach`, as in a tunnel, presses nothing.
    let height = lowest(window, at - window.offset, bare - frame.header.reach);
    let metres = clamp(layer - (height - bare), 0.0, layer);
    let depth = u32(borne(window, at, metres) / DEPTH_UNIT + 0.5);
    if depth > 0u {
        let texel = window.anchor.texel + at;
        let slot = slot_of(0u, texel);
        let word = depth + frame.header.fallen;
        // A mesh at rest deepens nothing, marks nothing, and so has nothing derived again.
        if slot != GOUGE_ABSENT && atomicMax(&depths[word_of(slot, texel)], word) < word {
            atomicStore(&deepened[cell_word(texel >> vec2(CELL_SHIFT))], frame.header.serial);
        }
    }
    return depth;
}

var<workgroup> captured: array<u32, LANES>;

// A lane presses one texel, and two of a row make a word of the result.
fn merge_window(window: Window, group: u32, lane: u32) {
    // Rounded up to even, so that no word spans two rows.
    let width = u32(window.result_size.x + 1) & ~1u;
    let index = LANES * (window.first_group + group) + lane;
    let at = vec2i(vec2(index % width, index / width));
    captured[lane] = press(window, at);
    workgroupBarrier();
    if (lane & 1u) == 0u && at.y < window.result_size.y {
        results[window.result + index / 2u] = captured[lane] | (captured[lane + 1u] << 16u);
    }
}

// Both kinds of print merge by `max`, so one dispatch does both: a row of workgroups for each window,
// and after those as many rows as the CPU's squares need.
@compute @workgroup_size(LANES)
fn merge(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) lane: u32) {
    let square = (group.y - frame.header.windows) * groups.x + group.x;
    if group.y < frame.header.windows {
        merge_window(frame.windows[group.y], group.x, lane);
    } else if square < frame.header.places.x {
        ingest(square, lane);
    }
}
