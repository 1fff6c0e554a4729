//! All that the program writes, and the signals that stop it. Whatever passes through here is text
//! to a terminal, whoever wrote it.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use reversi_host::Echo;
use serde::Serialize;
use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::flag;

use crate::text;

/// The exit status after Ctrl-C, as shells have it.
pub(super) const INTERRUPTED: u8 = 130;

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

/// Makes a write past a quota on file size fail with an error, like one to a full disk.
pub(super) fn survive_quotas() {
    let _ = flag::register(SIGXFSZ, Arc::default());
}

/// A flag that the first Ctrl-C sets. The second ends the program at once.
pub(super) fn stop_on_signal() -> Arc<AtomicBool> {
    static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        let stop = Arc::<AtomicBool>::default();
        // Without these handlers a signal just ends the program, which loses no recorded game.
        for signal in [SIGINT, SIGTERM] {
            let _ = flag::register_conditional_shutdown(signal, INTERRUPTED.into(), stop.clone());
            let _ = flag::register(signal, stop.clone());
        }
        stop
    });
    STOP.clone()
}
