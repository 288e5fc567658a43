//! Scene files, and the messages for their mistakes.
#![no_main]

// The command is a binary that needs a GPU library and a window, but this part of it needs neither.
#[allow(dead_code, unused_imports)]
#[path = "../../crates/gouge_cli/src/scene/mod.rs"]
mod scene;

/// The manual's scenes, in UTF-8 and in UTF-16.
fn seeds() -> impl Iterator<Item = Vec<u8>> {
    let blocks = include_str!("../../docs/command.md").split("```toml\n").skip(1);
    blocks
        .filter_map(|block| block.split("```").next())
        .flat_map(|text| [text.into(), format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()])
}

libfuzzer_sys::fuzz_target!(init: gouge_fuzz::sow("scenes", seeds()), |input: &[u8]| {
    if let Err(mistake) = scene::Scene::parse(input) {
        assert!(!format!("{mistake:#}").is_empty());
    }
});
