//! Gathers the Rust samples of the manual for `tests/samples.rs`. There are three kinds:
//!
//! - A whole sample opens with its imports. It becomes a module, and so can lean on nothing else.
//! - An excerpt repeats part of a whole sample on its page, and needs no check of its own.
//! - Any other is a fragment. A page's fragments become the body of that page's function.

use std::fmt::Write;
use std::path::{Path, PathBuf};

/// A whole sample with this `main` needs no files or window, so it is run as well as compiled.
const RUNNABLE: &str = "fn main() -> Result<(), gouge::Error>";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    let mut roll = String::new();
    for path in pages()? {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase().replace('-', "_");
        let text = std::fs::read_to_string(&path)?;
        let (wholes, parts): (Vec<_>, Vec<_>) = samples(&text).partition(|sample| is_whole(sample));

        for (number, sample) in wholes.iter().enumerate() {
            let test = if sample.contains(RUNNABLE) { "#[test] fn runs() { main().unwrap() }" } else { "" };
            writeln!(roll, "mod {name}_{number} {{\n{sample}{test}\n}}")?;
        }

        let mut body = String::new();
        for fragment in parts.iter().filter(|part| !wholes.iter().any(|whole| whole.contains(**part))) {
            // Each has a branch to itself, so that all can use up the same variables.
            writeln!(body, "if chosen() {{\n{fragment}return Ok(());\n}}")?;
        }
        if !body.is_empty() {
            std::fs::write(out.join(format!("{name}.rs")), format!("{{\n{body}Ok(())\n}}"))?;
            writeln!(roll, "use {name}_page as _;")?;
        }
    }
    Ok(std::fs::write(out.join("roll.rs"), roll)?)
}

fn pages() -> std::io::Result<Vec<PathBuf>> {
    println!("cargo::rerun-if-changed=../../README.md\ncargo::rerun-if-changed=../../docs");
    let root = Path::new("../..");
    let mut pages = vec![root.join("README.md")];
    for entry in root.join("docs").read_dir()? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "md") {
            pages.push(path);
        }
    }
    Ok(pages)
}

/// The code of each fenced Rust block.
fn samples(page: &str) -> impl Iterator<Item = &str> {
    page.split("```rust").skip(1).filter_map(|rest| {
        let (block, _) = rest.split_once("```")?;
        let (_attributes, code) = block.split_once('\n')?;
        Some(code)
    })
}

fn is_whole(sample: &str) -> bool {
    sample.starts_with("use ") || sample.starts_with("//!")
}
