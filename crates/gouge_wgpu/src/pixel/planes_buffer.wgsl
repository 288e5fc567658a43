
// For a shader that has the planes in a buffer, and declares it as `gouge_planes: array<u32>`.
fn gouge_planes_at(word: u32) -> u32 {
    return gouge_planes[word];
}
