// The planes and the pages, in textures. `store.rs` describes the layout.

@group(0) @binding(1) var gouge_planes: texture_2d_array<u32>;
@group(0) @binding(2) var pages: texture_2d_array<u32>;

fn texel_of(word: u32) -> vec3u {
    let row = word / ROW_WORDS;
    return vec3(word % ROW_WORDS, row % LAYER_ROWS, row / LAYER_ROWS);
}

fn gouge_planes_at(word: u32) -> u32 {
    let texel = texel_of(word);
    return textureLoad(gouge_planes, texel.xy, texel.z, 0).x;
}

fn pages_at(word: u32) -> u32 {
    let texel = texel_of(word);
    return textureLoad(pages, texel.xy, texel.z, 0).x;
}
