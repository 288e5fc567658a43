// Reads the bit planes. The including shader declares `bits: array<u32>`.
//
// Each tile has three entries at the start of `bits`. An entry is CLEAR, FULL, or the first word of
// a plane of 64 rows, two words a row.

const DRAWN = 0u;
const SOLID = 1u;
const HARD = 2u;
const CLEAR = 0u;
const FULL = 1u;

// `pixel` must lie in the level, which is `across` tiles wide.
fn plane_entry(plane: u32, pixel: vec2u, across: u32) -> u32 {
    return bits[3u * ((pixel.y >> 6u) * across + (pixel.x >> 6u)) + plane];
}

fn plane_bit(entry: u32, pixel: vec2u) -> bool {
    if entry <= FULL {
        return entry == FULL;
    }
    return ((bits[entry + 2u * (pixel.y & 63u) + ((pixel.x >> 5u) & 1u)] >> (pixel.x & 31u)) & 1u) != 0u;
}
