//! Solves a position exactly, for the `solve` command.

use reversi_rules::{Goal, Move, Position};
use reversi_search::Analyst;

/// The result of a position if both sides play perfectly.
#[derive(Debug)]
pub struct Solution {
    /// The final lead of the side to move, in discs. It is positive for a win under either goal.
    pub score: i32,
    /// The moves of perfect play, to the end of the game.
    pub line: Vec<Move>,
    /// Each legal move with its exact score, best first. Empty unless all moves were asked for.
    pub moves: Vec<(Move, i32)>,
    /// How many nodes the solver searched.
    pub nodes: u64,
}

impl Solution {
    /// Solves a position. If `all` is set, also finds the exact score of every legal move.
    ///
    /// # Panics
    ///
    /// If `solver` has a node limit, and reaches the limit.
    pub fn find(mut solver: Analyst, position: &Position, all: bool) -> Self {
        const UNLIMITED: &str = "the solver has no limit";
        let score = solver.solve(position).expect(UNLIMITED);
        let line = solver.best_line(position, score).expect(UNLIMITED);
        let scored =
            |chosen| (chosen, -solver.solve(&position.play_unchecked(chosen)).expect(UNLIMITED));
        let mut moves: Vec<_> = position.moves().filter(|_| all).map(scored).collect();
        moves.sort_by_key(|&(_, score)| -score);
        Self { score, line, moves, nodes: solver.progress().nodes() }
    }
}

/// Creates a solver whose transposition tables are sized for `position`, and take at most `bytes`.
pub fn solver(position: &Position, goal: Goal, bytes: u64, threads: usize) -> Analyst {
    // For a small search, clearing a large transposition table would take longer than the search.
    let useful = 1 << (position.empty().len() + 1).clamp(18, 40);
    Analyst::with_goal(position.game(), goal, bytes.min(useful) as usize, threads)
}
