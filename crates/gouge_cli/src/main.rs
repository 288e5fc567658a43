//! The `gouge` command: playable demos, scripted scenes and file inspection. Built for a browser, it is the demos alone.

#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports, reason = "a page has no files, tours or peers"))]

mod arena;
#[cfg(not(target_family = "wasm"))]
mod command;
#[cfg(not(target_family = "wasm"))]
mod demo;
mod dice;
mod footing;
mod info;
mod model;
mod output;
#[cfg(target_family = "wasm")]
mod page;
mod progress;
mod run;
mod scene;
mod sky;
mod snow;
mod stage;
mod vehicle;
mod window;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    command::main()
}

/// The page's script starts the demos, through [`page::Page`].
#[cfg(target_family = "wasm")]
fn main() {}
