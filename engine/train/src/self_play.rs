//! One game against itself, and what its positions are worth.

use std::sync::Arc;

use reversi_arena::player::Stream;
use reversi_rules::{Game, Move, Position};
use reversi_search::Analyst;
use reversi_search::evaluation::Evaluation;

use crate::plan::Plan;

/// How much of a position's label comes from the next one's, rather than from its own search.
const LAMBDA: f32 = 0.75;

/// A position, and the margin that the evaluation should give it.
pub type Sample = (Position, f32);

struct Ply {
    position: Position,
    value: f32,
    /// Whether the game went on by the best move, so that later values say more about this one.
    followed: bool,
}

/// Plays a game, and labels its positions by TD(λ): late ones are solved, and each earlier one
/// blends its own search with the label of the next.
pub fn game(
    game: Game,
    plan: &Plan,
    evaluation: &Arc<Evaluation>,
    stream: &mut Stream,
) -> Vec<Sample> {
    let mut analyst = Analyst::with_evaluation(evaluation.clone(), 1 << 17, 1);
    let mut plies = Vec::new();
    stream.draw(|rng| {
        let mut position = game.start(rng.below(game.start_count()));
        let random_plies = rng.below(position.empty().len() / 4);
        // One side in eight is careless, since most opponents are, and lopsided positions matter too.
        let slips_in_100 = [(); 2].map(|()| if rng.below(8) == 0 { 30 } else { 2 });
        while !position.is_over() {
            let mut moves: Vec<_> = position.moves().collect();
            let Some(value) = best_first(&mut analyst, plan, &position, &mut moves) else { break };
            let slips = plies.len() < random_plies
                || rng.below(100) < slips_in_100[position.side().index()];
            let chosen = if slips { rng.pick(position.placements()).into() } else { moves[0] };
            plies.push(Ply {
                position,
                value,
                followed: chosen == moves[0] && position.empty().len() > plan.solved,
            });
            position = position.play_unchecked(chosen);
        }
    });

    let mut next = None;
    let labelled = plies.iter().rev().map(|ply| {
        let label = next
            .filter(|_| ply.followed)
            .map_or(ply.value, |next: f32| (1.0 - LAMBDA) * ply.value - LAMBDA * next);
        next = Some(label);
        (ply.position, label)
    });
    // The search deals with passes by itself.
    labelled
        .filter(|(position, _)| !position.placements().is_empty() && !position.opponent_passed())
        .collect()
}

fn best_first(
    analyst: &mut Analyst,
    plan: &Plan,
    position: &Position,
    moves: &mut [Move],
) -> Option<f32> {
    if position.empty().len() > plan.solved {
        return analyst.rank_at_depth(position, moves, plan.depth);
    }
    let score = analyst.solve(position)?;
    moves[0] = analyst.first_to_reach(position, moves, score)??;
    Some(score as f32)
}
