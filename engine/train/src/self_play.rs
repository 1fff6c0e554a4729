//! Plays self-play games, and labels their positions with target values for training.

use std::sync::Arc;

use reversi_arena::player::{Seed, Stream};
use reversi_rules::{Game, Move, Position};
use reversi_search::Analyst;
use reversi_search::evaluation::Evaluation;
use serde::{Deserialize, Serialize};

/// The λ of TD(λ): the fraction of a position's label that comes from the next position's label.
/// The rest comes from the position's own search value.
const LAMBDA: f32 = 0.75;

/// A training sample: a position, and the disc difference that the evaluation should predict for
/// it.
pub type Sample = (Position, f32);

/// How much searching goes into each move of a self-play game.
#[derive(Clone, Copy)]
pub struct SearchEffort {
    /// The node budget for one move.
    pub nodes: u64,
    /// Positions with at most this many empty cells are solved exactly instead of searched.
    pub solved: usize,
}

/// A compact record of a self-play game: the number of its starting position, and its moves.
#[derive(Serialize, Deserialize)]
pub struct SelfPlayGame {
    start: usize,
    plies: Vec<SelfPlayMove>,
}

#[derive(Serialize, Deserialize)]
struct SelfPlayMove {
    /// The index of the move in the list of legal moves.
    choice: u8,
    /// The search's value, in discs, for the position before the move.
    value: f32,
    /// Whether this move was the search's best move in a position that was not solved exactly. Only
    /// then does the next position's label contribute to this position's label.
    followed: bool,
}

pub fn play(
    game: Game,
    effort: SearchEffort,
    evaluation: &Arc<Evaluation>,
    seed: Seed,
) -> SelfPlayGame {
    let mut analyst = Analyst::with_evaluation(evaluation.clone(), 1 << 17, 1);
    Stream::new(seed).draw(|rng| {
        let (start, mut plies) = (rng.below(game.start_count()), Vec::new());
        let mut position = game.start(start);
        let even_plies = position.empty().len() / 5;
        let random_plies = rng.below(position.empty().len() / 4);
        // One side in eight plays 30% of its moves at random, instead of 2%. Most real opponents
        // make mistakes, so the evaluation must also learn lopsided positions.
        let random_percent = [(); 2].map(|()| if rng.below(8) == 0 { 30 } else { 2 });
        while !position.is_over() {
            let mut moves: Vec<_> = position.moves().collect();
            let Some(value) = best_first(&mut analyst, effort, &position, &mut moves) else {
                break;
            };
            let is_random =
                plies.len() < random_plies || rng.below(100) < random_percent[position.side()];
            let mut any_move = || Move::from(rng.pick(position.placements()));
            let chosen = if is_random {
                any_move()
            } else if plies.len() < even_plies {
                most_even(&mut analyst, &position, [any_move(), any_move(), any_move()])
            } else {
                moves[0]
            };
            plies.push(SelfPlayMove {
                choice: position.moves().take_while(|&it| it != chosen).count() as u8,
                value,
                followed: chosen == moves[0] && position.empty().len() > effort.solved,
            });
            position = position.play_unchecked(chosen);
        }
        SelfPlayGame { start, plies }
    })
}

fn best_first(
    analyst: &mut Analyst,
    effort: SearchEffort,
    position: &Position,
    moves: &mut [Move],
) -> Option<f32> {
    if position.empty().len() <= effort.solved {
        let score = analyst.solve(position)?;
        moves[0] = analyst.first_to_reach(position, moves, score)??;
        return Some(score as f32);
    }
    analyst.allow(effort.nodes);
    let found = analyst.deepen(position, moves);
    analyst.allow(u64::MAX);
    found.map(|(_, discs)| discs as f32)
}

/// Picks the one of three random moves whose value is nearest to zero. Close games are the most
/// useful for training, and always opening with the best move would repeat the same games.
fn most_even(analyst: &mut Analyst, position: &Position, mut moves: [Move; 3]) -> Move {
    moves.sort_by_cached_key(|&chosen| {
        analyst.rank_at_depth(position, &mut [chosen], 1).map(|discs| discs.abs() as u32)
    });
    moves[0]
}

impl SelfPlayGame {
    /// Labels the game's positions by TD(λ). Positions near the end have their exact score. An
    /// earlier position's label blends its own search value with the next position's label.
    pub fn samples(&self, game: Game) -> Vec<Sample> {
        let positions = self.plies.iter().scan(game.start(self.start), |position, ply| {
            let chosen = position.moves().nth(ply.choice.into())?;
            Some((std::mem::replace(position, position.play_unchecked(chosen)), ply))
        });
        let (positions, mut next) = (positions.collect::<Vec<_>>(), None);
        let labelled = positions.into_iter().rev().map(|(position, ply)| {
            let label = next
                .filter(|_| ply.followed)
                .map_or(ply.value, |next: f32| (1.0 - LAMBDA) * ply.value - LAMBDA * next);
            next = Some(label);
            (position, label)
        });
        // Leave out positions just before or after a pass, because the search handles passes
        // without the network.
        labelled.filter(|(it, _)| !it.placements().is_empty() && !it.opponent_passed()).collect()
    }
}
