//! The [`Analyst`] methods that use the solver.

use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use reversi_rules::{Game, Move, Position};

use super::Analyst;
use super::verdicts::{nearest_score, passes};
use crate::certainty::Certainty;
use crate::dispatch::DynSearcher;
use crate::search::FULL_WINDOW;
use crate::searcher::SearchMode;

/// The solver uses several threads only for positions with at least this many empty cells.
const PARALLEL_FROM: usize = 16;
/// The solver's first pass takes about this many times fewer nodes than an exact solution.
const SELECTIVE_SPEED_UP: u64 = 4;

impl Analyst {
    /// Whether a budget of `nodes` nodes has a reasonable chance of solving the position.
    #[must_use]
    pub fn may_solve(position: &Position, nodes: u64) -> bool {
        // With the same number of empty cells, 6x6 is easier than 8x8 because it has fewer legal
        // moves, and hex is harder because a side may always pass.
        let slack = match position.game() {
            Game::Six => 3,
            Game::Hex => -1,
            _ => 0,
        };
        position.empty().len() as i32 <= nodes.max(1).ilog2() as i32 + slack
    }

    /// Whether a budget of `nodes` nodes has a reasonable chance of giving the position's moves
    /// [probable](Certainty::Probable) scores, or better ones.
    #[doc(hidden)]
    #[must_use]
    pub fn may_reach_end(position: &Position, nodes: u64) -> bool {
        Self::may_solve(position, nodes.saturating_mul(SELECTIVE_SPEED_UP))
    }

    /// The exact score of the position for the side to move, with perfect play by both sides.
    pub fn solve(&mut self, position: &Position) -> Option<i32> {
        // The solver needs fewer searches when its first guess is close. The midgame search that
        // provides the guess costs much less than one solver search.
        let (empty, mut guess) = (position.empty().len() as u32, 0);
        let depths = (0..=(empty.saturating_sub(8) * 3 / 4).min(18)).step_by(2);
        for depth in depths.filter(|_| self.goal.is_most()) {
            guess =
                self.searchers[0].estimate(position, depth, FULL_WINDOW, SearchMode::Display)?;
        }
        let mut score = nearest_score(position.game(), guess);
        for pass in passes(position, self.goal) {
            score = self.score_in_pass(position, score, pass, &mut [])?;
        }
        Some(score)
    }

    /// The score that one pass of the solver finds, by Plaat's MTD(f): starting from `guess`,
    /// repeated null-window searches narrow the bounds on the score until they meet. One of `moves`
    /// that reaches the lower bound is kept at the front.
    pub(super) fn score_in_pass(
        &mut self,
        position: &Position,
        mut guess: i32,
        certainty: Certainty,
        moves: &mut [Move],
    ) -> Option<i32> {
        let (mut lower, mut upper) = (-wipe_out(position), wipe_out(position));
        while lower < upper {
            let beta = guess.clamp(lower + 1, upper);
            guess = self.bound(position, beta, certainty)?;
            if guess < beta {
                upper = guess.max(lower);
                continue;
            }
            lower = guess.min(upper);
            if let Some(index) = self.index_that_reaches(position, moves, lower, certainty)? {
                moves[..=index].rotate_right(1);
            }
        }
        Some(lower)
    }

    /// The index of one of `moves` that reaches `score`. The solver's own best move is tried first.
    #[expect(clippy::option_option, reason = "the outer `None` means that the search is cancelled")]
    fn index_that_reaches(
        &mut self,
        position: &Position,
        moves: &[Move],
        score: i32,
        certainty: Certainty,
    ) -> Option<Option<usize>> {
        let known = self.searchers[0].best(position).map(Move::Place);
        let mut order: Vec<_> = (0..moves.len()).collect();
        order.sort_by_key(|&index| Some(moves[index]) != known);
        for index in order {
            if self.bound(&position.play_unchecked(moves[index]), 1 - score, certainty)? <= -score {
                return Some(Some(index));
            }
        }
        Some(None)
    }

    /// Whether the side to move can force a final score of at least `score`. Pass 1 to test for a
    /// win.
    pub fn reaches(&mut self, position: &Position, score: i32) -> Option<bool> {
        Some(self.bound(position, score, Certainty::Exact)? >= score)
    }

    /// The first of the legal `moves` that forces a final score of at least `score`, or
    /// `Some(None)` if no move does.
    pub fn first_to_reach(
        &mut self,
        position: &Position,
        moves: &[Move],
        score: i32,
    ) -> Option<Option<Move>> {
        for &chosen in moves {
            if !self.reaches(&position.play_unchecked(chosen), 1 - score)? {
                return Some(Some(chosen));
            }
        }
        Some(None)
    }

    /// The principal variation: a sequence of best moves to the end of the game. `score` must be
    /// the position's exact score.
    pub fn best_line(&mut self, position: &Position, mut score: i32) -> Option<Vec<Move>> {
        let (mut position, mut line) = (*position, Vec::new());
        while !position.is_over() {
            let moves: Vec<_> = position.moves().collect();
            let chosen =
                moves[self.index_that_reaches(&position, &moves, score, Certainty::Exact)??];
            line.push(chosen);
            (position, score) = (position.play_unchecked(chosen), -score);
        }
        Some(line)
    }

    /// Runs one null-window solver search, on all threads if the position is large enough. The
    /// first thread to finish stops the others.
    fn bound(&mut self, position: &Position, beta: i32, certainty: Certainty) -> Option<i32> {
        // No search is needed to know that a score is no better, or no worse, than a wipe-out.
        let most = wipe_out(position);
        if beta <= -most || beta > most {
            return Some(beta.clamp(-most, most));
        }
        if self.searchers.len() == 1 || position.empty().len() < PARALLEL_FROM {
            return self.searchers[0].bound(position, beta, certainty);
        }
        let done = &self.shared.done;
        let bound = thread::scope(|scope| {
            let work = |searcher: &mut Box<dyn DynSearcher>| {
                searcher.bound(position, beta, certainty).inspect(|_| done.store(true, Relaxed))
            };
            let threads: Vec<_> = self
                .searchers
                .iter_mut()
                .map(|searcher| scope.spawn(move || work(searcher)))
                .collect();
            threads.into_iter().find_map(|thread| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        });
        done.store(false, Relaxed);
        bound
    }
}

/// The highest possible score on a position's board.
fn wipe_out(position: &Position) -> i32 {
    position.game().cells().len() as i32
}
