//! `translate_shaders EXPORTED OUT FILE...` translates every variant of every entry point to HLSL and Metal.
//!
//! `EXPORTED` is the folder that the `shaders` tests filled. Each `FILE` is WGSL or Rust from the
//! repository, and a shader in one that no exported module was made from is translated by itself.
//! For each HLSL file that it writes to `OUT`, it prints the name, the entry point and the profile.

mod hlsl;
mod metal;
mod shader;
mod sources;

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use naga::back::pipeline_constants::process_overrides;
use shader::Shader;

struct Output {
    folder: PathBuf,
    /// Many variants differ only in what another entry point reads, and FXC is slow.
    written: HashSet<String>,
}

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [exported, out, files @ ..] = &arguments[..] else { bail!("usage: translate_shaders EXPORTED OUT FILE...") };
    let mut output = Output { folder: out.clone(), written: HashSet::new() };
    for shader in sources::gather(exported, files)? {
        translate(&shader, &mut output).with_context(|| format!("in {}", shader.name))?;
    }
    Ok(())
}

fn translate(shader: &Shader, output: &mut Output) -> Result<()> {
    for (variant, constants) in shader.variants()? {
        for entry in &shader.module.entry_points {
            let name = format!("{}{variant}.{}", shader.name, entry.name);
            let (module, info) =
                process_overrides(&shader.module, &shader.info, Some((entry.stage, &entry.name)), &constants)?;

            let metal = metal::write(shader, &module, &info, entry).with_context(|| format!("{name} to Metal"))?;
            std::fs::write(output.folder.join(format!("{name}.metal")), metal)?;

            for (suffix, fragment) in hlsl::partners(shader, entry) {
                let (source, function) =
                    hlsl::write(shader, &module, &info, entry, fragment).with_context(|| format!("{name} to HLSL"))?;
                if output.written.insert(source.clone()) {
                    std::fs::write(output.folder.join(format!("{name}{suffix}.hlsl")), source)?;
                    println!("{name}{suffix}.hlsl {function} {}_5_1", entry.stage.to_hlsl_str());
                }
            }
        }
    }
    Ok(())
}
