//! How far the evaluation is from the truth, in games of other bots, which training has never seen.

use std::fs;

use anyhow::{Context, Result};
use reversi_rules::{Game, Move, Position};
use reversi_search::Analyst;
use serde_json::Value;

use crate::measure::{Bench, row};

pub fn run(bench: &Bench) -> Result<()> {
    for &game in Game::ALL {
        let pairing = "stable:depth=4 mcts --games 300 --openings random:6";
        bench.run(&format!("match {pairing} --game {game} --out games.jsonl --force"))?;
        let record = fs::read_to_string(bench.path("games.jsonl"))?;
        let games = record.lines().skip(1).map(plies).collect::<Result<Vec<_>>>()?;
        let mut analyst = Analyst::with_resources(game, 32 << 20, 1);
        // With its free passes, hex takes far longer to solve.
        for empty in [10, 14, 18].into_iter().filter(|&it| it < 18 || game != Game::Hex) {
            let plies = games.iter().flatten().filter(|(it, _)| it.empty().len() == empty + 1);
            let errors: Vec<_> = plies.filter_map(|ply| error_after(&mut analyst, ply)).collect();
            let mean = errors.iter().sum::<f32>() / errors.len() as f32;
            row(
                format!("{game}, {empty} empty cells, {} positions", errors.len()),
                format!("off by {mean:.2} discs"),
            );
        }
    }
    Ok(())
}

/// Each placement of a recorded game, with the position before it.
fn plies(game: &str) -> Result<Vec<(Position, Move)>> {
    let game: Value = serde_json::from_str(game)?;
    let mut position: Position = game["start"].as_str().context("no start")?.parse()?;
    let mut plies = Vec::new();
    for name in game["moves"].as_array().context("no moves")?.iter().filter_map(Value::as_str) {
        let played = position.game().parse_move(name)?;
        plies.extend(played.cell().map(|_| (position, played)));
        position = position.play(played)?;
    }
    Ok(plies)
}

/// A search of one ply and one move gives the evaluation of the position after it.
fn error_after(analyst: &mut Analyst, &(position, played): &(Position, Move)) -> Option<f32> {
    let estimate = -analyst.rank_at_depth(&position, &mut [played], 1)?;
    Some((estimate - analyst.solve(&position.play_unchecked(played))? as f32).abs())
}
