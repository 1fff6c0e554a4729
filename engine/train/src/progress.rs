//! The progress bar that training shows in the terminal.

use indicatif::{ProgressBar, ProgressStyle};

pub fn bar(total: usize, what: String) -> ProgressBar {
    let template = "{prefix} {wide_bar} {human_pos}/{human_len}, {eta} left {msg}";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(total as u64).with_style(style).with_prefix(what)
}
