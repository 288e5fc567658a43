//! The warnings and errors of every app in the process, which has one logger.

use std::io::Write;
use std::sync::{Mutex, Once};

use bevy::log::tracing_subscriber::{Layer, fmt};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;

static LOGGED: Mutex<String> = Mutex::new(String::new());

struct Keeper;

impl Write for Keeper {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        LOGGED.lock().unwrap().push_str(&String::from_utf8_lossy(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

pub fn start() {
    static STARTED: Once = Once::new();
    let custom_layer = |_: &mut App| Some(fmt::layer().with_ansi(false).with_writer(|| Keeper).boxed());
    STARTED.call_once(|| _ = App::new().add_plugins(LogPlugin { level: Level::WARN, custom_layer, ..default() }));
}

/// How many lines so far have all of these words. Choose some that no other test logs.
pub fn lines_with(words: &[&str]) -> usize {
    LOGGED.lock().unwrap().lines().filter(|line| words.iter().all(|word| line.contains(word))).count()
}
