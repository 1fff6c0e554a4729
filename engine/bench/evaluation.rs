//! Measures the evaluation function's mean error against exact scores, in discs. The positions come
//! from other bots' games, which the evaluation was not trained on.

use std::fs::File;

use anyhow::Result;
use reversi_arena::input::Input;
use reversi_arena::record::Reader;
use reversi_rules::{Game, Move, Position};
use reversi_search::Analyst;

use crate::measure::{Bench, row};

pub fn run(bench: &Bench) -> Result<()> {
    for &game in Game::ALL {
        let pairing = "stable:depth=4 mcts --games 300 --openings random:6";
        bench.run(&format!("match {pairing} --game {game} --out games.jsonl --force"))?;
        let all = placements_in(File::open(bench.path("games.jsonl"))?)?;
        let mut analyst = Analyst::with_resources(game, 32 << 20, 1);
        // Hex is skipped at 18 empty cells. A hex player may always pass, which makes solving far
        // slower.
        for empty in [10, 14, 18].into_iter().filter(|&it| it < 18 || game != Game::Hex) {
            let plies = all.iter().filter(|(it, _)| it.empty().len() == empty + 1);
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

/// Every move in a record except the passes, each with the position before the move.
pub fn placements_in(record: File) -> Result<Vec<(Position, Move)>> {
    let (mut reader, mut plies) = (Reader::new(Input::new(None, record)?)?, Vec::new());
    while let Some((_, played)) = reader.next_game()? {
        plies.extend(played.line.plies().filter(|&(_, played)| played != Move::Pass));
    }
    Ok(plies)
}

/// The evaluation's absolute error, in discs, in the position after a move. A search of depth 1
/// over only that move returns the evaluation of that position.
fn error_after(analyst: &mut Analyst, &(position, played): &(Position, Move)) -> Option<f32> {
    let estimate = -analyst.rank_at_depth(&position, &mut [played], 1)?;
    Some((estimate - analyst.solve(&position.play_unchecked(played))? as f32).abs())
}
