//! Measures the web page's download sizes and response times in Chromium. This section needs
//! `node`, `chromium-headless-shell` and `npm ci --prefix tests`.

use std::collections::BTreeMap;
use std::process::Command;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::measure::{Bench, PROGRAM, row};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/web/measure.mjs");

/// The JSON that `tests/web/measure.mjs` prints. That script describes each field. Times are in
/// milliseconds.
#[derive(Deserialize)]
struct WebFigures {
    bytes: f64,
    replies: ReplyTimes,
    tournament: TournamentFigures,
    site: SiteFigures,
}

/// The times from a user's click to the bot's reply, in milliseconds, keyed by board.
type ReplyTimes = BTreeMap<String, Vec<f64>>;

#[derive(Deserialize)]
struct TournamentFigures {
    page: f64,
    command: f64,
    largest_update: f64,
}

#[derive(Deserialize)]
struct SiteFigures {
    replies: ReplyTimes,
    longest_tasks: BTreeMap<String, f64>,
    python_start: f64,
    python_tests: Vec<f64>,
    first_rating: f64,
    typing_pause: f64,
    downloads: BTreeMap<String, f64>,
}

pub fn run(bench: &Bench) -> Result<()> {
    let measured = bench.measure(Command::new("node").arg(SCRIPT).env("REVERSI", PROGRAM));
    let measured =
        measured.context("this needs node, chromium-headless-shell and `npm ci --prefix tests`")?;
    let WebFigures { bytes, replies, tournament, site } = serde_json::from_value(measured.json()?)?;
    row("the first load, with headers", kilobytes(bytes));
    for (place, replies) in [("serve", replies), ("site", site.replies)] {
        for (board, times) in replies {
            row(format!("{place}: from a click to champion's reply on {board}"), spread(times)?);
        }
    }
    let share = tournament.command / tournament.page;
    row("serve: a tournament's speed over the command line's", format!("{share:.2}"));
    row("serve: the largest update at 300 bots", kilobytes(tournament.largest_update));
    for (board, time) in site.longest_tasks {
        row(format!("site: the page's longest pause on {board}"), format!("{time:.0} ms"));
    }
    row("site: starting Python", format!("{:.0} ms", site.python_start));
    row("site: the strong Python file's test", spread(site.python_tests)?);
    row("site: from the starter's verdict to its rating", format!("{:.0} ms", site.first_rating));
    row("site: the longest pause while typing", format!("{:.0} ms", site.typing_pause));
    for (what, bytes) in site.downloads {
        row(format!("site: the compressed download for {what}"), kilobytes(bytes));
    }
    Ok(())
}

fn kilobytes(bytes: f64) -> String {
    format!("{:.0} KB", bytes / 1000.0)
}

/// Describes a list of times by its median and its maximum.
fn spread(mut times: Vec<f64>) -> Result<String> {
    times.sort_by(f64::total_cmp);
    let slowest = times.last().context("nothing was timed")?;
    Ok(format!("median {:.0} ms, slowest {slowest:.0} ms", times[times.len() / 2]))
}
