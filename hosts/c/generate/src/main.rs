//! `gouge_generate HEADER BINDINGS` writes those two files from the C library's source. `scripts/c-api` runs it.

use std::path::Path;

use anyhow::{Result, anyhow, bail};

/// Enums that no signature names: a caller may put any number in a field, so those are integers until checked.
const ENUMS: [&str; 9] = [
    "gougeLayer",
    "gougeSide",
    "gougeMaterial",
    "gougeBlack",
    "gougeCover",
    "gougeEditKind",
    "gougePhase",
    "gougeOutlineForm",
    "gougeSoil",
];
/// In C#, these names are for the classes that own them.
const HANDLES: [&str; 8] = ["Terrain", "Brush", "Cursor", "Outlines", "Islands", "Ground", "Shape", "Contact"];

fn csharp_name(name: String) -> String {
    match name.strip_prefix("gouge") {
        Some(bare) if HANDLES.contains(&bare) => format!("Native{bare}"),
        Some(bare) => bare.to_owned(),
        None => name,
    }
}

fn main() -> Result<()> {
    let [_, header, bindings] = &Vec::from_iter(std::env::args())[..] else {
        bail!("usage: gouge_generate HEADER BINDINGS")
    };
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");

    let mut config = cbindgen::Config::from_file(library.join("cbindgen.toml")).map_err(|error| anyhow!(error))?;
    config.export.include = ENUMS.map(String::from).into();
    cbindgen::Builder::new().with_config(config).with_src(library.join("src/lib.rs")).generate()?.write_to_file(header);

    let mut sources = library.join("src").read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    sources.sort();
    let builder = sources.iter().fold(csbindgen::Builder::default(), csbindgen::Builder::input_extern_file);
    builder
        .csharp_dll_name("gouge")
        .csharp_namespace("Gouge")
        .csharp_class_name("Native")
        .csharp_class_accessibility("public")
        .csharp_use_function_pointer(false)
        .csharp_type_rename(csharp_name)
        .always_included_types(ENUMS)
        .generate_csharp_file(bindings)
        .map_err(|error| anyhow!("{error}"))?;
    // csbindgen takes a C enum to be unsigned, but one of ours has a -1.
    let signed = std::fs::read_to_string(bindings)?.replace(" : uint\n", "\n");
    Ok(std::fs::write(bindings, signed.replace("public enum Side", "[Flags]\n    public enum Side"))?)
}
