// Reads the bit planes, which hold a bit for each pixel. The including shader declares
// `gouge_planes: array<u32>`. Users' shaders include this too, so every name has the prefix.
//
// The buffer starts with three entries for each tile of 64x64 pixels, one for each plane. An entry is
// CLEAR or FULL where the whole tile is alike, which most are. Otherwise it is the first word of the
// tile's bits: 64 rows of two words, with the leftmost pixel in the lowest bit.

// `pixel` must lie in the level, which is `across` tiles wide.
fn gouge_plane_entry(plane: u32, pixel: vec2u, across: u32) -> u32 {
    let tile = (pixel.y >> 6u) * across + (pixel.x >> 6u);
    return gouge_planes[3u * tile + plane];
}

fn gouge_plane_bit(entry: u32, pixel: vec2u) -> bool {
    if entry <= GOUGE_PLANE_FULL {
        return entry == GOUGE_PLANE_FULL;
    }
    let word = gouge_planes[entry + 2u * (pixel.y & 63u) + ((pixel.x >> 5u) & 1u)];
    return ((word >> (pixel.x & 31u)) & 1u) != 0u;
}
