//! Measures how often `solve --nodes` is right, on positions whose exact scores are known.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::measure::{Bench, public_data, row};

/// Each position's share of 170 million nodes, less what a search may overrun.
const HARD_NODES: u64 = 585_000;

/// A line of the output of `solve --json`.
#[derive(Deserialize)]
struct Answer {
    score: i32,
    certainty: String,
    r#move: String,
    nodes: u64,
}

/// Measures the best moves and the scores on `hard-30.obf`. Nothing is trained or tuned on that set.
pub fn hard(bench: &Bench) -> Result<()> {
    let Some(path) = public_data("hard-30.obf") else { return Ok(()) };
    let answers = answers(bench, &path, HARD_NODES)?;
    let (text, mut best_moves, mut errors) = (fs::read_to_string(path)?, 0, 0);
    let problems: Vec<_> = text.lines().filter(|line| line.contains(';')).collect();
    ensure!(problems.len() == answers.len());
    for (problem, answer) in problems.iter().zip(&answers) {
        // A problem lists its moves with their scores, best first, as in "A6:+8; H7:+6;".
        let scores: Vec<_> =
            problem.split(';').filter_map(|it| it.trim().split_once(':')).collect();
        let &(_, best) = scores.first().context("a problem has no moves")?;
        best_moves += u32::from(scores.contains(&(&answer.r#move.to_uppercase(), best)));
        errors += answer.score.abs_diff(best.parse()?);
    }
    let (count, nodes) = (answers.len() as f64, answers.iter().map(|it| it.nodes).sum::<u64>());
    row("nodes in all", format!("{:.1} million", nodes as f64 / 1e6));
    row("a best move", format!("{:.1}%", 100.0 * f64::from(best_moves) / count));
    row("the score's mean error", format!("{:.2} discs", f64::from(errors) / count));
    Ok(())
}

/// Measures what each certainty is worth, on positions with 20 empty cells from games of `champion`.
pub fn certainties(bench: &Bench) -> Result<()> {
    let pairing = "champion:level=8 champion:level=7 --game 8x8 --games 200 --openings random:8";
    bench.run(&format!("match {pairing} --out games.jsonl"))?;
    let moves = crate::evaluation::placements_in(fs::File::open(bench.path("games.jsonl"))?)?;
    let positions = moves.iter().map(|(position, _)| position).filter(|it| it.empty().len() == 20);
    bench
        .write("endings.obf", &positions.map(ToString::to_string).collect::<Vec<_>>().join("\n"))?;

    let exact = answers(bench, "endings.obf", u64::MAX)?;
    let mut errors = BTreeMap::<_, Vec<_>>::new();
    for nodes in [10_000, 100_000, 300_000] {
        for (answer, exact) in answers(bench, "endings.obf", nodes)?.into_iter().zip(&exact) {
            errors.entry(answer.certainty).or_default().push(answer.score.abs_diff(exact.score));
        }
    }
    for (certainty, errors) in errors {
        let within = |discs| 100 * errors.iter().filter(|&&it| it <= discs).count() / errors.len();
        let figure = format!("{}% right, {}% within 2 discs", within(0), within(2));
        row(format!("{certainty}, {} answers", errors.len()), figure);
    }
    Ok(())
}

fn answers(bench: &Bench, path: &str, nodes: u64) -> Result<Vec<Answer>> {
    let run = bench.run(&format!("solve '{path}' --nodes {nodes} --json"))?;
    Ok(run.stdout.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}
