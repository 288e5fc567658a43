// Copies the runs of one upload to their places. A workgroup takes a run.

// The number of runs and three spare words, four words for each run, then their data.
@group(0) @binding(0) var<storage, read> upload: array<u32>;
@group(0) @binding(1) var<storage, read_write> bits: array<u32>;
@group(0) @binding(2) var<storage, read_write> pages: array<u32>;

const TO_PAGES = 0x80000000u;

@compute @workgroup_size(128)
fn scatter(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let run = 4u + 4u * group.x;
    let place = upload[run];
    let source = 4u + 4u * upload[0] + upload[run + 1u];
    let words = upload[run + 2u];
    let width = upload[run + 3u];
    for (var i = lane; i < words; i += 128u) {
        let at = (place & ~TO_PAGES) + i / width * 64u + i % width;
        if (place & TO_PAGES) != 0u {
            pages[at] = upload[source + i];
        } else {
            bits[at] = upload[source + i];
        }
    }
}
