//! The command line: its arguments, and what each command starts.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::{arena, demo, info, run, scene};

/// Deformable terrain for games. With no command, it runs the demos on built-in content.
#[derive(Parser)]
#[command(name = "gouge", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Log each queued edit, with its position and mode
    #[arg(long, short, global = true)]
    verbose: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Play the 2D demo
    Arena {
        /// A picture, or another game's level or folder; the built-in level if left out
        level: Option<PathBuf>,
        #[command(flatten)]
        options: scene::LevelOptions,
        #[command(flatten)]
        net: arena::net::Arguments,
    },
    /// Pour sand, water, oil and fire
    Sandbox {
        /// A picture, or another game's level or folder; the built-in workshop if left out
        level: Option<PathBuf>,
        #[command(flatten)]
        options: scene::LevelOptions,
    },
    /// Play the 3D demo
    Snow {
        /// A glTF model to walk about as, or a save of soft ground to walk on
        model: Option<PathBuf>,
    },
    /// Describe a file
    Info(info::Arguments),
    /// Play a scene with no window, and write the results
    Run(run::Arguments),
}

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    log_to_stderr(arguments.verbose);
    match obey(arguments.command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("gouge: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn obey(command: Option<Command>) -> anyhow::Result<()> {
    use demo::Choice;

    match command {
        None => demo::play(vec![
            Choice::Arena(arena::built_in().into(), None),
            Choice::Sandbox(gouge::samples::workshop().into()),
            Choice::Snow(None),
        ]),
        Some(Command::Sandbox { level: None, .. }) => {
            demo::play(vec![Choice::Sandbox(gouge::samples::workshop().into())])
        }
        Some(Command::Sandbox { level, options }) => {
            demo::play(vec![Choice::Sandbox(arena::load(level.as_deref(), &options)?.into())])
        }
        Some(Command::Arena { level, options, net }) => {
            demo::play(vec![Choice::Arena(arena::load(level.as_deref(), &options)?.into(), net.role())])
        }
        Some(Command::Snow { model }) => demo::play(vec![Choice::snow(model)?]),
        Some(Command::Info(arguments)) => info::print(&arguments),
        Some(Command::Run(arguments)) => run::play(&arguments),
    }
}

fn log_to_stderr(verbose: bool) {
    use tracing_subscriber::filter::{LevelFilter, Targets};
    use tracing_subscriber::prelude::*;

    let ours = Targets::new().with_target("gouge", if verbose { LevelFilter::DEBUG } else { LevelFilter::ERROR });
    tracing_subscriber::registry()
        .with(tracing_subscriber::fmt::layer().with_ansi(false).with_writer(std::io::stderr))
        .with(ours)
        .init();
}
