//! Measures what balanced openings do for the sequential test, and what a step of `tune` costs in
//! each language.

use anyhow::{Context, Result};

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

/// The time of one step of a tuning on one job, with one build and with a build for each variant.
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
        let source = format!("{source}// {}\n", std::process::id());
        let step = |source: &str| -> Result<f64> {
            bench.write(file, source)?;
            let tune =
                format!("tune {bot} --param CORNER=-5000..5000 --jobs 1 --out steps --resume");
            bench.run(&format!("{tune} --games 32"))?;
            // The second of these runs has no step left to play.
            let with_step = bench.run(&format!("{tune} --games 64"))?;
            let without = bench.run(&format!("{tune} --games 64"))?;
            bench.write("steps", "")?;
            Ok(with_step.seconds - without.seconds)
        };
        let (one, each) = (step(&source)?, step(&source.replace("// USE", use_in_compiler))?);
        row(
            format!("a step of {bot}"),
            format!("{one:.2} s, or {each:.1} s with a build for each variant"),
        );
    }
    Ok(())
}
