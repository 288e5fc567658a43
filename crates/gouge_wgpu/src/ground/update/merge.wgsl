// Turns captured undersides into depths, for the resident pages and for the trip back to the CPU.

const NOTHING = 1e30;

// The height of the lowest surface over a texel of the window.
fn underside(window: Window, at: vec2i) -> f32 {
    if any(at < vec2(0)) || any(at >= window.size) {
        return NOTHING;
    }
    let depth = textureLoad(captures, window.atlas + at, 0);
    return select(window.low + depth * window.span, NOTHING, depth >= 1.0);
}

// The lowest that it came, from the last pose to this one, without being under `deepest`. The sweep
// steps a texel at a time along its longer axis, and interpolates along the other.
fn lowest(window: Window, at: vec2i, deepest: f32) -> f32 {
    let along_x = abs(window.sweep.x) >= abs(window.sweep.y);
    let major = select(vec2(0, 1), vec2(1, 0), along_x);
    let length = dot(window.sweep, vec2f(major));
    if abs(length) < 1.0 {
        let height = underside(window, at);
        return select(height, NOTHING, height < deepest);
    }
    let start = dot(at, major);
    var best = NOTHING;
    for (var step = max(min(0, i32(length)), -start); step <= min(max(0, i32(length)), dot(window.size, major) - 1 - start); step++) {
        let t = f32(step) / length;
        let aside = t * dot(window.sweep, vec2f(major.yx));
        let share = aside - floor(aside);
        let first = at + major * step + major.yx * i32(floor(aside));
        let a = underside(window, first);
        let b = underside(window, first + major.yx);
        let height = select(mix(a, b, share), select(a, b, share > 0.5), max(a, b) == NOTHING) - t * window.rise;
        best = min(best, select(height, NOTHING, height < deepest));
    }
    return best;
}

// A depth, held to the cap of the soil with the greatest share. The core's `Soils::index_at` is its twin.
fn borne(window: Window, at: vec2i, depth: f32) -> f32 {
    let caps = vec4(window.caps[0], window.caps[1], window.caps[2], window.caps[3]);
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

fn press(window: Window, at: vec2i) -> u32 {
    if any(at >= window.result_size) {
        return 0u;
    }
    let bare = gouge_bare_at(window.anchor, vec2f(at) + 0.5);
    let layer = gouge_layer_at(window.anchor, vec2f(at) + 0.5);
    let height = lowest(window, at - window.offset, bare - frame.header.reach);
    let depth = u32(borne(window, at, clamp(layer - (height - bare), 0.0, layer)) / DEPTH_UNIT + 0.5);
    if depth > 0u {
        let texel = window.anchor.texel + at;
        let slot = slot_of(0u, texel);
        let word = depth + frame.header.fallen;
        if slot != GOUGE_ABSENT && atomicMax(&depths[word_of(slot, texel)], word) < word {
            atomicStore(&deepened[cell_word(texel >> vec2(3u))], frame.header.serial);
        }
    }
    return depth;
}

var<workgroup> captured: array<u32, 256>;

// A lane presses one texel, and two of a row make a word of the result.
fn merge_window(window: Window, group: u32, lane: u32) {
    let width = u32(window.result_size.x + 1) & ~1u;
    let index = 256u * (window.first_group + group) + lane;
    let at = vec2i(vec2(index % width, index / width));
    captured[lane] = press(window, at);
    workgroupBarrier();
    if (lane & 1u) == 0u && at.y < window.result_size.y {
        results[window.result + index / 2u] = captured[lane] | (captured[lane + 1u] << 16u);
    }
}

// Both kinds of print merge by `max`, so one dispatch does both: a row of workgroups for each window,
// and after those as many rows as the CPU's squares need.
@compute @workgroup_size(256)
fn merge(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) lane: u32) {
    let square = (group.y - frame.header.windows) * groups.x + group.x;
    if group.y < frame.header.windows {
        merge_window(frame.windows[group.y], group.x, lane);
    } else if square < frame.header.places.x {
        ingest(square, lane);
    }
}
