//! The [`Analyst`] methods that use the exact solver.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use reversi_rules::{Game, Move, Position};

use super::Analyst;
use crate::dispatch::DynSearcher;
use crate::evaluation::DISC;
use crate::search::FULL_WINDOW;
use crate::searcher::SearchMode;

/// The solver uses several threads only for positions with at least this many empty cells.
const PARALLEL_FROM: usize = 16;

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

    /// The exact score of the position for the side to move, with perfect play by both sides.
    pub fn solve(&mut self, position: &Position) -> Option<i32> {
        // MTD(f) needs fewer searches when its first guess is close. The midgame search that
        // provides the guess costs much less than one solver search.
        let (empty, mut guess) = (position.empty().len() as u32, 0);
        let depths = (0..=(empty.saturating_sub(8) * 3 / 4).min(18)).step_by(2);
        for depth in depths.filter(|_| self.goal.is_most()) {
            guess =
                self.searchers[0].estimate(position, depth, FULL_WINDOW, SearchMode::Ordering)?;
        }
        self.mtdf(position, (guess + guess.signum() * DISC / 2) / DISC)
    }

    /// Finds the exact score by Plaat's MTD(f): starting from `guess`, repeated null-window
    /// searches narrow the bounds on the score until they meet.
    pub(super) fn mtdf(&mut self, position: &Position, mut guess: i32) -> Option<i32> {
        let most = position.game().cells().len() as i32;
        let (mut lower, mut upper) = (-most, most);
        while lower < upper {
            let beta = guess.clamp(lower + 1, upper);
            guess = self.bound(position, beta)?;
            *if guess >= beta { &mut lower } else { &mut upper } = guess;
        }
        Some(lower)
    }

    /// Whether the side to move can force a final score of at least `score`. Pass 1 to test for a
    /// win.
    pub fn reaches(&mut self, position: &Position, score: i32) -> Option<bool> {
        Some(self.bound(position, score)? >= score)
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
            let (mut moves, known): (Vec<_>, _) =
                (position.moves().collect(), self.searchers[0].best(&position));
            moves.sort_by_key(|chosen| Reverse(known.is_some() && chosen.cell() == known));
            let chosen = self.first_to_reach(&position, &moves, score)??;
            line.push(chosen);
            (position, score) = (position.play_unchecked(chosen), -score);
        }
        Some(line)
    }

    /// Runs one null-window solver search, on all threads if the position is large enough. The
    /// first thread to finish stops the others.
    fn bound(&mut self, position: &Position, beta: i32) -> Option<i32> {
        if self.searchers.len() == 1 || position.empty().len() < PARALLEL_FROM {
            return self.searchers[0].bound(position, beta);
        }
        let done = &self.shared.done;
        let bound = thread::scope(|scope| {
            let work = |searcher: &mut Box<dyn DynSearcher>| {
                searcher.bound(position, beta).inspect(|_| done.store(true, Relaxed))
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
