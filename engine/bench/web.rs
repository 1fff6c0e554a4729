//! The web page, in Chromium. It needs `node`, `chromium` and `npm ci --prefix tests`.

use std::collections::BTreeMap;
use std::process::Command;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::measure::{Bench, PROGRAM, row};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/web/measure.mjs");

#[derive(Deserialize)]
struct Figures {
    bytes: f64,
    /// The milliseconds for each move of one game on each board.
    replies: BTreeMap<String, Vec<f64>>,
}

pub fn run(bench: &Bench) -> Result<()> {
    let measured = bench.measure(Command::new("node").arg(SCRIPT).env("REVERSI", PROGRAM));
    let measured = measured.context("this needs node, chromium and `npm ci --prefix tests`")?;
    let Figures { bytes, replies } = serde_json::from_value(measured.json()?)?;
    row("the first load, with headers", format!("{:.0} KB", bytes / 1000.0));
    for (board, mut times) in replies {
        times.sort_by(f64::total_cmp);
        let slowest = times.last().context("champion never replied")?;
        row(
            format!("from a click to champion's reply on {board}"),
            format!("median {:.0} ms, slowest {slowest:.0} ms", times[times.len() / 2]),
        );
    }
    Ok(())
}
