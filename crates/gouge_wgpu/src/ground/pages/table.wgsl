// Finds a page's slot. `gouge_entry` reads an open-addressed hash table,
// whose entries are a page's column and row, then its slot and its level plus one.

const GOUGE_ABSENT = 0xffffffffu;

fn gouge_slot(level: u32, page: vec2i, mask: u32) -> u32 {
    let key = u32(page.x) | (u32(page.y) << 16u);
    let home = ((key + level * 0x3d4d51cbu) * 0x9e3779b1u) >> 16u;
    // The table is never more than half full, so an empty entry soon ends the search.
    for (var index = home; index <= home + mask; index++) {
        let entry = gouge_entry(index & mask);
        if entry.y == 0u {
            break;
        }
        if entry.x == key && (entry.y >> 16u) == level + 1u {
            return entry.y & 0xffffu;
        }
    }
    return GOUGE_ABSENT;
}
