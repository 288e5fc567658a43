//! The `gouge` command, run as a user runs it.

mod arena;
mod ground;
mod limits;
mod living;
mod materials;
mod models;
mod pixel;
mod readers;
mod scenes;
mod soil;

use std::path::PathBuf;
use std::process::{Command, Output};

/// A scratch folder to run the command in, with no display.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gouge"));
        command.args(arguments).current_dir(self.0.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    fn gouge(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().unwrap()
    }

    fn scene(&self, text: &str, flags: &[&str]) -> Output {
        std::fs::write(self.path("scene.toml"), text).unwrap();
        self.gouge(&[&["run", "scene.toml", "--out", "out"], flags].concat())
    }

    /// Runs a scene that must succeed, and returns its report.
    fn run(&self, text: &str, flags: &[&str]) -> serde_json::Value {
        let output = self.scene(text, flags);
        assert!(output.status.success(), "{}", stderr(&output));
        serde_json::from_slice(&std::fs::read(self.path("out/report.json")).unwrap()).unwrap()
    }

    fn refuses(&self, text: &str, naming: &str) {
        let output = self.scene(text, &["--cpu"]);
        assert_eq!(output.status.code(), Some(1), "{text}");
        assert!(stderr(&output).contains(naming), "{} lacks {naming}", stderr(&output));
        assert!(!self.path("out").exists());
    }

    fn picture(&self, name: &str) -> image::DynamicImage {
        image::open(self.path(name)).unwrap()
    }
}

fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// `scripts/test` runs this alone, to learn whether it must install a driver.
#[test]
fn an_adapter_exists() {
    gouge_harness::Gpu::open().unwrap();
}

#[test]
fn wrong_arguments_exit_with_two() {
    assert_eq!(Desk::new().gouge(&["run"]).status.code(), Some(2));
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_adapter_the_demo_says_how_to_get_one_and_still_draws() {
    let desk = Desk::new();
    let output = desk.command(&[]).env("WGPU_BACKEND", "noop").output().unwrap();
    assert!(output.status.success() && stderr(&output).contains("mesa-vulkan-drivers"), "{}", stderr(&output));
    let colours: std::collections::HashSet<_> =
        desk.picture("gouge-out/arena.png").to_rgb8().pixels().copied().collect();
    assert!(colours.len() > 1000);
}
