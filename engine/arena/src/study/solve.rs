//! Exact scores.

use reversi_rules::{Move, Position};
use reversi_search::Analyst;

/// What best play leads to.
#[derive(Debug)]
pub struct Solution {
    /// The final margin of the side to move.
    pub score: i32,
    /// Best play to the end of the game.
    pub line: Vec<Move>,
    /// Each legal move's score, best first, if they were asked for.
    pub moves: Vec<(Move, i32)>,
    /// The work that it took.
    pub nodes: u64,
}

impl Solution {
    /// Solves a position, and with `all` each move from it.
    ///
    /// # Panics
    ///
    /// If the solver has a limit on its nodes, and reaches it.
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

/// A solver whose tables suit the position, within this many bytes.
pub fn solver(position: &Position, bytes: u64, threads: usize) -> Analyst {
    // Clearing a table that is larger than its search would take longer than the search.
    let useful = 1 << (position.empty().len() + 1).clamp(18, 40);
    Analyst::with_resources(position.game(), bytes.min(useful) as usize, threads)
}
