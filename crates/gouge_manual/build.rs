//! Gathers the Rust samples of each page of the manual into one block, for `tests/samples.rs`.

use std::fmt::Write;
use std::path::{Path, PathBuf};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (out, root) = (PathBuf::from(std::env::var("OUT_DIR")?), Path::new("../.."));
    println!("cargo::rerun-if-changed=../../README.md\ncargo::rerun-if-changed=../../docs");
    let mut pages = vec![root.join("README.md")];
    for entry in root.join("docs").read_dir()? {
        pages.extend(Some(entry?.path()).filter(|path| path.extension().is_some_and(|end| end == "md")));
    }
    let mut roll = String::new();
    for path in pages {
        let (text, mut code) = (std::fs::read_to_string(&path)?, String::new());
        for sample in text.split("```rust").skip(1).filter_map(|rest| rest.split_once("```")?.0.split_once('\n')) {
            // Each has a branch to itself, so that all can use up the same variables.
            writeln!(code, "if chosen() {{\n{}return Ok(());\n}}", sample.1.replace("//!", "//"))?;
        }
        let name = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase().replace('-', "_");
        if !code.is_empty() {
            std::fs::write(out.join(format!("{name}.rs")), format!("{{\n{code}Ok(())\n}}"))?;
            writeln!(roll, "use {name}_page as _;")?;
        }
    }
    Ok(std::fs::write(out.join("roll.rs"), roll)?)
}
