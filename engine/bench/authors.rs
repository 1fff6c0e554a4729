//! Measures what balanced openings do for the sequential test, and what a step of `tune` costs in
//! each language.

use std::time::{Duration, Instant};
use std::{fs, process, thread};

use anyhow::{Context, Result, anyhow, bail};

use crate::measure::{Bench, row};

const SEEDS: u32 = 20;

/// The mean length of a sequential test, and the mean lead that it measures, from each kind of
/// opening.
pub fn openings(bench: &Bench) -> Result<()> {
    for game in ["6x6", "8x8", "hex"] {
        for bots in ["champion champion:level=9", "stable:depth=4 stable:depth=3"] {
            for bounds in ["0,10", "0,100"] {
                let command = format!("match {bots} --game {game} --sprt {bounds} --json");
                let mean = |openings| mean_test(bench, &format!("{command} --openings {openings}"));
                let (balanced, random) = (mean("balanced")?, mean("random:6")?);
                row(
                    format!("{bots}, {game}, {bounds}"),
                    format!("balanced {balanced}; random:6 {random}"),
                );
            }
        }
    }
    Ok(())
}

fn mean_test(bench: &Bench, command: &str) -> Result<String> {
    let (mut games, mut points, mut passes) = (0.0, 0.0, 0);
    for seed in 1..=SEEDS {
        let result = bench.run(&format!("{command} --seed {seed}"))?.json()?;
        games += result["games"].as_f64().context("no games")?;
        points += result["points"].as_f64().context("no points")?;
        passes += u32::from(result["sprt"]["verdict"] == "H1");
    }
    let (mean, share) = (games / f64::from(SEEDS), 100.0 * points / games);
    Ok(format!("{mean:.1} games, {share:.1}%, H1 {passes} times"))
}

/// The time of one step of a tuning on one job, with one build and with builds for `CORNER`.
pub fn tuning(bench: &Bench) -> Result<()> {
    bench.write("distance.rs", include_str!("../../tests/bots/weighted/distance.rs"))?;
    for (bot, source, use_in_compiler) in [
        ("w.c", include_str!("../../tests/bots/weighted/weighted.c"), "int t[CORNER + 9999];"),
        ("w.cpp", include_str!("../../tests/bots/weighted/weighted.cpp"), "int t[CORNER + 9999];"),
        (
            "Weighted.java",
            include_str!("../../tests/bots/weighted/Weighted.java"),
            "void f(int i) { switch (i) { case CORNER: } }",
        ),
        (
            "program.rs:protocol=line",
            include_str!("../../tests/bots/weighted/program.rs"),
            "type T = [u8; (CORNER + 9999) as usize]; static UNUSED: Option<T> = None;",
        ),
        (
            "plugin.rs",
            include_str!("../../tests/bots/weighted/plugin.rs"),
            "type T = [u8; (CORNER + 9999) as usize]; static UNUSED: Option<T> = None;",
        ),
    ] {
        let file = bot.split(':').next().unwrap_or(bot);
        // A comment with the process's ID keeps the builds of an earlier run from being reused.
        let source = format!("{source}// {}\n", process::id());
        bench.write(file, &source)?;
        let one = step_seconds(bench, bot)?;
        bench.write(file, &source.replace("// USE", use_in_compiler))?;
        let each = step_seconds(bench, bot)?;
        row(format!("a step of {bot}"), format!("{one:.2} s, or {each:.2} s with builds"));
    }
    Ok(())
}

/// The mean time of a tuning's second to fifth steps, each of which adds a line to its file.
fn step_seconds(bench: &Bench, bot: &str) -> Result<f64> {
    let ranges = "--param CORNER=-5000..5000 --param NEAR=-50..50";
    let command = format!("tune {bot} {ranges} --games 160 --jobs 1 --out steps");
    bench.write("steps", "")?;
    let (steps, mut ends) = (bench.path("steps"), Vec::new());
    thread::scope(|scope| {
        let run = scope.spawn(|| bench.run(&command));
        while !run.is_finished() {
            let lines = fs::read_to_string(&steps)?.lines().count();
            ends.resize(lines, Instant::now());
            thread::sleep(Duration::from_millis(2));
        }
        run.join().map_err(|_| anyhow!("the run panicked"))?
    })?;
    let [_header, first, .., fifth] = ends[..] else { bail!("the tuning saved no steps") };
    Ok((fifth - first).as_secs_f64() / 4.0)
}
