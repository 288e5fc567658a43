// The height of standing water. The core's `water_depth` is its twin.
//
// A flood is a level plane. A puddle lies a little under its brim, and the core works the brims out: those of prints
// come as pages, and those of the level's own hollows as one map.

// The brim of the print at a place, from a level that is resident there and as coarse as asked.
fn gouge_puddle_brim(at: vec2f, distance: f32, coarseness: f32) -> f32 {
    if distance >= gouge.puddle_ranges.y {
        return GOUGE_NO_FLOOD;
    }
    let level = u32(ceil(log2(clamp(max(coarseness, distance / gouge.puddle_ranges.x), 1.0, f32(1u << GOUGE_TOP_LEVEL)))));
    let index = gouge_paged_index(GOUGE_PUDDLE_LEVELS, level, vec2i(floor(at / f32(1u << level))));
    if index == GOUGE_ABSENT || gouge_words[index] == 0u {
        return GOUGE_NO_FLOOD;
    }
    return bitcast<f32>(gouge_words[index]);
}

// The highest brim at a corner of the cell of the map of basins.
fn gouge_basin_brim(at: vec2f) -> f32 {
    if gouge.basins.size.x == 0u {
        return GOUGE_NO_FLOOD;
    }
    let brims = gouge_map_cell(gouge.basins, gouge_map_place(gouge.basins, at));
    return max(max(brims.x, brims.y), max(brims.z, brims.w));
}

// The height over the level's 0 at which water would stand. The ground may be higher. With none, it is hugely negative.
fn gouge_water_line(at: vec2f, distance: f32, coarseness: f32) -> f32 {
    if gouge.wetness == 0.0 {
        return gouge.flood;
    }
    let brim = max(gouge_puddle_brim(at, distance, coarseness), gouge_basin_brim(at));
    return max(gouge.flood, max(brim, GOUGE_NO_FLOOD) - gouge.puddle_drop);
}

fn gouge_is_water(line: f32) -> bool {
    return line > 0.5 * GOUGE_NO_FLOOD;
}

// How much of the water is a surface of its own, which can be seen through. It is 1 near a focus. Farther out the mesh is
// too coarse to have a puddle's bed, so the ground itself is raised and shaded as water.
fn gouge_clarity(distance: f32) -> f32 {
    return saturate((gouge.clear_range - distance) * 5.0 / max(gouge.clear_range, 1.0));
}
