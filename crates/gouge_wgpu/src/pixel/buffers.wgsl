// The planes and the pages, in storage buffers. `textures.wgsl` stands in for this on a device that has none.

@group(0) @binding(1) var<storage, read> gouge_planes: array<u32>;
@group(0) @binding(2) var<storage, read> pages: array<u32>;

fn pages_at(word: u32) -> u32 {
    return pages[word];
}
