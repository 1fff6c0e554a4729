//! The program's output: results on stdout, and notes, warnings and progress bars on stderr.
//!
//! Control characters in text are escaped, so that a bot's name or output cannot take control of
//! the user's terminal.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use reversi_arena::text;
use reversi_host::Echo;
use serde::Serialize;

/// The result of a command or of a part of it. An error ends the command.
pub(super) type CliResult<T = ()> = anyhow::Result<T>;

/// Writes a line of a command's results to stdout.
pub(super) fn say(result: impl Display) -> CliResult {
    Ok(writeln!(io::stdout(), "{}", text::printable(&result.to_string()))?)
}

/// Writes a value to stdout as one line of JSON.
pub(super) fn say_json(result: &impl Serialize) -> CliResult {
    let mut out = io::BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut out, result).map_err(io::Error::from)?;
    writeln!(out)?;
    Ok(out.flush()?)
}

/// Writes a line to stderr. A failed write is ignored, because there is nowhere to report it.
pub(super) fn note(remark: impl Display) {
    let _ = writeln!(io::stderr(), "{}", text::printable(&remark.to_string()));
}

pub(super) fn warn(remark: impl Display) {
    note(format_args!("warning: {remark}"));
}

/// Returns a callback that copies a bot's output to `stream`, which is stdout or stderr.
pub(super) fn echo<W: Write + 'static>(stream: fn() -> W) -> Echo {
    Echo(Arc::new(move |printed| drop(write!(stream(), "{}", text::printable(printed)))))
}

/// A progress bar that counts up to `total`. The bar is drawn only on a terminal, and is erased
/// when the work ends.
pub(super) fn progress(total: u64, unit: &str) -> ProgressBar {
    let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left {{msg}}");
    let style = ProgressStyle::with_template(&template).expect("the template is valid");
    let bar = ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}

/// A progress indicator for work of unknown length. It shows the text from `status` and the time so
/// far.
pub(super) fn spinner(status: impl Fn() -> String + Clone + Send + Sync + 'static) -> ProgressBar {
    let write =
        move |_: &ProgressState, line: &mut dyn fmt::Write| line.write_str(&status()).unwrap_or(());
    let style = ProgressStyle::with_template("{spinner} {status}, {elapsed}");
    progress(0, "").with_style(style.expect("the template is valid").with_key("status", write))
}
