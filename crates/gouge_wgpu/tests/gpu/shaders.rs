//! The renderers' shaders as whole modules. `scripts/check-shaders` has them written to a folder.

use std::path::Path;

use gouge_wgpu::internal::{Shader, shaders};
use gouge_wgpu::{GroundRenderer, PixelRenderer};
use naga::valid::{Capabilities, ValidationFlags, Validator};

/// The source, after the settings that the script reads.
fn exported(shader: &Shader) -> String {
    let settings = [("counts_loops", shader.counts_loops.into()), ("zeroes_workgroups", 0)];
    let lines = settings.iter().chain(shader.choices).map(|(name, number)| format!("//! {name} {number}\n"));
    lines.chain([shader.source()]).collect()
}

/// The example's shader, as it puts it together.
const LAMP: Shader = Shader {
    label: "example lamp",
    constants: &[],
    bindings: || PixelRenderer::wgsl(0),
    pieces: &[include_str!("../../examples/wgpu_lamp.wgsl")],
    counts_loops: true,
    choices: &[],
};

/// The harness's, which read a renderer's copy back.
const SOLIDITY: Shader =
    Shader { label: "harness solidity", pieces: &[include_str!("../../../gouge_harness/src/solidity.wgsl")], ..LAMP };
const SURFACE: Shader = Shader {
    label: "harness surface",
    bindings: || GroundRenderer::wgsl(0),
    pieces: &[include_str!("../../../gouge_harness/src/surface.wgsl")],
    ..LAMP
};

#[test]
fn every_shader_is_valid_with_no_optional_feature() {
    let shaders = || shaders().chain([LAMP, SOLIDITY, SURFACE]);
    for shader in shaders() {
        let source = exported(&shader);
        let module = naga::front::wgsl::parse_str(&source).unwrap_or_else(|e| panic!("{}", e.emit_to_string(&source)));
        let validated = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module);
        validated.unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
        assert_eq!(shaders().filter(|other| other.label == shader.label).count(), 1, "{}", shader.label);
        // Functions for a game's own shaders are compiled as part of the example's.
        if let Some(folder) = std::env::var_os("GOUGE_EXPORT_SHADERS").filter(|_| !module.entry_points.is_empty()) {
            std::fs::write(Path::new(&folder).join(shader.label.replace(' ', "_") + ".wgsl"), source).unwrap();
        }
    }
}
