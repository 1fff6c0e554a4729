//! Measures how fast the judge plays games, how well a match scales to two threads, and how fast
//! `report` reads a large record.

use anyhow::{Result, ensure};

use crate::measure::{Bench, row, speed_up};

/// The arguments of a match whose bots take almost no time, so that the judge's own cost shows.
pub const RANDOM: &str = "match random random --game 8x8 --json";

pub fn games(bench: &Bench) -> Result<()> {
    for games in [100_000, 1_000_000, 10_000_000] {
        let run = bench.run(&format!("{RANDOM} --jobs 1 --games {games}"))?;
        let rate = f64::from(games) / run.seconds;
        row(
            format!("random against random, 8x8, 1 job, {games} games"),
            format!("{rate:.0} games/s, {:.2} s, {:.1} MB", run.seconds, run.megabytes),
        );
    }
    let tests =
        (1..=100).map(|seed| bench.run(&format!("match stable house --games 6 --seed {seed}")));
    let slowest =
        tests.collect::<Result<Vec<_>>>()?.iter().map(|run| run.seconds).fold(0.0, f64::max);
    row("stable's 6-game test, slowest of seeds 1 to 100", format!("{slowest:.3} s"));
    row("the built-in tournament", format!("{:.2} s", bench.run("")?.seconds));
    Ok(())
}

pub fn scaling(bench: &Bench) -> Result<()> {
    let with = |jobs| {
        bench.best_of(3, &format!("match stable:depth=5 mystery --games 1000 --jobs {jobs}"))
    };
    speed_up("stable:depth=5 against mystery, 2 jobs over 1", &with(1)?, &with(2)?);
    Ok(())
}

pub fn records(bench: &Bench) -> Result<()> {
    bench.run(&format!("{RANDOM} --games 1000000 --out record.jsonl"))?;
    let report = bench.run("report record.jsonl --json")?;
    ensure!(report.json()?["pairings"][0]["games"] == 1_000_000);
    row(
        "report on a million 8x8 games",
        format!("{:.1} s, {:.1} MB", report.seconds, report.megabytes),
    );
    Ok(())
}
