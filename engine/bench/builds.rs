//! Compares this build's speed with another build of the program, which `$REVERSI_OTHER` names.
//!
//! The commands between them use every crate whose optimisation the release profile lowers.

use std::process::Command;

use anyhow::Result;

use crate::judge::RANDOM;
use crate::measure::{Bench, path_from_env};
use crate::solver::write_ffo;

const DOWNLOADS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/classes/downloads.py");

pub fn run(bench: &Bench) -> Result<()> {
    let Some(other) = path_from_env("REVERSI_OTHER") else { return Ok(()) };
    let compare = |runs, what, arguments: &str| bench.compare(&other, runs, what, arguments);

    compare(9, "300,000 random games", &format!("{RANDOM} --jobs 1 --games 300000"))?;
    compare(5, "perft 12 on 8x8", "perft 12 --game 8x8")?;
    if write_ffo(bench, 5)? {
        compare(5, "FFO 40 to 44", "solve ffo.obf --jobs 1")?;
    }
    compare(5, "the built-in tournament", "tournament")?;
    compare(50, "champion's 6-game test", "match champion --games 6")?;
    compare(20, "200 bots' tables", &format!("tournament {} --games 2", "random ".repeat(200)))?;
    compare(5, "writing a record", &format!("{RANDOM} --games 200000 --out record --force"))?;
    compare(5, "reading a record", "report record")?;
    compare(20, "writing a site", "site public")?;
    bench.run("new a.c")?;
    compare(5, "two C bots", "match a.c a.c --game 8x8 --games 1000 --jobs 1")?;
    bench.run("new t34.js --strong")?;
    compare(15, "a JavaScript bot", "match t34.js random --games 20 --jobs 1")?;
    bench.measure(Command::new("python3").args([DOWNLOADS, "gradescope"]))?;
    let grade = "grade submissions.zip --roster roster.csv --feedback reports --force";
    compare(6, "grading a download of 60, with feedback", grade)
}
