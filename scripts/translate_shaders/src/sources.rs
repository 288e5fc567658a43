//! Finds the shaders to translate, so that none in the repository is left out.

use std::fs::{read_dir, read_to_string};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use proc_macro2::{TokenStream, TokenTree};

use crate::shader::Shader;

/// The exported modules, and then each shader in `files` that is part of none of them.
///
/// In `exported`, a `.wgsl` file is a module, and a `.txt` file is a source that Bevy composed some from.
pub fn gather(exported: &Path, files: &[PathBuf]) -> Result<Vec<Shader>> {
    let mut paths = read_dir(exported)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    let (mut shaders, mut covered) = (Vec::new(), String::new());
    for path in paths {
        let text = read_to_string(&path)?;
        covered += &without_bindings(&text);
        if is_wgsl(&path) {
            shaders.push(Shader::parse(stem(&path), &text).with_context(|| format!("in {}", path.display()))?);
        }
    }
    for file in files {
        for (index, text) in shaders_in(file)?.iter().enumerate() {
            if !covered.contains(&without_bindings(text)) {
                let name = format!("{}-{index}", file.with_extension("").display()).replace('/', "-");
                let advice = "is in no module that the `shaders` tests export, and is not a whole shader either";
                shaders.push(Shader::parse(name, text).with_context(|| format!("{} {advice}", file.display()))?);
            }
        }
    }
    Ok(shaders)
}

fn is_wgsl(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "wgsl")
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// A host gives the bindings other numbers.
fn without_bindings(text: &str) -> String {
    text.lines().filter(|line| !line.contains("@binding")).collect()
}

/// A WGSL file's text, or each string in a Rust file that has an entry point.
fn shaders_in(file: &Path) -> Result<Vec<String>> {
    let text = read_to_string(file)?;
    if is_wgsl(file) {
        return Ok(vec![text]);
    }
    let mut found = strings(text.parse().map_err(|error| anyhow!("{}: {error}", file.display()))?);
    found.retain(|string| ["@vertex", "@fragment", "@compute"].iter().any(|stage| string.contains(stage)));
    Ok(found)
}

fn strings(tokens: TokenStream) -> Vec<String> {
    let within = |token| match token {
        TokenTree::Group(group) => strings(group.stream()),
        TokenTree::Literal(literal) => match syn::Lit::new(literal) {
            syn::Lit::Str(string) => vec![string.value()],
            _ => Vec::new(),
        },
        _ => Vec::new(),
    };
    tokens.into_iter().flat_map(within).collect()
}
