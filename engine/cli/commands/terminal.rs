//! All that the program writes. Whatever passes through here is text to a terminal, whoever wrote it.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use reversi_arena::text;
use reversi_host::Echo;
use serde::Serialize;

/// A command's exit status, or why it failed.
pub(super) type Outcome = anyhow::Result<ExitCode>;

/// Writes a result to standard output.
pub(super) fn say(result: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{}", text::printable(&result.to_string()))
}

pub(super) fn say_json(result: &impl Serialize) -> io::Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut out, result)?;
    writeln!(out)?;
    out.flush()
}

/// Writes to standard error, where a failure has nobody left to tell.
pub(super) fn note(remark: impl Display) {
    let _ = writeln!(io::stderr(), "{}", text::printable(&remark.to_string()));
}

pub(super) fn warn(remark: impl Display) {
    note(format_args!("warning: {remark}"));
}

/// Passes on what bots print to standard output or error.
pub(super) fn echo<W: Write + 'static>(stream: fn() -> W) -> Echo {
    Echo(Arc::new(move |printed| drop(write!(stream(), "{}", text::printable(printed)))))
}

/// A bar that shows only on a terminal, and leaves nothing behind.
pub(super) fn progress(total: u64, unit: &str) -> ProgressBar {
    let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left {{msg}}");
    let style =
        ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}

/// As [`progress`], for work whose end nobody can foresee.
pub(super) fn spinner(status: impl Fn() -> String + Clone + Send + Sync + 'static) -> ProgressBar {
    let write =
        move |_: &ProgressState, line: &mut dyn fmt::Write| line.write_str(&status()).unwrap_or(());
    let style = ProgressStyle::with_template("{spinner} {status}, {elapsed}");
    progress(0, "").with_style(
        style.unwrap_or_else(|_| ProgressStyle::default_spinner()).with_key("status", write),
    )
}
