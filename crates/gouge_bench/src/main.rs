//! Gouge's benchmarks. Each row runs beside its comparison in one process, on the same input, after
//! checking that both give the same answer. `docs/performance.md` describes them.

mod ballast;
mod bench;
mod classic;
mod depth;
mod figure;
mod game;
mod level;
mod rows;
mod timer;
mod walkers;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use clap::builder::PossibleValuesParser;

use bench::Bench;
use rows::ROWS;

/// Times Gouge beside the classic methods.
#[derive(Parser)]
struct Arguments {
    /// Leave out the rows that need a GPU
    #[arg(long)]
    cpu: bool,
    /// Print a JSON array in place of the table
    #[arg(long)]
    json: bool,
    /// A picture or a map folder, in place of the built-in caves
    #[arg(long, value_name = "PATH")]
    level: Option<PathBuf>,
    /// Run nothing, but write the level and the edits that peers.py needs
    #[arg(long, value_name = "FOLDER")]
    export: Option<PathBuf>,
    /// The rows to run [default: all]
    #[arg(value_name = "ROW", value_parser = PossibleValuesParser::new(ROWS.iter().map(|row| row.name)))]
    rows: Vec<String>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let named = |name| arguments.rows.is_empty() || arguments.rows.iter().any(|row| row == name);
    let rows: Vec<_> = ROWS.iter().filter(|row| named(row.name) && !(arguments.cpu && row.gpu)).collect();
    ensure!(!rows.is_empty(), "--cpu leaves out every row that was named");

    let bench = Bench::new(arguments.level.as_deref(), arguments.cpu)?;
    if let Some(folder) = &arguments.export {
        return rows::export(&bench.level, folder);
    }
    let (mut out, mut objects) = (std::io::stdout(), Vec::new());
    for row in rows {
        for figure in (row.run)(&bench, row.name).with_context(|| format!("row {} failed", row.name))? {
            if arguments.json {
                objects.push(figure.to_json());
            } else {
                writeln!(out, "{figure}")?;
            }
        }
    }
    if arguments.json {
        writeln!(out, "{}", serde_json::to_string_pretty(&objects)?)?;
    }
    Ok(())
}
