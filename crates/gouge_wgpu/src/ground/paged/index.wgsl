// Finds a texel of a paged layer.

// Its index in `gouge_words`, or `GOUGE_ABSENT`. The layer shares the table of prints, at levels from
// `first_level` up.
fn gouge_paged_index(first_level: u32, level: u32, texel: vec2i) -> u32 {
    let page = (gouge.anchor.texel >> vec2(level + GOUGE_PAGE_SHIFT)) + (texel >> vec2(GOUGE_PAGE_SHIFT));
    let slot = gouge_slot(first_level + level, page, gouge.table_mask);
    let within = vec2u(texel) % GOUGE_PAGE_SIDE;
    return select((slot * GOUGE_PAGE_SIDE + within.y) * GOUGE_PAGE_SIDE + within.x, GOUGE_ABSENT, slot == GOUGE_ABSENT);
}
