//! The progress bar that training shows in the terminal.

use indicatif::{ProgressBar, ProgressStyle};

pub fn bar(total: usize, what: String) -> ProgressBar {
    let style = ProgressStyle::with_template(
        "{prefix} {wide_bar} {human_pos}/{human_len}, {eta} left {msg}",
    );
    ProgressBar::new(total as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_prefix(what)
}
