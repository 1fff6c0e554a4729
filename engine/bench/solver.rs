//! Times move generation (`perft`) and the endgame solver, and compares them with the Reversi
//! engine Edax and the 6x6 solver `o66`.

use std::fs;
use std::ops::Range;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::measure::{
    Bench, Measured, PROGRAM, path_from_env, public_data, quickest, row, speed_up,
};

pub fn perft(bench: &Bench) -> Result<()> {
    let ours = bench.best_of(3, "perft 12 --game 8x8")?;
    row("perft 12 on 8x8", format!("{:.2} s", ours.seconds));
    if let Some(edax) = path_from_env("REVERSI_EDAX") {
        // Edax's `perft N` counts every depth up to N. So Edax's time for depth 12 alone is its
        // time for `perft 12` minus its time for `perft 11`.
        let count = |depth| {
            let script = format!(r#"cd "$(dirname "$0")" && echo 'perft {depth}' | "$0" -n 1"#);
            quickest(3, || bench.measure(Command::new("sh").args(["-c", &script, &edax])))
        };
        versus("Edax", count(12)?.seconds - count(11)?.seconds, &ours);
    }
    for (game, depth) in [("6x6", "12"), ("8x8", "11"), ("hex", "9")] {
        let on = |path: String| {
            let mut command = Command::new(PROGRAM);
            bench.measure(command.args(["perft", depth, "--game", game]).env("REVERSI_CPU", path))
        };
        let portable = on("portable".into())?;
        for path in reversi::rules::generator::InstructionSet::available().into_iter().skip(1) {
            let vector = on(path.to_string())?;
            ensure!(vector.stdout == portable.stdout);
            speed_up(&format!("perft {depth} on {game}, {path} over portable"), &portable, &vector);
        }
    }
    Ok(())
}

/// Times the solver on the FFO endgame problems, a standard set of 8x8 test positions.
pub fn ffo(bench: &Bench) -> Result<()> {
    let (Some(easier), Some(harder)) =
        (public_data("fforum-20-39.obf"), public_data("fforum-40-59.obf"))
    else {
        return Ok(());
    };
    let (ours, nodes) = solve(bench, &harder, 0..5, 1)?;
    let rate = nodes / ours.seconds;
    row(
        "FFO 40 to 44, 1 job",
        format!("{:.2} s, {nodes:.0} million nodes, {rate:.1} million a second", ours.seconds),
    );
    if let Some(edax) = path_from_env("REVERSI_EDAX") {
        let (seconds, nodes) = solve_with_edax(bench, &edax)?;
        versus("Edax", seconds, &ours);
        let (theirs, ratio) = (nodes / seconds, rate * seconds / nodes);
        row(
            "  its nodes",
            format!(
                "{nodes:.0} million, {theirs:.1} million a second; ours is {ratio:.2} times that"
            ),
        );
    }
    speed_up("  2 jobs over 1", &ours, &solve(bench, &harder, 0..5, 2)?.0);
    for (problems, path, count) in [("20 to 39", easier, 20), ("40 to 49", harder, 10)] {
        let (run, _) = solve(bench, &path, 0..count, 2)?;
        row(format!("FFO {problems}, all right, 2 jobs"), format!("{:.1} s", run.seconds));
    }
    Ok(())
}

/// Solves FFO 40 to 59, which takes minutes, and FFO 59 alone, whose score is a wipe-out.
pub fn hardest_ffo(bench: &Bench) -> Result<()> {
    let Some(path) = public_data("fforum-40-59.obf") else { return Ok(()) };
    let (run, nodes) = solve(bench, &path, 0..20, 2)?;
    let figure = format!("{:.0} s, {:.2} billion nodes", run.seconds, nodes / 1000.0);
    row("FFO 40 to 59, all right, 2 jobs", figure);
    let (run, nodes) = solve(bench, &path, 19..20, 1)?;
    row("FFO 59, 1 job", format!("{:.2} s, {nodes:.2} million nodes", run.seconds));
    Ok(())
}

/// Has Edax solve the problems that [`solve`] has last written. Returns the time in seconds and the
/// number of nodes in millions, as Edax reports them.
fn solve_with_edax(bench: &Bench, edax: &str) -> Result<(f64, f64)> {
    let script = r#"cd "$(dirname "$0")" && exec "$0" -n 1 -l 60 -solve "$1""#;
    let problems = bench.path("problems.obf");
    let run = bench.measure(Command::new("sh").args(["-c", script, edax]).arg(problems))?;
    // Edax ends with a line of totals, as in "FILE: 450000000 nodes in 0:14.700".
    let (before, after) = run.stdout.split_once(" nodes in ").context("Edax gave no total")?;
    let nodes: f64 = before.split_whitespace().last().unwrap_or_default().parse()?;
    let time = after.split_whitespace().next().unwrap_or_default();
    let (minutes, seconds) = time.split_once(':').context("no time")?;
    Ok((60.0 * minutes.parse::<f64>()? + seconds.parse::<f64>()?, nodes / 1e6))
}

/// Times the solving of the whole 6x6 game from its starting position.
pub fn six(bench: &Bench) -> Result<()> {
    let on = |jobs| {
        let run = bench.run(&format!("solve --game 6x6 --jobs {jobs} --json"))?;
        ensure!(run.json()?["score"] == -4);
        Ok(run)
    };
    let ours = on(1)?;
    row("the 6x6 start solved to -4, 1 job", ours.time_and_memory(1));
    if let Some(o66) = path_from_env("REVERSI_O66") {
        // `o66` solves the four opening moves one after another. The moves are equivalent by
        // symmetry, so `o66` is stopped after the first.
        let run = bench.measure_until(Command::new(o66).arg("search"), Some(" -> "))?;
        versus(&format!("o66 on the first move, in {:.0} MB", run.megabytes), run.seconds, &ours);
    }
    speed_up("  2 jobs over 1", &ours, &on(2)?);
    Ok(())
}

/// Solves the problems on some `lines` of a file, and checks the scores against the file's. Returns
/// the measurement and the number of nodes searched, in millions.
fn solve(bench: &Bench, path: &str, lines: Range<usize>, jobs: usize) -> Result<(Measured, f64)> {
    let text = fs::read_to_string(path)?;
    let count = lines.len();
    let problems: Vec<_> = text.lines().skip(lines.start).take(count).collect();
    bench.write("problems.obf", &(problems.join("\n") + "\n"))?;
    let runs = if count > 5 { 1 } else { 3 };
    let run = bench.best_of(runs, &format!("solve problems.obf --jobs {jobs} --json"))?;
    let solutions =
        run.stdout.lines().map(serde_json::from_str).collect::<Result<Vec<Value>, _>>()?;
    ensure!(solutions.len() == count);
    for (problem, solution) in problems.iter().zip(&solutions) {
        let published: i32 = problem.split([';', ':']).nth(2).context("no score")?.parse()?;
        ensure!(solution["score"] == published, "{problem} came out as {solution}");
    }
    Ok((run, solutions.iter().filter_map(|it| it["nodes"].as_f64()).sum::<f64>() / 1e6))
}

fn versus(name: &str, seconds: f64, ours: &Measured) {
    let ratio = seconds / ours.seconds;
    row(format!("  {name}"), format!("{seconds:.2} s; ours is {ratio:.2} times as fast"));
}

/// Writes the first `count` problems from FFO 40 on to `ffo.obf`. Returns whether the data is there.
pub fn write_ffo(bench: &Bench, count: usize) -> Result<bool> {
    let Some(path) = public_data("fforum-40-59.obf") else { return Ok(false) };
    let problems = fs::read_to_string(path)?;
    bench.write("ffo.obf", &problems.lines().take(count).collect::<Vec<_>>().join("\n"))?;
    Ok(true)
}
