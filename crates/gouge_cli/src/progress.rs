//! How far long work has got.

use indicatif::{ProgressBar, ProgressStyle};

/// Drawn on standard error if that is a terminal, and wiped when dropped.
pub fn bar(what: &'static str, steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%, {eta} left");
    ProgressBar::new(steps as u64).with_style(style.expect("the template is valid")).with_message(what)
}
