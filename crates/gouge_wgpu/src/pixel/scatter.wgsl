// Copies the runs of one upload to their places. A workgroup takes a run, and its lanes take turns at
// the words, so that neighbouring lanes touch neighbouring memory.

// A header that starts with the number of runs, then each run (`Run` in `scatter.rs`), then their data.
@group(0) @binding(0) var<storage, read> upload: array<u32>;
@group(0) @binding(1) var<storage, read_write> planes: array<u32>;
@group(0) @binding(2) var<storage, read_write> pages: array<u32>;

const HEADER_WORDS = 4u;
const RUN_WORDS = 4u;

@compute @workgroup_size(LANES)
fn scatter(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let data = HEADER_WORDS + RUN_WORDS * upload[0];
    let run = HEADER_WORDS + RUN_WORDS * group.x;
    let place = upload[run];
    let source = data + upload[run + 1u];
    let words = upload[run + 2u];
    let width = upload[run + 3u];
    for (var i = lane; i < words; i += LANES) {
        let at = (place & ~TO_PAGES) + i / width * PAGE_SIDE + i % width;
        if (place & TO_PAGES) != 0u {
            pages[at] = upload[source + i];
        } else {
            planes[at] = upload[source + i];
        }
    }
}
