//! `gouge_bindgen MODULE.wasm FOLDER NAME` does the work of the `wasm-bindgen` command, which no package has at
//! our version. It writes `NAME.js`, `NAME.d.ts` and `NAME_bg.wasm` to the folder.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder, name] = &Vec::from_iter(std::env::args())[..] else {
        bail!("usage: gouge_bindgen MODULE.wasm FOLDER NAME")
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true).omit_default_module_path(false);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)
}
