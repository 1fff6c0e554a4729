//! Plays self-play games, and labels their positions with target values for training.

use std::sync::Arc;

use reversi_arena::player::{Seed, Stream};
use reversi_rules::{Game, Move, Position};
use reversi_search::Analyst;
use reversi_search::evaluation::Evaluation;
use serde::{Deserialize, Serialize};

use crate::sample::Sample;

/// A game stores its values as whole numbers of this fraction of a disc.
const STEPS_PER_DISC: f32 = 32.0;

/// How much searching goes into each move of a self-play game.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct SearchEffort {
    /// The depth of a move's search. Nothing is pruned, so no change to the pruning changes a game.
    pub depth: u32,
    /// Positions with at most this many empty cells are solved exactly instead of searched.
    pub solved: usize,
}

/// A compact record of a self-play game: the number of its starting position, and its moves.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct SelfPlayGame {
    start: usize,
    plies: Vec<SelfPlayMove>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct SelfPlayMove {
    /// The index of the move in the list of legal moves.
    choice: u8,
    /// The search's value for the position before the move: see [`STEPS_PER_DISC`].
    value: i16,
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
        // One side in eight plays 30% of its moves at random, instead of 4%. Most real opponents
        // make mistakes, so the evaluation must also learn lopsided positions.
        let random_percent = [(); 2].map(|()| if rng.below(8) == 0 { 30 } else { 4 });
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
                value: (value * STEPS_PER_DISC).round() as i16,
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
    // Trying the likely best move first makes the search quicker.
    analyst.rank_at_depth(position, moves, 1);
    analyst.rank_at_depth(position, moves, effort.depth)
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
    /// The position before each move.
    pub fn positions(&self, game: Game) -> impl Iterator<Item = Position> {
        self.plies.iter().scan(game.start(self.start), |position, ply| {
            let chosen = position.moves().nth(ply.choice.into())?;
            Some(std::mem::replace(position, position.play_unchecked(chosen)))
        })
    }

    /// Labels the game's positions by TD(λ). Positions near the end have their exact score. An
    /// earlier position's label blends its own search value with the next position's label,
    /// which has the share `lambda`.
    pub fn samples(&self, game: Game, lambda: f32) -> Vec<Sample> {
        let (positions, mut next) = (self.positions(game).collect::<Vec<_>>(), None);
        let labelled = positions.into_iter().zip(&self.plies).rev().map(|(position, ply)| {
            let value = f32::from(ply.value) / STEPS_PER_DISC;
            let label = next
                .filter(|_| ply.followed)
                .map_or(value, |next: f32| (1.0 - lambda) * value - lambda * next);
            next = Some(label);
            (position, label)
        });
        // Leave out positions just before or after a pass, because the search handles passes
        // without the network.
        let usable =
            labelled.filter(|(it, _)| !it.placements().is_empty() && !it.opponent_passed());
        usable.map(|(position, label)| Sample::new(&position, label)).collect()
    }
}
