//! Solves a position, for the `solve` command.

use reversi_rules::{Goal, Move, Position};
use reversi_search::{Analyst, Certainty, Verdict};

use super::MoveEval;
use crate::error::{Error, Result};

/// The result of a position if both sides play perfectly, as far as it is known.
#[derive(Debug)]
pub struct Solution {
    /// The final lead of the side to move, in discs. It is positive for a win under either goal.
    pub score: i32,
    /// How far the score and the best move can be trusted.
    pub certainty: Certainty,
    /// The best move, followed by perfect play to the end of the game if that is known.
    pub line: Vec<Move>,
    /// Each legal move with its score, best first. Empty unless all moves were asked for.
    pub moves: Vec<MoveEval>,
    /// How many nodes the solver searched.
    pub nodes: u64,
}

impl Solution {
    /// Solves a position exactly. If `all` is set, also finds the exact score of every legal move.
    pub fn exact(mut solver: Analyst, position: &Position, all: bool) -> Result<Self> {
        let mut find = || {
            let score = solver.solve(position)?;
            let line = solver.best_line(position, score)?;
            let scored = |chosen| {
                let discs = -solver.solve(&position.play_unchecked(chosen))?;
                Some(MoveEval { chosen, discs, certainty: Certainty::Exact })
            };
            let mut moves: Vec<_> =
                position.moves().filter(|_| all).map(scored).collect::<Option<_>>()?;
            moves.sort_by_key(|it| -it.discs);
            let nodes = solver.progress().nodes();
            Some(Self { score, certainty: Certainty::Exact, line, moves, nodes })
        };
        find().ok_or_else(|| {
            Error::input(
                "the nodes ran out before the exact answer was complete, and there is no estimate \
                 when the fewest discs win: raise --nodes, or leave it out",
            )
        })
    }

    /// Finds the best answer that about `nodes` nodes allow. If `all` is set, half of the nodes go
    /// to a score for every legal move.
    pub fn within(mut solver: Analyst, position: &Position, all: bool, nodes: u64) -> Result<Self> {
        if position.is_over() || !solver.goal().is_most() {
            solver.allow(nodes);
            return Self::exact(solver, position, all);
        }
        solver.allow(if all { nodes / 2 } else { nodes });
        let Some(Verdict { score, best: Some(chosen), certainty, .. }) = solver.judge(position)
        else {
            unreachable!("a game for the most discs that is not over always has an estimate");
        };
        let mut best = MoveEval { chosen, discs: score, certainty };
        let mut moves = Vec::new();
        if all {
            let left = nodes.saturating_sub(solver.progress().nodes());
            // `Analyst::moves` may take a quarter more than it is given.
            moves.extend(solver.moves(position, left / 5 * 4).into_iter().map(MoveEval::rounded));
            best = Self::reconcile(best, &mut moves);
        }
        let mut line = vec![best.chosen];
        if best.is_exact() {
            let next = position.play_unchecked(best.chosen);
            line.extend(solver.best_line(&next, -best.discs).unwrap_or_default());
        }
        let nodes = solver.progress().nodes();
        Ok(Self { score: best.discs, certainty: best.certainty, line, moves, nodes })
    }

    /// Makes the scores of all `moves` agree with the `best` move of a separate search, unless they
    /// are all more certain than it. Returns the best move, which is also the first of `moves`.
    fn reconcile(best: MoveEval, moves: &mut [MoveEval]) -> MoveEval {
        let least = moves.iter().map(|it| it.certainty).min().unwrap_or_default();
        if least > best.certainty {
            return MoveEval { certainty: least, ..moves[0] };
        }
        for it in moves.iter_mut() {
            if it.chosen == best.chosen && it.certainty <= best.certainty {
                *it = best;
            } else if it.discs > best.discs && it.certainty <= best.certainty {
                it.discs = best.discs;
            }
        }
        moves.sort_by_key(|it| (-it.discs, it.chosen != best.chosen));
        MoveEval { certainty: best.certainty, ..moves[0] }
    }
}

/// Creates a solver whose transposition tables are sized for `position` and for a search of at most
/// `nodes` nodes, and take at most `bytes`.
pub fn solver(position: &Position, goal: Goal, nodes: u64, bytes: u64, threads: usize) -> Analyst {
    // For a small search, clearing a large transposition table would take longer than the search.
    let useful =
        nodes.saturating_mul(8).min(1 << (position.empty().len() + 1).min(40)).max(1 << 18);
    Analyst::with_goal(position.game(), goal, bytes.min(useful) as usize, threads)
}
