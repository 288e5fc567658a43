// Reads the bit planes, which hold a bit for each pixel. The including shader has `gouge_planes_at`, which
// reads a word of them. Users' shaders include this too, so every name has the prefix.
//
// The buffer starts with three entries for each tile of 64x64 pixels, one for each plane. An entry is
// CLEAR or FULL where the whole tile is alike, which most are. Otherwise it is the first word of the
// tile's bits: 64 rows of two words, with the leftmost pixel in the lowest bit.

// `pixel` must lie in the level, which is `across` tiles wide.
fn gouge_plane_entry(plane: u32, pixel: vec2u, across: u32) -> u32 {
    let tile = (pixel.y >> 6u) * across + (pixel.x >> 6u);
    return gouge_planes_at(3u * tile + plane);
}

fn gouge_plane_bit(entry: u32, pixel: vec2u) -> bool {
    if entry <= GOUGE_PLANE_FULL {
        return entry == GOUGE_PLANE_FULL;
    }
    let word = gouge_planes_at(entry + 2u * (pixel.y & 63u) + ((pixel.x >> 5u) & 1u));
    return ((word >> (pixel.x & 31u)) & 1u) != 0u;
}

// The 32 bits of a row that hold a pixel's. It has no branch, so that several can be read at once: a tile
// with no bits of its own reads a word near the buffer's start, and ignores it.
fn gouge_plane_word(entry: u32, pixel: vec2u) -> u32 {
    let word = gouge_planes_at(entry + 2u * (pixel.y & 63u) + ((pixel.x >> 5u) & 1u));
    return select(word, select(0u, 0xffffffffu, entry == GOUGE_PLANE_FULL), entry <= GOUGE_PLANE_FULL);
}
